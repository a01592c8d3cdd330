//! Finds the impulses that keep a set of contacts from closing, with Coulomb friction.
//!
//! The method is projected Gauss–Seidel, sped up by a nonsmooth conjugate-gradient step after each
//! sweep (Silcowitz, Niebe and Erleben, 2010). That carries weight through a deep pile, or from a heavy
//! body through a light one, in far fewer sweeps.

use std::ops::{Add, Mul, Sub};

use carom_base::Vec2;

/// A body's velocity, and the speed of its rim. A contact's normal passes through a circle's centre,
/// so turning needs no lever arms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Motion {
    pub velocity: Vec2,
    pub rim: f64,
}

impl Add for Motion {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { velocity: self.velocity + other.velocity, rim: self.rim + other.rim }
    }
}

impl Sub for Motion {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Motion {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { velocity: self.velocity * factor, rim: self.rim * factor }
    }
}

/// A body, as the rows see it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub motion: Motion,
    /// One over its mass: zero if contacts can't move it.
    pub inv_mass: f64,
    /// The same for its rim: twice that for a solid disc that turns, and otherwise zero.
    pub inv_rim_mass: f64,
}

impl Node {
    /// The kinetic energy that it would have with this motion.
    #[inline]
    pub fn energy(&self, motion: Motion) -> f64 {
        let part =
            |squared: f64, inv_mass: f64| if inv_mass > 0.0 { squared / inv_mass } else { 0.0 };
        0.5 * (part(motion.velocity.length_squared(), self.inv_mass)
            + part(motion.rim * motion.rim, self.inv_rim_mass))
    }
}

/// One contact between nodes `a` and `b`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub a: u32,
    pub b: u32,
    /// From `b` to `a`.
    pub normal: Vec2,
    pub friction: f64,
    /// The least speed at which they may part; negative if they may close.
    pub target: f64,
    /// The least impulse along the normal.
    pub floor: f64,
    /// Along the normal (x) and across it (y).
    pub impulse: Vec2,
    /// The masses that those two impulses act on.
    pub mass: Vec2,
    /// What the latest sweep changed, and the search direction.
    change: Vec2,
    direction: Vec2,
}

/// How hard to try.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub sweeps: usize,
    /// A sweep that changes no speed by more than this, in pixels a second, is the last.
    pub tolerance: f64,
}

