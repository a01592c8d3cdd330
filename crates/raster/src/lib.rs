//! The raster back end: turns a display list into pixels. Sprites, small images and thin polylines take
//! vector paths of our own, and everything else goes to `vello_cpu`, in one painter's order.
//!
//! ```
//! use carom_canvas::{Color, Frame};
//!
//! let frame = Frame { size: (40, 30).into(), scale: 1.0, ..Frame::default() };
//! let mut raster = carom_raster::Raster::default();
//! let picture = raster.paint(frame, |canvas| {
//!     canvas.circle((20, 15), 10.0).fill(Color::RED);
//! });
//! assert_eq!(picture.pixel(20, 15), Color::RED);
//! ```

mod bands;
mod blit;
mod brush;
mod compositor;
mod encoder;
mod flatten;
mod images;
mod kernel;
mod layer;
mod lines;
mod offscreen;
mod painter;
mod picture;

use std::rc::Rc;

use carom_canvas::list::DisplayList;
use carom_canvas::{Canvas, Frame, Recorder};
use carom_text::Typesetter;

pub use crate::offscreen::Offscreen;
pub use crate::painter::Painter;
pub use crate::picture::Picture;

/// Paints frames, and reuses its memory from one to the next.
pub struct Raster {
    recorder: Recorder,
    painter: Painter,
    picture: Picture,
    /// What the picture shows.
    frame: Frame,
    /// What [`refresh`](Self::refresh) last painted.
    shown: DisplayList,
}

impl Default for Raster {
    fn default() -> Self {
        Self::new(Rc::default())
    }
}

impl Raster {
    /// One that shares a typesetter, and so its caches and warnings.
    pub fn new(typesetter: Rc<Typesetter>) -> Self {
        Self {
            recorder: Recorder::new(typesetter.clone()),
            painter: Painter::new(typesetter),
            picture: Picture::default(),
            frame: Frame::default(),
            shown: DisplayList::default(),
        }
    }

    /// With large batches shared among every core. The pixels are the same.
    #[must_use]
    pub fn on_every_core(mut self) -> Self {
        self.painter.bands.threads = std::thread::available_parallelism().map_or(1, usize::from);
        self
    }

    /// The latest picture.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// What it last painted or recorded.
    pub fn list(&self) -> &DisplayList {
        self.recorder.list()
    }

    /// As [`paint`](Self::paint), but only if the picture would change. Says whether it did.
    pub fn refresh(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> bool {
        let resized = frame.pixels() != self.picture.size();
        if frame.kept.is_some() {
            let changes = resized || frame.kept != self.frame.kept || frame.kept == Some(0);
            self.paint(frame, draw);
            return changes;
        }
        let changes = *self.recorder.record(frame, draw) != self.shown || resized;
        if changes {
            self.recorder.swap(&mut self.shown);
            self.picture.resize(frame.pixels());
            self.painter.paint(&self.shown, &self.shown.commands, &mut self.picture);
        }
        self.frame = frame;
        changes
    }

    /// What `draw` does to a canvas, with nothing painted.
    pub fn record(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> &DisplayList {
        self.recorder.record(frame, draw)
    }

    /// The picture that `draw` makes. A kept frame is drawn only once, over the one before, which is
    /// scaled to match.
    pub fn paint(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> &Picture {
        self.paint_on(frame.pixels(), frame, draw)
    }

    /// The same, at the top left of a picture with this width and height.
    pub fn paint_on(
        &mut self,
        pixels: [u16; 2],
        frame: Frame,
        draw: impl FnOnce(&mut Canvas),
    ) -> &Picture {
        let Self { recorder, painter, picture, .. } = self;
        let before = std::mem::replace(&mut self.frame, frame);
        if frame.follows_another() && (pixels, frame.scale) != (picture.size(), before.scale) {
            painter.refit(picture, pixels, frame.scale / before.scale, frame.background);
        }
        picture.resize(pixels);
        self.shown.clear();
        if !frame.follows_another() || frame.kept != before.kept {
            let list = recorder.record(frame, draw);
            painter.paint(list, &list.commands, picture);
        }
        picture
    }
}
