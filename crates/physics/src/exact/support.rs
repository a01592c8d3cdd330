//! The forces in lasting contacts, from now to the end of the step.
//!
//! They are solved twice. The mean velocity must not close any gap, which fixes where bodies end. The
//! final velocity must not close a contact that is shut by then. Under steady forces the two give the
//! exact parabola, and since only the first eases overlaps, easing never adds speed.

use carom_base::Vec2;

use super::Exact;
use super::cluster::LARGEST;
use super::handover::STILL;
use super::rails::Rail;
use super::rows::{Effort, Motion};

const EXACT: Effort = Effort { sweeps: 200, tolerance: 1e-10 };
/// A crowd's sweeps, and its tolerance as a share of its smallest body in a step.
const CROWD_SWEEPS: usize = 32;
const CROWD_TOLERANCE: f64 = 1e-5;
/// The share of an overlap between moving bodies that is eased in a step, and the most that any is, as a
/// share of the smaller body.
const EASING: f64 = 0.4;
const MOST_EASED: f64 = 0.25;
/// A large crowd leaves this many times the usual overlap alone, since its sweeps don't finish.
const SLACK: f64 = 7.0;

impl Exact {
    /// Puts a small cluster on its parabolas. `whole` says that the step is just beginning.
    pub(super) fn support(&mut self, whole: bool) {
        let (now, seconds) = (self.now, self.end - self.now);
        let held = !self.cluster.links.is_empty() && seconds > 1e-9;
        let converged = !held || self.solve_twice(EXACT, false, whole);
        if held && whole {
            let still = |motion: &Motion| motion.velocity.length() + motion.rim.abs() < STILL;
            let finals = self.rows.nodes.iter().map(|node| &node.motion);
            let stopped = self.means.iter().chain(finals).all(still);
            if self.may_sleep() && (stopped || self.is_calm() && !converged) {
                return self.sleep();
            }
        }
        for place in 0..self.cluster.movers.len() {
            let index = self.cluster.movers[place];
            let mover = &self.movers[index];
            let (motion, change) = if held && self.links.first(index).is_some() {
                let (mean, last) = (self.means[place], self.rows.nodes[place].motion);
                (mean * 2.0 - last, (last - mean) * (2.0 / seconds))
            } else {
                let motion = mover.motion(now);
                (
                    motion,
                    Motion {
                        velocity: mover.pull(motion.velocity, self.params.wind, seconds),
                        rim: 0.0,
                    },
                )
            };
            self.launch(index, mover.trajectory_with(now, motion, change));
        }
    }

    /// Sends a crowd along straight rails for the whole step.
    pub(super) fn support_crowd(&mut self) {
        if self.may_sleep() && self.is_calm() {
            return self.sleep();
        }
        let sizes = self.cluster.movers.iter().map(|&mover| self.movers[mover].size());
        let tolerance = CROWD_TOLERANCE * sizes.fold(f64::INFINITY, f64::min) / self.dt;
        self.solve_twice(Effort { sweeps: CROWD_SWEEPS, tolerance }, true, true);
        let (drift, grounded) =
            (self.rows.drift().velocity, self.rows.nodes.len() > self.cluster.movers.len());
        for place in 0..self.cluster.movers.len() {
            let index = self.cluster.movers[place];
            let (mover, mut kept) = (&mut self.movers[index], self.rows.nodes[place].motion);
            if grounded {
                kept.velocity =
                    unjammed(mover.rail.kept.velocity, self.means[place].velocity, kept.velocity);
            }
            mover.rail = Rail { kept, drift, grounded, ..Rail::default() };
            self.launch(
                index,
                self.movers[index].trajectory_with(self.now, self.means[place], Motion::default()),
            );
        }
    }

