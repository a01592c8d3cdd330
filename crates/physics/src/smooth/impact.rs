//! The law of impact, which is Poisson's, as for [parabolas](crate::exact). Compression finds the impulses P that
//! leave nothing closing, and restitution gives each impact at least e·P again. Joints, and contacts that were
//! being held, take part in both, so a blow travels through whatever is taut. What that sets closing is the next
//! impact, at the same instant, so it passes along a touching row one body at a time.
//!
//! A body that rocks between two supports has ever more impacts, each of which lifts it off the other. Once they
//! come within [`RATTLE`] of each other, a contact that would be shut again as soon stays shut.
//!
//! A rope that snaps taut and a pin that reaches its limit are impacts like any other. With nothing closing, the
//! same solve takes out the speed that rounding, or code, has given a body along a joint.

use super::body::SLACK;
use super::constraint::{Constraints, Law, Row};
use super::contact::Surface;
use super::frame::Frame;
use super::island::Island;
use super::lcp::{Lcp, Mode};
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
        let (still, mut pressing, mut chatters) = (island.still(), None, false);
        let lasted = |row: &Row| row.contact.is_none_or(|index| island.contacts[index].1.lasting);
        let mut lasting: Vec<bool> = rows.iter().map(lasted).collect();
        let touches: Vec<bool> = rows
            .iter()
            .map(|row| row.law == Law::Push && row.is_shut() && !is_ghost(row, island, self.space))
            .collect();
        let most_rounds = 50 + 10 * rows.len();
        for round in 0..2 * most_rounds {
            let rates = island.rates();
            let speeds: Vec<f64> = rows.iter().map(|row| row.along(&rates) - row.target).collect();
            // A solve leaves more rounding in what it held, where that was redundant.
            let still: Vec<f64> = lasting
                .iter()
                .map(|&held| if held && round > 0 { 2.0 * FELT * still } else { still })
                .collect();
            let fastest = (0..rows.len())
                .filter(|&index| touches[index])
                .map(|index| speeds[index])
                .fold(0.0, f64::min);
            let closes = |index: usize| {
                touches[index] && speeds[index] < (-still[index]).min(TOGETHER * fastest)
            };
            let mut modes = modes(rows, |index| {
                closes(index) || touches[index] && lasting[index] && speeds[index] <= still[index]
            });
            let most = if round == 0 { 1.0 / 8.0 } else { 1.0 };
            let is_broken = |index: usize| {
                closes(index)
                    || rows[index].law == Law::Equal && speeds[index].abs() > most * still[index]
            };

            // Each impact, with its bounce, whether it ends in a lasting contact, and whether it is told of.
            let mut impacts = Vec::new();
            for index in (0..rows.len()).filter(|&index| closes(index)) {
                let (row, speed) = (&rows[index], -speeds[index]);
                let felt = speed > FELT * island.still();
                let press = if felt {
                    pressing.get_or_insert_with(|| self.pressing(island))[index]
                } else {
                    0.0
                };
                let rebound = row.bounce * speed;
                let lasts = settles(rebound, press, row.bounce)
                    || rebound * rebound < 2.0 * press * LOWEST_HOP * row.touch;
                let (is_rapid, collapses) = self.count(row, island);
                let stops = !felt || lasts || collapses || round >= most_rounds;
                self.jammed |= felt && round >= most_rounds;
                chatters |= is_rapid && stops;
                lasting[index] = stops || row.bounce == 0.0;
                impacts.push((index, if stops { 0.0 } else { row.bounce }, lasts, felt));
            }
            if !(0..rows.len()).any(is_broken) {
                let slowest =
                    if std::mem::take(&mut chatters) { island.peak[1] * RATTLE } else { 0.0 };
                let stays =
                    |index: usize| touches[index] && lasting[index] && speeds[index] < slowest;
                if !(0..rows.len()).any(|index| stays(index) && speeds[index] > still[index]) {
                    let mut shut = vec![false; island.contacts.len()];
                    for (index, row) in rows.iter().enumerate().filter(|&(index, _)| touches[index])
                    {
                        let Some(contact) = row.contact else { continue };
                        (shut[contact], island.contacts[contact].1.lasting) =
                            (speeds[index] <= still[index], lasting[index]);
                    }
                    return Ok(shut);
                }
                (0..rows.len())
                    .filter(|&index| stays(index))
                    .for_each(|index| modes[index] = Mode::Locked);
            }
            let impulses =
                self.strike(island, rows, modes, &speeds, impacts.iter().map(|it| (it.0, it.1)))?;
            for (index, _, lasting, felt) in impacts {
                let contact = rows[index].contact.filter(|_| felt && impulses[index] > 0.0);
                self.blows.extend(contact.map(|contact| Blow {
                    contact,
                    impulse: impulses[index],
                    lasting,
                }));
            }
        }
        Err(Trouble::Jam)
    }

    /// Compression and restitution, given each impact's row and bounce. Gives each row's whole impulse.
    fn strike(
        &mut self,
        island: &mut Island,
        rows: &[Row],
        modes: Vec<Mode>,
        speeds: &[f64],
        impacts: impl Iterator<Item = (usize, f64)>,
    ) -> Result<Vec<f64>, Trouble> {
        let before = island.rates();
        let mut lcp = Lcp::new(rows, &island.inverse, modes.clone(), island.peak[0]);
        if !self.budget.solve(&mut lcp, speeds)? {
            return Err(Trouble::Conflict);
        }
        let (mut impulses, compression) = (lcp.lambda.clone(), lcp.change.clone());
        let mut fed = rows.iter().any(|row| row.target != 0.0);
        lcp.modes = modes;
        for (index, bounce) in impacts.filter(|impact| impact.1 > 0.0) {
            (lcp.floors[index], lcp.modes[index]) = (bounce * impulses[index].max(0.0), Mode::Open);
            fed |= bounce > 1.0;
        }
        let mut change = compression.clone();
        if lcp.floors.iter().any(|&floor| floor > 0.0) {
            let speeds: Vec<f64> = rows
                .iter()
                .zip(speeds)
                .map(|(row, speed)| speed + row.along(&compression))
                .collect();
            self.budget.solve(&mut lcp, &speeds)?;
            fed |=
                (0..before.len()).any(|place| !island.is_free(place) && before[place] != [0.0; 3]);
            let share =
                if fed { 1.0 } else { affordable(island, &before, &compression, &lcp.change) };
            change
                .as_flattened_mut()
                .iter_mut()
                .zip(lcp.change.as_flattened())
                .for_each(|(sum, more)| *sum += share * more);
            impulses.iter_mut().zip(&lcp.lambda).for_each(|(sum, more)| *sum += share * more);
        }
        island.states.iter_mut().zip(change).for_each(|(state, change)| state.speed_up(change));
        Ok(impulses)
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

/// The share of the rebound that leaves the island no more energy than it had. Unequal bounces in a wedge, or
/// friction, can give back more than was taken.
fn affordable(
    island: &Island,
    before: &[[f64; 3]],
    compression: &[[f64; 3]],
    rebound: &[[f64; 3]],
) -> f64 {
    // Twice the gain in energy is a·s² + 2b·s + c for a share s.
    let [mut a, mut b, mut c, mut whole] = [0.0; 4];
    for (place, n) in island.free().flat_map(|place| (0..3).map(move |n| (place, n))) {
        let inverse = island.inverse[place][n];
        let (v, dv, r) = (before[place][n], compression[place][n], rebound[place][n]);
        if inverse > 0.0 {
            a += r * r / inverse;
            b += (v + dv) * r / inverse;
            c += dv * (2.0 * v + dv) / inverse;
            whole += v * v / inverse;
        }
    }
    if a + 2.0 * b + c <= 1e-13 * whole {
        1.0
    } else {
        (((b * b - a * c).max(0.0).sqrt() - b) / a).clamp(0.0, 1.0)
    }
}

/// Whether a contact only seems to close: a disc that skims a corner on its way over a seam, or the sideways
/// contact of two sharp corners where the same body is meeting a flush face.
fn is_ghost(row: &Row, island: &Island, space: &Space) -> bool {
    let Some((ends, contact)) = row.contact.map(|index| &island.contacts[index]) else {
        return false;
    };
    let measure = |ends: &[usize; 2], contact: &super::contact::Contact| {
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
