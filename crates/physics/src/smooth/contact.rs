//! Every contact is between a disc on one body and a surface on the other. A corner is a disc of no radius.
//!
//! ```text
//!        cone ╲   ╱
//!              ╲ ╱   point, radius          The gap is measured along the normal, which points at the disc.
//!               ●                           The formula holds while the ranges stay positive: the foot is on
//!               ↑ normal                    the surface, and the normal within the corner's cone.
//!        ├──────┴──────┤ surface
//! ```

use carom_base::Vec2;

use super::cubic::{bulge, foot, within};
use super::frame::Frame;
use crate::series::{Expr, Vector};
use crate::track::Cubic;

/// Names a contact from one instant to the next: its two parts, and which of their features meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ContactKey {
    pub parts: [u32; 2],
    pub features: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Surface {
    /// The points p for which normal · p = offset, and, unless it is endless, between two distances along it.
    Plane { normal: Vec2, offset: f64, span: Option<[f64; 2]> },
    /// A circle from outside, or with a negative radius from inside, in the directions d for which d · wedge ≥ 0.
    Circle { center: Vec2, radius: f64, wedge: [Vec2; 2] },
    /// A cubic, from its clockwise side if `side` is 1, and the other if it is −1.
    Cubic { cubic: Cubic, side: f64 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub key: ContactKey,
    /// The disc's body and the surface's.
    pub bodies: [u32; 2],
    /// How far the second is moved, to bring it across a wrapping wall.
    pub shift: Vec2,
    pub point: Vec2,
    pub radius: f64,
    /// Vectors of the disc's body, such as a corner's edges, which the normal may not point against.
    pub cone: [Vec2; 2],
    /// If it has one, the point is instead wherever this bulges furthest towards the surface, which is a plane.
    pub bulge: Option<Cubic>,
    pub surface: Surface,
    /// The gap under which it is shut.
    pub touch: f64,
    /// Whether it is only two sharp corners that meet.
    pub is_corner: bool,
    /// Whether it was being pressed shut, up to this instant.
    pub lasting: bool,
}

pub(super) struct Measure<'t> {
    pub gap: Expr<'t>,
    pub normal: Vector<'t>,
    /// From each body's pivot to a point on the normal's line, and how far on from there they touch.
    pub arms: [Vector<'t>; 2],
    pub radii: [f64; 2],
}

impl Surface {
    /// A plane's normal.
    pub fn normal(&self) -> Option<Vec2> {
        if let Self::Plane { normal, .. } = *self { Some(normal) } else { None }
    }
}

impl Contact {
    /// The gap, the normal and the ranges, which are lengths. On a tape, the normal of a circle is a unit vector
    /// only while the gap is shut; that spares a square root, and keeps a gap between parabolas a polynomial.
    pub fn measure<'t>(&self, frames: [&Frame<'t>; 2]) -> (Measure<'t>, [Expr<'t>; 4]) {
        let (a, b) = (frames[0], frames[1].shifted(self.shift));
        let bulge = self.bulge.zip(self.surface.normal()).map(|(cubic, normal)| {
            let (u, point) = bulge(&cubic, a.unturn(b.turn(normal)), b.spin - a.spin);
            (point, within(&cubic, u))
        });
        let arm = a.turn(bulge.map_or(self.point.into(), |(point, _)| point));
        let reach = a.position + arm - b.position;
        let mut other = (reach, -self.radius);
        let (gap, normal, [first, second]) = match self.surface {
            Surface::Plane { normal, offset, span } => {
                let normal = b.turn(normal);
                let ranges = span.map_or([1.0.into(); 2], |[from, to]| {
                    let along = normal.cross(reach);
                    [along - from, -along + to]
                });
                (normal.dot(reach) - (offset + self.radius), normal, ranges)
            }
            Surface::Circle { center, radius, wedge } => {
                other = (b.turn(center), radius);
                let way = reach - other.0;
                let (gap, normal) = off_circle(way, radius + self.radius);
                (gap, normal, wedge.map(|edge| b.turn(edge).dot(way)))
            }
            Surface::Cubic { cubic, side } => {
                let point = b.unturn(reach);
                let velocity = || b.unturn(a.velocity_at(arm) - b.velocity_at(reach));
                let (u, away, tangent) = foot(&cubic, point, velocity);
                let normal = tangent.perpendicular() / tangent.length() * side;
                (normal.dot(away) - self.radius, b.turn(normal), within(&cubic, u))
            }
        };
        let cone = || self.cone.map(|edge| a.turn(edge).dot(normal));
        let [third, fourth] = bulge.map_or_else(cone, |(_, ranges)| ranges);
        let measure = Measure { gap, normal, arms: [arm, other.0], radii: [-self.radius, other.1] };
        (measure, [first, second, third, fourth])
    }

    /// Its measure, if the gap is under `margin` and no deeper than `depth`, and its formula holds.
    pub fn within<'t>(
        &self,
        frames: [&Frame<'t>; 2],
        margin: f64,
        depth: f64,
    ) -> Option<Measure<'t>> {
        let (measure, ranges) = self.measure(frames);
        let holds = ranges.iter().all(|range| range.value >= -super::body::OVERRUN * self.touch);
        (holds && (-depth..margin).contains(&measure.gap.value)).then_some(measure)
    }
}

impl<'t> Measure<'t> {
    /// The velocity of the disc's side of it against the other's, leaving out the turning of the disc itself.
    pub fn velocity(&self, frames: [&Frame<'t>; 2]) -> Vec2 {
        (frames[0].velocity_at(self.arms[0]) - frames[1].velocity_at(self.arms[1])).value()
    }

    /// Where they touch.
    pub fn point(&self, first: &Frame<'t>) -> Vec2 {
        first.position.value() + self.arms[0].value() + self.normal.value() * self.radii[0]
    }
}

/// How far the end of `way` lies outside a circle about its start, and the direction in which that grows. With a
/// negative radius, how far inside.
pub(super) fn off_circle(way: Vector<'_>, radius: f64) -> (Expr<'_>, Vector<'_>) {
    if !way.is_constant() {
        return ((way.dot(way) - radius * radius) / (2.0 * radius), way / radius);
    }
    let length = way.value().length();
    let direction = if length > 0.0 { way.value() / length } else { Vec2::new(0.0, -1.0) };
    ((length.copysign(radius) - radius).into(), (direction * radius.signum()).into())
}
