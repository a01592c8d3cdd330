//! Tile maps: [`TileMap`] holds layers of [`Tile`]s, from rows of text or from Tiled's files. `outline` joins their
//! solid parts into lines, and `draw` shows what is in view. Programs reach it through the `carom` crate.

mod draw;
mod layer;
mod map;
mod outline;
mod spot;
mod tile;
#[cfg(feature = "tiled")]
mod tmx;

pub use map::TileMap;
pub use outline::outlines;
pub use spot::Spot;
pub use tile::Tile;
