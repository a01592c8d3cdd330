//! Where two shapes stand to each other, and when they will meet. Nothing here knows about bodies.

mod cast;
mod grid;
mod hull;
mod pairs;
mod quartic;
mod time_of_impact;

pub(crate) use grid::{Grid, SweptBox};
pub(crate) use hull::{Hull, Separation};
pub(crate) use pairs::Pairs;
pub(crate) use time_of_impact::{RelativePath, SKIN, TimeOfImpact};
