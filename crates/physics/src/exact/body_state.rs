//! A body as the contact solver sees it: a velocity and an inverse mass.

use std::ops::{Add, Mul, Sub};

use carom_base::Vec2;

/// A body's velocity, and the speed of its rim. A contact's normal passes through a circle's centre,
/// so turning needs no lever arms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Velocity {
    pub linear: Vec2,
    pub rim: f64,
}

impl From<Vec2> for Velocity {
    #[inline]
    fn from(linear: Vec2) -> Self {
        Self { linear, rim: 0.0 }
    }
}

impl Add for Velocity {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, rim: self.rim + other.rim }
    }
}

impl Sub for Velocity {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Velocity {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, rim: self.rim * factor }
    }
}

/// A body, as the constraints see it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BodyState {
    pub velocity: Velocity,
    /// One over its mass: zero if contacts can't move it.
    pub inv_mass: f64,
    /// The same for its rim: twice that for a solid disc that turns, and otherwise zero.
    pub inv_rim_mass: f64,
}

impl BodyState {
    /// The kinetic energy that it would have with this velocity.
    #[inline]
    pub fn energy(&self, velocity: Velocity) -> f64 {
        let part =
            |squared: f64, inv_mass: f64| if inv_mass > 0.0 { squared / inv_mass } else { 0.0 };
        0.5 * (part(velocity.linear.length_squared(), self.inv_mass)
            + part(velocity.rim * velocity.rim, self.inv_rim_mass))
    }
}
