//! Carom's scene files, for a program: a [`Scene`] is an ordinary [`Game`](carom::Game), to play, to test or to put inside a
//! larger one. Maths and the rigid solver need those features of `carom`.
//!
//! ```
//! use carom::Headless;
//! use carom_scene::Scene;
//!
//! let scene = Scene::parse("world.gravity = [0, 10]\n[[body]]\nname = 'ball'\ncircle = 20")?;
//! let mut play = Headless::new(scene)?;
//! assert_eq!(play.advance(2.0)?.game_mut().get("ball.vy")?.round(), 20.0);
//! # Ok::<(), carom::Error>(())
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
mod open;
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

#[doc(hidden)]
pub use build::Options;
#[doc(hidden)]
pub use diagnostic::Diagnostic;
#[doc(hidden)]
pub use formula::Formula;
#[doc(hidden)]
pub use names::Name;
pub use scene::Scene;
#[doc(hidden)]
pub use schema::{KeySchema, Schema, keys};
#[doc(hidden)]
pub use trial::Warning;
