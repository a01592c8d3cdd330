//! The values that every part of Carom shares. Programs reach them through the `carom` crate.

mod angle;
mod error;
mod random;
mod rect;
mod vec2;

pub use angle::Angle;
pub use error::{Error, Result};
pub use random::Random;
pub use rect::Rect;
pub use vec2::Vec2;
