use std::f64::consts::PI;
use std::sync::Arc;

use carom_base::{Angle, Rect, Result, Vec2, out_of_range};

use crate::Track;
use crate::geometry::Hull;
use crate::limits::{self, DISTANCE, SMALLEST};

/// A body's outline, around its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A circle of this radius.
    Circle(f64),
    /// A rectangle of this width and height.
    Rect(Vec2),
    /// A line of no thickness through these points.
    Line(Arc<[Vec2]>),
    /// A solid polygon with these corners. It may be concave.
    Polygon(Arc<[Vec2]>),
    /// An arc or a smooth curve, of no thickness.
    Track(Track),
}

impl Shape {
    /// The area inside it.
    pub fn area(&self) -> f64 {
        match self {
            Self::Circle(radius) => PI * radius * radius,
            Self::Rect(size) => size.x * size.y,
            Self::Line(_) | Self::Track(_) => 0.0,
            Self::Polygon(_) => {
                self.edges(Angle::ZERO).map(|[a, b]| a.cross(b)).sum::<f64>().abs() / 2.0
            }
        }
    }

    /// How far it reaches from its position along each axis, when it isn't turned.
    #[inline]
    pub fn half_size(&self) -> Vec2 {
        match self {
            Self::Circle(radius) => Vec2::splat(*radius),
            Self::Rect(size) => *size / 2.0,
            _ => self.points().iter().fold(Vec2::ZERO, |reach, point| reach.max(point.abs())),
        }
    }

    /// The points that it was given as, or a track's outline.
    pub(crate) fn points(&self) -> &[Vec2] {
        match self {
            Self::Circle(_) | Self::Rect(_) => &[],
            Self::Line(points) | Self::Polygon(points) => points,
            Self::Track(track) => track.outline(),
        }
    }

