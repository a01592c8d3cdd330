//! A crowd's sweeps, four rows at a time. It is the method of [`Rows::solve`], in single precision.
//!
//! Only changes are held that coarsely, and they are applied to the rows in double precision, so momentum
//! is kept as well as ever. There are always four lanes and no fused operation, so every machine gives the
//! same bits.

use std::array::from_fn;

use carom_base::Vec2;
use wide::f32x4;

use super::rows::{Effort, Rows};

/// Speeds are held to this, so that their squares are finite.
const FASTEST: f64 = 1e15;

/// Four rows that share no node. An impulse is held as the speed at which it would part its pair.
#[derive(Clone, Copy, Debug, Default)]
struct Batch {
    /// The nodes of side `a`, and of side `b`.
    nodes: [[u32; 4]; 2],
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
pub(super) struct Lanes {
    batches: Vec<Batch>,
    /// By row, its batch times four plus its lane.
    places: Vec<u32>,
    /// By node, the change in its velocity and rim. Idle lanes work on one more, at the end.
    motions: Vec<f32x4>,
    /// By node: that before the latest sweep, and its share of the search direction.
    search: Vec<[f32x4; 2]>,
    /// By node, the rounds that its rows have taken so far.
    depths: Vec<u32>,
    /// By round, its next place.
    rounds: Vec<u32>,
}

impl Lanes {
    /// As [`Rows::solve`], for rows that have no floor.
    pub fn solve(&mut self, rows: &mut Rows, effort: Effort) -> bool {
        self.schedule(rows);
        self.load(rows);
        let converged = self.converge(effort);
        for (number, &place) in self.places.iter().enumerate() {
            let (row, batch) = (&mut rows.rows[number], &self.batches[place as usize / 4]);
            let [along, across] = batch.impulse.map(|part| part.to_array()[place as usize % 4]);
            // Machines differ on the sign of a zero, and adding zero settles it.
            let impulse = Vec2::new(along.into(), across.into()) * row.mass.x + Vec2::ZERO;
            let change = impulse - std::mem::replace(&mut row.impulse, impulse);
            rows.apply(number, change);
        }
        converged
    }

    /// Puts each row in the round after the last that had one of its nodes. So every node meets its rows in
    /// their own order, and the rows of a round can be solved at once.
    fn schedule(&mut self, rows: &Rows) {
        let Self { batches, places, depths, rounds, .. } = self;
        refill(depths, rows.nodes.len(), 0);
        refill(rounds, rows.rows.len(), 0);
        places.clear();
        places.extend(rows.rows.iter().map(|row| {
            let round = depths[row.a as usize].max(depths[row.b as usize]);
            (depths[row.a as usize], depths[row.b as usize]) = (round + 1, round + 1);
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
        let idle = Batch { nodes: [[rows.nodes.len() as u32; 4]; 2], ..Batch::default() };
        refill(batches, lanes as usize / 4, idle);
    }

    fn load(&mut self, rows: &Rows) {
        refill(&mut self.motions, rows.nodes.len() + 1, f32x4::ZERO);
        refill(&mut self.search, rows.nodes.len() + 1, [f32x4::ZERO; 2]);
        let scale = rows.rows.iter().fold(0.0, |most, row| row.mass.x.max(most)).recip();
        for (row, &place) in rows.rows.iter().zip(&self.places) {
            let (batch, lane) = (&mut self.batches[place as usize / 4], place as usize % 4);
            let set = |lanes: &mut f32x4, value: f64| lanes.as_mut_array()[lane] = value as f32;
            let (wanted, inv_mass) =
                (Vec2::new(row.target, 0.0) - rows.speeds(row), row.mass.x.recip());
            for (n, node) in [row.a, row.b].into_iter().enumerate() {
                batch.nodes[n][lane] = node;
                set(&mut batch.share[n], rows.nodes[node as usize].inv_mass * row.mass.x);
                set(&mut batch.rim_share[n], rows.nodes[node as usize].inv_rim_mass * row.mass.x);
                set(&mut batch.normal[n], row.normal[n]);
                set(&mut batch.wanted[n], wanted[n].clamp(-FASTEST, FASTEST));
                set(&mut batch.impulse[n], (row.impulse[n] * inv_mass).clamp(-FASTEST, FASTEST));
            }
            set(&mut batch.friction, row.friction);
            set(&mut batch.across, row.mass.y * inv_mass);
            set(&mut batch.weight, row.mass.x * scale);
        }
    }

    fn converge(&mut self, effort: Effort) -> bool {
        let (mut previous, mut momentum) = (0.0, f32x4::ZERO);
        for sweep in 1..=effort.sweeps {
            let (mut progress, mut largest) = (f32x4::ZERO, f32x4::ZERO);
            for batch in &mut self.batches {
                let squared = batch.relax(&mut self.motions, momentum);
                progress += squared * batch.weight;
                largest = largest.fast_max(squared);
            }
            if largest.to_array().iter().all(|&lane| f64::from(lane).sqrt() <= effort.tolerance) {
                return true;
            }
            let progress = progress.to_array().map(f64::from).iter().sum();
            momentum = f32x4::splat(effort.momentum(sweep, progress, previous) as f32);
            previous = progress;
            for (motion, [before, direction]) in self.motions.iter_mut().zip(&mut self.search) {
                let step = *direction * momentum;
                *direction = step + (*motion - *before);
                *motion += step;
                *before = *motion;
            }
        }
        false
    }
}

impl Batch {
    /// Solves its rows, and gives the square of each one's change.
    #[inline]
    fn relax(&mut self, motions: &mut [f32x4], momentum: f32x4) -> f32x4 {
        let step: [_; 2] = from_fn(|n| self.direction[n] * momentum);
        self.direction = from_fn(|n| step[n] + self.change[n]);
        let old: [_; 2] = from_fn(|n| self.impulse[n] + step[n]);
        let gather = |side: [u32; 4]| f32x4::transpose(from_fn(|n| motions[side[n] as usize]));
        let (a, b, [nx, ny]) = (gather(self.nodes[0]), gather(self.nodes[1]), self.normal);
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
            (0..4).for_each(|n| motions[self.nodes[side][n] as usize] = new[n]);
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

    use super::super::rows::{Motion, Node};
    use super::*;

    #[test]
    fn lanes_find_what_plain_sweeps_do() {
        let (mut random, mut plain) = (Random::new(2), Rows::default());
        plain.nodes.extend((0..200).map(|_| {
            let inv_mass = random.range(0.5..2.0) * 1e-20;
            let motion =
                Motion { velocity: random.direction() * 50.0, rim: random.range(-9.0..9.0) };
            Node { motion, inv_mass, inv_rim_mass: 2.0 * inv_mass }
        }));
        for a in (0..300).map(|n| n % 200) {
            plain.push(a, (a + random.integer(1..=199) as u32) % 200, random.direction(), 0.3);
        }
        let (first, mut wide) = (plain.clone(), plain.clone());
        let effort = Effort { sweeps: 8, tolerance: 0.0 };
        plain.solve(effort);
        Lanes::default().solve(&mut wide, effort);
        let furthest = |from: &Rows| {
            let differences = from.nodes.iter().zip(&wide.nodes).map(|(a, b)| a.motion - b.motion);
            differences.map(|by| by.velocity.length() + by.rim.abs()).fold(0.0, f64::max)
        };
        assert!(furthest(&first) > 10.0);
        assert!(furthest(&plain) < 1e-3, "{}", furthest(&plain));
    }
}
