use kurbo::{CubicBez, ParamCurve, PathEl, Point, QuadBez, Vec2};

use super::{LineJoin, StrokeStyle};

/// How often a curve may be halved. What still turns sharply after that is a cusp.
const DEEPEST: u32 = 14;
/// Points closer than this share of their distance from the origin differ only by rounding.
const SPECK: f64 = 1e-12;
/// Directions closer than this many radians make no corner.
const SMOOTH: f64 = 1e-7;

/// A point on the path, with its tangent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub at: Point,
    /// The unit tangent.
    pub along: Vec2,
    /// The join by which the pen turned on the spot to get here, if it didn't move.
    pub join: Option<LineJoin>,
}

/// Samples a path at points close enough to be joined by straight lines.
pub(super) struct Sampler<'a> {
    pub samples: &'a mut Vec<Sample>,
    pub style: &'a StrokeStyle,
    pub tolerance: f64,
}

impl Sampler<'_> {
    /// Follows one part of a path, and says whether it is closed. Pieces with no length are left out.
    pub fn follow(mut self, part: &[PathEl]) -> bool {
        self.samples.clear();
        let Some(start) = part[0].end_point() else { return false };
        let (mut from, join) = (start, self.style.join);
        for &element in &part[1..] {
            let to = element.end_point().unwrap_or(start);
            match element {
                PathEl::QuadTo(p, _) => self.curve(QuadBez::new(from, p, to).raise(), join, 0),
                PathEl::CurveTo(p, q, _) => self.curve(CubicBez::new(from, p, q, to), join, 0),
                _ => self.line(from, to),
            }
            from = to;
        }
        let closed = part.last() == Some(&PathEl::ClosePath);
        if let Some(&first) = self.samples.first().filter(|_| closed) {
            self.turn(first.at, first.along, join);
        }
        closed
    }

    fn line(&mut self, from: Point, to: Point) {
        if let Some((along, _)) = leg(from, to) {
            self.turn(from, along, self.style.join);
            self.samples.push(Sample { at: to, along, join: None });
        }
    }

    fn curve(&mut self, curve: CubicBez, join: LineJoin, depth: u32) {
        let CubicBez { p0, p1, p2, p3 } = curve;
        let mut legs = [leg(p0, p1), leg(p1, p2), leg(p2, p3)].into_iter().flatten();
        let Some((first, mut length)) = legs.next() else { return };
        let (mut last, mut turning) = (first, 0.0);
        for (along, more) in legs {
            (turning, length, last) = (turning + (along - last).length(), length + more, along);
        }
        // The outer edge is an arc of this length over this angle, and strays so far from its chord.
        let strays = (length + turning * self.style.width / 2.0) * turning / 8.0;
        if strays > self.tolerance && depth < DEEPEST {
            let (before, after) = curve.subdivide();
            self.curve(before, join, depth + 1);
            return self.curve(after, LineJoin::Round, depth + 1);
        }
        self.turn(p0, first, join);
        let along = if strays > self.tolerance { first } else { last };
        self.samples.push(Sample { at: p3, along, join: None });
    }

    fn turn(&mut self, at: Point, along: Vec2, join: LineJoin) {
        match self.samples.last() {
            Some(last) if (last.along - along).length_squared() < SMOOTH * SMOOTH => {}
            last => self.samples.push(Sample { at, along, join: last.and(Some(join)) }),
        }
    }
}

/// The direction and distance from one point to another, unless they are the same.
fn leg(from: Point, to: Point) -> Option<(Vec2, f64)> {
    let length = from.distance(to);
    let least = SPECK * (1.0 + from.x.abs() + from.y.abs());
    (length > least).then(|| ((to - from) / length, length))
}
