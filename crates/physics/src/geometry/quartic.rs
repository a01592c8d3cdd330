//! A parabola against a circle. The squared distance is a quartic in time. Its turning points are
//! bracketed by the roots of its second derivative, so no graze is missed, and each root is found by
//! Newton's method held inside its bracket, to the precision of `f64`.

use super::RelativePath;

/// When the path first comes within `radius` of the origin, on an approach that gets within `inner`.
pub(super) fn first_entry(path: &RelativePath, radius: f64, inner: f64) -> Option<f64> {
    let RelativePath { position: p, velocity: v, acceleration: a, until } = *path;
    // The path stays within this of its tangent line, which settles most pairs at once.
    let stray = 0.5 * a.length() * until * until;
    let nearest = (-p.dot(v) / v.length_squared()).max(0.0).min(until);
    if (p + v * nearest).length() - stray > radius {
        return None;
    }
    // Half the squared distance has these first two derivatives.
    let slopes = |t: f64| {
        let (at, velocity) = (path.at(t), v + a * t);
        (at.dot(velocity), velocity.length_squared() + at.dot(a))
    };
    let distance = |t: f64| (0.5 * (path.at(t).length_squared() - radius * radius), slopes(t).0);
    let [first, second] = bends(1.5 * a.dot(a), 3.0 * v.dot(a), v.dot(v) + p.dot(a), until);

    // Between bends the slope is monotonic, so each stretch has at most one turning point.
    let mut approach_began = 0.0;
    for (from, to) in [(0.0, first), (first, second), (second, until)] {
        let (falls_first, falls_last) = (slopes(from).0 < 0.0, slopes(to).0 < 0.0);
        let turn = || root(slopes, from, to);
        let lowest = match (falls_first, falls_last) {
            (false, false) => continue,
            (true, false) => turn(),
            (true, true) => to,
            (false, true) => {
                approach_began = turn();
                to
            }
        };
        if path.at(lowest).length() < inner && path.at(approach_began).length() >= inner {
            let outside = distance(approach_began).0 > 0.0;
            return Some(if outside {
                root(distance, approach_began, lowest)
            } else {
                approach_began
            });
        }
    }
    None
}

/// The roots of at² + bt + c in order, held between 0 and `until`.
fn bends(a: f64, b: f64, c: f64, until: f64) -> [f64; 2] {
    let discriminant = b * b - 4.0 * a * c;
    if discriminant <= 0.0 {
        return [0.0; 2];
    }
    let q = -0.5 * (b + discriminant.sqrt().copysign(b));
    let [x, y] = [q / a, c / q].map(|root| root.max(0.0).min(until));
    [x.min(y), x.max(y)]
}

/// The root of a function that changes sign between `low` and `high`, given its value and slope.
fn root(function: impl Fn(f64) -> (f64, f64), mut low: f64, mut high: f64) -> f64 {
    let rising = function(low).0 < 0.0;
    let mut guess = low;
    for _ in 0..80 {
        let (value, slope) = function(guess);
        if (value < 0.0) == rising {
            low = guess;
        } else {
            high = guess;
        }
        let newton = guess - value / slope;
        if value == 0.0 || (newton - guess).abs() <= 1e-14 * guess {
            break;
        }
        guess = if low < newton && newton < high { newton } else { 0.5 * (low + high) };
    }
    guess
}
