//! Exact 2D bouncing physics. Flight follows its closed form, and every impact falls at its true
//! time, whatever the step.
//!
//! Programs that also draw reach this through the `carom` crate.
//!
//! ```
//! use carom_physics::{Body, World};
//!
//! let mut world: World = World::new(640.0, 480.0).with_gravity((0, 720));
//! world.add(Body::circle(20.0).at((320, 100)))?;
//! world.step(1.5)?;
//! assert_eq!(world.contacts()[0].time, 1.0); // √(2 · 360 / 720)
//! # Ok::<(), carom_physics::Error>(())
//! ```

mod attraction;
mod body;
mod body_def;
#[cfg(feature = "smooth")]
mod census;
mod contact;
mod edit;
mod exact;
mod fields;
#[cfg(feature = "smooth")]
mod forces;
#[cfg(feature = "smooth")]
mod formula;
mod geometry;
#[cfg(feature = "smooth")]
mod handover;
mod history;
mod joining;
mod joint;
pub mod limits;
mod losses;
mod material;
mod params;
#[cfg(feature = "smooth")]
mod preview;
mod query;
#[cfg(feature = "rigid")]
mod rigid;
mod scratch;
#[cfg(feature = "smooth")]
mod series;
mod shape;
#[cfg(feature = "smooth")]
mod smooth;
mod solver;
mod sort;
mod state;
mod store;
#[cfg(feature = "smooth")]
mod stretches;
mod sweep;
mod track;
mod trajectory;
mod view;
mod walking;
mod walls;
mod walls_only;
mod world;

pub use body::{Body, Collide};
pub use carom_base::{Angle, Error, ErrorKind, Rect, Result, Vec2};
pub use contact::{Contact, Other, Parting};
pub use edit::BodyMut;
#[cfg(feature = "smooth")]
pub use formula::Meaning;
pub use joining::{JointMut, JointRef};
pub use joint::{Joint, JointId, JointKind};
pub use query::{Query, RayHit};
pub use shape::Shape;
pub use solver::Solver;
pub use store::BodyId;
pub use track::Track;
pub use view::BodyRef;
pub use walking::Gait;
pub use walls::{Side, Wall, Walls};
pub use world::{Snapshot, World};
