//! An island's own events. Each is where a series falls through zero: a force reaches a limit, a slide stops, a rope
//! snaps taut, a face runs out, or a force law changes its form.

use super::body::{OVERRUN, SLACK};
use super::constraint::{Constraints, Law};
use super::expansion::{Expansion, FORCE_ORDER};
use super::forces::Forces;
use super::lcp::Mode;
use crate::series::Series;

/// Series that are exact polynomials are still searched for events only this many seconds ahead.
const LONGEST: f64 = 8.0;

/// A switch of a force law is passed by this share of its size, and of how far it goes in a second.
const ROUNDING: f64 = 1e-15;

/// A series that must not fall below zero by more than its slack.
struct Watch(Series, f64);

/// How long the island's series hold, up to `span`: until a watch falls, or is no longer true to within its slack.
/// `None` if one overflowed.
pub(super) fn first_event(
    expansion: &Expansion,
    constraints: &Constraints,
    forces: &Forces,
    span: f64,
) -> Option<f64> {
    let watches = watches(expansion, constraints, forces);
    let mut tail = Series::default();
    for Watch(series, slack) in &watches {
        for k in [FORCE_ORDER - 1, FORCE_ORDER] {
            series.terms[k].is_finite().then_some(())?;
            tail.terms[k] = tail.terms[k].max(series.terms[k].abs() / slack);
        }
    }
    let longest = if watches.is_empty() { f64::INFINITY } else { LONGEST };
    // Under a great weight, rounding in the forces would at length open a gap.
    let touch = constraints.rows.iter().map(|row| row.touch).fold(f64::INFINITY, f64::min);
    let drifting = (touch / expansion.lcp.noise()).sqrt();
    let span = span.min(tail.horizon(FORCE_ORDER, 0.1)).min(longest).min(drifting);
    let first = |span: f64, Watch(series, slack): &Watch| {
        series.first_fall_past(*slack, span, &mut |_| true)
    };
    Some(watches.iter().fold(span, |span, watch| first(span, watch).unwrap_or(span)))
}

/// All that must stay positive for the modes to stay as they are.
fn watches(expansion: &Expansion, constraints: &Constraints, forces: &Forces) -> Vec<Watch> {
    let (lcp, still) = (&expansion.lcp, expansion.island.still());
    let mut watches: Vec<Watch> =
        forces.kinks.iter().map(|&(kink, slack)| Watch(expansion.series(kink), slack)).collect();
    for &(switch, size) in &forces.switches {
        let mut series = expansion.series(switch);
        let first = series.as_slice().iter().skip(1).find(|term| **term != 0.0);
        // One in a branch that isn't taken may have no value.
        if let Some(rate) = first.filter(|_| series.terms[0].is_finite()) {
            let slack = ROUNDING * (size + rate.abs());
            series.terms[0] += 2.0 * slack;
            watches.push(Watch(series, slack));
        }
    }
    // These are zero at their event, which is a little past the limit.
    let past = |series: Series, by: f64| Watch(series.plus(&Series::new(&[by])), by / 8.0);
    for &(index, range) in constraints.ranges.iter().filter(|range| lcp.modes[range.0].is_held()) {
        watches.push(past(expansion.series(range), 2.0 * OVERRUN * expansion.rows[index].touch));
    }
    for (index, row) in expansion.rows.iter().enumerate() {
        let (lambda, tolerance) = (expansion.lambda[index], expansion.tolerances[index]);
        let (limit, tolerance) = match (row.law, lcp.modes[index]) {
            (Law::Push, Mode::Held) => {
                watches.push(past(lambda, tolerance));
                continue;
            }
            // An open contact is left to prediction, which looks at its whole pair.
            (Law::Push, _) if row.contact.is_none() => {
                watches.push(Watch(expansion.series(row.gap), SLACK * row.touch));
                continue;
            }
            (Law::Equal | Law::Push, _) => continue,
            _ if !lcp.is_active(index) => continue,
            (_, Mode::Yielding(sign) | Mode::Slipping(sign)) => {
                watches.push(Watch(expansion.speed(index).scaled(sign), still / 8.0));
                continue;
            }
            (Law::Friction(mu), _) => (
                expansion.lambda[index - 1].scaled(mu),
                tolerance + mu * expansion.tolerances[index - 1],
            ),
            (Law::Limited(most), _) => (Series::new(&[most]), tolerance),
        };
        watches.extend([1.0, -1.0].map(|sign| past(limit.plus(&lambda.scaled(sign)), tolerance)));
    }
    // A row that the others imply now may cease to be implied.
    for speed in lcp.redundant().map(|index| expansion.speed(index)) {
        watches.extend([1.0, -1.0].map(|sign| past(speed.scaled(sign), 1e3 * still)));
    }
    watches
}
