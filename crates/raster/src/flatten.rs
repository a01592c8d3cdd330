//! Curves as the straight chords that `vello_cpu` is given.

use kurbo::{BezPath, PathEl, Point, Vec2};

/// A chord that leans by less than this many pixels is made upright. `vello_cpu` can't tell where such a
/// one crosses from a tile to the next, and leaves specks beside it.
const LEANING: f64 = 0.02;

/// Each curve is cut at even steps of its parameter. By Wang's formula, n chords stray by at most max |P″| / 8n². They
/// are a few more than `kurbo::flatten` gives, and much quicker to find.
pub(crate) fn flatten(path: impl Iterator<Item = PathEl>, tolerance: f64, polyline: &mut BezPath) {
    let mut chords = std::mem::take(polyline).into_elements();
    let (mut start, mut from) = (Point::ZERO, Point::ZERO);
    chords.clear();
    for element in path {
        let (origin, end) = (from, element.end_point().unwrap_or(start));
        let mut add = |chord: PathEl, to: Point| {
            if to.x != from.x && (to.x - from.x).abs() < LEANING && (to.y - from.y).abs() > 1.0 {
                chords.push(PathEl::LineTo(Point::new(from.x, to.y)));
            }
            chords.push(chord);
            from = to;
        };
        // The curve is origin + a·t + b·t² + c·t³.
        let [a, b, c] = match element {
            PathEl::MoveTo(to) => {
                chords.push(element);
                (start, from) = (to, to);
                continue;
            }
            PathEl::LineTo(_) | PathEl::ClosePath => {
                add(element, end);
                continue;
            }
            PathEl::QuadTo(p, _) => [2.0 * (p - origin), (end - p) - (p - origin), Vec2::ZERO],
            PathEl::CurveTo(p, q, _) => {
                [3.0 * (p - origin), 3.0 * ((q - p) - (p - origin)), (end - origin) - 3.0 * (q - p)]
            }
        };
        let bend = 2.0 * b.hypot2().max((b + 3.0 * c).hypot2()).sqrt();
        let steps = (bend / (8.0 * tolerance)).sqrt() as u32 + 1;
        for t in (1..steps).map(|n| f64::from(n) / f64::from(steps)) {
            let to = origin + (a + (b + c * t) * t) * t;
            add(PathEl::LineTo(to), to);
        }
        add(PathEl::LineTo(end), end);
    }
    *polyline = BezPath::from_vec(chords);
}

#[cfg(test)]
mod tests {
    use carom_base::Random;
    use kurbo::{ParamCurve, ParamCurveNearest};

    use super::*;

    #[test]
    fn no_part_of_a_curve_is_further_than_the_tolerance_from_its_chords() {
        let (mut random, mut polyline) = (Random::new(1), BezPath::new());
        for _ in 0..50 {
            let [a, b, c, d, e, f] =
                [0; 6].map(|_| Point::new(random.range(0.0..200.0), random.range(0.0..200.0)));
            let path = [PathEl::MoveTo(a), PathEl::QuadTo(b, c), PathEl::CurveTo(d, e, f)];
            flatten(path.into_iter(), 0.1, &mut polyline);
            assert!(polyline.elements().len() < 100);
            for at in kurbo::segments(path)
                .flat_map(|curve| (0..=99).map(move |n| curve.eval(f64::from(n) / 99.0)))
            {
                let squares = polyline.segments().map(|chord| chord.nearest(at, 1e-9).distance_sq);
                assert!(squares.fold(f64::MAX, f64::min).sqrt() <= 0.1 + LEANING);
            }
        }
    }
}
