//! A canvas with the HTML canvas's model and one-call shapes on top. It draws nothing itself: it
//! records a [display list](list), which a back end turns into a picture.
//!
//! Programs reach it through the `carom` crate.

mod canvas;
mod color;
pub mod list;
mod path;
mod recorder;
mod shapes;
mod text;

pub use canvas::Canvas;
pub use color::Color;
pub use recorder::{Frame, Recorder};
pub use shapes::Drawing;
pub use text::{Anchor, Label, Measure, TextAlign, TextBaseline, TextMetrics};
