//! Integrals over part of a step, of what can be read at any moment of it.

use carom::BodyId;

use crate::state::{ROUNDING, State};

pub(super) const SAMPLED: &str =
    "the forces of many lasting contacts are measured only once a step";

/// ∫ f dt from one time to a later, by Lobatto's rule of four points. An interval is halved until that changes nothing.
/// The rule samples both ends, so no jump can hide near one.
pub(super) fn integral(f: &dyn Fn(f64) -> f64, from: f64, to: f64) -> f64 {
    const HALVINGS: u32 = 28;
    const PRECISION: f64 = 1e-11;
    // What happens at the last instant belongs to the next interval.
    let last = (to - 4.0 * ROUNDING).max(from);
    let lobatto = |from: f64, to: f64| {
        let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
        let aside = half * 0.2f64.sqrt();
        half * (f(from) + 5.0 * (f(middle - aside) + f(middle + aside)) + f(to.min(last))) / 6.0
    };
    let whole = lobatto(from, to);
    let (mut sum, mut size, mut left, mut waiting) =
        (0.0, whole.abs(), 4 * HALVINGS, vec![(from, to, whole, 0)]);
    while let Some((from, to, whole, depth)) = waiting.pop() {
        let middle = (from + to) / 2.0;
        let halves = [lobatto(from, middle), lobatto(middle, to)];
        (size, left) = (size.max(halves[0].abs() + halves[1].abs()), left.saturating_sub(1));
        if (halves[0] + halves[1] - whole).abs() <= PRECISION * size
            || depth == HALVINGS
            || left == 0
        {
            sum += halves[0] + halves[1];
        } else {
            waiting
                .extend([(from, middle, halves[0], depth + 1), (middle, to, halves[1], depth + 1)]);
        }
    }
    sum
}

/// The intervals from a time to the world's, between the contacts of one body.
pub(super) fn between_contacts(state: &State, id: BodyId, from: f64) -> Vec<[f64; 2]> {
    let own =
        state.world.contacts().iter().filter(|it| it.time > from && it.partner_of(id).is_some());
    let times: Vec<f64> =
        [from].into_iter().chain(own.map(|it| it.time)).chain([state.world.time()]).collect();
    times.windows(2).filter(|ends| ends[1] > ends[0]).map(|ends| [ends[0], ends[1]]).collect()
}
