//! Finds each mover's next meetings, and queues them.

use std::cmp::Ordering;

use carom_base::Vec2;

use super::Exact;
use super::islands::NEIGHBOURS;
use super::mover::Mode;
use crate::geometry::{SKIN, Separation, TimeOfImpact};
use crate::trajectory::closing_time;
use crate::{Side, Wall};

/// How far a lasting contact may sink into a fixed shape before the body is stopped, as a share of it.
const SINKING: f64 = 1e-5;

/// How far two bodies in a crowd may sink into each other before one is stopped, as a share of the smaller.
const CRUSH: f64 = 0.12;
/// Two that overlap by more than this were put there by code, and stopping them would only delay easing.
const BURIED: f64 = 2.0 * CRUSH;

/// With so many movers awake, it pays to find all their neighbours at once.
const MANY: usize = 64;

/// A meeting that will happen unless either mover changes its trajectory first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub time: f64,
    pub a: u32,
    pub b: u32,
    pub versions: [u32; 2],
    pub normal: Vec2,
}

/// The earliest is the greatest, as the queue wants.
impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |event: &Self| (event.a, event.b, event.versions);
        other.time.total_cmp(&self.time).then_with(|| key(other).cmp(&key(self)))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

impl Exact {
    /// Queues the meetings between bodies, once all the `awake` ones are charted.
    pub(super) fn predict_all(&mut self, awake: usize) {
        if awake >= MANY.max(self.grid.len() / 4) && self.pairs.find(self.grid.all()).is_some() {
            for place in 0..self.pairs.found.len() {
                let [a, b] = self.pairs.found[place];
                if self.movers[a].is_awake() {
                    self.consider(a, b);
                } else if self.movers[b].is_awake() {
                    self.consider(b, a);
                }
            }
            return;
        }
        for index in self.movers.bodies() {
            if self.movers[index].is_awake() {
                self.predict(index, |solver, other| {
                    other < index && solver.movers[other].is_awake()
                });
            }
        }
    }

    /// Predicts again for the cluster's movers, whose trajectories have changed.
    pub(super) fn predict_cluster(&mut self) {
        for place in 0..self.cluster.movers.len() {
            self.chart(self.cluster.movers[place]);
        }
        for place in 0..self.cluster.movers.len() {
            let index = self.cluster.movers[place];
            self.predict(index, |solver, other| {
                other < index && solver.movers[other].mark == solver.cluster.mark
            });
        }
    }

    /// Queues a mover's meetings with the walls, and gives the grid its way up to the first of them.
    pub(super) fn chart(&mut self, index: u32) {
        let (mut end, area) = (self.end, self.params.area);
        let mut bounds = self.movers[index].sweep(self.now, end);
        if self.movers[index].walled && !(area.contains(bounds.min) && area.contains(bounds.max)) {
            for side in Side::ALL {
                let meeting = match self.params.walls.get(side) {
                    Wall::Bounce => self.meeting(index, side as u32),
                    Wall::Wrap => self.wrapping(index, side),
                    Wall::None => None,
                };
                if let Some(meeting) = meeting {
                    end = end.min(self.now + meeting.time);
                    self.expect(index, side as u32, meeting);
                }
            }
            bounds = self.movers[index].sweep(self.now, end);
        }
        if self.movers[index].collides {
            self.grid.set(index, bounds);
        }
    }

    /// Queues a mover's meetings with other bodies, but for those that `done` says were seen from there.
    pub(super) fn predict(&mut self, index: u32, done: impl Fn(&Self, u32) -> bool) {
        if !self.movers[index].collides {
            return;
        }
        let railed = self.movers[index].mode == Mode::Railed;
        self.grid.query(
            self.grid.bounds(index),
            if railed { 8 * NEIGHBOURS } else { usize::MAX },
            &mut self.found,
        );
        for place in 0..self.found.len() {
            let other = self.found[place];
            if other != index && !done(self, other) {
                self.consider(index, other);
            }
        }
    }

    /// Queues the next meeting of a waking mover with another, if there is one.
    #[inline]
    fn consider(&mut self, index: u32, other: u32) {
        let (first, second) = (&self.movers[index], &self.movers[other]);
        if first.meets(second) {
            let (a, b) = if second.is_dynamic() && !first.is_dynamic() {
                (other, index)
            } else {
                (index, other)
            };
            if let Some(meeting) = self.meeting(a, b) {
                self.expect(a, b, meeting);
            }
        }
    }

    fn meeting(&self, a: u32, b: u32) -> Option<TimeOfImpact> {
        let (first, second) = (&self.movers[a], &self.movers[b]);
        if first.is_railed_with(second) {
            return self.crush(a, b);
        }
        let (linked, senses) = (self.links.between(a, b).is_some(), first.senses(second));
        // The forces keep a linked pair apart. Against a fixed shape that is checked, since nothing may cross one.
        if linked && (senses || second.mode != Mode::Fixed) {
            return None;
        }
        let (hull, path) = (first.hull.plus(&second.hull), first.path(second, self.now, self.end));
        let gap = hull.separation(path.position);
        if senses && gap.distance < -SKIN {
            return Some(TimeOfImpact { time: 0.0, normal: gap.normal });
        }
        let sunk = if self.passes(a, b, gap) { 0.0 } else { (-gap.distance).max(0.0) };
        let skin = if linked { SKIN + SINKING * first.size() } else { SKIN };
        let meeting = hull.time_of_impact(&path, sunk, skin)?;
        (!self.passes(a, b, Separation { distance: 0.0, normal: meeting.normal }))
            .then_some(meeting)
    }

    /// When two movers on rails would sink too far into each other.
    fn crush(&self, a: u32, b: u32) -> Option<TimeOfImpact> {
        let (first, second) = (&self.movers[a], &self.movers[b]);
        let (hull, path) = (first.hull.plus(&second.hull), first.path(second, self.now, self.end));
        let (depth, size) = (-hull.separation(path.position).distance, self.scale(a, b));
        (depth < BURIED * size)
            .then(|| hull.time_of_impact(&path, depth.max(CRUSH * size), SKIN))?
    }

    fn wrapping(&self, index: u32, side: Side) -> Option<TimeOfImpact> {
        let path = self.movers[index].path(&self.movers[side as u32], self.now, self.end);
        let [beyond, speed, pull] =
            [path.position, path.velocity, path.acceleration].map(|v| v.dot(side.outward()));
        let (time, _) = closing_time((-beyond).max(0.0), speed, pull)
            .filter(|&(time, _)| time <= path.until)?;
        Some(TimeOfImpact { time, normal: -side.outward() })
    }

    fn expect(&mut self, a: u32, b: u32, TimeOfImpact { time, normal }: TimeOfImpact) {
        let versions = [a, b].map(|mover| self.movers[mover].version);
        self.queue.push(Event { time: (self.now + time).min(self.end), a, b, versions, normal });
    }
}
