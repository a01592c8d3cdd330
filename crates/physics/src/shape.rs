use std::f64::consts::PI;

use carom_base::{Result, Vec2};

use crate::limits::{self, DISTANCE, SMALLEST};

/// A body's outline, around its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A circle of this radius.
    Circle(f64),
    /// A rectangle of this width and height.
    Rect(Vec2),
}

impl Shape {
    /// The area inside it.
    pub fn area(&self) -> f64 {
        match *self {
            Self::Circle(radius) => PI * radius * radius,
            Self::Rect(size) => size.x * size.y,
        }
    }

    /// How far it reaches from its position along each axis, when it isn't turned.
    #[inline]
    pub fn half_size(&self) -> Vec2 {
        match *self {
            Self::Circle(radius) => Vec2::splat(radius),
            Self::Rect(size) => size / 2.0,
        }
    }

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        match *self {
            Self::Circle(radius) => point.length() <= radius,
            Self::Rect(size) => point.x.abs() <= size.x / 2.0 && point.y.abs() <= size.y / 2.0,
        }
    }

    pub(crate) fn check(&self) -> Result {
        let length = |name, value| limits::within(name, value, SMALLEST..=DISTANCE).map(drop);
        match *self {
            Self::Circle(radius) => length("the radius", radius),
            Self::Rect(size) => length("the width", size.x).and(length("the height", size.y)),
        }
    }
}
