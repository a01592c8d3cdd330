//! Curves as the straight chords that `vello_cpu` is given.

use kurbo::{BezPath, PathEl, Point};

/// A chord that leans by less than this many pixels is made upright. `vello_cpu` can't tell where such a
/// one crosses from a tile to the next, and leaves specks beside it.
const LEANING: f64 = 0.02;

pub(crate) fn flatten(path: impl Iterator<Item = PathEl>, tolerance: f64, polyline: &mut BezPath) {
    let (mut start, mut from) = (Point::ZERO, Point::ZERO);
    polyline.truncate(0);
    kurbo::flatten(path, tolerance, |chord| {
        if let PathEl::MoveTo(to) = chord {
            (start, from) = (to, to);
        }
        let to = chord.end_point().unwrap_or(start);
        if to.x != from.x && (to.x - from.x).abs() < LEANING && (to.y - from.y).abs() > 1.0 {
            polyline.line_to((from.x, to.y));
        }
        polyline.push(chord);
        from = to;
    });
}
