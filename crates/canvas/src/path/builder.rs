use carom_base::{Angle, Rect, Vec2};
use kurbo::{Affine, PathEl};

use super::Corners;
use super::arc::Ellipse;
use crate::canvas::{point, vector};

/// Under this sine, the two lines of an `arc_to` count as one.
const STRAIGHT: f64 = 1e-9;

/// Adds to a path by the HTML canvas's rules.
pub(super) struct PathBuilder<'a> {
    pub path: &'a mut Vec<PathEl>,
    pub transform: Affine,
}

impl PathBuilder<'_> {
    pub fn add(&mut self, element: PathEl) {
        let element = self.transform * element;
        if !element.is_finite() {
            return;
        }
        match (self.path.last_mut(), element) {
            (None | Some(PathEl::MoveTo(_)), PathEl::ClosePath) => {}
            // An empty path starts at the first point that it is given.
            (None, PathEl::LineTo(first)) => self.path.push(PathEl::MoveTo(first)),
            (None, PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..)) => {
                self.path.extend([PathEl::MoveTo(first), element]);
            }
            (Some(last @ PathEl::MoveTo(_)), PathEl::MoveTo(_)) => *last = element,
            // The next part starts where the closed one did.
            (Some(_), PathEl::ClosePath) => {
                let start = self.path.iter().rfind(|step| matches!(step, PathEl::MoveTo(_)));
                self.path.extend([element].into_iter().chain(start.copied()));
            }
            _ => self.path.push(element),
        }
    }

    /// Adds whole parts, if all their points are finite.
    pub fn append(&mut self, path: &[PathEl]) {
        if path.iter().all(|&element| (self.transform * element).is_finite()) {
            path.iter().for_each(|&element| self.add(element));
        }
    }

    pub fn arc(&mut self, ellipse: Ellipse, start: Angle, sweep: Angle) {
        if ellipse.radii == ellipse.radii.abs() && sweep.to_degrees().is_finite() {
            ellipse.arc(start, sweep).for_each(|element| self.add(element));
        }
    }

    pub fn arc_to(&mut self, corner: Vec2, next: Vec2, radius: f64) {
        if !(radius >= 0.0 && radius.is_finite() && corner.is_finite() && next.is_finite()) {
            return;
        }
        let last = self.path.last().and_then(PathEl::end_point);
        let from = last.map_or(corner, |last| vector(self.transform.inverse() * last));
        let (before, after) = ((corner - from).unit(), (next - corner).unit());
        let (sin, cos) = (before.cross(after), before.dot(after));
        // Undoing the transform leaves a rounding error, which is no direction.
        let moves = (corner - from).length() > 1e-9 * (1.0 + corner.length());
        if !(moves && radius > 0.0 && sin.abs() > STRAIGHT) {
            return self.add(PathEl::LineTo(point(corner)));
        }
        let touch = corner - before * (radius * (1.0 - cos) / sin.abs());
        let inward = before.perpendicular() * sin.signum();
        let circle = Ellipse::upright(touch + inward * radius, Vec2::splat(radius));
        self.arc(circle, (-inward).angle(), Vec2::new(cos, sin).angle());
    }

    pub fn round_rect(&mut self, rect: Rect, corners: Corners) {
        if corners.outline(rect).map(|element| self.add(element)).count() > 0 {
            self.add(PathEl::MoveTo(point(rect.min)));
        }
    }
}
