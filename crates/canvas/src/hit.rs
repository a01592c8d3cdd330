//! Hit tests. As in a browser, a point on the edge is inside.

use carom_base::Vec2;
use kurbo::{Line, ParamCurveNearest, PathEl, Point};

use crate::canvas::point;
use crate::list::control_box;
use crate::{Canvas, FillRule, Path, Stroker};

/// How far the chords that stand for a curve may stray from it, as a share of the path's size.
const TOLERANCE: f64 = 1e-6;

/// Hit tests. The point is in the canvas's own units, as a pointer's is, whatever the transform.
impl Canvas {
    /// Whether [`fill`](Self::fill) would cover the point.
    pub fn is_point_in_path(&self, at: impl Into<Vec2>) -> bool {
        encloses(&self.path, self.state.rule, point(at.into() * self.frame.scale))
    }

    /// Whether [`stroke`](Self::stroke) would cover the point.
    pub fn is_point_in_stroke(&self, at: impl Into<Vec2>) -> bool {
        let (back, style) = (self.state.transform.inverse(), &self.state.stroke_style);
        let path: Vec<_> = self.path.iter().map(|&element| back * element).collect();
        let at = back * point(at.into() * self.frame.scale);
        let mut stroker = Stroker::default();
        tolerance(&path).is_some_and(|tolerance| {
            let tolerance = tolerance.max(style.reach() * TOLERANCE);
            encloses(stroker.outline(&path, style, tolerance), FillRule::NonZero, at)
        })
    }
}

impl Path {
    /// Whether filling it by this rule would cover the point, which is in the path's own coordinates.
    pub fn contains(&self, at: impl Into<Vec2>, rule: FillRule) -> bool {
        encloses(&self.0, rule, point(at))
    }
}

fn tolerance(path: &[PathEl]) -> Option<f64> {
    let size = control_box(path)?.size().max_side();
    (size > 0.0 && (size * size).is_finite()).then_some(size * TOLERANCE)
}

fn encloses(path: &[PathEl], rule: FillRule, at: Point) -> bool {
    let Some(tolerance) = tolerance(path).filter(|_| at.is_finite()) else { return false };
    let (mut winding, mut touched) = (0, false);
    let mut cross = |from: Point, to: Point| {
        let near = Line::new(from, to).nearest(at, 0.0).distance_sq.sqrt() <= tolerance * 1e-3;
        touched |= near && from != to;
        let left = (to - from).cross(at - from) > 0.0;
        winding += i32::from(from.y <= at.y && at.y < to.y && left);
        winding -= i32::from(to.y <= at.y && at.y < from.y && !left);
    };
    let (mut start, mut last) = (Point::ZERO, Point::ZERO);
    kurbo::flatten(path.iter().copied(), tolerance, |chord| {
        let to = if let PathEl::LineTo(to) = chord { to } else { start };
        cross(std::mem::replace(&mut last, to), to);
        if let PathEl::MoveTo(next) = chord {
            (start, last) = (next, next);
        }
    });
    cross(last, start);
    touched || if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
}
