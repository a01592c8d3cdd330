//! The raster back end: turns a display list into pixels. Sprite batches take a vector path of our
//! own, and everything else goes to `vello_cpu`, in one painter's order.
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
mod brush;
mod compositor;
mod images;
mod kernel;
mod layer;
mod offscreen;
mod painter;
mod picture;
mod sheet;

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
}

impl Default for Raster {
    fn default() -> Self {
        Self::new(Rc::default())
    }
}

impl Raster {
    /// One that shares a typesetter, and so its caches and warnings.
    pub fn new(typesetter: Rc<Typesetter>) -> Self {
        let (recorder, painter) = (Recorder::new(typesetter.clone()), Painter::new(typesetter));
        Self { recorder, painter, picture: Picture::default(), frame: Frame::default() }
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
        if !frame.follows_another() || frame.kept != before.kept {
            let list = recorder.record(frame, draw);
            painter.paint(list, &list.commands, picture);
        }
        picture
    }
}
