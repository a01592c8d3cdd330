//! The small things that games need, each a plain value that a game keeps, updates and draws.
//! Programs reach them through the `carom` crate.

mod button;
mod camera;
mod ease;
mod math;
mod number;
mod plot;
mod slider;
mod theme;
mod timer;
mod tween;

pub use button::Button;
pub use camera::Camera;
pub use ease::{Curve, Ease};
pub use math::Math;
pub use plot::Plot;
pub use slider::Slider;
pub use theme::Theme;
pub use timer::Timer;
pub use tween::{Mix, Tween};
