use crate::trajectory::Trajectory;

const NONE: u32 = u32::MAX;

/// The trajectories that ended during the latest step, so that a frame can show any moment of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// When the latest step began.
    since: f64,
    /// Each ended trajectory, with the place here of the same body's trajectory before it.
    ended: Vec<(Trajectory, u32)>,
    /// By row, the body's latest entry. It is stale unless its present trajectory began after `since`.
    latest: Vec<u32>,
}

impl History {
    /// Forgets everything before `time`.
    pub fn begin(&mut self, time: f64) {
        self.since = time;
        self.ended.clear();
    }

    pub fn since(&self) -> f64 {
        self.since
    }

    /// Gives a row to a new body, which has no past.
    pub fn insert(&mut self, row: usize) {
        self.latest.resize(self.latest.len().max(row + 1), NONE);
        self.latest[row] = NONE;
    }

    /// Puts `next` in the place of the row's `present` trajectory, and remembers that one.
    #[inline]
    pub fn replace(&mut self, row: usize, present: &mut Trajectory, next: Trajectory) {
        if next.start > present.start.max(self.since) {
            let earlier = if present.start > self.since { self.latest[row] } else { NONE };
            self.latest[row] = self.ended.len() as u32;
            self.ended.push((*present, earlier));
        }
        *present = next;
    }

    /// The trajectory that was under way at `time`, or the body's first if it came later than that.
    #[inline]
    pub fn find<'a>(&'a self, row: usize, present: &'a Trajectory, time: f64) -> &'a Trajectory {
        if present.start <= time {
            return present;
        }
        let (mut trajectory, mut earlier) = (present, self.latest[row]);
        while trajectory.start > time && earlier != NONE {
            let entry = &self.ended[earlier as usize];
            (trajectory, earlier) = (&entry.0, entry.1);
        }
        trajectory
    }
}
