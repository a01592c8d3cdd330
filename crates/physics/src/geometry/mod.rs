//! Where two shapes stand to each other, and when they will meet. Nothing here knows about bodies.

mod cast;
mod grid;
mod hull;
mod pairs;
mod quartic;
mod time_of_impact;

use carom_base::{Rect, Vec2};
pub(crate) use grid::{Grid, SweptBox};
pub(crate) use hull::{Hull, Separation};
pub(crate) use pairs::Pairs;
pub(crate) use time_of_impact::{RelativePath, SKIN, TimeOfImpact};

/// As [`Rect::union`], with no time spent on NaN.
#[inline]
pub(crate) fn union(a: Rect, b: Rect) -> Rect {
    let (lesser, greater) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
    Rect {
        min: Vec2::new(lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)),
        max: Vec2::new(greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)),
    }
}
