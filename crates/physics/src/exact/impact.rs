//! The law of impact, which is Poisson's, for all the contacts of an island at once.
//!
//! 1. *Compression* finds the impulses P ≥ 0 that leave no contact closing.
//! 2. *Restitution* has each impacting contact give at least e·P again, and any other what it takes to stay open.
//!
//! For one pair that is Newton's law, v′ = −e·v, and for several it keeps energy when e is 1. Contacts that
//! close at one instant are resolved together, with the lasting contacts that they push on. What that sets
//! closing is the next impact, at the same instant, so a blow travels along a touching row one body at a time.
//!
//! A blow that passes through a duller lasting contact loses there too. Each contact stores a share of its energy,
//! as springs of one pitch would, and gives back e² of that; so an impact's own e is lowered to match. Without
//! this, an elastic box would rattle for ever between the floor and a dull stack.
//!
//! Only velocities change, and the island's kinetic energy doesn't grow unless a bumper or a kinematic body
//! feeds it.

use carom_base::Vec2;

use super::body_set::BodySet;
use super::body_state::{BodyState, Velocity};
use super::contact_graph::ContactGraph;
use super::contact_solver::ContactSolver;
use super::handover::{self, ImpactOutcome};
use super::island::Island;
use super::safeguards;
use super::step::StepContext;
use super::strategy::Strategy;
use crate::limits::SPEED;
use crate::losses::Losses;

/// Impacts are solved to this share of the fastest body's speed.
const PRECISION: f64 = 1e-14;

#[derive(Clone, Debug, Default)]
pub(super) struct ImpactSolver {
    solver: ContactSolver,
    strategy: Strategy,
    /// By constraint, the normal impulse of compression.
    compression: Vec<f64>,
    /// The bodies after it.
    compressed: Vec<BodyState>,
}

impl ImpactSolver {
    /// Changes the island's velocities by its impacts, reports them, and keeps the contacts that last. Its
    /// bodies then need their [supports](super::support).
    pub fn resolve(
        &mut self,
        island: &mut Island,
        bodies: &mut BodySet,
        contacts: &mut ContactGraph,
        step: &mut StepContext,
    ) {
        let Self { solver, strategy, compression, compressed } = self;
        island.load(solver, bodies, contacts, step.now);
        let (energy, mut fed) = (solver.energy(), solver.is_driven());
        let (tolerance, several) = (PRECISION * solver.top_speed(), island.contacts.len() > 1);
        for (constraint, edge) in solver.constraints.iter_mut().zip(island.edges(contacts)) {
            if !edge.impacting && !handover::is_shut(edge, bodies, step.dt) {
                // It has opened, so it may close at any speed.
                constraint.min_speed = -4.0 * SPEED;
            }
        }
        let mut exact = strategy.solve_exactly(solver, tolerance)
            && !island.edges(contacts).any(|edge| edge.curved);
        compressed.clone_from(&solver.states);
        compression.clear();
        compression.extend(solver.constraints.iter().map(|constraint| constraint.impulse.x));

        let stored = island.edges(contacts).zip(&solver.constraints).map(|(edge, constraint)| {
            let energy = constraint.impulse.x * constraint.impulse.x / constraint.mass.x;
            (energy, (!edge.impacting).then_some(edge.bounce))
        });
        let (losses, mut lowest) = (Losses::of(stored), f64::INFINITY);
        for (place, &index) in island.contacts.iter().enumerate() {
            let edge = &mut contacts[index];
            if edge.impacting {
                let (speed, bounce) =
                    (-edge.parting_speed(bodies, step.now), losses.lower(edge.bounce));
                let outcome = handover::outcome(edge, speed, bounce, bodies, step);
                handover::count_impact(
                    edge,
                    speed,
                    if outcome == ImpactOutcome::Jams { 0.0 } else { bounce },
                    bodies,
                    step,
                );
                edge.loaded = outcome != ImpactOutcome::Rebounds;
                let bounce = if edge.loaded { 0.0 } else { bounce };
                solver.constraints[place].min_impulse = bounce * compression[place];
                (exact, fed, lowest) = (
                    exact && outcome != ImpactOutcome::Jams,
                    fed || bounce > 1.0,
                    lowest.min(bounce),
                );
            }
        }
        // With one e and no friction, e·P everywhere is the answer, so it is a good guess.
        let guess = if several && lowest.is_finite() { lowest } else { 0.0 };
        for place in 0..solver.constraints.len() {
            let constraint = &mut solver.constraints[place];
            let impulse = (constraint.impulse * guess)
                .max(Vec2::new(constraint.min_impulse, f64::NEG_INFINITY));
            constraint.impulse = impulse;
            solver.apply(place, impulse);
        }
        if !strategy.solve_exactly(solver, tolerance) {
            // Half a rebound could be far worse than none.
            solver.states.clone_from(compressed);
            solver.constraints.iter_mut().for_each(|constraint| constraint.impulse = Vec2::ZERO);
            exact = false;
        }
        let borrowed: f64 = island
            .bodies
            .iter()
            .map(|&body| std::mem::take(&mut bodies.extra_mut(body).tally.borrowed))
            .sum();
        if !fed && (several || borrowed > 0.0) {
            // Unequal bounces in a wedge can give back more than was taken.
            safeguards::limit_energy(solver, energy - borrowed.max(0.0));
        }
        step.output.approximated +=
            if exact && solver.top_speed() <= SPEED { 0 } else { island.bodies.len() };

        island.retain_contacts(bodies, contacts, step, |place, edge, step| {
            let impacting = std::mem::take(&mut edge.impacting);
            let lasting = (!impacting || edge.loaded)
                && handover::outlasts(edge, bodies, solver.speeds(place).x);
            let impulse = compression[place] + solver.constraints[place].impulse.x;
            if impacting && (lasting || impulse > 0.0) {
                edge.report(impulse, lasting, bodies, step);
            }
            lasting
        });
        for (state, &index) in solver.states.iter().zip(&island.bodies) {
            let body = &mut bodies[index];
            body.trajectory = body.trajectory_with(step.now, state.velocity, Velocity::default());
        }
    }

    /// The constraints swept since this was last called.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.solver.work)
    }
}
