//! The [`Game`] trait, the fixed-step loop that every host shares, and the looks that join physics
//! to the canvas. Programs reach it through the `carom` crate.

mod game;
mod game_loop;
mod look;
mod settings;
mod trails;
mod world;

pub use game::{Game, Step};
pub use game_loop::GameLoop;
pub use look::{Arrows, Look, Styled};
pub use settings::{Resize, Settings};
pub use trails::Trails;
pub use world::{Body, World, draw_body};
