//! Scene files: reads one into a [`Scene`], which is an ordinary [`Game`](carom::Game) written on
//! Carom's public API.
//!
//! ```
//! use carom_scene::{Options, Scene};
//!
//! let scene = Scene::read("[[body]]\ncircle = 20\ncount = 3", &Options::default())?;
//! assert_eq!(scene.world().len(), 3);
//! # Ok::<(), carom_scene::Diagnostic>(())
//! ```

mod art;
mod body;
mod build;
mod choices;
mod collision_groups;
mod control;
mod diagnostic;
mod draw;
mod feature;
mod font;
mod force;
mod formula;
mod joint;
mod measure;
mod meter;
mod names;
mod overrides;
mod parser;
mod place;
mod plot;
mod position;
mod quantity;
mod roster;
mod rule;
mod run;
mod scene;
mod schema;
mod scope;
mod setters;
mod shape;
mod show;
mod slider;
mod state;
mod table;
mod target;
mod template;
mod text;
mod trail;
mod trial;
mod units;
mod variables;
mod view;
mod world;

pub use build::Options;
pub use diagnostic::Diagnostic;
pub use formula::Formula;
pub use names::Name;
pub use scene::Scene;
pub use schema::{KeySchema, Schema, keys};
pub use trial::Warning;
