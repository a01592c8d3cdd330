//! The series that bodies followed during the latest step, so that a frame can show any moment of it.

use std::sync::Arc;

use carom_base::Vec2;

use crate::smooth::{Cause, Motion};
use crate::trajectory::Trajectory;

/// A body follows `motion`, which is timed from `start`, once it is `from`. All times are on the short clock.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub from: f64,
    pub start: f64,
    pub motion: Arc<Motion>,
}

impl Stretch {
    pub fn trajectory(&self, time: f64) -> Trajectory {
        self.motion.trajectory(time - self.start, time)
    }

    pub fn force(&self, cause: Cause, time: f64) -> Vec2 {
        self.motion.force(cause, time - self.start)
    }

    pub fn contact_forces(&self, time: f64) -> Vec<(crate::Other, Vec2, Vec2)> {
        self.motion.contact_forces(time - self.start)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stretches {
    /// By slot, in order of time.
    all: Vec<Vec<Stretch>>,
    /// When the last of them end, if there are any.
    pub until: Option<f64>,
}

impl Stretches {
    pub fn clear(&mut self) {
        if self.until.take().is_some() {
            self.all.iter_mut().for_each(Vec::clear);
        }
    }

    /// Gives a slot to a new body, which has no past.
    pub fn forget(&mut self, slot: usize) {
        self.all.get_mut(slot).into_iter().for_each(Vec::clear);
    }

    pub fn extend(&mut self, stretches: impl Iterator<Item = (usize, Stretch)>, until: f64) {
        for (slot, stretch) in stretches {
            self.all.resize_with(self.all.len().max(slot + 1), Vec::new);
            self.all[slot].push(stretch);
        }
        self.until = Some(until);
    }

    /// When each of a body's began.
    pub fn starts(&self, slot: usize) -> impl Iterator<Item = f64> {
        self.all.get(slot).into_iter().flatten().map(|stretch| stretch.from)
    }

    /// The one that was under way at `time`, if the body was on any.
    #[inline]
    pub fn find(&self, slot: impl FnOnce() -> usize, time: f64) -> Option<&Stretch> {
        self.until.filter(|&until| time <= until)?;
        let own = self.all.get(slot())?;
        own[..own.partition_point(|stretch| stretch.from <= time)].last()
    }
}
