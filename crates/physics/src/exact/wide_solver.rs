//! A crowd's sweeps, four constraints at a time. It is the method of [`ContactSolver::solve`], in single precision.
//!
//! Only changes are held that coarsely, and they are applied to the constraints in double precision, so momentum
//! is kept as well as ever. There are always four lanes and no fused operation, so every machine gives the
//! same bits.

use std::array::from_fn;

use carom_base::Vec2;
use wide::f32x4;

use super::contact_solver::{ContactSolver, Effort};

/// Speeds are held to this, so that their squares are finite.
const FASTEST: f64 = 1e15;

/// Four constraints that share no body. An impulse is held as the speed at which it would part its pair.
#[derive(Clone, Copy, Debug, Default)]
struct Batch {
    /// The bodies of side `a`, and of side `b`.
    states: [[u32; 4]; 2],
    normal: [f32x4; 2],
    /// How much faster they must part, and slip, than they did at first.
    wanted: [f32x4; 2],
    /// Each side's share of an impulse, in its velocity and in its rim.
    share: [f32x4; 2],
    rim_share: [f32x4; 2],
    friction: f32x4,
    /// The mass across the normal, over that along it.
    across: f32x4,
    /// The mass along the normal, over the greatest.
    weight: f32x4,
    impulse: [f32x4; 2],
    change: [f32x4; 2],
    direction: [f32x4; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct WideSolver {
    batches: Vec<Batch>,
    /// By constraint, its batch times four plus its lane.
    places: Vec<u32>,
    /// By body, the change in its velocity and rim. Idle lanes work on one more, at the end.
    velocities: Vec<f32x4>,
    /// By body: that before the latest sweep, and its share of the search direction.
    search: Vec<[f32x4; 2]>,
    /// By body, the rounds that its constraints have taken so far.
    depths: Vec<u32>,
    /// By round, its next place.
    rounds: Vec<u32>,
}

impl WideSolver {
    /// As [`ContactSolver::solve`], for constraints that have no least impulse.
    pub fn solve(&mut self, solver: &mut ContactSolver, effort: Effort) -> bool {
        self.schedule(solver);
        self.load(solver);
        let converged = self.converge(effort);
        for (number, &place) in self.places.iter().enumerate() {
            let (constraint, batch) =
                (&mut solver.constraints[number], &self.batches[place as usize / 4]);
            let [along, across] = batch.impulse.map(|part| part.to_array()[place as usize % 4]);
            // Machines differ on the sign of a zero, and adding zero settles it.
            let impulse = Vec2::new(along.into(), across.into()) * constraint.mass.x + Vec2::ZERO;
            let change = impulse - std::mem::replace(&mut constraint.impulse, impulse);
            solver.apply(number, change);
        }
        converged
    }

    /// Puts each constraint in the round after the last that had one of its bodies. So every body meets its constraints in
    /// their own order, and the constraints of a round can be solved at once.
    fn schedule(&mut self, solver: &ContactSolver) {
        let Self { batches, places, depths, rounds, .. } = self;
        refill(depths, solver.states.len(), 0);
        refill(rounds, solver.constraints.len(), 0);
        places.clear();
        places.extend(solver.constraints.iter().map(|constraint| {
            let round = depths[constraint.a as usize].max(depths[constraint.b as usize]);
            (depths[constraint.a as usize], depths[constraint.b as usize]) = (round + 1, round + 1);
            rounds[round as usize] += 1;
            round
        }));
        let start =
            |start, count: &mut u32| start + std::mem::replace(count, start).next_multiple_of(4);
        let lanes = rounds.iter_mut().fold(0, start);
        for place in places {
            let next = &mut rounds[*place as usize];
            (*place, *next) = (*next, *next + 1);
        }
        let idle = Batch { states: [[solver.states.len() as u32; 4]; 2], ..Batch::default() };
        refill(batches, lanes as usize / 4, idle);
    }

    fn load(&mut self, solver: &ContactSolver) {
        refill(&mut self.velocities, solver.states.len() + 1, f32x4::ZERO);
        refill(&mut self.search, solver.states.len() + 1, [f32x4::ZERO; 2]);
        let scale = solver
            .constraints
            .iter()
            .fold(0.0, |most, constraint| constraint.mass.x.max(most))
            .recip();
        for (number, (constraint, &place)) in
            solver.constraints.iter().zip(&self.places).enumerate()
        {
            let (batch, lane) = (&mut self.batches[place as usize / 4], place as usize % 4);
            let set = |lanes: &mut f32x4, value: f64| lanes.as_mut_array()[lane] = value as f32;
            let (wanted, inv_mass) = (solver.shortfall(number), constraint.mass.x.recip());
            for (n, state) in [constraint.a, constraint.b].into_iter().enumerate() {
                batch.states[n][lane] = state;
                set(
                    &mut batch.share[n],
                    solver.states[state as usize].inv_mass * constraint.mass.x,
                );
                set(
                    &mut batch.rim_share[n],
                    solver.states[state as usize].inv_rim_mass * constraint.mass.x,
                );
                set(&mut batch.normal[n], constraint.normal[n]);
                set(&mut batch.wanted[n], wanted[n].clamp(-FASTEST, FASTEST));
                set(
                    &mut batch.impulse[n],
                    (constraint.impulse[n] * inv_mass).clamp(-FASTEST, FASTEST),
                );
            }
            set(&mut batch.friction, constraint.friction);
            set(&mut batch.across, constraint.mass.y * inv_mass);
            set(&mut batch.weight, constraint.mass.x * scale);
        }
    }

    fn converge(&mut self, effort: Effort) -> bool {
        let (mut previous, mut momentum) = (0.0, f32x4::ZERO);
        for sweep in 1..=effort.sweeps {
            let (mut progress, mut largest) = (f32x4::ZERO, f32x4::ZERO);
            for batch in &mut self.batches {
                let squared = batch.relax(&mut self.velocities, momentum);
                progress += squared * batch.weight;
                largest = largest.fast_max(squared);
            }
            if largest.to_array().iter().all(|&lane| f64::from(lane).sqrt() <= effort.tolerance) {
                return true;
            }
            let progress = progress.to_array().map(f64::from).iter().sum();
            momentum = f32x4::splat(effort.momentum(sweep, progress, previous) as f32);
            previous = progress;
            for (velocity, [before, direction]) in self.velocities.iter_mut().zip(&mut self.search)
            {
                let step = *direction * momentum;
                *direction = step + (*velocity - *before);
                *velocity += step;
                *before = *velocity;
            }
        }
        false
    }
}

impl Batch {
    /// Solves its constraints, and gives the square of each one's change.
    #[inline]
    fn relax(&mut self, velocities: &mut [f32x4], momentum: f32x4) -> f32x4 {
        let step: [_; 2] = from_fn(|n| self.direction[n] * momentum);
        self.direction = from_fn(|n| step[n] + self.change[n]);
        let old: [_; 2] = from_fn(|n| self.impulse[n] + step[n]);
        let gather = |side: [u32; 4]| f32x4::transpose(from_fn(|n| velocities[side[n] as usize]));
        let (a, b, [nx, ny]) = (gather(self.states[0]), gather(self.states[1]), self.normal);
        let (x, y) = (a[0] - b[0], a[1] - b[1]);
        let (parting, slipping) = (x * nx + y * ny, y * nx - x * ny - (a[2] + b[2]));

        let along = (old[0] + self.wanted[0] - parting).fast_max(f32x4::ZERO);
        let (across, grip) =
            (old[1] + (self.wanted[1] - slipping) * self.across, self.friction * along);
        self.impulse = [along, across.fast_max(-grip).fast_min(grip)];
        self.change = from_fn(|n| self.impulse[n] - old[n]);

        let [along, across] = self.change;
        let (x, y) = (nx * along - ny * across, ny * along + nx * across);
        let mut scatter = |side: usize, old: [f32x4; 4], share: f32x4| {
            let rim = old[2] - across * self.rim_share[side];
            let new = f32x4::transpose([old[0] + x * share, old[1] + y * share, rim, f32x4::ZERO]);
            (0..4).for_each(|n| velocities[self.states[side][n] as usize] = new[n]);
        };
        scatter(0, a, self.share[0]);
        scatter(1, b, -self.share[1]);
        along * along + across * across
    }
}

fn refill<T: Clone>(column: &mut Vec<T>, length: usize, value: T) {
    column.clear();
    column.resize(length, value);
}

#[cfg(test)]
mod tests {
    use carom_base::Random;

    use super::super::body_state::{BodyState, Velocity};
    use super::*;

    #[test]
    fn it_finds_what_plain_sweeps_do() {
        let (mut random, mut plain) = (Random::new(2), ContactSolver::default());
        plain.states.extend((0..200).map(|_| {
            let inv_mass = random.range(0.5..2.0) * 1e-20;
            let velocity =
                Velocity { linear: random.direction() * 50.0, rim: random.range(-9.0..9.0) };
            BodyState { velocity, inv_mass, inv_rim_mass: 2.0 * inv_mass }
        }));
        for a in (0..300).map(|n| n % 200) {
            plain.add_constraint(
                a,
                (a + random.integer(1..=199) as u32) % 200,
                random.direction(),
                0.3,
            );
        }
        let (first, mut wide) = (plain.clone(), plain.clone());
        let effort = Effort { sweeps: 8, tolerance: 0.0 };
        plain.solve(effort);
        WideSolver::default().solve(&mut wide, effort);
        let furthest = |from: &ContactSolver| {
            let differences =
                from.states.iter().zip(&wide.states).map(|(a, b)| a.velocity - b.velocity);
            differences.map(|by| by.linear.length() + by.rim.abs()).fold(0.0, f64::max)
        };
        assert!(furthest(&first) > 10.0);
        assert!(furthest(&plain) < 1e-3, "{}", furthest(&plain));
    }
}
