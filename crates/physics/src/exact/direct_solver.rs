//! Finishes a small [`ContactSolver`] problem by pivoting, where sweeps would take too long.
//!
//! Sweeps pass a heavy body's momentum through a light one a little at a time, so they need about as many as
//! the ratio of the masses. This is an active-set method, after Baraff (1994), whose cost doesn't depend on that:
//!
//! 1. Take the impulses that are within their bounds as free, and the rest as held to them.
//! 2. Solve A·δ = r for the change δ in the free ones. A = J·M⁻¹·Jᵀ, and r is what their speeds fall short by.
//! 3. Go along δ as far as the bounds allow. If one stops that, hold its impulse; otherwise free the held one
//!    whose contact is most wrong. Go back to 2, until none is.
//!
//! The impulses are always within their bounds. Each δ is applied to the velocities as they stand, which is
//! iterative refinement, so mass ratios to 10¹² are solved to rounding. Friction can make the method cycle, and a
//! jam has no answer; it then gives up, and leaves the problem as it found it.

use carom_base::Vec2;

use super::body_state::BodyState;
use super::contact_solver::{Constraint, ContactSolver};

/// Redundant contacts make A singular. No pivot is taken as less than this share of its diagonal, so δ runs
/// far along the redundancy, until a bound takes one of them out.
const LEAST_PIVOT: f64 = 1e-14;
/// An impulse of more than this many times the island's momentum means a jam, and would cost that its precision.
const LEVERAGE: f64 = 1e3;
/// The most changes of the active set, beyond three for each constraint.
const SPARE_PIVOTS: usize = 8;
/// So many multiplications count as much work as sweeping one constraint.
const PRODUCTS_PER_SWEEP: usize = 32;

/// Which of a constraint's impulses are held to their bounds.
#[derive(Clone, Copy, Debug)]
struct Status {
    /// λₙ is its least.
    open: bool,
    /// λₜ = `slide`·μ·λₙ, where that is ±1. At 0 the contact sticks, and λₜ is free.
    slide: f64,
}

/// A free impulse.
#[derive(Clone, Copy, Debug)]
struct Unknown {
    constraint: usize,
    /// 0 along the normal, and 1 across it.
    axis: usize,
    /// The contact's impulse for each unit of it.
    impulse: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(super) struct DirectSolver {
    statuses: Vec<Status>,
    unknowns: Vec<Unknown>,
    /// A by rows, each followed by its r, which becomes its δ.
    system: Vec<f64>,
    /// By constraint, δ.
    changes: Vec<Vec2>,
    before: (Vec<BodyState>, Vec<Constraint>),
}

impl DirectSolver {
    /// Says whether every speed is now within `tolerance` of right.
    pub fn solve(&mut self, solver: &mut ContactSolver, tolerance: f64) -> bool {
        self.statuses.clear();
        self.statuses.extend(solver.constraints.iter().map(|constraint| {
            let Vec2 { x: normal, y: across } = constraint.impulse;
            let sticks = across.abs() < constraint.friction * normal;
            Status {
                open: normal <= constraint.min_impulse,
                slide: if sticks { 0.0 } else { across.signum() },
            }
        }));
        let [mut free, mut held] = self.errors(solver);
        self.before.0.clone_from(&solver.states);
        self.before.1.clone_from(&solver.constraints);
        let mass: f64 = solver.dynamic_states().map(|state| state.inv_mass.recip()).sum();
        let most =
            LEVERAGE * (greatest_impulse(solver) + mass * (solver.top_speed() + free.0 + held.0));
        let mut stepped = false;
        for _ in 0..3 * solver.constraints.len() + SPARE_PIVOTS {
            if free.0.max(held.0) <= tolerance {
                return true;
            }
            if free.0 <= tolerance || stepped && held.0 > free.0 {
                self.release(held.1, solver);
            }
            self.find_changes(solver);
            stepped = self.advance(solver);
            if greatest_impulse(solver) > most {
                break;
            }
            [free, held] = self.errors(solver);
        }
        solver.states.clone_from(&self.before.0);
        solver.constraints.clone_from(&self.before.1);
        false
    }

    /// The largest error in a speed, and its constraint: among the free impulses, and among the held ones.
    fn errors(&self, solver: &ContactSolver) -> [(f64, usize); 2] {
        let mut worst = [(0.0, 0); 2];
        for (place, (status, constraint)) in
            self.statuses.iter().zip(&solver.constraints).enumerate()
        {
            let short = solver.shortfall(place);
            let along = if status.open { short.x } else { short.x.abs() };
            let grips = constraint.friction * constraint.impulse.x > 0.0;
            let across = if status.slide == 0.0 {
                short.y.abs()
            } else {
                -status.slide * short.y * f64::from(grips)
            };
            for (error, held) in [(along, status.open), (across, status.slide != 0.0)] {
                let error = if error.is_nan() { f64::INFINITY } else { error };
                if error > worst[usize::from(held)].0 {
                    worst[usize::from(held)] = (error, place);
                }
            }
        }
        worst
    }

