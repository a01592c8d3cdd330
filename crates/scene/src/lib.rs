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

mod art;
mod body;
mod build;
mod collision_groups;
mod control;
mod font;
mod form;
mod joint;
mod kind;
mod mistake;
mod names;
mod overrides;
mod place;
mod plot;
mod position;
mod quantity;
mod scene;
mod setters;
mod slider;
mod stage;
mod table;
mod template;
mod text;
mod trial;
mod view;
mod world;

pub use build::Options;
pub use form::{Form, KeyForm, keys};
pub use mistake::Mistake;
pub use names::Name;
pub use scene::Scene;
pub use trial::Warning;
