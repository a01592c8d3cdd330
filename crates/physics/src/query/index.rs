//! The broad phase that queries read. Each solver's own leaves some bodies out, so this one is apart from them.
//!
//! The first query builds it, and from then on it follows each change and each step. It is dropped once following
//! has cost more than building it again would. No result depends on its order, so a snapshot leaves it out.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use carom_base::{Angle, Rect, Vec2, gates};

use crate::BodyId;
use crate::geometry::{Grid, Hull};
use crate::scratch::Scratch;
use crate::state::State;
use crate::store::{Store, put};

const NONE: u32 = u32::MAX;
/// To build a part takes about as long as to move this many.
const BUILD_COST: usize = 4;
/// To move a part takes about as long as to find that this many bodies are where they were.
const MOVE_COST: usize = 8;

pub(crate) type LazyIndex = Scratch<OnceLock<Index>>;

/// A convex part of a body, or the box around an inside that its edges enclose. The grid's layers are the groups.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub body: BodyId,
    pub at: Vec2,
    pub hull: Hull,
    pub is_inside: bool,
    /// The body's next.
    next: u32,
}

/// Where a body was when its parts were placed.
#[derive(Clone, Copy, Debug)]
struct Entry {
    position: Vec2,
    angle: Angle,
    group: u8,
    /// Its first part, which is its inside if it has one.
    first: u32,
    /// Whether that is the whole of it, at any position and at this angle.
    is_whole: bool,
}

#[derive(Debug)]
pub(crate) struct Index {
    pub grid: Grid,
    pub parts: Vec<Part>,
    /// Nothing has been outside this.
    pub extent: Rect,
    /// By slot.
    entries: Vec<Option<Entry>>,
    free: Vec<u32>,
    /// The parts that have been moved since the latest query.
    upkeep: AtomicUsize,
}

impl Index {
    fn build(store: &Store, now: f64) -> Self {
        let mut index = Self {
            grid: Grid::coarse(),
            parts: Vec::new(),
            extent: Rect { min: Vec2::splat(f64::MAX), max: Vec2::splat(f64::MIN) },
            entries: Vec::new(),
            free: Vec::new(),
            upkeep: AtomicUsize::new(0),
        };
        let rows = (0..store.records.len()).filter(|&row| store.records[row].id.is_some());
        rows.for_each(|row| index.follow(store, row, now));
        index
    }

    /// The box around a body's inside, if its edges enclose one.
    pub fn inside(&self, body: BodyId) -> Option<Rect> {
        let first = self.entries[body.slot()]?.first;
        self.parts.get(first as usize)?.is_inside.then(|| self.grid.bounds(first))
    }

    fn follow(&mut self, store: &Store, row: usize, now: f64) {
        let (body, def) = (store.id(row), &store.records[row].def);
        let trajectory = &store.trajectories[row];
        let (position, angle) = (trajectory.position_at(now), trajectory.angle_at(now));
        let (slot, group) = (body.slot(), def.group as u8);
        self.entries.resize(self.entries.len().max(slot + 1), None);
        let pose = |entry: Entry| (entry.position, entry.angle, entry.group);
        if self.entries[slot].map(pose) == Some((position, angle, group)) {
            return;
        }
        self.forget(slot);
        let mut first = NONE;
        let mut add = |(offset, hull): (Vec2, Hull), is_inside: bool| {
            let part = Part { body, at: position + offset, hull, is_inside, next: first };
            first = self.free.pop().unwrap_or(self.parts.len() as u32);
            put(&mut self.parts, first as usize, part);
            self.file(first, group);
        };
        def.shape.parts(angle).for_each(|part| add(part, false));
        if def.shape.has_inner_edges(angle) {
            add(def.hull(angle), true);
        }
        let is_whole = def.shape.whole(angle).is_some();
        self.entries[slot] = Some(Entry { position, angle, group, first, is_whole });
    }

    #[inline]
    fn file(&mut self, index: u32, group: u8) {
        let part = &self.parts[index as usize];
        let bounds = part.hull.bounds(part.at);
        self.extent.min = self.extent.min.min(bounds.min);
        self.extent.max = self.extent.max.max(bounds.max);
        self.grid.set(index, group, bounds);
        *self.upkeep.get_mut() += 1;
    }

    fn forget(&mut self, slot: usize) {
        let entry = self.entries.get_mut(slot).and_then(Option::take);
        let mut index = entry.map_or(NONE, |entry| entry.first);
        while index != NONE {
            self.grid.remove(index);
            self.free.push(index);
            index = self.parts[index as usize].next;
        }
    }

    /// Follows every body, and says whether it is still worth keeping.
    fn follow_all(&mut self, store: &Store, now: f64) -> bool {
        if *self.upkeep.get_mut() >= BUILD_COST * self.parts.len() {
            return false;
        }
        *self.upkeep.get_mut() += self.entries.len().div_ceil(MOVE_COST);
        for slot in 0..self.entries.len() {
            let Some(entry) = &mut self.entries[slot] else { continue };
            let row = store.rows[slot] as usize;
            let trajectory = &store.trajectories[row];
            let (position, angle) = (trajectory.position_at(now), trajectory.angle_at(now));
            if (position, angle) == (entry.position, entry.angle) {
                continue;
            }
            let Entry { first, group, is_whole, .. } = *entry;
            if is_whole && (angle == entry.angle || self.parts[first as usize].hull.is_disc()) {
                (entry.position, entry.angle) = (position, angle);
                self.parts[first as usize].at = position;
                self.file(first, group);
            } else {
                self.follow(store, row, now);
            }
        }
        true
    }
}

impl State {
    /// The index, for a query.
    pub fn index(&self) -> &Index {
        gates::QUERIES.open();
        let index = self.index.get_or_init(|| Index::build(&self.store, self.now));
        index.upkeep.store(0, Ordering::Relaxed);
        index
    }

    /// Tells any index of a body that has been added or changed.
    pub fn reindex(&mut self, row: usize) {
        if let Some(index) = self.index.get_mut() {
            gates::QUERIES.assert_open();
            index.follow(&self.store, row, self.now);
        }
    }

    /// The same for one that is being removed.
    pub fn unindex(&mut self, row: usize) {
        if let Some(index) = self.index.get_mut() {
            gates::QUERIES.assert_open();
            index.forget(self.store.id(row).slot());
        }
    }

    /// The same for all, once they have moved on.
    pub fn reindex_all(&mut self) {
        let Some(index) = self.index.get_mut() else { return };
        gates::QUERIES.assert_open();
        if !index.follow_all(&self.store, self.now) {
            self.index.take();
        }
    }
}
