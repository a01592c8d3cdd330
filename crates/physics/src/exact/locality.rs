//! Keeps neighbours near each other in memory, where there are more bodies than the cache holds.
//!
//! Bodies in free flight exchange their indices, so that those run strip by strip across the world. Only the
//! broad phase and the world refer to such a body between steps, and both are told.

use super::body::Mode;
use super::body_set::BodySet;
use super::broad_phase::BroadPhase;
use super::contact_graph::ContactGraph;
use crate::Other;
use crate::solver::StepOutput;
use crate::sort::sort;

/// From so many bodies on, they are sorted once in so many steps.
const MANY: usize = 2048;
const EVERY: u32 = 128;
/// The height of the strips that they are sorted along, in sizes of a body.
const STRIP: f64 = 32.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Renumbering {
    steps: u32,
}

impl Renumbering {
    /// Counts a step, and sorts the bodies if that is due.
    pub fn step(
        &mut self,
        bodies: &mut BodySet,
        contacts: &ContactGraph,
        broad_phase: &mut BroadPhase,
        output: &mut StepOutput,
    ) {
        if bodies.len() < MANY {
            return;
        }
        self.steps = (self.steps + 1) % EVERY;
        if self.steps != 1 {
            return;
        }
        let (mut keys, mut strip) = (Vec::new(), 0.0);
        for index in bodies.indices() {
            let body = &bodies[index];
            if body.mode == Mode::Dynamic && body.filter.bodies && !contacts.holds(index) {
                strip = if keys.is_empty() { STRIP * body.size() } else { strip };
                let at = broad_phase.bounds(index).min;
                keys.push((
                    (at.y / strip) as i32,
                    (at.x * STRIP / strip) as i32,
                    index,
                    keys.len(),
                ));
            }
        }
        let indices: Vec<u32> = keys.iter().map(|key| key.2).collect();
        sort(&mut keys, Ord::cmp);
        // Each place's key now names the place whose body it is to get, which makes cycles.
        for start in 0..keys.len() {
            let mut place = start;
            loop {
                let from = std::mem::replace(&mut keys[place].3, place);
                if from == start || from == place {
                    break;
                }
                let (a, b) = (indices[place], indices[from]);
                let bounds = [a, b].map(|index| broad_phase.bounds(index));
                bodies.swap(a, b);
                broad_phase.set(a, &bodies[a], bounds[1]);
                broad_phase.set(b, &bodies[b], bounds[0]);
                place = from;
            }
            if let Other::Body(id) = bodies[indices[start]].owner {
                output.indices.push((id.slot(), indices[start]));
            }
        }
    }
}
