//! The [`Game`] trait, the fixed-step loop that every host shares, and the looks that join physics
//! to the canvas. Programs reach it through the `carom` crate.

mod animation;
mod any_font;
mod arrows;
mod clock;
#[cfg(feature = "smooth")]
mod forces;
mod game;
mod game_loop;
mod joint;
mod look;
mod overlay;
mod pulley;
mod replay;
mod saves;
mod settings;
mod step;
mod tag;
mod timeline;
mod trails;
mod world;

pub use animation::Animation;
pub use any_font::AnyFont;
#[cfg(feature = "smooth")]
pub use forces::draw_forces;
pub use game::Game;
pub use game_loop::{GameLoop, Start};
pub use joint::{Joint, draw_joint};
pub use look::{Arrows, Look, Styled};
pub use overlay::draw_overlay;
pub use saves::{Change, Saved};
pub use settings::{Resize, Settings};
pub use step::Step;
pub use timeline::{AnyLoop, Timeline};
pub use trails::{Trail, Trails};
pub use world::{Body, World, draw_body};
