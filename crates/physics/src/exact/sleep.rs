//! When an island that has stopped is left alone.

use carom_base::Vec2;

use super::Exact;
use super::mover::{Mode, Mover};
use super::rows::Motion;

/// A body is calm once it has kept within this share of its size for this many seconds.
const STRAY: f64 = 0.1;
const CALM: f64 = 0.5;
/// One that would cover this many times its size in that time is on its way somewhere.
const TRAVEL: f64 = 3.0;
/// Unfinished sweeps always shake a few bodies of a deep pile, so this share of it needn't be calm.
const RESTLESS: f64 = 0.02;
/// While an overlap is above this share of the smaller body, all must be calm for this long.
const DEEP: f64 = 0.045;
const JAMMED_CALM: f64 = 3.0;

impl Mover {
    /// Counts a step towards its calm. That is negative for a while after it has travelled.
    fn count_calm(&mut self, now: f64, dt: f64) {
        let (at, motion, size) = (self.trajectory.position_at(now), self.motion(now), self.size());
        self.calm += dt;
        if motion.velocity.length().max(motion.rim.abs()) * CALM > TRAVEL * size {
            (self.anchor, self.calm) = (at, -CALM / 2.0);
        } else if (at - self.anchor).length().max(motion.rim.abs() * CALM / 4.0) > STRAY * size {
            (self.anchor, self.calm) = (at, self.calm.min(0.0));
        }
    }
}

impl Exact {
    /// Only what lies on something fixed can sleep. Attraction changes as others move, so none does then.
    pub(super) fn may_sleep(&self) -> bool {
        let others = || self.cluster.links.iter().map(|&link| &self.movers[self.links[link].b]);
        self.params.attraction == 0.0
            && others().any(|other| other.mode == Mode::Fixed)
            && others()
                .all(|other| other.mode != Mode::Driven || other.trajectory.velocity == Vec2::ZERO)
    }

    /// Counts another step towards the cluster's calm, and says whether that has lasted long enough.
    pub(super) fn is_calm(&mut self) -> bool {
        let (mut least, mut restless) = (f64::INFINITY, 0.0);
        for &index in &self.cluster.movers {
            let mover = &mut self.movers[index];
            mover.count_calm(self.now, self.dt);
            least = least.min(mover.calm);
            restless += f64::from(mover.calm < CALM);
        }
        let deep = |&link: &u32| {
            let link = &self.links[link];
            -link.gap.distance > DEEP * self.scale(link.a, link.b)
        };
        let settled = least >= 0.0 && restless <= RESTLESS * self.cluster.movers.len() as f64;
        least >= JAMMED_CALM || (settled && !self.cluster.links.iter().any(deep))
    }

    pub(super) fn sleep(&mut self) {
        for place in 0..self.cluster.movers.len() {
            let (index, still) = (self.cluster.movers[place], Motion::default());
            let mover = &mut self.movers[index];
            mover.mode = Mode::Asleep;
            let trajectory = mover.trajectory_with(self.now, still, still);
            if mover.collides {
                self.grid.set(index, mover.hull.bounds(trajectory.position));
            }
            self.launch(index, trajectory);
        }
    }
}