    /// Leaves the mean motions in `means` and the final ones in the rows, and says if both converged.
    fn solve_twice(&mut self, effort: Effort, crowd: bool, whole: bool) -> bool {
        let seconds = self.end - self.now;
        self.load_rows();
        let energy = self.rows.energy();
        let fastest = self
            .rows
            .nodes
            .iter()
            .map(|node| node.motion.velocity.length_squared())
            .fold(0.0, f64::max);

        self.free_motions(seconds / 2.0);
        let mut easing = false;
        let slack = if self.cluster.movers.len() > LARGEST { SLACK } else { 1.0 };
        for (place, &index) in self.cluster.links.iter().enumerate() {
            let link = &self.links[index];
            let depth = -link.gap.distance - self.slop(link.a, link.b) * slack;
            let rate =
                if self.movers[link.b].is_dynamic() { EASING * f64::from(crowd) } else { 1.0 };
            let push = (rate * depth).min(MOST_EASED * self.scale(link.a, link.b)).max(0.0);
            let row = &mut self.rows.rows[place];
            row.target = push / self.dt - link.gap.distance.max(0.0) / seconds;
            row.impulse = link.impulses[0] * (seconds / self.dt);
            easing |= crowd && push > 0.0;
        }
        let mut converged = self.solve_rows(effort);
        if crowd {
            self.limit_easing(fastest.sqrt());
        }
        self.keep_out_of_fixed_shapes();
        self.means.clear();
        self.means.extend(self.rows.nodes.iter().map(|node| node.motion));

        for (place, &index) in self.cluster.links.iter().enumerate() {
            let (link, speed) =
                (&mut self.links[index], self.rows.speeds(&self.rows.rows[place]).x);
            let row = &mut self.rows.rows[place];
            let pushed =
                std::mem::replace(&mut row.impulse, link.impulses[1] * (seconds / self.dt));
            row.target =
                if pushed.x > 0.0 { 0.0 } else { -(link.gap.distance / seconds + speed).max(0.0) };
            link.pressed = pushed.x > 0.0;
            if whole {
                link.impulses[0] = pushed;
            }
        }
        self.free_motions(seconds);
        converged &= self.solve_rows(effort);
        self.keep_out_of_fixed_shapes();
        for (row, &index) in self.rows.rows.iter().zip(&self.cluster.links) {
            let link = &mut self.links[index];
            link.pressed |= row.impulse.x > 0.0;
            if whole {
                link.impulses[1] = row.impulse;
            }
        }
        let fed = self.is_driven() | (crowd && self.finish_crowd_impacts());
        if !fed {
            // Unfinished sweeps may leave more energy than the forces gave.
            self.rows.limit_energy(energy + self.work(easing));
        }
        converged
    }

    /// Sets each node to its motion after `seconds` with no contacts.
    fn free_motions(&mut self, seconds: f64) {
        for (node, &index) in self.rows.nodes.iter_mut().zip(&self.cluster.movers) {
            let mover = &self.movers[index];
            node.motion = mover.motion(self.now);
            node.motion.velocity +=
                mover.pull(node.motion.velocity, self.params.wind, self.end - self.now) * seconds;
        }
    }

    /// The work that the forces do along the mean motions. While `easing`, lifting is free of charge.
    fn work(&self, easing: bool) -> f64 {
        let seconds = self.end - self.now;
        let work = |(mean, &index): (&Motion, &u32)| {
            let mover = &self.movers[index];
            let pull = mover.pull(mover.motion(self.now).velocity, self.params.wind, seconds);
            let work = mover.mass * pull.dot(mean.velocity) * seconds;
            if easing { work.max(0.0) } else { work }
        };
        self.means.iter().zip(&self.cluster.movers).map(work).sum()
    }

    fn solve_rows(&mut self, effort: Effort) -> bool {
        self.rows.warm_start();
        if self.cluster.movers.len() > LARGEST && effort.sweeps == CROWD_SWEEPS {
            return self.lanes.solve(&mut self.rows, effort);
        }
        self.rows.solve(effort)
    }

    /// Where there is no room to ease into, no answer exists and the sweeps may run wild.
    fn limit_easing(&mut self, fastest: f64) {
        for (node, &index) in self.rows.nodes.iter_mut().zip(&self.cluster.movers) {
            let mover = &self.movers[index];
            let limit = 2.0 * fastest
                + (mover.push + mover.attraction).length() * self.dt
                + mover.size() / self.dt;
            let speed = node.motion.velocity.length();
            if speed > limit {
                node.motion = node.motion * (limit / speed);
            }
        }
    }

    /// However the sweeps ended, walls and fixed shapes have the last word.
    fn keep_out_of_fixed_shapes(&mut self) {
        for _ in 0..8 {
            let mut changed = false;
            for place in 0..self.rows.rows.len() {
                let row = self.rows.rows[place];
                let other = &self.rows.nodes[row.b as usize];
                if other.inv_mass == 0.0 && other.motion.velocity == Vec2::ZERO {
                    let short = row.target.min(0.0) - self.rows.speeds(&row).x;
                    self.rows.nodes[row.a as usize].motion.velocity += row.normal * short.max(0.0);
                    changed |= short > 1e-9;
                }
            }
            if !changed {
                break;
            }
        }
    }
}

/// The final velocity, less any that the body had all through the step and yet didn't move by. Easing
/// can jam a body by a friction that only the mean motions feel, and it would keep its speed for ever.
fn unjammed(first: Vec2, mean: Vec2, last: Vec2) -> Vec2 {
    let squared = last.length_squared();
    let unused = first.dot(last).min(squared) - mean.dot(last).max(0.0);
    if unused > 0.0 { last * (1.0 - unused / squared) } else { last }
}
