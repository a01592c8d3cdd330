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
mod general;
mod images;
mod kernel;
mod picture;

use std::rc::Rc;

use carom_canvas::list::{Command, DisplayList, Figure};
use carom_canvas::{Canvas, Frame, Recorder};
use carom_text::Typesetter;
use kurbo::Affine;

use crate::bands::Bands;
use crate::general::General;
pub use crate::picture::Picture;

/// Fewer sprites than this, straight after a path, join it on the general path. Changing paths
/// costs a pass over the rows touched, which so few sprites don't win back.
const SHORTEST_BATCH: usize = 16;

/// Paints frames, and reuses its memory from one to the next.
pub struct Raster {
    recorder: Recorder,
    typesetter: Rc<Typesetter>,
    bands: Bands,
    general: General,
    picture: Picture,
}

impl Default for Raster {
    fn default() -> Self {
        let typesetter = Rc::new(Typesetter::default());
        let (bands, general, picture) = Default::default();
        Self { recorder: Recorder::new(typesetter.clone()), typesetter, bands, general, picture }
    }
}

impl Raster {
    /// What `draw` does to a canvas, with nothing painted.
    pub fn record(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> &DisplayList {
        self.recorder.record(frame, draw)
    }

    /// The picture that `draw` makes on a transparent canvas.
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
        let Self { recorder, typesetter, bands, general, picture } = self;
        let list = recorder.record(frame, draw);
        picture.resize(pixels);
        general.begin(pixels);
        for command in &list.commands {
            match command {
                Command::Clear(color) => {
                    general.flush(picture);
                    picture.clear(*color);
                }
                Command::Sprites(run) if general.is_waiting() && run.len() < SHORTEST_BATCH => {
                    list.sprites[run.clone()].iter().for_each(|sprite| general.sprite(sprite));
                }
                Command::Sprites(run) => {
                    general.flush(picture);
                    bands.draw(&list.sprites[run.clone()], picture);
                }
                Command::Paint(Figure::Path(path), ink, transform) => {
                    general.paint(list.elements[path.clone()].iter().copied(), *ink, *transform);
                }
                Command::Paint(Figure::Text(text, size), ink, transform) => {
                    let line = typesetter.line(&list.text[text.clone()]);
                    let outline = line.outline.elements().iter().map(|&e| Affine::scale(*size) * e);
                    general.paint(outline, *ink, *transform);
                }
                Command::Image(placed, transform) => general.image(placed, *transform),
            }
        }
        general.flush(picture);
        picture
    }
}
