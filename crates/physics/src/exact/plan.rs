//! The start of a step: which contacts still hold, which islands are crowds, and every body's trajectory.
//!
//! After it, each waking body has a trajectory that holds until the step's end or its next event, and the queue
//! has those events.

use carom_base::{Angle, gates};

use super::body::Mode;
use super::body_state::Velocity;
use super::handover::{self, STILL};
use super::{Exact, deferred, sleep};
use crate::attraction::Source;
use crate::limits;

impl Exact {
    pub(super) fn plan(&mut self) {
        self.attract();
        self.narrow_phase().update_contacts();
        self.bodies.reset_tallies();
        let Self { bodies, contacts, broad_phase, step, .. } = self;
        self.renumbering.step(bodies, contacts, broad_phase, &mut step.output);
        self.narrow_phase().find_overlaps();

        // A crowd's speculative contacts join it to more, so the islands are gathered twice.
        self.for_each_island(Self::defer_if_crowd);
        if self.step.any_deferred {
            self.narrow_phase().add_speculative_contacts();
        }
        self.for_each_island(|exact| {
            if exact.island.has_deferred(&exact.bodies) {
                exact.plan_crowd();
            } else {
                exact.plan_island();
            }
        });

        let mut awake = 0;
        for index in self.bodies.indices() {
            let body = &mut self.bodies[index];
            let flies = body.mode == Mode::Dynamic && !self.contacts.holds(index);
            // A write, even of the same values, would send every body back to memory.
            if body.dirty.velocity | body.dirty.deferred {
                (body.dirty.velocity, body.dirty.deferred) = (false, body.dirty.deferred && !flies);
            }
            if flies {
                self.plan_flight(index);
            }
            if self.bodies[index].is_awake() {
                self.predictor().walls(index);
                awake += 1;
            }
        }
        self.predictor().all_pairs(awake);
    }

    /// Gives each body the pull at the place that it would coast to by the middle of the step.
    fn attract(&mut self) {
        let Self { attraction, bodies, step, .. } = self;
        if step.params.attraction == 0.0 {
            return;
        }
        gates::ATTRACTION.assert_open();
        let sources = bodies.indices().map(|index| {
            let (body, mass) = (&bodies[index], bodies.extra(index).mass);
            let at =
                body.position(step.now) + body.trajectory.velocity_at(step.now) * (step.dt / 2.0);
            let radius = body.size().max(limits::SMALLEST);
            Source { at, mass, radius, free: body.is_dynamic(), index }
        });
        let sources = sources.filter(|source| source.mass > 0.0);
        for &(index, pull) in attraction.pulls(sources, &step.params) {
            bodies[index].attraction = pull;
        }
    }

    /// Gathers each waking island that has contacts, in turn.
    fn for_each_island(&mut self, visit: impl Fn(&mut Self)) {
        let mark = self.island.mark();
        for index in self.bodies.indices() {
            if self.contacts.holds(index)
                && self.bodies[index].is_awake()
                && self.bodies[index].is_dynamic()
                && !self.island.gathered_since(mark, index)
            {
                self.island.gather(index, &mut self.bodies, &self.contacts);
                visit(self);
            }
        }
    }

    fn defer_if_crowd(&mut self) {
        let Self { island, bodies, contacts, step, .. } = self;
        if island.is_large()
            || island
                .edges(contacts)
                .any(|edge| bodies[edge.b].swept || edge.pair(bodies).overlaps(edge.separation))
        {
            deferred::defer_island(island, bodies, step);
        }
    }

    fn plan_crowd(&mut self) {
        let Self { island, bodies, contacts, broad_phase, step, supports, .. } = self;
        deferred::defer_island(island, bodies, step);
        if sleep::is_allowed(island, bodies, contacts, step)
            && sleep::is_calm(island, bodies, contacts, step)
        {
            sleep::put_to_sleep(island, bodies, broad_phase, step);
        } else {
            supports.launch_crowd(island, bodies, contacts, step);
        }
    }

    fn plan_island(&mut self) {
        let Self { island, bodies, contacts, step, impacts, .. } = self;
        step.output.approximated += island.edges(contacts).filter(|edge| edge.curved).count();
        island.retain_contacts(bodies, contacts, step, |_, edge, step| {
            let (a, b) = (bodies[edge.a].dirty, bodies[edge.b].dirty);
            let jolted = a.velocity || b.velocity || a.deferred;
            let speed = if jolted { edge.parting_speed(bodies, step.now) } else { 0.0 };
            let active = edge.loaded || edge.impacting;
            edge.impacting = speed < -STILL;
            active
                && handover::is_shut(edge, bodies, step.dt)
                && handover::outlasts(edge, bodies, speed)
        });
        for &index in &island.bodies {
            bodies[index].dirty.deferred = false;
        }
        if island.edges(contacts).any(|edge| edge.impacting) {
            impacts.resolve(island, bodies, contacts, step);
        }
        #[cfg(feature = "smooth")]
        self.note_motion();
        let Self { island, bodies, contacts, broad_phase, step, supports, .. } = self;
        let outcome = supports.solve(island, bodies, contacts, step, true);
        if outcome.is_some_and(|outcome| {
            sleep::is_allowed(island, bodies, contacts, step)
                && (outcome.still
                    || sleep::is_calm(island, bodies, contacts, step) && !outcome.converged)
        }) {
            sleep::put_to_sleep(island, bodies, broad_phase, step);
        } else {
            supports.launch(outcome.is_some(), island, bodies, contacts, step);
            #[cfg(feature = "smooth")]
            self.check_curves();
        }
    }

    /// Keeps a body with no contacts on its parabola, or starts a new one if the forces have changed.
    fn plan_flight(&mut self, index: u32) {
        let (body, step) = (&self.bodies[index], &mut self.step);
        let velocity = body.trajectory.velocity_at(step.now);
        let acceleration = body.free_acceleration(velocity, step.params.wind, step.dt);
        if acceleration != body.trajectory.acceleration || body.trajectory.spin_up != Angle::ZERO {
            let trajectory = body.trajectory_with(
                step.now,
                body.velocity(step.now),
                Velocity::from(acceleration),
            );
            self.bodies.launch(index, trajectory, &mut step.output);
        }
    }
}
