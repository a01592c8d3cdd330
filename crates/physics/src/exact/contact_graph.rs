//! The contacts, as a graph on the bodies: each body has a doubly linked list of its edges, as in Box2D.
//!
//! A pair has at most one edge. An edge is on the list of its `a`, and of its `b` unless that is static: a floor
//! may bear thousands, and no search walks on from it.

use std::ops::{Index, IndexMut, Range};

use super::NONE;
use super::body::Mode;
use super::body_set::BodySet;
use super::contact::ContactEdge;
use super::step::StepContext;

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Its `a` is `NONE` while the entry is free.
    edge: ContactEdge,
    /// Its neighbours on the list of `a`, and of `b`.
    next: [u32; 2],
    previous: [u32; 2],
}

impl Entry {
    #[inline]
    fn side(&self, body: u32) -> usize {
        usize::from(self.edge.a != body)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct ContactGraph {
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// By body, the head of its list.
    heads: Vec<u32>,
}

impl ContactGraph {
    /// Joins two bodies as they stand at `time`, with nothing reported yet.
    pub fn insert(&mut self, a: u32, b: u32, bodies: &BodySet, time: f64) -> u32 {
        let edge = ContactEdge::new(a, b, bodies, time);
        let index = self.free.pop().unwrap_or(self.entries.len() as u32);
        self.heads.resize(self.heads.len().max(a.max(b) as usize + 1), NONE);
        let mut entry = Entry { edge, next: [NONE; 2], previous: [NONE; 2] };
        for (side, body) in [edge.a, edge.b]
            .into_iter()
            .enumerate()
            .filter(|&(_, body)| bodies[body].mode != Mode::Static)
        {
            entry.next[side] = std::mem::replace(&mut self.heads[body as usize], index);
            if let Some(after) = self.entries.get_mut(entry.next[side] as usize) {
                after.previous[after.side(body)] = index;
            }
        }
        crate::store::put(&mut self.entries, index as usize, entry);
        index
    }

    /// Takes an edge away, and reports the parting if there is one.
    pub fn remove(&mut self, index: u32, bodies: &BodySet, step: &mut StepContext) {
        self[index].report_parting(bodies, step);
        let Entry { edge, next, previous } = self.entries[index as usize];
        for (side, body) in [edge.a, edge.b].into_iter().enumerate() {
            if let Some(after) = self.entries.get_mut(next[side] as usize) {
                after.previous[after.side(body)] = previous[side];
            }
            if let Some(before) = self.entries.get_mut(previous[side] as usize) {
                before.next[before.side(body)] = next[side];
            } else if self.heads[body as usize] == index {
                self.heads[body as usize] = next[side];
            }
        }
        self[index].a = NONE;
        self.free.push(index);
    }

    #[inline]
    fn first(&self, body: u32) -> Option<u32> {
        self.heads.get(body as usize).copied().filter(|&edge| edge != NONE)
    }

    #[inline]
    fn next(&self, index: u32, body: u32) -> Option<u32> {
        let entry = &self.entries[index as usize];
        Some(entry.next[entry.side(body)]).filter(|&edge| edge != NONE)
    }

    /// Whether a body that isn't static has any edge.
    #[inline]
    pub fn holds(&self, body: u32) -> bool {
        self.first(body).is_some()
    }

    /// The edges of a body that isn't static.
    #[inline]
    pub fn of(&self, body: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first(body), move |&edge| self.next(edge, body))
    }

    /// The edges of any body, over all its parts. For a static one, that is a search of them all.
    pub fn of_any(&self, body: u32, bodies: &BodySet) -> impl Iterator<Item = u32> {
        let searched = if bodies[body].mode == Mode::Static { self.indices() } else { 0..0 };
        let owned = move |edge: &ContactEdge| bodies[edge.b].owner == bodies[body].owner;
        self.of(body).chain(searched.filter(move |&index| self.get(index).is_some_and(owned)))
    }

    #[inline]
    pub fn between(&self, a: u32, b: u32) -> Option<u32> {
        self.of(a).find(|&edge| self[edge].other(a) == b)
    }

    /// Every index that an edge may have. Check [`get`](Self::get) for each.
    pub fn indices(&self) -> Range<u32> {
        0..self.entries.len() as u32
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&ContactEdge> {
        Some(&self[index]).filter(|edge| edge.a != NONE)
    }

    /// Checks what holds between steps.
    pub fn validate(&self, bodies: &BodySet) {
        for (index, edge) in self.indices().filter_map(|index| Some((index, self.get(index)?))) {
            let [a, b] = [edge.a, edge.b].map(|body| bodies[body].mode);
            assert!(a != Mode::Static && bodies.ordered(edge.a, edge.b).0 == edge.a, "{edge:?}");
            assert_eq!(self.between(edge.a, edge.b), Some(index), "{edge:?} isn't listed once");
            assert_eq!(self.between(edge.b, edge.a), (b != Mode::Static).then_some(index));
        }
    }
}

impl Index<u32> for ContactGraph {
    type Output = ContactEdge;
    #[inline]
    fn index(&self, index: u32) -> &ContactEdge {
        &self.entries[index as usize].edge
    }
}

impl IndexMut<u32> for ContactGraph {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut ContactEdge {
        &mut self.entries[index as usize].edge
    }
}
