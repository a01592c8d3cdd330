//! Quantities that add up over a run: impacts, impulse, pressure and heat. Only those that a formula names are kept.

#[cfg(not(feature = "smooth"))]
mod absent;
mod heat;
mod quadrature;
mod tally;

use carom::{Contact, Other, Solver};

pub(crate) use self::heat::heat;
use self::heat::{Heat, Opening};
pub(crate) use self::tally::{Tallies, hits, impulse, inside, pressure};
use crate::diagnostic::{Key, Result};
use crate::quantity::Quantity;
use crate::state::State;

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
    heat: Option<Heat>,
    /// Whether a condition on the bodies is looked for within each step.
    pub has_condition: bool,
}

impl Meters {
    /// Whether it matters when within a step a slide stops.
    #[cfg(feature = "smooth")]
    pub fn looks_within_steps(&self) -> bool {
        self.has_condition || self.heat.is_some()
    }

    /// The same, back at zero.
    pub fn emptied(&self) -> Self {
        let mut tallies = Tallies::default();
        tallies.watched.clone_from(&self.tallies.watched);
        Self { tallies, heat: self.heat.map(|_| Heat::default()), ..*self }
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

/// Moves the world on to a time within its step, and measures what that does.
pub(crate) fn advance(state: &mut State, time: f64) -> carom::Result {
    let (from, known) = (state.world.time(), state.world.contacts().len());
    let opening = state.meters.heat.map(|heat| Opening::new(heat, state));
    state.world.advance_to(time)?;
    let (mut tallies, mut doubt) = (std::mem::take(&mut state.meters.tallies), state.agenda.doubt);
    tallies.count(state, from, known, &mut doubt);
    state.meters.heat = opening.map(|opening| opening.close(state, &mut doubt));
    (state.meters.tallies, state.agenda.doubt) = (tallies, doubt);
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
