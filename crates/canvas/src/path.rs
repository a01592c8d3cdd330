use std::f64::consts::TAU;

use carom_base::{Angle, Rect, Vec2};
use kurbo::{Arc, PathEl, Point, Shape};

use crate::Canvas;
use crate::canvas::point;

/// The current path. Its points are transformed as they are added.
impl Canvas {
    /// Empties the current path.
    pub fn begin_path(&mut self) {
        self.path.truncate(0);
    }

    /// Starts a new part of the path.
    pub fn move_to(&mut self, to: impl Into<Vec2>) {
        self.extend_path(PathEl::MoveTo(point(to)));
    }

    /// Adds a straight line.
    pub fn line_to(&mut self, to: impl Into<Vec2>) {
        self.extend_path(PathEl::LineTo(point(to)));
    }

    /// Adds a quadratic Bézier curve.
    pub fn quadratic_curve_to(&mut self, control: impl Into<Vec2>, to: impl Into<Vec2>) {
        self.extend_path(PathEl::QuadTo(point(control), point(to)));
    }

    /// Adds a cubic Bézier curve.
    pub fn bezier_curve_to(
        &mut self,
        first_control: impl Into<Vec2>,
        second_control: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) {
        self.extend_path(PathEl::CurveTo(point(first_control), point(second_control), point(to)));
    }

    /// Adds a line to the start of an arc, and the arc, clockwise from `start` to `end`. A turn or
    /// more between them gives the whole circle.
    pub fn arc(&mut self, center: impl Into<Vec2>, radius: f64, start: Angle, end: Angle) {
        self.add_arc(point(center), radius, start, sweep(end - start));
    }

    /// As [`arc`](Self::arc), the other way round.
    pub fn arc_counterclockwise(
        &mut self,
        center: impl Into<Vec2>,
        radius: f64,
        start: Angle,
        end: Angle,
    ) {
        self.add_arc(point(center), radius, start, -sweep(start - end));
    }

    /// Adds a rectangle, as a closed part of its own.
    pub fn rect(&mut self, rect: impl Into<Rect>) {
        let rect = rect.into();
        if rect.size().is_finite() {
            rect_outline(rect).for_each(|element| self.extend_path(element));
        }
    }

    /// Joins the latest part of the path to its start.
    pub fn close_path(&mut self) {
        self.extend_path(PathEl::ClosePath);
    }

    /// Fills the current path.
    pub fn fill(&mut self) {
        self.list.push_path(self.path.iter(), self.state.fill_ink(), kurbo::Affine::IDENTITY);
    }

    /// Draws a line along the current path. The transform now in force shapes the pen.
    pub fn stroke(&mut self) {
        let (transform, back) = (self.state.transform, self.state.transform.inverse());
        let path = self.path.iter().map(|element| back * element);
        self.list.push_path(path, self.state.stroke_ink(), transform);
    }

    /// Fills a rectangle, and leaves the current path alone.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>) {
        self.rectangle(rect);
    }

    /// Outlines a rectangle, and leaves the current path alone.
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>) {
        let color = self.state.stroke;
        self.rectangle(rect).stroke(color);
    }

    fn extend_path(&mut self, element: PathEl) {
        let element = self.state.transform * element;
        if !element.is_finite() {
            return;
        }
        // The standard starts an empty path at the first point that it is given.
        match (self.path.elements().is_empty(), element) {
            (true, PathEl::ClosePath) => {}
            (true, PathEl::LineTo(first)) => self.path.move_to(first),
            (true, PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..)) => {
                self.path.move_to(first);
                self.path.push(element);
            }
            _ => self.path.push(element),
        }
    }

    fn add_arc(&mut self, center: Point, radius: f64, start: Angle, sweep: f64) {
        if radius >= 0.0 && (radius + sweep).is_finite() {
            for element in arc_outline(center, radius, start.to_radians(), sweep) {
                self.extend_path(match element {
                    PathEl::MoveTo(start) => PathEl::LineTo(start),
                    curve => curve,
                });
            }
        }
    }
}

/// How far an arc goes, in radians, whose end is this far ahead of its start.
fn sweep(ahead: Angle) -> f64 {
    let whole = ahead >= Angle::TURN && ahead.to_degrees().is_finite();
    if whole { TAU } else { ahead.to_degrees().rem_euclid(360.0).to_radians() }
}

/// Curves within 10⁻⁵ of the radius from the arc, which is under a pixel at any size on a screen.
pub(crate) fn arc_outline(
    center: Point,
    radius: f64,
    start: f64,
    sweep: f64,
) -> impl Iterator<Item = PathEl> {
    let unit = Arc::new(Point::ZERO, (1.0, 1.0), start, sweep, 0.0);
    let place = kurbo::Affine::translate(center.to_vec2()).pre_scale(radius);
    unit.path_elements(1e-5).map(move |element| place * element)
}

pub(crate) fn rect_outline(rect: Rect) -> impl Iterator<Item = PathEl> {
    kurbo::Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y).path_elements(0.0)
}

pub(crate) fn rounded_outline(rect: Rect, radius: f64) -> impl Iterator<Item = PathEl> {
    let rect = kurbo::Rect::from_points(point(rect.min), point(rect.max));
    let radius = radius.min(rect.size().min_side() / 2.0).clamp(0.0, f64::MAX);
    rect.to_rounded_rect(radius).path_elements(radius.max(1e-9) * 1e-4)
}
