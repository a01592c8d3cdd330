use carom_base::{Angle, Vec2};
use kurbo::PathEl;

use crate::canvas::point;

/// The most degrees in one curve. It then strays under 5 × 10⁻⁶ of the radius from the arc.
const LONGEST_CURVE: f64 = 45.0;

#[derive(Clone, Copy)]
pub(super) struct Ellipse {
    pub center: Vec2,
    pub radii: Vec2,
    pub rotation: Angle,
}

impl Ellipse {
    pub fn upright(center: Vec2, radii: Vec2) -> Self {
        Self { center, radii, rotation: Angle::ZERO }
    }

    /// A line to the start of the arc, and then its curves.
    pub fn arc(self, start: Angle, sweep: Angle) -> impl Iterator<Item = PathEl> + Clone {
        let across = Vec2::polar(1.0, self.rotation);
        let (x, y) = (across * self.radii.x, across.perpendicular() * self.radii.y);
        let place = move |unit: Vec2| point(self.center + x * unit.x + y * unit.y);
        let count = (sweep.to_degrees().abs() / LONGEST_CURVE).ceil();
        let on = move |n: u32| Vec2::polar(1.0, start + sweep * (f64::from(n) / count.max(1.0)));
        // A curve over an angle θ has arms of 4/3 × tan(θ/4).
        let (sin, cos) = (sweep * (0.25 / count)).sin_cos();
        let arm = move |unit: Vec2| unit.perpendicular() * (4.0 / 3.0 * sin / cos);
        let curve = move |n: u32| {
            let (from, to) = (on(n), on(n + 1));
            PathEl::CurveTo(place(from + arm(from)), place(to - arm(to)), place(to))
        };
        [PathEl::LineTo(place(on(0)))].into_iter().chain((0..count as u32).map(curve))
    }
}

/// How far an arc goes whose end is this far ahead of its start. As in browsers, an end that is
/// whole turns behind gives the whole circle.
pub(super) fn sweep(ahead: Angle) -> Angle {
    Angle::degrees(match ahead.to_degrees() {
        ahead if !ahead.is_finite() => f64::NAN,
        ahead if ahead >= 0.0 => ahead.min(360.0),
        behind => 360.0 + (behind - 360.0 * (behind / 360.0).trunc()).clamp(-360.0, 0.0),
    })
}

pub(crate) fn circle_outline(center: Vec2, radius: f64) -> impl Iterator<Item = PathEl> {
    let curves = Ellipse::upright(center, Vec2::splat(radius)).arc(Angle::ZERO, Angle::TURN);
    let start = PathEl::MoveTo(point(center + Vec2::new(radius, 0.0)));
    [start].into_iter().chain(curves.skip(1)).chain([PathEl::ClosePath])
}
