//! Which of an island's impacts happen together, and how each ends. Joints, and contacts that were being pressed shut,
//! take part in all of them, so a blow travels through whatever is taut. What that sets closing is the next impact, at
//! the same instant, so it passes along a touching row one body at a time.
//!
//! A body that rocks between two supports has ever more impacts, each of which lifts it off the other. Once they
//! come within [`RATTLE`] of each other, a contact that would be shut again as soon stays shut.
//!
//! A rope that snaps taut and a pin that reaches its limit are impacts like any other. With nothing closing, the
//! same solve takes out the speed that rounding, or code, has given a body along a joint.

use super::body::SLACK;
use super::constraint::{Constraints, Law, Row};
use super::contact::{Contact, Surface};
use super::frame::Frame;
use super::island::Island;
use super::lcp::Mode;
use super::poisson::{Impact, strike};
use super::space::Space;
use super::trouble::{Budget, Trouble};
use crate::series::Tape;
use crate::trajectory::settles;

/// Dull bodies are collapsing once 1 − e has summed to this, over impacts within `RATTLE` seconds of each other.
const COLLAPSE: f64 = 4.0;
const RATTLE: f64 = 1e-4;
/// Impacts are simultaneous if they close at this share of the fastest's speed. A slower one waits its turn.
const TOGETHER: f64 = 1e-3;
/// A hop lower than this share of the gap at which things touch is no hop.
const LOWEST_HOP: f64 = 0.1;
/// An impact slower than this many times what is still is neither reported nor rebounds.
const FELT: f64 = 1e3;

/// An impact at one of the island's contacts.
pub(super) struct Blow {
    pub contact: usize,
    pub impulse: f64,
    pub lasting: bool,
}

/// How a row stands, between one round of impacts and the next.
struct RowState {
    /// Whether it is one that can push, and is shut.
    touches: bool,
    lasting: bool,
    /// How fast it opens, and the speed under which it does neither that nor close.
    speed: f64,
    still: f64,
}

impl RowState {
    fn is_held(&self) -> bool {
        self.touches && self.lasting && self.speed <= self.still
    }
}

pub(super) struct Impacts<'a> {
    pub space: &'a mut Space,
    pub tape: &'a Tape,
    pub budget: &'a mut Budget,
    pub now: f64,
    /// What was reported, and whether elastic bodies had to be stopped.
    pub blows: Vec<Blow>,
    pub jammed: bool,
}

impl Impacts<'_> {
    /// Changes the island's velocities until nothing closes. Says by contact whether it is still shut.
    pub fn resolve(&mut self, island: &mut Island, rows: &[Row]) -> Result<Vec<bool>, Trouble> {
        let state = |row: &Row| RowState {
            touches: row.law == Law::Push && row.is_shut() && !is_ghost(row, island, self.space),
            lasting: row.contact.is_none_or(|index| island.contacts[index].1.lasting),
            speed: 0.0,
            still: 0.0,
        };
        let mut states: Vec<RowState> = rows.iter().map(state).collect();
        let (most_rounds, mut pressing, mut chatters) = (50 + 10 * rows.len(), Vec::new(), false);
        for round in 0..2 * most_rounds {
            let rates = island.rates();
            for (state, row) in states.iter_mut().zip(rows) {
                // A solve leaves more rounding in what it held, where that was redundant.
                let first = if row.law == Law::Equal { 1.0 / 8.0 } else { 1.0 };
                state.still =
                    island.still() * if round > 0 && state.lasting { 2.0 * FELT } else { first };
                state.speed = row.along(&rates) - row.target;
            }
            let fastest =
                states.iter().filter(|it| it.touches).map(|it| it.speed).fold(0.0, f64::min);
            let closes =
                |it: &RowState| it.touches && it.speed < (-it.still).min(TOGETHER * fastest);
            let mut modes = modes(rows, |index| closes(&states[index]) || states[index].is_held());
            let mut impacts = Vec::new();
            for (index, state) in states.iter_mut().enumerate().filter(|(_, state)| closes(state)) {
                let (row, is_felt) = (&rows[index], -state.speed > FELT * island.still());
                if is_felt && pressing.is_empty() {
                    pressing = self.pressing(island);
                }
                let (rebound, press) =
                    (row.bounce * -state.speed, if is_felt { pressing[index] } else { 0.0 });
                let lasting = settles(rebound, press, row.bounce)
                    || rebound * rebound < 2.0 * press * LOWEST_HOP * row.touch;
                let (is_rapid, collapses) = self.count(row, island);
                let stops = !is_felt || lasting || collapses || round >= most_rounds;
                self.jammed |= is_felt && round >= most_rounds;
                chatters |= is_rapid && stops && row.bounce < 1.0;
                state.lasting = stops || row.bounce == 0.0;
                impacts.push(Impact {
                    row: index,
                    bounce: if stops { 0.0 } else { row.bounce },
                    lasting,
                    is_felt,
                });
            }

            let is_broken =
                |(row, it): (&Row, &RowState)| row.law == Law::Equal && it.speed.abs() > it.still;
            if impacts.is_empty() && !rows.iter().zip(&states).any(is_broken) {
                let slowest =
                    if std::mem::take(&mut chatters) { island.peak[1] * RATTLE } else { 0.0 };
                let stays = |it: &RowState| it.touches && it.lasting && it.speed < slowest;
                if states.iter().all(|it| !stays(it) || it.is_held()) {
                    return Ok(keep_contacts(island, rows, &states));
                }
                modes
                    .iter_mut()
                    .zip(&states)
                    .filter(|(_, it)| stays(it))
                    .for_each(|(mode, _)| *mode = Mode::Locked);
            }
            let impulses = strike(island, rows, modes, &impacts, self.budget)?;
            for Impact { row, lasting, is_felt, .. } in impacts {
                let contact = rows[row].contact.filter(|_| is_felt && impulses[row] > 0.0);
                self.blows.extend(contact.map(|contact| Blow {
                    contact,
                    impulse: impulses[row],
                    lasting,
                }));
            }
        }
        Err(Trouble::Jam)
    }

    /// By row, the acceleration with which its gap was closing.
    fn pressing(&self, island: &Island) -> Vec<f64> {
        self.tape.clear();
        let frame = |&index: &u32| Frame::given(self.space.body(index), self.now, self.tape);
        let frames: Vec<Frame> = island.bodies.iter().map(frame).collect();
        let rows = Constraints::of(island, &frames, &self.space.bodies, &self.space.params).rows;
        for k in 1..=2 {
            self.tape.lead(k);
            self.tape.lag(k);
        }
        let series = self.tape.series();
        rows.iter()
            .map(|row| row.gap.place().map_or(0.0, |place| -2.0 * series[place].terms[2]))
            .collect()
    }

    /// Counts an impact. Says whether it comes right after another, and whether its bodies are meeting ever faster
    /// (McNamara and Young, 1992).
    fn count(&mut self, row: &Row, island: &Island) -> (bool, bool) {
        let (mut is_rapid, mut collapses) = (false, row.bounce < 1.0);
        for end in row.ends.into_iter().filter(|&end| island.is_free(end)) {
            let [loss, last] = &mut self.space.body_mut(island.bodies[end]).rattle;
            let follows = self.now - std::mem::replace(last, self.now) < RATTLE;
            *loss = (1.0 - row.bounce).max(0.0) + if follows { *loss } else { 0.0 };
            (is_rapid, collapses) = (is_rapid || follows, collapses && *loss > COLLAPSE);
        }
        (is_rapid, collapses)
    }
}

