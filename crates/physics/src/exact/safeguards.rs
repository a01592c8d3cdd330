//! What is made true of a [`ContactSolver`]'s velocities afterwards, in case its solve didn't finish: nothing
//! closes on a fixed shape, and no energy is gained. Neither changes an answer that is right.

use carom_base::Vec2;

use super::contact_solver::{Constraint, ContactSolver};

/// However the sweeps ended, gives what stands still the last word: no body is left closing on it.
pub(super) fn enforce_static(solver: &mut ContactSolver) {
    enforce(solver, |solver, place| {
        let Constraint { b, min_speed, .. } = solver.constraints[place];
        let other = &solver.states[b as usize];
        (other.inv_mass == 0.0 && other.velocity.linear == Vec2::ZERO).then_some(min_speed.min(0.0))
    });
}

/// Makes each constraint that is given a speed part at least that fast, by changing its `a` alone.
pub(super) fn enforce(
    solver: &mut ContactSolver,
    speed: impl Fn(&ContactSolver, usize) -> Option<f64>,
) {
    for _ in 0..8 {
        let mut changed = false;
        for place in 0..solver.constraints.len() {
            let Some(least) = speed(solver, place) else { continue };
            let (Constraint { a, normal, .. }, short) =
                (solver.constraints[place], least - solver.speeds(place).x);
            solver.states[a as usize].velocity.linear += normal * short.max(0.0);
            changed |= short > 1e-9;
        }
        if !changed {
            break;
        }
    }
}

/// Slows the bodies evenly until their energy is at most `limit`. If nothing holds them from outside,
/// only their velocity about the centre of mass is slowed, which keeps their momentum.
pub(super) fn limit_energy(solver: &mut ContactSolver, limit: f64) {
    let energy = solver.energy();
    if energy <= limit + 1e-13 * energy {
        return;
    }
    let drift = solver.drift();
    let kept: f64 = solver.states.iter().map(|state| state.energy(drift)).sum();
    let share = ((limit - kept).max(0.0) / (energy - kept).max(f64::MIN_POSITIVE)).min(1.0).sqrt();
    for state in solver.states.iter_mut().filter(|state| state.inv_mass > 0.0) {
        state.velocity = drift + (state.velocity - drift) * share;
    }
}
