//! A canvas with the HTML canvas's model and one-call shapes on top. It draws nothing itself: it
//! records a [display list](list), which a back end turns into a picture.
//!
//! Programs reach it through the `carom` crate.

mod blend;
mod canvas;
mod color;
mod digest;
mod hit;
mod image;
pub mod list;
mod paint;
mod painting;
mod path;
mod recorder;
mod shapes;
mod stamp;
mod state;
mod stroke;
mod style;
mod text;
mod tint;
mod transform;
mod widget;

pub use blend::Blend;
pub use canvas::Canvas;
pub use color::Color;
pub use image::{Image, check_size};
pub use paint::{Gradient, Paint, Pattern, Repeat};
pub use path::{Corners, FillRule, Path};
pub use recorder::{Frame, Recorder};
pub use shapes::Drawing;
pub use stamp::Stamp;
pub use stroke::{LineCap, LineJoin, Stroker};
pub use text::{
    Anchor, Direction, Extent, Font, Label, Measure, TextAlign, TextBaseline, TextMetrics,
};
pub use widget::{SliderState, Widget};
