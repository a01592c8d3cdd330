//! Paths: the canvas's current one, and those that are kept.

mod arc;
mod builder;
mod corners;
mod svg;

use std::sync::Arc;

use builder::PathBuilder;
use carom_base::{Angle, Rect, Vec2};
pub use corners::Corners;
use kurbo::{Affine, PathEl, Point};

pub(crate) use self::arc::circle_outline;
use self::arc::{Ellipse, sweep};
use crate::Canvas;
use crate::canvas::point;

/// An outline to keep and draw many times: the HTML canvas's `Path2D`. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub(crate) Arc<Vec<PathEl>>);

/// What counts as inside a path that crosses itself or has several parts.
// Shared with the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// Wherever it winds round more times one way than the other.
    #[default]
    NonZero,
    /// Wherever it winds round an odd number of times.
    EvenOdd,
}

/// The calls that add to a path, for a type with a `builder`.
macro_rules! path_methods {
    () => {
        /// Starts a new part of the path.
        pub fn move_to(&mut self, to: impl Into<Vec2>) {
            self.builder().add(PathEl::MoveTo(point(to)));
        }

        /// Adds a straight line.
        pub fn line_to(&mut self, to: impl Into<Vec2>) {
            self.builder().add(PathEl::LineTo(point(to)));
        }

        /// Adds a quadratic Bézier curve.
        pub fn quadratic_curve_to(&mut self, control: impl Into<Vec2>, to: impl Into<Vec2>) {
            self.builder().add(PathEl::QuadTo(point(control), point(to)));
        }

        /// Adds a cubic Bézier curve.
        pub fn bezier_curve_to(
            &mut self,
            first_control: impl Into<Vec2>,
            second_control: impl Into<Vec2>,
            to: impl Into<Vec2>,
        ) {
            let curve = PathEl::CurveTo(point(first_control), point(second_control), point(to));
            self.builder().add(curve);
        }

        /// Adds a line to the start of an arc, and the arc, clockwise from `start` to `end`. A turn
        /// or more between them gives the whole circle.
        pub fn arc(&mut self, center: impl Into<Vec2>, radius: f64, start: Angle, end: Angle) {
            self.ellipse(center, (radius, radius), Angle::ZERO, start, end);
        }

        /// As [`arc`](Self::arc), the other way round.
        pub fn arc_counterclockwise(
            &mut self,
            center: impl Into<Vec2>,
            radius: f64,
            start: Angle,
            end: Angle,
        ) {
            self.ellipse_counterclockwise(center, (radius, radius), Angle::ZERO, start, end);
        }

        /// As [`arc`](Self::arc), along an ellipse that is turned clockwise by `rotation`.
        pub fn ellipse(
            &mut self,
            center: impl Into<Vec2>,
            radii: impl Into<Vec2>,
            rotation: Angle,
            start: Angle,
            end: Angle,
        ) {
            let ellipse = Ellipse { center: center.into(), radii: radii.into(), rotation };
            self.builder().arc(ellipse, start, sweep(end - start));
        }

        /// As [`ellipse`](Self::ellipse), the other way round.
        pub fn ellipse_counterclockwise(
            &mut self,
            center: impl Into<Vec2>,
            radii: impl Into<Vec2>,
            rotation: Angle,
            start: Angle,
            end: Angle,
        ) {
            let ellipse = Ellipse { center: center.into(), radii: radii.into(), rotation };
            self.builder().arc(ellipse, start, sweep(start - end) * -1.0);
        }

        /// Heads for `corner`, and turns from there towards `next` along an arc of this radius.
        pub fn arc_to(&mut self, corner: impl Into<Vec2>, next: impl Into<Vec2>, radius: f64) {
            self.builder().arc_to(corner.into(), next.into(), radius);
        }

        /// Adds a rectangle, as a closed part of its own.
        pub fn rect(&mut self, rect: impl Into<Rect>) {
            self.round_rect(rect, 0.0);
        }

        /// Adds a rectangle with rounded corners, as a closed part of its own.
        pub fn round_rect(&mut self, rect: impl Into<Rect>, radii: impl Into<Corners>) {
            self.builder().round_rect(rect.into(), radii.into());
        }

        /// Joins the latest part of the path to its start.
        pub fn close_path(&mut self) {
            self.builder().add(PathEl::ClosePath);
        }

        /// Adds the parts of a kept path.
        pub fn add_path(&mut self, path: &Path) {
            self.builder().append(&path.0);
        }
    };
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy with a [matrix](Canvas::transform) applied to its points.
    #[must_use]
    pub fn transformed(&self, matrix: [f64; 6]) -> Self {
        let mut path = Vec::with_capacity(self.0.len());
        PathBuilder { path: &mut path, transform: Affine::new(matrix) }.append(&self.0);
        Self(Arc::new(path))
    }

    path_methods!();

    fn builder(&mut self) -> PathBuilder<'_> {
        PathBuilder { path: Arc::make_mut(&mut self.0), transform: Affine::IDENTITY }
    }
}

/// The current path. Its points are transformed as they are added.
impl Canvas {
    /// Empties the current path.
    pub fn begin_path(&mut self) {
        self.path.clear();
    }

    path_methods!();

    fn builder(&mut self) -> PathBuilder<'_> {
        PathBuilder { path: &mut self.path, transform: self.state.transform }
    }
}

/// An element's points, control points included.
pub(crate) fn points(element: PathEl) -> impl Iterator<Item = Point> {
    let points = match element {
        PathEl::MoveTo(p) | PathEl::LineTo(p) => [Some(p), None, None],
        PathEl::QuadTo(p, q) => [Some(p), Some(q), None],
        PathEl::CurveTo(p, q, r) => [Some(p), Some(q), Some(r)],
        PathEl::ClosePath => [None; 3],
    };
    points.into_iter().flatten()
}

/// Straight lines through the points.
pub(crate) fn through(points: &[Vec2]) -> impl Iterator<Item = PathEl> {
    let join =
        |(n, &at)| if n == 0 { PathEl::MoveTo(point(at)) } else { PathEl::LineTo(point(at)) };
    points.iter().enumerate().map(join)
}

pub(crate) fn rect_outline(rect: Rect) -> impl Iterator<Item = PathEl> {
    let Rect { min, max } = rect;
    let [b, c, d] = [Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(point);
    let (start, line) = (PathEl::MoveTo(point(min)), PathEl::LineTo);
    let outline = [start, line(b), line(c), line(d), PathEl::ClosePath];
    outline.into_iter().filter(move |_| rect.size().is_finite())
}
