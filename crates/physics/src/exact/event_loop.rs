//! The way through a step, from one event to the next.
//!
//! All the events of one instant become contacts before any is resolved, so the order of the bodies doesn't
//! matter. Each event changes a trajectory or makes a contact, and is charged to the budget or only slows a body,
//! so the loop ends.

use carom_base::gates;

use super::body::{Mode, SolverBody};
use super::contact::ContactEdge;
use super::event_queue::Event;
use super::narrow_phase::NarrowPhase;
use super::predict::Predictor;
use super::{Exact, deferred, seam};
use crate::{Other, Side, Wall};

/// Events closer than this, in seconds, are at one instant.
const INSTANT: f64 = 1e-11;

impl Exact {
    pub(super) fn run_events(&mut self) {
        let mut impacts = std::mem::take(&mut self.new_impacts);
        while self.stopped().is_none()
            && let Some(first) = self.events.pop(self.step.end, &self.bodies)
        {
            self.step.now = self.step.now.max(first.time);
            impacts.extend(self.handle(first));
            while let Some(event) = self.events.pop(first.time + INSTANT, &self.bodies) {
                impacts.extend(self.handle(event));
            }
            for &index in if impacts.len() > 1 { &impacts[..] } else { &[] } {
                if self.contacts.get(index).is_some() {
                    seam::drop_if_ghost(
                        index,
                        &self.bodies,
                        &mut self.contacts,
                        &mut self.step,
                        ContactEdge::is_new_impact,
                    );
                }
            }
            for index in impacts.drain(..) {
                if let Some(edge) = self.contacts.get(index).filter(|edge| edge.is_new_impact()) {
                    self.solve_island(edge.a);
                }
            }
        }
        self.new_impacts = impacts;
    }

    /// Gives the contact, if the event is an impact that is yet to be resolved.
    fn handle(&mut self, Event { a, b, normal, .. }: Event) -> Option<u32> {
        let Self { bodies, contacts, step, .. } = self;
        match (bodies[b].owner, contacts.between(a, b)) {
            (Other::Wall(side), _) if step.params.walls.get(side) == Wall::Wrap => {
                self.wrap(a, side);
            }
            (Other::Wall(side), _) if bodies[a].mode == Mode::Kinematic => self.turn_back(a, side),
            _ if bodies.pair(a, b).is_deferred() => {
                if let Some(braked) = deferred::brake(a, b, normal, bodies, step) {
                    self.predictor().body(braked);
                }
            }
            (_, Some(index)) => {
                let edge = &contacts[index];
                // A lasting contact has sunk into a fixed shape.
                if !edge.is_new_impact() && !edge.sensor && bodies[b].mode == Mode::Static {
                    deferred::ride(a, b, normal, bodies, step);
                    self.predictor().body(a);
                }
            }
            (_, None) => {
                let index = contacts.insert(a, b, bodies, step.now);
                let edge = &mut contacts[index];
                edge.separation.normal = normal;
                if !edge.sensor {
                    edge.impacting = true;
                    return Some(index);
                }
                edge.report(0.0, true, bodies, step);
            }
        }
        None
    }

