//! The law of impact, which is Poisson's, for all the contacts of an island at once.
//!
//! 1. *Compression* finds the impulses P ≥ 0 that leave no contact closing.
//! 2. *Restitution* has each impacting contact give at least e·P again, and any other what it takes to stay open.
//!
//! For one pair that is Newton's law, v′ = −e·v, and for several it keeps energy when e is 1. Contacts that
//! close at one instant are resolved together, with the lasting contacts that they push on. What that sets
//! closing is the next impact, at the same instant, so a blow travels along a touching row one body at a time.
//!
//! Only velocities change, and the island's kinetic energy doesn't grow unless a bumper or a kinematic body
//! feeds it.

use carom_base::Vec2;

use super::body_set::BodySet;
use super::contact_graph::ContactGraph;
use super::contact_solver::{ContactSolver, Effort, Velocity};
use super::handover;
use super::island::Island;
use super::step::StepContext;
use crate::limits::SPEED;

/// Impacts are solved to this share of their speed.
const PRECISION: f64 = 1e-14;
const SWEEPS: usize = 400;

#[derive(Clone, Debug, Default)]
pub(super) struct ImpactSolver {
    solver: ContactSolver,
    /// By constraint, the normal impulse of compression.
    compression: Vec<f64>,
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
        let Self { solver, compression } = self;
        island.load(solver, bodies, contacts, step.now);
        let (energy, mut fastest, mut fed) = (solver.energy(), 0f64, solver.is_driven());
        for (place, &index) in island.contacts.iter().enumerate() {
            let (edge, speed) = (&mut contacts[index], -solver.speeds(place).x);
            if edge.impacting {
                edge.loaded = handover::will_last(edge, bodies, speed);
                bodies.tally(edge.a).count(edge.bounce, step.now);
                bodies.tally(edge.b).count(edge.bounce, step.now);
                (fastest, fed) = (fastest.max(speed), fed || edge.bounce > 1.0);
            } else if !handover::is_shut(edge, bodies, step.dt) {
                // It has opened, so it may close at any speed.
                solver.constraints[place].min_speed = -4.0 * SPEED;
            }
        }
        // One contact is solved exactly by one sweep.
        let sweeps = if island.contacts.len() == 1 { 1 } else { SWEEPS };
        let effort = Effort { sweeps, tolerance: PRECISION * fastest };

        solver.solve(effort);
        compression.clear();
        compression.extend(solver.constraints.iter().map(|constraint| constraint.impulse.x));

        for (place, edge) in island.edges(contacts).enumerate() {
            let rebounds = edge.impacting && !edge.loaded;
            let least = if rebounds { edge.bounce * compression[place] } else { 0.0 };
            let constraint = &mut solver.constraints[place];
            (constraint.min_impulse, constraint.impulse) = (least, Vec2::new(least, 0.0));
            solver.apply(place, Vec2::new(least, 0.0));
        }
        solver.solve(effort);
        if !fed && sweeps > 1 {
            // Unequal bounces in a wedge can give back more than was taken.
            solver.limit_energy(energy);
        }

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