    /// Whether it is a line or a track, which has no inside and is always fixed.
    pub(crate) fn is_thin(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Track(_))
    }

    /// The upright box around it, turned by `angle`.
    pub fn bounds(&self, angle: Angle) -> Rect {
        let boxes = self.parts(angle).map(|(offset, hull)| hull.bounds(offset));
        boxes.reduce(Rect::union).unwrap_or_default()
    }

    /// Its centre of mass, and the mean square of the distance from there.
    pub(crate) fn balance(&self) -> (Vec2, f64) {
        let Self::Polygon(corners) = self else {
            let share = if matches!(self, Self::Circle(_)) { 4.0 } else { 3.0 };
            return (Vec2::ZERO, self.half_size().length_squared() / share);
        };
        // Summed over the signed triangles between its first corner and each edge.
        let (mut area, mut first, mut second) = (0.0, Vec2::ZERO, 0.0);
        for [a, b] in self.edges(Angle::ZERO).map(|ends| ends.map(|end| end - corners[0])) {
            area += a.cross(b);
            first += (a + b) * (a.cross(b) / 3.0);
            second += (a.dot(a) + a.dot(b) + b.dot(b)) * (a.cross(b) / 6.0);
        }
        if area == 0.0 {
            return Default::default();
        }
        (corners[0] + first / area, second / area - (first / area).length_squared())
    }

    pub(crate) fn contains(&self, point: Vec2, angle: Angle) -> bool {
        match self.whole(angle) {
            Some(hull) => hull.separation(point).distance <= 0.0,
            None => self.has_inner_edges(angle) && encloses(self.edges(angle), point),
        }
    }

    /// It as one hull, if it is a circle or an upright rectangle.
    pub(crate) fn whole(&self, angle: Angle) -> Option<Hull> {
        match *self {
            Self::Circle(radius) => Some(Hull::disc(radius)),
            Self::Rect(size) if angle == Angle::ZERO => Some(Hull::block(size / 2.0)),
            _ => None,
        }
    }

    /// Whether it is made of edges that have an inside between them.
    pub(crate) fn has_inner_edges(&self, angle: Angle) -> bool {
        self.whole(angle).is_none() && !self.is_thin()
    }

    /// Its corners, clockwise, if it is a convex polygon of not too many.
    pub(crate) fn convex_corners(&self) -> Option<Vec<Vec2>> {
        (!self.is_thin() && self.points().len() <= limits::CONVEX_CORNERS).then_some(())?;
        let edges: Vec<[Vec2; 2]> = self.edges(Angle::ZERO).collect();
        let sense =
            edges.iter().map(|[a, b]| (*a - edges[0][0]).cross(*b - *a)).sum::<f64>().signum();
        let height =
            |[a, b]: [Vec2; 2], point: Vec2| (b - a).unit().cross((point - a).unit()) * sense;
        let turns = edges.iter().zip(edges.iter().cycle().skip(1));
        let mut corners: Vec<Vec2> = turns
            .filter(|&(&edge, next)| height(edge, next[1]) > 1e-9)
            .map(|(edge, _)| edge[1])
            .collect();
        if sense < 0.0 {
            corners.reverse();
        }
        let is_convex =
            edges.iter().all(|&edge| edges.iter().all(|other| height(edge, other[0]) > -1e-9));
        (is_convex && corners.len() >= 3).then_some(corners)
    }

    /// Its convex parts, each with its offset: the whole of it, or else its edges.
    pub(crate) fn parts(&self, angle: Angle) -> impl Iterator<Item = (Vec2, Hull)> {
        let whole = self.whole(angle);
        let (mut first, mut edges) = (whole, self.edges(angle));
        let segment =
            |[a, b]: [Vec2; 2]| ((a + b) / 2.0, Hull { slant: (b - a) / 2.0, ..Hull::default() });
        std::iter::from_fn(move || {
            if whole.is_some() {
                Some((Vec2::ZERO, first.take()?))
            } else {
                edges.next().map(segment)
            }
        })
    }

    /// Its edges, but for any between repeated points.
    pub(crate) fn edges(&self, angle: Angle) -> impl Iterator<Item = [Vec2; 2]> {
        let points = self.points();
        let count = match self {
            Self::Rect(_) => 4,
            _ => points.len().saturating_sub(usize::from(self.is_thin())),
        };
        let corner = move |n: usize| match self {
            Self::Rect(size) => {
                let Vec2 { x, y } = *size / 2.0;
                [(x, y), (-x, y), (-x, -y), (x, -y)][n % 4].into()
            }
            _ => points[n % points.len()],
        };
        let edges = (0..count).map(move |n| [corner(n), corner(n + 1)]);
        let long = edges.filter(|&[a, b]| (b - a).length() >= SMALLEST / 2.0);
        long.map(move |ends| ends.map(|end| end.rotated(angle)))
    }

    /// Refuses one that no body could have.
    #[doc(hidden)]
    pub fn check_for_host(&self) -> Result {
        let length = |name, value| limits::within(name, value, SMALLEST..=DISTANCE);
        let (points, name, fewest) = match self {
            Self::Circle(radius) => return length("the radius", *radius),
            Self::Rect(size) => {
                return length("the width", size.x).and(length("the height", size.y));
            }
            Self::Track(track) => return track.form().map(drop),
            Self::Line(points) => (points, "a line needs from 2", 1),
            Self::Polygon(points) => (points, "a polygon needs from 3", 3),
        };
        points
            .iter()
            .try_for_each(|&point| limits::vector("a point", point, DISTANCE).map(drop))?;
        if points.len() > limits::POINTS || self.edges(Angle::ZERO).count() < fewest {
            return Err(out_of_range(format!("{name} to {} different points", limits::POINTS)));
        }
        Ok(())
    }
}

/// Whether a closed outline holds a point, by the even-odd rule.
pub(crate) fn encloses(edges: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> bool {
    let crosses = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
    };
    edges.filter(crosses).count() % 2 == 1
}

pub(crate) fn nearest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0)
}
