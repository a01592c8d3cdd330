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
use carom_canvas::list::DisplayList;
use carom_canvas::{Canvas, Frame, Recorder};
use carom_text::Typesetter;

use crate::document::{Writer, painted_commands};

/// The document that `draw` makes. It fails only if a part must be a picture and is too large for one.
pub fn document(frame: Frame, draw: impl FnOnce(&mut Canvas)) -> Result<String> {
    let typesetter = Rc::new(Typesetter::default());
    let mut recorder = Recorder::new(typesetter.clone());
    let list = recorder.record(frame, draw);
    let mut writer = Writer::new(frame.pixels(), typesetter);
    writer.write(list, painted_commands(list, false)).map(|()| writer.finish())
}

/// Whether SVG can draw all of a list over what is there already, which may be known to be opaque.
pub fn can_lie_over(list: &DisplayList, is_opaque: bool) -> bool {
    painted_commands(list, is_opaque) == 0
}

/// The document of such lists, each over the one before.
pub fn layered_document<'a>(
    frame: Frame,
    mut lists: impl Iterator<Item = &'a DisplayList>,
) -> Result<String> {
    let mut writer = Writer::new(frame.pixels(), Rc::default());
    lists.try_for_each(|list| writer.write(list, 0)).map(|()| writer.finish())
}