impl Effort {
    /// The share of the search direction to take after a sweep: Fletcher–Reeves, started afresh whenever
    /// the sweeps stop shrinking. The last sweep is left as it is, since only a sweep's own impulses are
    /// sure to be within their bounds.
    pub fn momentum(self, sweep: usize, progress: f64, previous: f64) -> f64 {
        if progress < previous && sweep < self.sweeps { progress / previous } else { 0.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    pub nodes: Vec<Node>,
    pub rows: Vec<Row>,
    /// The rows swept since this was last reset: the measure of work.
    pub work: usize,
    /// By node: its motion before the latest sweep, and its share of the search direction.
    search: Vec<(Motion, Motion)>,
}

impl Rows {
    pub fn push(&mut self, a: u32, b: u32, normal: Vec2, friction: f64) {
        let (first, second) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        let along = first.inv_mass + second.inv_mass;
        let mass =
            Vec2::new(along.recip(), (along + first.inv_rim_mass + second.inv_rim_mass).recip());
        self.rows.push(Row { a, b, normal, friction, mass, ..Row::default() });
    }

    /// How fast a row parts (x) and slips (y).
    #[inline]
    pub fn speeds(&self, row: &Row) -> Vec2 {
        speeds(&self.nodes[row.a as usize], &self.nodes[row.b as usize], row.normal)
    }

    /// Applies an impulse at one row.
    #[inline]
    pub fn apply(&mut self, row: usize, impulse: Vec2) {
        let Row { a, b, normal, .. } = self.rows[row];
        kick(&mut self.nodes[a as usize], normal, impulse, 1.0);
        kick(&mut self.nodes[b as usize], normal, impulse, -1.0);
    }

    /// Applies the impulses that the rows hold, which are a guess, scaled down as far as that helps.
    pub fn warm_start(&mut self) {
        let shortfall = |row: &Row| row.impulse.dot(Vec2::new(row.target, 0.0) - self.speeds(row));
        let gain: f64 = self.rows.iter().map(shortfall).sum();
        self.search.clear();
        self.search.extend(self.nodes.iter().map(|node| (node.motion, Motion::default())));
        for row in 0..self.rows.len() {
            self.apply(row, self.rows[row].impulse);
        }
        let nodes = self.nodes.iter().zip(&self.search);
        let cost: f64 =
            nodes.map(|(node, (before, _))| 2.0 * node.energy(node.motion - *before)).sum();
        if gain < cost {
            let share = (gain / cost).max(0.0);
            self.rows.iter_mut().for_each(|row| row.impulse *= share);
            for (node, (before, _)) in self.nodes.iter_mut().zip(&self.search) {
                node.motion = *before + (node.motion - *before) * share;
            }
        }
    }

    /// Improves the impulses, which must already be applied, and says whether they converged.
    pub fn solve(&mut self, effort: Effort) -> bool {
        self.search.clear();
        self.search.extend(self.nodes.iter().map(|node| (node.motion, Motion::default())));
        self.rows.iter_mut().for_each(|row| (row.change, row.direction) = Default::default());
        let (mut previous, mut momentum) = (0.0, 0.0);
        for sweep in 1..=effort.sweeps {
            let (progress, largest) = self.sweep(momentum);
            if largest <= effort.tolerance {
                return true;
            }
            momentum = effort.momentum(sweep, progress, previous);
            previous = progress;
            for (node, (before, direction)) in self.nodes.iter_mut().zip(&mut self.search) {
                let step = *direction * momentum;
                *direction = step + (node.motion - *before);
                node.motion = node.motion + step;
                *before = node.motion;
            }
        }
        false
    }

    /// One pass over the rows, which first takes the search step that the nodes already have. Gives the
    /// size of its changes as an energy, and the largest as a speed.
    fn sweep(&mut self, momentum: f64) -> (f64, f64) {
        let (mut progress, mut largest) = (0.0, 0.0);
        self.work += self.rows.len();
        for row in &mut self.rows {
            let step = row.direction * momentum;
            row.direction = step + row.change;
            let old = row.impulse + step;
            let (mut a, mut b) = (self.nodes[row.a as usize], self.nodes[row.b as usize]);
            let speeds = speeds(&a, &b, row.normal);
            let along = higher(old.x + (row.target - speeds.x) * row.mass.x, row.floor);
            let grip = row.friction * along;
            let across = -higher(-higher(old.y - speeds.y * row.mass.y, -grip), -grip);
            row.impulse = Vec2::new(along, across);
            row.change = row.impulse - old;
            kick(&mut a, row.normal, row.change, 1.0);
            kick(&mut b, row.normal, row.change, -1.0);
            self.nodes[row.a as usize].motion = a.motion;
            self.nodes[row.b as usize].motion = b.motion;
            let inv_mass = a.inv_mass + b.inv_mass;
            let energy = row.change.length_squared() * inv_mass;
            progress += energy;
            largest = higher(largest, energy * inv_mass);
        }
        (progress, largest.sqrt())
    }

    /// The kinetic energy of all the nodes.
    pub fn energy(&self) -> f64 {
        self.nodes.iter().map(|node| node.energy(node.motion)).sum()
    }

    /// The motion of the centre of mass, if nothing holds the nodes from outside, and otherwise none.
    pub fn drift(&self) -> Motion {
        let mut drift = Motion::default();
        if self.nodes.iter().all(|node| node.inv_mass > 0.0) {
            let mass: f64 = self.nodes.iter().map(|node| node.inv_mass.recip()).sum();
            for node in &self.nodes {
                drift.velocity += node.motion.velocity / (node.inv_mass * mass);
            }
        }
        drift
    }

    /// Slows the nodes evenly until their energy is at most `limit`. If nothing holds them from outside,
    /// only their motion about the centre of mass is slowed, which keeps their momentum.
    pub fn limit_energy(&mut self, limit: f64) {
        let energy = self.energy();
        if energy <= limit + 1e-13 * energy {
            return;
        }
        let drift = self.drift();
        let kept: f64 = self.nodes.iter().map(|node| node.energy(drift)).sum();
        let share =
            ((limit - kept).max(0.0) / (energy - kept).max(f64::MIN_POSITIVE)).min(1.0).sqrt();
        for node in self.nodes.iter_mut().filter(|node| node.inv_mass > 0.0) {
            node.motion = drift + (node.motion - drift) * share;
        }
    }
}

/// `f64::max` without its care for NaN, which costs several instructions in the inner loop.
#[inline]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn speeds(a: &Node, b: &Node, normal: Vec2) -> Vec2 {
    let relative = a.motion.velocity - b.motion.velocity;
    Vec2::new(relative.dot(normal), normal.cross(relative) - (a.motion.rim + b.motion.rim))
}

/// Gives one side of a contact its share of an impulse: `sign` is 1 for `a` and −1 for `b`.
#[inline]
fn kick(node: &mut Node, normal: Vec2, impulse: Vec2, sign: f64) {
    let push = normal * impulse.x + normal.perpendicular() * impulse.y;
    node.motion.velocity += push * (sign * node.inv_mass);
    node.motion.rim -= impulse.y * node.inv_rim_mass;
}