/// Tells the contacts which of them last, and says by contact whether it is shut.
fn keep_contacts(island: &mut Island, rows: &[Row], states: &[RowState]) -> Vec<bool> {
    let mut shut = vec![false; island.contacts.len()];
    for (row, state) in rows.iter().zip(states).filter(|(_, state)| state.touches) {
        let Some(contact) = row.contact else { continue };
        (shut[contact], island.contacts[contact].1.lasting) =
            (state.speed <= state.still, state.lasting);
    }
    shut
}

/// Joints take part in an impact, and so do the contacts that `count`, with their friction. A motor that has only
/// so much torque has no impulse to give.
fn modes(rows: &[Row], counts: impl Fn(usize) -> bool) -> Vec<Mode> {
    let takes_part = |index: usize| match rows[index].law {
        Law::Equal => true,
        Law::Push => counts(index),
        Law::Friction(_) => counts(index - 1),
        Law::Limited(_) => false,
    };
    (0..rows.len()).map(|index| if takes_part(index) { Mode::Held } else { Mode::Off }).collect()
}

/// Whether a contact only seems to close: a disc that skims a corner on its way over a seam, or the sideways
/// contact of two sharp corners where the same body is meeting a flush face.
fn is_ghost(row: &Row, island: &Island, space: &Space) -> bool {
    let Some((ends, contact)) = row.contact.map(|index| &island.contacts[index]) else {
        return false;
    };
    let measure = |ends: &[usize; 2], contact: &Contact| {
        let frames =
            ends.map(|end| Frame::instant(space.body(island.bodies[end]), island.states[end]));
        let measure = contact.measure([&frames[0], &frames[1]]).0;
        (measure.normal.value(), measure.velocity([&frames[0], &frames[1]]))
    };
    match contact.surface {
        _ if row.law != Law::Push => false,
        Surface::Circle { radius, .. } if radius >= 0.0 => {
            let (normal, velocity) = measure(ends, contact);
            let (closing, passing) = (-velocity.dot(normal), velocity.cross(normal));
            let room = (row.gap.value + SLACK * row.touch / 2.0) / (radius + contact.radius);
            closing > island.still() && closing * closing < 2.0 * room * passing * passing
        }
        _ if contact.is_corner => {
            let shared = |other: &[usize; 2]| {
                ends.iter().any(|&end| island.is_free(end) && other.contains(&end))
            };
            let mut faces =
                island.contacts.iter().filter(|(other, face)| !face.is_corner && shared(other));
            faces.any(|(other, face)| {
                measure(other, face).0.dot(measure(ends, contact).0).abs() < 1e-9
            })
        }
        _ => false,
    }
}
