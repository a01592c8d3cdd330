//! Which methods a [`ContactSolver`] problem gets, and in what order.
//!
//! | Problem | First | If that doesn't finish |
//! | --- | --- | --- |
//! | a small island | a few sweeps | the [`DirectSolver`], and failing that many more sweeps |
//! | a crowd | a fixed number of sweeps, by the [`WideSolver`] if it is large | |
//!
//! Unfinished sweeps leave a very heavy body almost as it was, since light ones take little from it in each. That
//! is right where they can get out of its way. Where they can't, it would crush them, and keep a speed that it
//! doesn't move by. So what the sweeps leave is solved again as if all masses were equal, which converges well:
//!
//! - If that hands the heavy body's momentum to the light ones, they aren't trapped, and the result is dropped.
//! - If it hands it to the ground, the result is taken.
//! - If that also stops the body, it is a load at rest, whose weight doesn't matter beyond being large. The problem
//!   is then solved afresh with its mass capped, which leaves impulses that the next step can start from.

use carom_base::Vec2;

use super::contact_solver::{ContactSolver, Effort};
use super::direct_solver::DirectSolver;
use super::wide_solver::WideSolver;

/// A small island's sweeps before the direct solver, and after.
const FIRST_SWEEPS: usize = 12;
const LAST_SWEEPS: usize = 200;
/// Past this, a problem is too large for the direct solver.
const MOST_CONSTRAINTS: usize = 96;
const CROWD_SWEEPS: usize = 32;
/// A body more than this many times the mass of the lightest is too heavy for sweeps alone.
const HEAVY: f64 = 30.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Strategy {
    direct: DirectSolver,
    wide: WideSolver,
    equalised: ContactSolver,
    capped: ContactSolver,
}

impl Strategy {
    /// Solves a small island's problem, whose impulses are already applied, and says whether that could be done
    /// to this tolerance.
    pub fn solve_exactly(&mut self, solver: &mut ContactSolver, tolerance: f64) -> bool {
        let effort = |sweeps| Effort { sweeps, tolerance };
        if solver.constraints.len() == 1 {
            // One sweep solves one contact.
            solver.solve(effort(1));
            return true;
        }
        // Beside a heavy body's impulse a sweep's change can be lost in rounding, so its word isn't taken.
        let heavy = solver.mass_ratio() > HEAVY;
        let solved = solver.solve(effort(FIRST_SWEEPS)) && !heavy
            || solver.constraints.len() <= MOST_CONSTRAINTS && self.direct.solve(solver, tolerance)
            || solver.solve(effort(LAST_SWEEPS));
        if !solved && heavy && solver.is_grounded() {
            self.stop_heavy_bodies(solver, tolerance, false);
        }
        solved
    }

    /// Solves a crowd's problem roughly, from its impulses as a guess. It must have no least impulses.
    pub fn solve_roughly(&mut self, solver: &mut ContactSolver, tolerance: f64, large: bool) {
        let heavy = solver.is_grounded() && solver.mass_ratio() > HEAVY;
        let energy = heavy.then(|| {
            self.capped.copy_with_mass_ratio(solver, HEAVY);
            solver.energy()
        });
        solver.warm_start();
        let converged = sweep(solver, tolerance, large.then_some(&mut self.wide));
        if let Some(energy) = energy.filter(|_| !converged)
            && self.stop_heavy_bodies(solver, tolerance, large)
            && solver.energy() < energy / 4.0
        {
            self.capped.warm_start();
            sweep(&mut self.capped, tolerance, large.then_some(&mut self.wide));
            solver.take_velocities(&self.capped);
            for (constraint, capped) in solver.constraints.iter_mut().zip(&self.capped.constraints)
            {
                constraint.impulse = capped.impulse;
            }
        }
    }

    /// Finishes a problem with equal masses if the ground then takes the heavy bodies' momentum, and says so.
    fn stop_heavy_bodies(
        &mut self,
        solver: &mut ContactSolver,
        tolerance: f64,
        large: bool,
    ) -> bool {
        let equalised = &mut self.equalised;
        equalised.copy_with_mass_ratio(solver, 1.0);
        equalised
            .constraints
            .iter_mut()
            .for_each(|it| (it.impulse, it.min_impulse) = (Vec2::ZERO, 0.0));
        sweep(equalised, tolerance, large.then_some(&mut self.wide));

        // Among equal masses, the changes of velocity add up to what the ground has given.
        let (mut grounds, mut heavies, heaviest) =
            (Vec2::ZERO, Vec2::ZERO, solver.inv_mass_range().0);
        for (state, equal) in solver.dynamic_states().zip(&equalised.states) {
            let change = equal.velocity.linear - state.velocity.linear;
            grounds += change;
            heavies += change * (heaviest / state.inv_mass);
        }
        let trapped = grounds.dot(heavies) > heavies.length_squared() / 2.0;
        if trapped {
            solver.take_velocities(equalised);
        }
        trapped
    }
}

fn sweep(solver: &mut ContactSolver, tolerance: f64, wide: Option<&mut WideSolver>) -> bool {
    let effort = Effort { sweeps: CROWD_SWEEPS, tolerance };
    match wide {
        Some(wide) => wide.solve(solver, effort),
        None => solver.solve(effort),
    }
}
