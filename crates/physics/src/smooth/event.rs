use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::pair::PartPair;
use super::space::Space;
use crate::Side;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// An island must be solved again: two bodies meet, or one's series end.
    Solve,
    /// A body reaches a wall that wraps it or turns it back.
    Wall(Side),
    /// One enters a sensor.
    Sense(PartPair),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub time: f64,
    pub bodies: [u32; 2],
    pub kind: Kind,
    /// The versions of the motions that it was predicted from, and its number, which settles ties.
    versions: [u32; 2],
    number: u32,
}

/// What is due in this step, earliest first.
#[derive(Debug, Default)]
pub(super) struct EventQueue {
    heap: BinaryHeap<Reverse<Event>>,
    pushed: u32,
}

impl EventQueue {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.pushed = 0;
    }

    pub fn push(&mut self, time: f64, bodies: [u32; 2], kind: Kind, space: &Space) {
        let versions = bodies.map(|index| space.body(index).version);
        self.heap.push(Reverse(Event { time, bodies, kind, versions, number: self.pushed }));
        self.pushed += 1;
    }

    /// The next whose bodies are still on the motions that it came from.
    pub fn pop(&mut self, space: &Space) -> Option<Event> {
        let is_fresh =
            |event: &Event| event.bodies.map(|index| space.body(index).version) == event.versions;
        std::iter::from_fn(|| self.heap.pop()).map(|event| event.0).find(is_fresh)
    }
}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        self.time.total_cmp(&other.time).then(self.number.cmp(&other.number))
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
