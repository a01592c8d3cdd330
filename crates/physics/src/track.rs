//! Smooth fixed lines: an arc of a circle, or a cubic spline through points.

use std::sync::Arc;

use carom_base::{Angle, Error, Result, Vec2, out_of_range};

use crate::limits::{self, DISTANCE, SMALLEST};

/// The most that a track turns, in degrees, between two points of its outline, and within one cubic piece.
const OUTLINE_TURN: f64 = 1.5;
const PIECE_TURN: f64 = 24.0;
/// The most that the length of c′ varies within a piece, as a ratio.
const PIECE_PACE: f64 = 1.5;
/// How often a span between two points may be halved, which only a cusp comes to.
const HALVINGS: u32 = 8;
/// Each sweep of Gauss–Seidel at least halves the error in a spline's slopes, so these leave only rounding.
const SWEEPS: usize = 60;

/// A smooth line of no thickness, which is solid from both sides.
#[derive(Clone, Debug, PartialEq)]
pub struct Track(Arc<Result<(Form, Vec<Vec2>)>>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    /// It runs clockwise, through at most one turn.
    Arc {
        radius: f64,
        from: Angle,
        sweep: Angle,
    },
    Spline(Vec<Cubic>),
}

impl Track {
    /// The part of a circle about the origin that lies between two angles. Angles are clockwise from the right,
    /// so 0° to 180° is a bowl, and −180° to 0° a dome.
    pub fn arc(radius: f64, from: Angle, to: Angle) -> Self {
        let make = || {
            let [from, to] = [from, to].map(Angle::to_degrees);
            limits::within("the radius", radius, SMALLEST..=DISTANCE)?;
            limits::within("the arc's start", from, -DISTANCE..=DISTANCE)?;
            limits::within("the angle between an arc's ends", (to - from).abs(), 1e-6..=360.0)?;
            let count = ((to - from).abs() / OUTLINE_TURN).ceil();
            let (from, sweep) = (Angle::degrees(from.min(to)), Angle::degrees((to - from).abs()));
            let point = |n: u32| Vec2::polar(radius, from + sweep * (f64::from(n) / count));
            Ok((Form::Arc { radius, from, sweep }, (0..=count as u32).map(point).collect()))
        };
        Self(Arc::new(make()))
    }

    /// A curve through the points, with no jump in slope or curvature. If the last point is the first, it closes
    /// as smoothly.
    pub fn through(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self(Arc::new(spline(points.into_iter().map(Into::into).collect())))
    }

    /// Points along it, so close that straight lines between them look smooth. The exact solver follows the
    /// true curve. Drawing, queries and the rigid solver use these.
    pub fn outline(&self) -> &[Vec2] {
        self.0.as_ref().as_ref().map_or(&[], |(_, outline)| outline)
    }

    pub(crate) fn form(&self) -> Result<&Form> {
        self.0.as_ref().as_ref().map(|(form, _)| form).map_err(Error::clone)
    }
}

/// The natural cubic spline, with the chords' lengths h as its parameter. Its slopes m solve
/// hᵢ·mᵢ₋₁ + 2(hᵢ₋₁ + hᵢ)·mᵢ + hᵢ₋₁·mᵢ₊₁ = 3(hᵢ·dᵢ₋₁ + hᵢ₋₁·dᵢ), where d are the chords' directions.
fn spline(mut points: Vec<Vec2>) -> Result<(Form, Vec<Vec2>)> {
    points.iter().try_for_each(|&point| limits::vector("a point", point, DISTANCE).map(drop))?;
    points.dedup_by(|next, kept| (*next - *kept).length() < SMALLEST);
    if !(2..=limits::CURVE_POINTS).contains(&points.len()) {
        let most = limits::CURVE_POINTS;
        return Err(out_of_range(format!("a curve needs from 2 to {most} different points")));
    }
    let spans = points.len() - 1;
    let closed = spans > 2 && points[0] == points[spans];
    let knot = |n: usize| if closed { n % spans } else { n };
    let chord = |span: usize| points[span + 1] - points[span];
    let mut slopes = vec![Vec2::ZERO; spans + 1];
    for n in (0..SWEEPS).flat_map(|_| 0..=spans).map(knot) {
        let before = (n > 0 || closed).then(|| (n + spans - 1) % spans).map(|span| (span, span));
        let after = (n < spans).then_some((n, knot(n + 1)));
        let (mut sum, mut weight) = (Vec2::ZERO, 0.0);
        for (span, neighbour) in before.into_iter().chain(after) {
            sum += (chord(span).unit() * 3.0 - slopes[neighbour]) / chord(span).length();
            weight += 2.0 / chord(span).length();
        }
        slopes[n] = sum / weight;
    }
    let mut pieces = Vec::new();
    for (span, &point) in points[..spans].iter().enumerate() {
        let (way, [from, to]) =
            (chord(span), [span, span + 1].map(|n| slopes[knot(n)] * chord(span).length()));
        let whole = [point, from, way * 3.0 - from * 2.0 - to, from + to - way * 2.0];
        Cubic(whole).divide(HALVINGS, &mut pieces);
    }
    let mut outline = vec![points[0]];
    for piece in &pieces {
        let count = (piece.turn() / OUTLINE_TURN).ceil().clamp(1.0, 32.0);
        outline.extend((1..=count as u32).map(|n| piece.point(f64::from(n) / count)));
    }
    Ok((Form::Spline(pieces), outline))
}

/// c(u) = c₀ + c₁u + c₂u² + c₃u³, for u from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cubic(pub [Vec2; 4]);

impl Cubic {
    pub fn point(&self, u: f64) -> Vec2 {
        let [a, b, c, d] = self.0;
        a + (b + (c + d * u) * u) * u
    }

    /// c′(u).
    pub fn tangent(&self, u: f64) -> Vec2 {
        let [_, b, c, d] = self.0;
        b + (c * 2.0 + d * (3.0 * u)) * u
    }

    /// c″(u).
    pub fn bend(&self, u: f64) -> Vec2 {
        self.0[2] * 2.0 + self.0[3] * (6.0 * u)
    }

    /// Its Bézier control points, whose convex hull holds it.
    pub fn controls(&self) -> [Vec2; 4] {
        let (first, last) = (self.0[0], self.point(1.0));
        [first, first + self.tangent(0.0) / 3.0, last - self.tangent(1.0) / 3.0, last]
    }

    /// The degrees that its control polygon turns through, which is at least what it does.
    fn turn(&self) -> f64 {
        let [a, b, c, d] = self.controls();
        let between = |p: Vec2, q: Vec2| Vec2::new(p.dot(q), p.cross(q).abs()).angle().to_degrees();
        between(b - a, c - b) + between(c - b, d - c)
    }

    /// Lists it in parts that are nearly straight and even, so that a point near one has a single foot on it.
    fn divide(self, halvings: u32, pieces: &mut Vec<Self>) {
        let speeds = [0.0, 0.5, 1.0].map(|u| self.tangent(u).length());
        let is_even = speeds.iter().all(|a| speeds.iter().all(|b| *a <= PIECE_PACE * b));
        if halvings == 0 || is_even && self.turn() <= PIECE_TURN {
            return pieces.push(self);
        }
        for u in [0.0, 0.5] {
            let half = [self.point(u), self.tangent(u) / 2.0, self.bend(u) / 8.0, self.0[3] / 8.0];
            Self(half).divide(halvings - 1, pieces);
        }
    }
}
