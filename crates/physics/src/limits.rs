//! The largest values that a world takes. Each is far above real use, and keeps every result finite.

use std::ops::RangeInclusive;

pub(crate) use carom_base::within;
use carom_base::{Rect, Result, Vec2, decimal, out_of_range};

/// The most bodies in one world.
pub const BODIES: usize = 2_000_000;
/// The largest coordinate or size, in pixels.
pub const DISTANCE: f64 = 1e9;
/// The smallest radius, width or height, in pixels.
pub const SMALLEST: f64 = 1e-4;
/// The top speed along each axis, in pixels a second, and the top spin, in degrees a second.
pub const SPEED: f64 = 1e7;
/// The largest acceleration along each axis, in pixels a second squared.
pub const ACCELERATION: f64 = 1e9;
/// The lightest and heaviest body.
pub const MASS: RangeInclusive<f64> = 1e-12..=1e30;
/// The strongest friction.
pub const FRICTION: RangeInclusive<f64> = 0.0..=100.0;
/// The strongest drag, for each second.
pub const DRAG: RangeInclusive<f64> = 0.0..=1e4;
/// The strongest attraction.
pub const ATTRACTION: RangeInclusive<f64> = 0.0..=1e15;
/// The largest torque, and a spring's largest stiffness or damping.
pub const STRENGTH: f64 = 1e24;
/// The most points in a line or a polygon.
pub const POINTS: usize = 100_000;
/// Under the exact solver, the most corners of a polygon that moves and collides.
pub const CONVEX_CORNERS: usize = 64;
/// The most charged bodies that push each other, and the most that attract each other among joints or fields.
pub const SOURCES: usize = 2000;
/// The most points that a curve passes through.
pub const CURVE_POINTS: usize = 2000;
/// The largest charge, Coulomb constant, and electric or magnetic field.
pub const FIELD: f64 = 1e15;
/// How many collision groups there are.
pub const GROUPS: u32 = 64;
/// The impacts that every body may have in a step.
pub const OWN_IMPACTS: usize = 16;
/// The impacts that all bodies share in a step, beyond their own.
pub const SHARED_IMPACTS: usize = 250_000;
/// The most values of other bodies that one [force](crate::Body::force) reads.
pub const FORCE_INPUTS: usize = 500;
/// Impacts that are closer together than this many seconds may be resolved as one.
pub const INSTANT: f64 = 2e-11;
/// The longest step, in seconds.
pub const STEP: f64 = 3600.0;

/// Under the rigid solver, whose numbers have seven digits, the largest coordinate or size.
pub const RIGID_DISTANCE: f64 = 1e6;
/// Under the rigid solver, the lightest and heaviest free body.
pub const RIGID_MASS: RangeInclusive<f64> = 1e-9..=1e15;
/// Under the rigid solver, the most bodies in one world.
pub const RIGID_BODIES: usize = 200_000;
/// Under the rigid solver, the most corners of a polygon that moves.
pub const RIGID_CORNERS: usize = 1000;
/// Under the rigid solver, the most pairs of bodies that may start on top of each other.
pub const RIGID_OVERLAPS: usize = 1_000_000;

/// `value` if neither of its parts is past ±`limit`.
pub(crate) fn vector(name: &str, value: Vec2, limit: f64) -> Result<Vec2> {
    let problem = || {
        let [x, y, limit] = [value.x, value.y, limit].map(decimal);
        out_of_range(format!("{name} is ({x}, {y}); its parts must be within ±{limit}"))
    };
    (value.x.abs() <= limit && value.y.abs() <= limit).then_some(value).ok_or_else(problem)
}

/// `area` if walls can stand around it.
pub(crate) fn area(area: Rect) -> Result<Rect> {
    vector("the area's corner", area.min, DISTANCE)?;
    within("the area's width", area.size().x, SMALLEST..=DISTANCE)?;
    within("the area's height", area.size().y, SMALLEST..=DISTANCE)?;
    Ok(area)
}

/// `velocity`, with each part held to the top speed.
#[inline]
pub(crate) fn capped(velocity: Vec2) -> Vec2 {
    Vec2::new(velocity.x.clamp(-SPEED, SPEED), velocity.y.clamp(-SPEED, SPEED))
}
