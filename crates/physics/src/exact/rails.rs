//! What happens to railed movers within a step. Their impacts wait for the next one, so until then
//! they ride along or brake, which keeps them out of each other.

use carom_base::Vec2;

use super::Exact;
use super::mover::{Mode, Mover};
use super::rows::Motion;
use crate::trajectory::Trajectory;

/// A body in a grounded crowd resists a blow as if it were this many times as heavy.
const BACKING: f64 = 8.0;

/// The state of a railed mover.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rail {
    /// Its true motion, which it takes up at the end of the step.
    pub kept: Motion,
    /// The velocity of its crowd as a whole.
    pub drift: Vec2,
    /// Its crowd lies against something that doesn't yield, which can take its momentum.
    pub grounded: bool,
    pub pace: Pace,
}

/// How far a railed mover has been braked. This only rises within a step, so braking ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pace {
    #[default]
    Planned,
    Drifting,
    Halted,
}

impl Mover {
    /// Leaves it on its present path, with this as its true motion.
    pub fn rail(&mut self, kept: Motion) {
        (self.mode, self.rail) = (Mode::Railed, Rail { kept, ..Rail::default() });
    }

    #[inline]
    pub fn is_railed_with(&self, other: &Self) -> bool {
        self.mode == Mode::Railed && other.mode == Mode::Railed && !self.senses(other)
    }
}

impl Exact {
    /// Leaves the cluster's impacts for the next step. Until then what struck rides along with what it
    /// hit; or, if the budget is spent, the cluster stands still. Each keeps its true velocity.
    pub(super) fn defer(&mut self, spent: bool) {
        for place in 0..self.cluster.links.len() {
            let index = self.cluster.links[place];
            let link = self.links[index];
            if link.is_new_impact() {
                let speed = -self.parting_speed(link.a, link.b, link.gap.normal);
                let inv_mass = self.movers[link.a].inv_mass + self.movers[link.b].inv_mass;
                self.report(index, (1.0 + link.bounce) * speed.max(0.0) / inv_mass, true);
                let loose = |mover| self.movers[mover].mode == Mode::Free;
                let contacts = |mover| self.links.of(mover).count();
                if loose(link.b) && (!loose(link.a) || contacts(link.b) < contacts(link.a)) {
                    self.ride(link.b, link.a);
                } else if loose(link.a) || self.movers[link.b].mode == Mode::Fixed {
                    self.ride(link.a, link.b);
                }
            }
        }
        for place in 0..self.cluster.movers.len() {
            let index = self.cluster.movers[place];
            if spent {
                self.halt(index);
                self.output.stalled += 1;
            } else if self.movers[index].mode == Mode::Free {
                let last = self.movers[index].motion(self.end);
                self.movers[index].rail(last);
                self.railed = true;
            }
        }
    }

    /// Slows one of two railed movers, before they sink into each other: the one that has braked less,
    /// or else the one that strays more from its crowd's drift.
    pub(super) fn brake(&mut self, a: u32, b: u32, normal: Vec2) {
        let rank = |index: u32, towards: Vec2| {
            let Mover { trajectory, rail, .. } = &self.movers[index];
            (rail.pace, (rail.drift - trajectory.velocity_at(self.now)).dot(towards))
        };
        let (index, other) = if rank(a, -normal) <= rank(b, normal) { (a, b) } else { (b, a) };
        match self.movers[index].rail {
            Rail { pace: Pace::Halted, .. } => return,
            Rail { pace: Pace::Planned, drift, .. } if drift != Vec2::ZERO => {
                self.reroute(index, drift, Vec2::ZERO);
                self.movers[index].rail.pace = Pace::Drifting;
            }
            _ => self.halt(index),
        }
        // The sweeps couldn't carry this blow to the ground in time, so it goes there directly.
        if self.movers[other].rail.grounded {
            let left = (1.0 - BACKING * self.movers[other].mass / self.movers[index].mass).max(0.0);
            self.movers[index].rail.kept = self.movers[index].rail.kept * left;
        }
        self.predict_one(index);
    }

    /// Has a mover stand still for the rest of the step.
    pub(super) fn halt(&mut self, index: u32) {
        self.reroute(index, Vec2::ZERO, Vec2::ZERO);
        self.movers[index].rail.pace = Pace::Halted;
    }

    /// Has a mover keep its place beside another for the rest of the step.
    pub(super) fn ride(&mut self, rider: u32, host: u32) {
        let Trajectory { velocity, acceleration, .. } = self.movers[host].trajectory.at(self.now);
        self.reroute(rider, velocity, acceleration);
        let Mover { mode, rail, .. } = self.movers[host];
        let own = &mut self.movers[rider].rail;
        (own.drift, own.grounded) = match mode {
            Mode::Railed => (rail.drift, rail.grounded),
            _ => (velocity, mode != Mode::Free),
        };
        if mode == Mode::Fixed {
            own.pace = Pace::Halted;
        }
    }

    /// Puts a mover on a new rail. Its true velocity pays for any height that this gains it.
    fn reroute(&mut self, index: u32, velocity: Vec2, acceleration: Vec2) {
        let mover = &mut self.movers[index];
        let [motion, change] =
            [velocity, acceleration].map(|velocity| Motion { velocity, rim: 0.0 });
        let trajectory = mover.trajectory_with(self.now, motion, change);
        if mover.mode != Mode::Railed {
            mover.rail(mover.motion(self.end));
            self.railed = true;
        }
        // Its true velocity is that for the end of its old path.
        let owed = 2.0
            * mover
                .push
                .dot(mover.trajectory.position_at(self.end) - trajectory.position_at(self.end));
        let kept = &mut mover.rail.kept.velocity;
        if owed > 0.0 {
            *kept *= (1.0 - owed / kept.length_squared()).max(0.0).sqrt();
        }
        self.launch(index, trajectory);
    }

    /// At the end of the step, gives each railed mover its true motion.
    pub(super) fn leave_rails(&mut self) {
        for index in self.movers.bodies() {
            let mover = &self.movers[index];
            if mover.mode == Mode::Railed {
                let mut trajectory =
                    mover.trajectory_with(self.now, mover.rail.kept, Motion::default());
                trajectory.position = self.contain(mover, trajectory.position);
                (self.movers[index].mode, self.movers[index].crowded) = (Mode::Free, true);
                self.launch(index, trajectory);
            }
        }
    }
}
