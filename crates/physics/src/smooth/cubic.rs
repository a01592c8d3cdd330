//! Where a cubic piece c(u) is touched. That has no closed form in time, so u is found at the start, and goes on
//! from there by the rate that keeps it true.

use carom_base::Vec2;

use crate::series::{Expr, Vector};
use crate::track::Cubic;

/// Newton's method finds the foot on a nearly straight piece in fewer rounds than this.
const ROUNDS: usize = 12;

/// The u of the nearest point to p, which may be a little past the ends.
pub(super) fn nearest(cubic: &Cubic, point: Vec2) -> f64 {
    let (first, chord) = (cubic.point(0.0), cubic.point(1.0) - cubic.point(0.0));
    let mut u = ((point - first).dot(chord) / chord.length_squared()).clamp(0.0, 1.0);
    for _ in 0..ROUNDS {
        let (away, tangent) = (point - cubic.point(u), cubic.tangent(u));
        let squared = tangent.length_squared();
        let step = away.dot(tangent) / (squared - away.dot(cubic.bend(u))).max(1e-3 * squared);
        u = (u + step).clamp(-0.5, 1.5);
        if step.abs() < 1e-12 {
            break;
        }
    }
    u
}

/// That u, with p − c and c′. From (p − c) · c′ = 0, it moves at u̇ = c′ · ṗ / (c′ · c′ − (p − c) · c″).
pub(super) fn foot<'t>(
    cubic: &Cubic,
    point: Vector<'t>,
    velocity: impl FnOnce() -> Vector<'t>,
) -> (Expr<'t>, Vector<'t>, Vector<'t>) {
    let start = nearest(cubic, point.value());
    let mut found = (start.into(), point - cubic.point(start).into(), cubic.tangent(start).into());
    if let Some(tape) = point.x.tape().or(point.y.tape()) {
        tape.integral(start, |u| {
            let [place, tangent, bend] = jet(cubic, u);
            found = (u, point - place, tangent);
            tangent.dot(velocity()) / (tangent.dot(tangent) - found.1.dot(bend))
        });
    }
    found
}

/// The u at which it bulges furthest against a normal n, where c′ · n rises through zero. It is far outside the
/// piece if there is none.
pub(super) fn furthest(cubic: &Cubic, normal: Vec2) -> f64 {
    let [_, terms @ ..] = [0, 1, 2, 3].map(|k| cubic.0[k].dot(normal) * k as f64);
    rising_root(terms)
}

/// That u, and c there. While n turns at the rate ω, it moves at u̇ = ω·(c′ × n) / (c″ · n).
pub(super) fn bulge<'t>(
    cubic: &Cubic,
    normal: Vector<'t>,
    spin: Expr<'t>,
) -> (Expr<'t>, Vector<'t>) {
    let start = furthest(cubic, normal.value());
    let mut found = (start.into(), cubic.point(start).into());
    if let Some(tape) = normal.x.tape().or(normal.y.tape()) {
        tape.integral(start, |u| {
            let [place, tangent, bend] = jet(cubic, u);
            found = (u, place);
            spin * tangent.cross(normal) / bend.dot(normal)
        });
    }
    found
}

/// The u at which its direction is at an extreme: its ends, and where c′ × c″ changes sign.
pub(super) fn extremes(cubic: &Cubic) -> [f64; 4] {
    let [_, b, c, d] = cubic.0;
    let inflection =
        |sign: f64| rising_root([b.cross(c) / 3.0, b.cross(d), c.cross(d)].map(|term| sign * term));
    [0.0, 1.0, inflection(1.0), inflection(-1.0)].map(|u| u.clamp(0.0, 1.0))
}

/// About how far along it u is from each of its ends.
pub(super) fn within<'t>(cubic: &Cubic, u: Expr<'t>) -> [Expr<'t>; 2] {
    let length = cubic.tangent(0.5).length();
    [u * length, u * -length + length]
}

/// c, c′ and c″.
fn jet<'t>(cubic: &Cubic, u: Expr<'t>) -> [Vector<'t>; 3] {
    let (squared, [a, b, c, d]) = (u * u, cubic.0.map(Vector::from));
    [
        a + b * u + c * squared + d * (squared * u),
        b + c * 2.0 * u + d * 3.0 * squared,
        c * 2.0 + d * 6.0 * u,
    ]
}

/// Where c + b·u + a·u² rises through zero, or −1 if that is nowhere from −1 to 2.
fn rising_root([c, b, a]: [f64; 3]) -> f64 {
    let root = (b * b - 4.0 * a * c).sqrt();
    let u = if b > 0.0 { -2.0 * c / (b + root) } else { (root - b) / (2.0 * a) };
    if (-1.0..=2.0).contains(&u) { u } else { -1.0 }
}
