//! Figures as the polylines around what they cover.

use carom_canvas::list::{PaintStyle, control_box};
use carom_canvas::{FillRule, Stroker};
use kurbo::{Affine, BezPath, PathEl, Rect};
use vello_cpu::peniko::Fill;

use crate::flatten::flatten;

/// How far, in pixels, a curve's chords may stray from it. `vello_cpu` allows 0.25, which takes a
/// tenth of the area from a circle of radius 3, so curves are flattened here first.
pub(crate) const TOLERANCE: f64 = 0.02;
/// A figure that reaches further than this many pixels is dropped: `f32` couldn't place its edges.
const FARTHEST: f64 = 1e12;

/// Traces paths, and reuses its memory.
#[derive(Default)]
pub struct Tracer {
    /// What it last traced.
    pub polyline: BezPath,
    stroker: Stroker,
}

impl Tracer {
    /// Traces a fill or a stroke, if it shows in the view. Gives the rule to fill that by, and its bounds.
    pub fn trace(
        &mut self,
        path: &[PathEl],
        rule: FillRule,
        paint: &PaintStyle,
        transform: Affine,
        view: Rect,
    ) -> Option<(Fill, Rect)> {
        let bounds = bounds(path, paint, transform)?;
        let tolerance = tolerance(bounds, view)?;
        let (path, rule) = match &paint.stroke {
            Some(stroke) => {
                let fine = tolerance / transform.spectral_norm();
                (self.stroker.outline(path, stroke, fine), FillRule::NonZero)
            }
            None => (path, rule),
        };
        flatten(path.iter().map(|&element| transform * element), tolerance, &mut self.polyline);
        Some((fill(rule), bounds))
    }
}

pub(crate) fn fill(rule: FillRule) -> Fill {
    if rule == FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero }
}

/// The tolerance for a figure with these bounds, if it can be seen and placed. A vast one gets a coarser
/// tolerance, which bounds its number of chords.
pub(crate) fn tolerance(bounds: Rect, view: Rect) -> Option<f64> {
    let size = bounds.size().max_side();
    let shows = bounds.is_finite() && bounds.overlaps(view) && bounds.area() > 0.0;
    (shows && size < FARTHEST).then(|| TOLERANCE.max(size * 1e-8))
}

pub(crate) fn bounds(path: &[PathEl], paint: &PaintStyle, transform: Affine) -> Option<Rect> {
    let reach = paint.stroke.as_ref().map_or(0.0, |stroke| stroke.reach());
    Some(transform.transform_rect_bbox(control_box(path)?.inflate(reach, reach)))
}
