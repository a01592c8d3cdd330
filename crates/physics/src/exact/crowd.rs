//! What a crowd's [support](super::support) solve needs beyond a small island's. Its impacts are part of that solve,
//! as in any time-stepped engine, and its answer is rough, so that is kept within reason.

use carom_base::Vec2;

use super::body_set::BodySet;
use super::body_state::Velocity;
use super::contact_graph::ContactGraph;
use super::contact_solver::ContactSolver;
use super::deferred::{Braking, Deferral};
use super::handover;
use super::island::Island;
use super::step::StepContext;

/// A contact with no force ends when it opens by this share of the smaller body.
const OPEN: f64 = 0.02;

/// Sends a solved crowd along straight paths at its `means`, with the solver's as its true velocities.
pub(super) fn launch(
    solver: &ContactSolver,
    means: &[Velocity],
    island: &Island,
    bodies: &mut BodySet,
    contacts: &ContactGraph,
    step: &mut StepContext,
) {
    let carrier = island.edges(contacts).find(|edge| edge.loaded && bodies[edge.b].swept);
    let drift = carrier.map_or(solver.drift().linear, |edge| bodies[edge.b].trajectory.velocity);
    let grounded = solver.is_grounded();
    for (place, &index) in island.bodies.iter().enumerate() {
        let (body, mean) = (&mut bodies[index], means[place]);
        let mut last = solver.states[place].velocity;
        if grounded {
            last.linear = without_unused(body.true_velocity.linear, mean.linear, last.linear);
        }
        body.true_velocity = last;
        let path = body.trajectory_with(step.now, mean, Velocity::default());
        bodies.extra_mut(index).deferral = Deferral { drift, grounded, braking: Braking::None };
        bodies.launch(index, path, &mut step.output);
    }
    // A swept body would pass through one that braked in its way.
    for edge in island.edges(contacts) {
        if bodies[edge.b].swept {
            bodies.extra_mut(edge.a).deferral.braking = Braking::ToHalt;
        }
    }
}

/// Where there is no room to ease into, no answer exists and the sweeps may run wild. So no body goes faster
/// than an impact, the forces and its own size in a step could make it.
pub(super) fn limit_easing(
    solver: &mut ContactSolver,
    fastest: f64,
    island: &Island,
    bodies: &BodySet,
    dt: f64,
) {
    for (state, &index) in solver.states.iter_mut().zip(&island.bodies) {
        let body = &bodies[index];
        let limit = 2.0 * fastest + body.applied_acceleration().length() * dt + body.size() / dt;
        let speed = state.velocity.linear.length();
        if speed > limit {
            state.velocity = state.velocity * (limit / speed);
        }
    }
}

/// After a crowd's final solve: reports the contacts that began and ended, and lets the new ones rebound,
/// each as a pair by itself, to v′ = −e·v but by at most e times its impulse. Says whether a bumper fed
/// energy in.
pub(super) fn restitute(
    solver: &mut ContactSolver,
    island: &Island,
    bodies: &BodySet,
    contacts: &mut ContactGraph,
    step: &mut StepContext,
) -> bool {
    let mut fed = false;
    for (place, &index) in island.contacts.iter().enumerate() {
        let (edge, compression) = (&mut contacts[index], solver.constraints[place].impulse.x);
        if edge.impacting || (edge.loaded && !edge.touching) {
            let rebound = -edge.bounce * edge.parting_speed(bodies, step.now);
            let lasting = handover::outlasts(edge, bodies, rebound);
            let shortfall = if lasting { 0.0 } else { rebound - solver.speeds(place).x };
            let impulse =
                (shortfall / edge.pair(bodies).inv_mass()).min(edge.bounce * compression).max(0.0);
            solver.apply(place, Vec2::new(impulse, 0.0));
            if !edge.touching {
                edge.report(compression + impulse, lasting, bodies, step);
            }
            if !lasting {
                (edge.loaded, edge.impulses) = (false, [Vec2::ZERO; 2]);
            }
            edge.impacting = false;
            fed |= edge.bounce > 1.0;
        } else if edge.touching
            && !edge.loaded
            && edge.separation.distance > OPEN * edge.pair(bodies).size()
        {
            edge.report_parting(bodies, step);
        }
    }
    fed
}

/// The final velocity, less any that the body had all through the step and yet didn't move by. Easing
/// can jam a body by a friction that only the mean solve feels, and it would keep its speed for ever.
fn without_unused(first: Vec2, mean: Vec2, last: Vec2) -> Vec2 {
    let squared = last.length_squared();
    let unused = first.dot(last).min(squared) - mean.dot(last).max(0.0);
    if unused > 0.0 { last * (1.0 - unused / squared) } else { last }
}
