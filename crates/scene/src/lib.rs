//! Scene files: reads one into a [`Scene`], which is an ordinary [`Game`](carom::Game) written on
//! Carom's public API.
//!
//! ```
//! use carom_scene::{Options, Scene};
//!
//! let scene = Scene::read("[[body]]\ncircle = 20\ncount = 3", &Options::default())?;
//! assert_eq!(scene.world().len(), 3);
//! # Ok::<(), carom_scene::Mistake>(())
//! ```

mod body;
mod collision_groups;
mod kind;
mod mistake;
mod names;
mod overrides;
mod place;
mod position;
mod scene;
mod table;
mod text;
mod world;

pub use mistake::Mistake;
pub use names::Name;
pub use scene::{Options, Scene};