    /// Resolves the impacts in a body's island, or else defers them, and predicts its way from there.
    fn solve_island(&mut self, start: u32) {
        let mut small = self.island.gather_small(start, &mut self.bodies, &self.contacts);
        let Self { island, bodies, contacts, broad_phase, step, .. } = self;
        if small
            && (NarrowPhase { bodies, contacts, broad_phase, step }).remeasure(&island.contacts)
        {
            small = island.extend_small(bodies, contacts);
        }
        let stalls = small && !self.charge(start);
        let Self { island, bodies, contacts, step, impacts, supports, .. } = self;
        let tally = &bodies.extra(start).tally;
        let collapses = step.budget.is_tight() && tally.is_collapsing();
        if small && !stalls && !collapses {
            _ = (impacts.take_work(), supports.take_work());
            impacts.resolve(island, bodies, contacts, step);
            #[cfg(feature = "smooth")]
            self.note_motion();
            let Self { island, bodies, contacts, step, impacts, supports, .. } = self;
            let held = supports.solve(island, bodies, contacts, step, false).is_some();
            supports.launch(held, island, bodies, contacts, step);
            step.budget.charge_sweeps(impacts.take_work() + supports.take_work());
            #[cfg(feature = "smooth")]
            self.check_curves();
        } else {
            deferred::defer_impacts(island, bodies, contacts, step);
            for &index in if stalls && !collapses { &island.bodies[..] } else { &[] } {
                deferred::halt(index, bodies, step);
                step.output.stalled += 1;
            }
        }
        let Self { bodies, contacts, step, events, broad_phase, island, .. } = self;
        let tested = Predictor { bodies, contacts, step, events, broad_phase }.island(island);
        step.budget.charge_prediction(tested);
    }

    /// Charges an impact of this body to the budget, and says whether there was any left.
    fn charge(&mut self, index: u32) -> bool {
        let tally = self.bodies.tally(index);
        tally.charged += 1;
        self.step.budget.charge_impact(tally.charged)
    }

    /// Brings a body in at the opposite wall.
    fn wrap(&mut self, index: u32, side: Side) {
        gates::WRAPPING_WALLS.assert_open();
        if !self.charge(index) {
            return self.stall(index);
        }
        let Self { bodies, step, .. } = self;
        let mut trajectory = bodies[index].trajectory.at(step.now);
        trajectory.position[side.axis()] =
            step.params.room_of(&bodies[index].hull).edge(side.opposite());
        // Nothing looks across the seam, so it may arrive on top of something.
        bodies.mark_placed(index);
        bodies.launch(index, trajectory, &mut step.output);
        self.break_contacts(index, |other| !other.is_wall());
    }

    /// Bounces a kinematic body off a wall.
    fn turn_back(&mut self, index: u32, side: Side) {
        gates::DRIVEN.assert_open();
        if !self.charge(index) {
            return self.stall(index);
        }
        let Self { bodies, step, .. } = self;
        let (mass, bounce) = (bodies.extra(index).mass, bodies.extra(index).material.bounce);
        let mut trajectory = bodies[index].trajectory.at(step.now);
        let impulse = mass * (1.0 + bounce) * trajectory.velocity[side.axis()].abs();
        trajectory.velocity[side.axis()] *= -bounce.min(1.0);
        ContactEdge::new(index, side as u32, bodies, step.now).report(impulse, false, bodies, step);
        bodies.launch(index, trajectory, &mut step.output);
        self.break_contacts(index, |_| true);
    }

    /// Has a body wait where it is, once the budget is spent.
    fn stall(&mut self, index: u32) {
        let Self { bodies, step, .. } = self;
        if bodies[index].mode == Mode::Kinematic {
            bodies.launch(index, bodies[index].trajectory.at(step.now).halted(), &mut step.output);
        } else {
            deferred::halt(index, bodies, step);
        }
        step.output.stalled += 1;
        self.predictor().body(index);
    }

    /// Ends a body's contacts with those that pass the test, after its trajectory has jumped.
    fn break_contacts(&mut self, index: u32, with: impl Fn(&SolverBody) -> bool) {
        let mut broke = false;
        loop {
            let Self { bodies, contacts, step, .. } = self;
            let breaks = |&edge: &u32| {
                let edge = &contacts[edge];
                !edge.sensor && !edge.is_new_impact() && with(&bodies[edge.other(index)])
            };
            let Some(edge) = contacts.of(index).find(breaks) else { break };
            let other = contacts[edge].other(index);
            contacts.remove(edge, bodies, step);
            bodies[other].wake();
            if bodies[other].mode == Mode::Dynamic {
                self.solve_island(other);
            }
            broke = true;
        }
        if broke && self.bodies[index].mode == Mode::Dynamic {
            self.solve_island(index);
        } else {
            self.predictor().body(index);
        }
    }
}
