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

mod band;
mod bands;
mod blend;
mod blit;
mod brush;
mod compositor;
mod encoder;
mod flatten;
mod images;
mod layer;
mod layer_painter;
mod lines;
mod marks;
mod offscreen;
mod painter;
mod picture;
mod placement;
mod shadow;
mod sprite;
mod tracer;

use std::rc::Rc;

use carom_canvas::list::DisplayList;
use carom_canvas::{Canvas, Frame, Recorder};
use carom_text::Typesetter;

pub use crate::images::Images;
pub use crate::layer::Layer;
pub use crate::layer_painter::LayerPainter;
pub use crate::offscreen::Offscreen;
pub use crate::painter::Painter;
pub use crate::picture::{Picture, premultiplied, straight};
pub use crate::placement::{Axis, Placement};
pub use crate::tracer::Tracer;

/// Paints frames, and reuses its memory from one to the next.
pub struct Raster {
    recorder: Recorder,
    painter: Painter,
    picture: Picture,
    /// What the picture shows.
    frame: Frame,
    /// What [`update`](Self::update) last recorded, and whether the picture has yet to show it.
    shown: DisplayList,
    is_behind: bool,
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
            is_behind: false,
        }
    }

    /// With large frames shared among every core. The pixels are the same.
    #[must_use]
    pub fn on_every_core(self) -> Self {
        self.with_threads(std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// The same among so many threads.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.painter.use_threads(threads);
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

    /// Records a frame, and says whether it changes the picture. Unless the frame is kept, the painting is left to
    /// [`finish`](Self::finish) or to another presenter.
    pub fn update(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> bool {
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
            self.is_behind = true;
        }
        self.frame = frame;
        changes
    }

    /// The list that has been left to paint, if one has.
    pub fn unpainted(&self) -> Option<&DisplayList> {
        self.is_behind.then_some(&self.shown)
    }

    /// The picture, with that painted.
    pub fn finish(&mut self) -> &Picture {
        if std::mem::take(&mut self.is_behind) {
            self.painter.paint(&self.shown, &self.shown.commands, &mut self.picture);
        }
        &self.picture
    }

    /// What sets its text.
    pub fn typesetter(&self) -> Rc<Typesetter> {
        Rc::clone(&self.painter.typesetter)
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
        self.is_behind = false;
        if !frame.follows_another() || frame.kept != before.kept {
            let list = recorder.record(frame, draw);
            painter.paint(list, &list.commands, picture);
        }
        picture
    }
}
