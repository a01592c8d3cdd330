use carom_base::{Angle, Rect, Vec2};
use kurbo::PathEl;

use super::arc::Ellipse;
use crate::canvas::point;

/// The radii of a rounded rectangle's corners, as in CSS: one number for all, or an array of up
/// to four that starts at the top left and goes clockwise. An array of [`Vec2`] makes them elliptical.
/// If they don't fit the rectangle, all shrink together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corners([Vec2; 4]);

impl Corners {
    /// The rectangle with these corners, or nothing if a number is wrong. One whose width or height is
    /// negative is mirrored.
    pub(crate) fn outline(self, rect: Rect) -> impl Iterator<Item = PathEl> {
        let (size, [a, b, c, d]) = (rect.size().abs(), self.0);
        let valid = size.is_finite() && self.0.iter().all(|r| r.is_finite() && *r == r.abs());
        let needs =
            [(size.x, a.x + b.x), (size.y, b.y + c.y), (size.x, c.x + d.x), (size.y, d.y + a.y)];
        let shrink = needs.into_iter().map(|(side, need)| side / need).fold(1.0, f64::min);
        let sign = Vec2::new(rect.size().x.signum(), rect.size().y.signum()) * shrink;
        let radii = self.0.map(|radii| Vec2::new(radii.x * sign.x, radii.y * sign.y));
        let Rect { min, max } = rect;
        let centers = [
            min + radii[0],
            Vec2::new(max.x - radii[1].x, min.y + radii[1].y),
            max - radii[2],
            Vec2::new(min.x + radii[3].x, max.y - radii[3].y),
        ];
        let corner = move |n: usize| {
            let sweep = Angle::degrees(if radii[n] == Vec2::ZERO { 0.0 } else { 90.0 });
            Ellipse::upright(centers[n], radii[n]).arc(Angle::degrees(90.0 * (n + 2) as f64), sweep)
        };
        let start = PathEl::MoveTo(point((centers[0].x, min.y)));
        let last = (radii[0] != Vec2::ZERO).then_some(0);
        let corners = (1..4).chain(last).flat_map(corner);
        [start].into_iter().chain(corners).chain([PathEl::ClosePath]).take_while(move |_| valid)
    }
}

impl From<f64> for Corners {
    fn from(all: f64) -> Self {
        [all].into()
    }
}

impl<const N: usize> From<[f64; N]> for Corners {
    fn from(radii: [f64; N]) -> Self {
        radii.map(Vec2::splat).into()
    }
}

impl<const N: usize> From<[Vec2; N]> for Corners {
    fn from(radii: [Vec2; N]) -> Self {
        const { assert!(1 <= N && N <= 4, "a rectangle takes one to four radii") };
        let order = [[0, 0, 0, 0], [0, 1, 0, 1], [0, 1, 2, 1], [0, 1, 2, 3]][N - 1];
        Self(order.map(|n| radii[n]))
    }
}
