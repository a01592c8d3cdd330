//! Starts an island's bodies on their series, or puts them to sleep.

use std::sync::Arc;

use carom_base::Error;

use super::constraint::{Constraints, Law};
use super::contact::Contact;
use super::expansion::Expansion;
use super::force_law::SHORTEST;
use super::forces::Forces;
use super::frame::Frame;
use super::island::Island;
use super::motion::{BodyState, Motion};
use super::space::Space;
use super::tipping;
use super::trouble::{Budget, Trouble};
use super::watch::first_event;
use crate::series::{Series, Tape};

/// An island has stopped once its speed and its acceleration are down to this share of the greatest that they were.
const STOPPED: f64 = 1e-10;
/// Two free bodies take a blow as one if they are pressed together by this share of the forces around them. Any less
/// and they pass it on, as the balls of a cradle do.
const PRESSED: f64 = 1e-2;

/// The longest series of a law that depends on the time, in seconds. Its first terms may all be zero.
const TIMED: f64 = 0.25;

/// Gives the island's bodies their motions from `now`. Says by contact whether it bears a force.
pub(super) fn launch(
    island: &Island,
    space: &mut Space,
    tape: &Tape,
    now: f64,
    budget: &mut Budget,
    fault: &mut Option<Error>,
) -> Result<Vec<bool>, Trouble> {
    tape.clear();
    let frame = |(&index, &state): (&u32, &BodyState)| match space.body(index) {
        body if body.is_dynamic() => Frame::unknown(body, state, tape),
        body => Frame::given(body, now, tape),
    };
    let frames: Vec<Frame> = island.bodies.iter().zip(&island.states).map(frame).collect();
    let mut forces = Forces::of(island, &frames, &space.bodies, &space.params);
    let time = || tape.given(Series::new(&[now + space.time_offset, 1.0]));
    forces.add_laws(island, &frames, space, time, fault);
    if forces.is_stiff {
        return Err(Trouble::Stiff);
    }
    let mut constraints = Constraints::of(island, &frames, &space.bodies, &space.params);
    constraints.rows.extend(forces.grips.iter().map(|grip| grip.row(island)));
    let mut expansion = Expansion::new(island, &frames, &forces, &constraints.rows, tape);
    budget.spend(expansion.work())?;

    let peak = [island.peak[0], island.peak[1].max(forces.gross)];
    let acceleration = expansion.begin(budget)?;
    let reach = |place: usize| space.body(island.bodies[place]).reach;
    let is_stopped = |place: usize| {
        let body = space.body(island.bodies[place]);
        let [x, y, spin_up] = acceleration[place].map(f64::abs);
        body.speed(&island.states[place]) <= if body.is_dynamic() { STOPPED * peak[0] } else { 0.0 }
            && x + y + spin_up * body.reach <= (STOPPED * peak[1]).max(expansion.lcp.noise())
    };
    let is_timed = island.bodies.iter().any(|&index| space.body(index).is_timed());
    let stopped = !is_timed && (0..island.bodies.len()).all(is_stopped);
    let mut span = Some(f64::INFINITY);
    if !stopped {
        expansion.finish();
        span = expansion
            .horizon(reach, !forces.laws.is_empty())
            .map(|span| if is_timed { span.min(TIMED) } else { span });
        span = span.and_then(|span| first_event(&expansion, &constraints, &forces, span));
    }
    let is_cut = !forces.laws.is_empty() && span.is_none_or(|span| span < SHORTEST);
    let span = if is_cut { SHORTEST } else { span.ok_or(Trouble::Work)? };
    let until = (now + span).max(now.next_up());

    let (lcp, mates) =
        (&expansion.lcp, island.free().map(|place| island.bodies[place]).collect::<Arc<[u32]>>());
    let mut motions = expansion.motions(space, &forces, stopped);
    if is_cut {
        motions.iter_mut().for_each(Motion::cut_short);
    }
    for place in island.free() {
        let body = space.body_mut(island.bodies[place]);
        body.launch(std::mem::take(&mut motions[place]), now, until);
        (body.island, body.peak, body.curved, body.doubt) = (mates.clone(), peak, false, None);
        body.held.clear();
    }
    let mut loaded = vec![false; island.contacts.len()];
    for (index, row) in constraints.rows.iter().enumerate() {
        if let Some(place) =
            row.contact.filter(|_| row.law == Law::Push && lcp.modes[index].is_held())
        {
            loaded[place] = expansion.lambda[index].terms[0] > expansion.tolerances[index];
            let press = expansion.lambda[index].terms[0] * row.mobility(&island.inverse);
            let lasting =
                press > PRESSED * peak[1] || !row.ends.iter().all(|&end| island.is_free(end));
            hold(Contact { lasting, ..island.contacts[place].1 }, space);
        }
    }
    for place in island.free() {
        let body = space.body(island.bodies[place]);
        if tipping::would_tumble(body, place, island, space, &constraints.rows, &expansion.lambda) {
            space.body_mut(island.bodies[place]).doubt = Some(Trouble::Tumble);
        }
    }
    Ok(loaded)
}

/// Tells a contact's bodies that it is held.
fn hold(contact: Contact, space: &mut Space) {
    let is_flat = contact.surface.normal().is_some();
    for index in contact.bodies {
        let body = space.body_mut(index);
        if body.is_dynamic() {
            body.held.push(contact);
            body.curved |= !is_flat;
        }
    }
}
