//! Quantities that add up over a run: impacts, impulse, pressure and heat. Only those that a formula names are kept.

#[cfg(not(feature = "smooth"))]
mod absent;
mod heat;
mod tally;

use carom::{BodyId, Contact, Other, Solver};

pub(crate) use self::heat::{Heat, heat};
pub(crate) use self::tally::{Tallies, hits, impulse, inside, pressure};
use crate::diagnostic::{Key, Result};
use crate::quantity::Quantity;
use crate::state::{ROUNDING, State};

/// An impact slower than this, in pixels a second, is a body coming to lie against something.
const GENTLEST: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Gauge {
    Hits,
    Impulse,
    Pressure,
    Heat,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Meters {
    pub tallies: Tallies,
    pub heat: Option<Heat>,
}

impl Meters {
    /// The same, back at zero.
    pub fn emptied(&self) -> Self {
        let mut tallies = Tallies::default();
        tallies.watched.clone_from(&self.tallies.watched);
        Self { tallies, heat: self.heat.map(|_| Heat::default()) }
    }
}

/// Starts to keep a quantity, if it needs that.
pub(crate) fn watch(state: &mut State, quantity: &Quantity, key: &Key) -> Result {
    let Some(gauge) = quantity.gauge() else { return Ok(()) };
    let refuse =
        |remedy: &str| Err(key.error(format_args!("can't measure `{}`", quantity.name), remedy));
    let is_kept = match gauge {
        Gauge::Heat => state.meters.heat.is_some(),
        _ => state.meters.tallies.watches(quantity.subject, gauge),
    };
    match gauge {
        _ if is_kept => {}
        _ if state.world.time() > state.began => {
            return refuse("it adds up from the start, so name it somewhere in the scene");
        }
        _ if gauge != Gauge::Hits && state.world.solver() != Solver::Exact => {
            return refuse(r#"it needs solver = "exact""#);
        }
        Gauge::Heat if let Some(remedy) = heat::obstacle(state) => return refuse(remedy),
        Gauge::Heat => state.meters.heat = Some(Heat::default()),
        _ => state.meters.tallies.watched.push((quantity.subject, gauge)),
    }
    Ok(())
}

/// Moves the world on to a time within its step, and measures what that does. The player is carrying some bodies.
pub(crate) fn advance(state: &mut State, time: f64, carried: &[BodyId]) -> carom::Result {
    let (from, known) = (state.world.time(), state.world.contacts().len());
    let energy = state.meters.heat.is_some().then(|| heat::energy(state.now()));
    state.world.advance_to(time)?;
    let mut tallies = std::mem::take(&mut state.meters.tallies);
    tallies.count(state, from, known);
    state.meters.tallies = tallies;
    if let Some((heat, energy)) = state.meters.heat.zip(energy) {
        state.meters.heat = Some(heat.after(state, [from, energy], known, carried));
    }
    Ok(())
}

fn is_sensor(other: Other, state: &State) -> bool {
    matches!(other, Other::Body(id) if state.world.get(id).is_some_and(|body| body.is_sensor()))
}

/// Whether a contact is an impact, or the entry to a sensor.
pub(crate) fn is_hit(contact: &Contact, state: &State) -> bool {
    let gentlest =
        || state.world.get(contact.a).map_or(0.0, |body| body.mass()) * GENTLEST / state.view.scale;
    !contact.lasting
        || contact.impulse > gentlest()
        || [Other::Body(contact.a), contact.b].iter().any(|&it| is_sensor(it, state))
}

/// ∫ f dt from one time to a later, by Lobatto's rule of four points. An interval is halved until that changes nothing.
/// The rule samples both ends, so no jump can hide near one.
fn integral(f: &dyn Fn(f64) -> f64, from: f64, to: f64) -> f64 {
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
fn between_contacts(state: &State, id: BodyId, from: f64) -> Vec<[f64; 2]> {
    let own =
        state.world.contacts().iter().filter(|it| it.time > from && it.partner_of(id).is_some());
    let times: Vec<f64> =
        [from].into_iter().chain(own.map(|it| it.time)).chain([state.world.time()]).collect();
    times.windows(2).filter(|ends| ends[1] > ends[0]).map(|ends| [ends[0], ends[1]]).collect()
}