    fn release(&mut self, place: usize, solver: &ContactSolver) {
        let (status, short) = (&mut self.statuses[place], solver.shortfall(place));
        if status.open && short.x > 0.0 {
            status.open = false;
            if solver.constraints[place].impulse.x == 0.0 {
                status.slide = short.y.signum();
            }
        } else {
            status.slide = 0.0;
        }
    }

    fn find_changes(&mut self, solver: &mut ContactSolver) {
        let Self { statuses, unknowns, system, changes, .. } = self;
        unknowns.clear();
        for (constraint, status) in statuses.iter().enumerate() {
            let friction = status.slide * solver.constraints[constraint].friction;
            let along = Unknown { constraint, axis: 0, impulse: Vec2::new(1.0, friction) };
            let across = Unknown { constraint, axis: 1, impulse: Vec2::new(0.0, 1.0) };
            if !status.open {
                unknowns.push(along);
            }
            if status.slide == 0.0 {
                unknowns.push(across);
            }
        }
        system.clear();
        for row in unknowns.iter() {
            let response = |column: &Unknown| {
                solver.response(row.constraint, column.constraint, column.impulse)[row.axis]
            };
            system.extend(unknowns.iter().map(response));
            system.push(solver.shortfall(row.constraint)[row.axis]);
        }
        let least = |row: usize| {
            let Unknown { constraint, axis, .. } = unknowns[row];
            LEAST_PIVOT / solver.constraints[constraint].mass[axis]
        };
        solver.work +=
            (eliminate(system, unknowns.len(), least) + 4 * system.len()) / PRODUCTS_PER_SWEEP;
        changes.clear();
        changes.resize(statuses.len(), Vec2::ZERO);
        for (unknown, row) in unknowns.iter().zip(system.chunks(unknowns.len() + 1)) {
            changes[unknown.constraint] += unknown.impulse * row[unknowns.len()];
        }
    }

    /// Applies as much of the changes as the bounds allow, and says whether that was all.
    fn advance(&mut self, solver: &mut ContactSolver) -> bool {
        let (mut share, mut stop) = (1.0, None);
        for (place, constraint) in solver.constraints.iter().enumerate() {
            let (status, impulse, change) =
                (self.statuses[place], constraint.impulse, self.changes[place]);
            let mut bound = |room: f64, used: f64, status: Status| {
                if used > 0.0 && room < share * used {
                    (share, stop) = ((room / used).max(0.0), Some((place, status)));
                }
            };
            for slide in if status.slide == 0.0 { &[1.0, -1.0][..] } else { &[] } {
                let room = |impulse: Vec2| constraint.friction * impulse.x - slide * impulse.y;
                bound(room(impulse), -room(change), Status { slide: *slide, ..status });
            }
            bound(impulse.x - constraint.min_impulse, -change.x, Status { open: true, ..status });
        }
        for (place, &change) in self.changes.iter().enumerate() {
            solver.constraints[place].impulse += change * share;
            solver.apply(place, change * share);
        }
        let Some((place, status)) = stop else { return true };
        self.statuses[place] = status;
        if status.open {
            let constraint = &mut solver.constraints[place];
            constraint.impulse.x = constraint.min_impulse;
        }
        false
    }
}

fn greatest_impulse(solver: &ContactSolver) -> f64 {
    solver.constraints.iter().fold(0.0, |most, constraint| constraint.impulse.x.max(most))
}

/// Solves a system of `size` rows in place by Gaussian elimination, and gives the multiplications that took.
/// An island's contacts come breadth first, so its matrix is nearly banded, and zeros are skipped.
fn eliminate(system: &mut [f64], size: usize, least_pivot: impl Fn(usize) -> f64) -> usize {
    let (width, mut products) = (size + 1, 0);
    for k in 0..size {
        let (pivot, below) = system[k * width..].split_at_mut(width);
        if pivot[k].abs() < least_pivot(k) {
            pivot[k] = least_pivot(k);
        }
        for row in below.chunks_mut(width).filter(|row| row[k] != 0.0) {
            let factor = row[k] / pivot[k];
            row[k..]
                .iter_mut()
                .zip(&pivot[k..])
                .for_each(|(entry, above)| *entry -= factor * above);
            products += width - k;
        }
    }
    for k in (0..size).rev() {
        let known: f64 =
            (k + 1..size).map(|n| system[k * width + n] * system[n * width + size]).sum();
        system[k * width + size] = (system[k * width + size] - known) / system[k * width + k];
    }
    products
}
