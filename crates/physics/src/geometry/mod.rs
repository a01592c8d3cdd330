//! Where two shapes stand to each other, and when they will meet. Nothing here knows about bodies.

mod grid;
mod hull;
mod meeting;
mod pairs;
mod quartic;

pub(crate) use grid::Grid;
pub(crate) use hull::{Gap, Hull};
pub(crate) use meeting::{Meeting, Path, SKIN};
pub(crate) use pairs::Pairs;
