//! The values that every part of Carom shares. Programs reach them through the `carom` crate.

mod angle;
mod error;
mod file;
pub mod gates;
pub mod math;
mod numbered;
#[cfg(target_family = "wasm")]
pub mod page;
mod random;
mod rect;
mod vec2;

pub use angle::Angle;
pub use error::{Error, Result, decimal, warn, within};
pub use file::{next_free, read_file, read_limited, unwritten};
pub use random::{Random, digest};
pub use rect::Rect;
pub use vec2::Vec2;
