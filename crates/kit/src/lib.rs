//! The small things that games need, each a plain value that a game keeps, updates and draws.
//! Programs reach them through the `carom` crate.

mod button;
mod camera;
mod caption;
mod chart;
mod diagram;
mod director;
mod ease;
mod math;
mod number;
mod particles;
mod plot;
mod readouts;
mod reveal;
mod slider;
mod theme;
mod timer;
mod tween;

pub use button::Button;
pub use camera::Camera;
pub use caption::Caption;
pub use chart::{Axis, BarChart, Histogram, LineChart, Theory};
pub use diagram::{Arrow, ArrowScales, Diagram, Grid, Mark, Quantity, Strobe};
pub use director::{Director, Shot};
pub use ease::{Curve, Ease};
pub use math::Math;
pub use particles::Particles;
pub use plot::Plot;
pub use readouts::Readouts;
pub use reveal::Reveal;
pub use slider::Slider;
pub use theme::Theme;
pub use timer::Timer;
pub use tween::{Mix, Tween};
