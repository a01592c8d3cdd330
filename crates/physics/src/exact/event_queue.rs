//! The predicted impacts of one step, in a binary heap.
//!
//! An event is never searched for and taken out. It carries the versions of its two trajectories, and is dropped
//! as it comes up if either has changed (lazy invalidation). Ties are broken by the bodies' indices, so the
//! order is the same everywhere. The queue is empty between steps.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use carom_base::Vec2;

use super::body_set::BodySet;

/// Two bodies that will meet, unless either changes its trajectory first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub time: f64,
    /// In the order of a [`Pair`](super::pair::Pair).
    pub a: u32,
    pub b: u32,
    pub normal: Vec2,
    versions: [u32; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct EventQueue(BinaryHeap<Event>);

impl EventQueue {
    #[inline]
    pub fn push(&mut self, time: f64, a: u32, b: u32, normal: Vec2, bodies: &BodySet) {
        self.0.push(Event { time, a, b, normal, versions: [bodies[a].version, bodies[b].version] });
    }

    /// The earliest event that still holds, if it comes by `until`.
    pub fn pop(&mut self, until: f64, bodies: &BodySet) -> Option<Event> {
        while self.0.peek()?.time <= until {
            let event = self.0.pop()?;
            if [bodies[event.a].version, bodies[event.b].version] == event.versions {
                return Some(event);
            }
        }
        None
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The earliest is the greatest, as the heap wants.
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
