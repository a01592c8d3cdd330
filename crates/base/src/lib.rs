//! The values that every part of Carom shares. Programs reach them through the `carom` crate.

mod angle;
mod error;
mod file;
pub mod gates;
pub mod math;
mod noise;
mod numbered;
#[cfg(target_family = "wasm")]
pub mod page;
mod random;
mod rect;
mod vec2;

pub use angle::Angle;
pub use error::{
    Error, ErrorKind, Result, decimal, malformed, out_of_range, unsupported, warn, within,
};
pub use file::{next_free, read_bytes, read_file, read_limited, read_text, unread, unwritten};
pub use noise::Noise;
pub use random::{Random, digest};
pub use rect::Rect;
pub use vec2::Vec2;
