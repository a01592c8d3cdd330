//! Integrals over part of a step, of what can be read at any moment of it.

use carom::BodyId;

use crate::state::State;

/// To read a contact's force at a new moment may take a solve of the whole world. So with more contacts than the first
/// of these, or among more bodies than the second, they are all read at one moment.
const MOST_FOLLOWED: [usize; 2] = [8, 32];

/// Gauss's rule of five points on −1 to 1, each with its weight. It is exact for a polynomial of degree 9.
const GAUSS: [(f64, f64); 5] = [
    (-0.906_179_845_938_664, 0.236_926_885_056_189_1),
    (-0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.0, 0.568_888_888_888_888_9),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.906_179_845_938_664, 0.236_926_885_056_189_1),
];

/// The one moment at which the forces of so many contacts are to be read, if they are too costly to follow.
pub(super) fn sample_time(
    contacts: usize,
    state: &State,
    doubt: &mut Option<&'static str>,
) -> Option<f64> {
    let is_costly =
        contacts > MOST_FOLLOWED[0] || contacts > 0 && state.world.len() > MOST_FOLLOWED[1];
    *doubt = doubt.or(is_costly
        .then_some("the forces of lasting contacts among many bodies are measured once a step"));
    is_costly.then(|| state.world.time())
}

/// ∫ f dt over each interval from a time to the world's in which these bodies move smoothly, with that interval.
pub(super) fn integrals(
    state: &State,
    bodies: &[BodyId],
    from: f64,
    f: &dyn Fn(f64) -> f64,
) -> Vec<([f64; 2], f64)> {
    let integral = |ends: &[f64]| {
        let (middle, half) = ((ends[0] + ends[1]) / 2.0, (ends[1] - ends[0]) / 2.0);
        let sum: f64 = GAUSS.iter().map(|(at, weight)| weight * f(middle + at * half)).sum();
        ([ends[0], ends[1]], half * sum)
    };
    state
        .smooth_between(bodies, from)
        .windows(2)
        .filter(|ends| ends[1] > ends[0])
        .map(integral)
        .collect()
}
