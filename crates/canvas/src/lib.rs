//! A canvas with the HTML canvas's model and one-call shapes on top. It draws nothing itself: it
//! records a [display list](list), which a back end turns into a picture.
//!
//! Programs reach it through the `carom` crate.

mod canvas;
mod color;
mod digest;
mod image;
pub mod list;
mod path;
mod recorder;
mod shapes;
mod stamp;
mod svg_path;
mod text;

pub use canvas::Canvas;
pub use color::Color;
pub use image::Image;
pub use recorder::{Frame, Recorder};
pub use shapes::Drawing;
pub use stamp::Stamp;
pub use svg_path::Path;
pub use text::{Anchor, Label, Measure, TextAlign, TextBaseline, TextMetrics};
