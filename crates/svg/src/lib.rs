//! The SVG back end: turns a display list into a document that needs no other file and no font.
//!
//! SVG has no Porter–Duff compositing, so all that is drawn up to the last use of that becomes one
//! embedded picture. A figure with a gradient or pattern that SVG lacks becomes a picture by itself.
//!
//! ```
//! use carom_canvas::{Color, Frame};
//!
//! let frame = Frame { size: (40, 30).into(), scale: 1.0, ..Frame::default() };
//! let svg = carom_svg::document(frame, |canvas| {
//!     canvas.circle((20, 15), 10.0).fill(Color::RED);
//! })?;
//! assert!(svg.contains(r##"<circle cx="20" cy="15" r="10" fill="#ff0000"/>"##));
//! # Ok::<(), carom_base::Error>(())
//! ```

mod definitions;
mod document;
mod marks;
mod syntax;

use std::rc::Rc;

use carom_base::Result;
use carom_canvas::{Canvas, Frame, Recorder};
use carom_text::Typesetter;

/// The document that `draw` makes. It fails only if a part must be a picture and is too large for one.
pub fn document(frame: Frame, draw: impl FnOnce(&mut Canvas)) -> Result<String> {
    let typesetter = Rc::new(Typesetter::default());
    let mut recorder = Recorder::new(typesetter.clone());
    document::write(recorder.record(frame, draw), frame.pixels(), typesetter)
}
