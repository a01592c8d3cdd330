use std::num::NonZeroU64;
use std::sync::OnceLock;

use carom_base::{Angle, Vec2};

use crate::Side;
use crate::body_def::BodyDef;
use crate::history::History;
use crate::sort::sort;
use crate::trajectory::Trajectory;

/// Names a body in its world. It is never reused, so the id of a removed body names nothing.
/// Ids sort in the order that their bodies were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(NonZeroU64);

impl BodyId {
    /// Less one, the low bits hold the slot and the rest count the bodies added before.
    const SLOT_BITS: u32 = crate::limits::BODIES.ilog2() + 1;

    pub(crate) fn bits(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        ((self.0.get() - 1) % (1 << Self::SLOT_BITS)) as usize
    }
}

/// Motion set aside while a body is paused, or while the walls leave it no room along an axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held {
    pub velocity: Vec2,
    pub spin: Angle,
}

/// What is seldom read about a body.
#[derive(Clone, Debug)]
pub(crate) struct BodyRecord {
    /// `None` once the body is removed.
    pub id: Option<BodyId>,
    pub def: BodyDef,
    pub held: Held,
    /// By axis, the wall that it lies against.
    pub resting: [Option<Side>; 2],
    /// Its index in the solver, unless it is on its own with the walls.
    pub solver_index: Option<u32>,
    /// What it is counted as, in the choice of an engine.
    #[cfg(feature = "smooth")]
    pub kinds: crate::census::Kinds,
}

/// The bodies, as columns with a row for each. An id holds its body's slot, which leads to the row. Both
/// are reused after the body is removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    /// When each body next needs attention. This is all that a step reads of most bodies.
    pub due: Vec<f64>,
    pub trajectories: Vec<Trajectory>,
    pub records: Vec<BodyRecord>,
    pub history: History,
    /// By slot.
    pub rows: Vec<u32>,
    /// By slot too, so that to look a body up doesn't load its record.
    ids: Vec<Option<BodyId>>,
    /// The slots that are not in use.
    free: Vec<usize>,
    added: u64,
    /// The rows by layer and then by age, sorted when first asked for after a change.
    order: OnceLock<Vec<u32>>,
    /// The steps still to begin before the rows are put in that order. Zero once they are.
    tidy_in: u8,
}

impl Store {
    pub fn len(&self) -> usize {
        self.records.len() - self.free.len()
    }

    pub fn insert(&mut self, def: BodyDef, trajectory: Trajectory) -> (BodyId, usize) {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.rows.push(self.rows.len() as u32);
            self.rows.len() - 1
        });
        let (row, bits) = (self.rows[slot] as usize, self.added << BodyId::SLOT_BITS | slot as u64);
        let id = BodyId(NonZeroU64::MIN.saturating_add(bits));
        self.added += 1;
        let record = BodyRecord {
            id: Some(id),
            def,
            held: Held::default(),
            resting: [None; 2],
            solver_index: None,
            #[cfg(feature = "smooth")]
            kinds: Default::default(),
        };
        put(&mut self.ids, slot, Some(id));
        put(&mut self.records, row, record);
        put(&mut self.trajectories, row, trajectory);
        put(&mut self.due, row, f64::INFINITY);
        self.history.insert(row);
        self.reorder();
        (id, row)
    }

    pub fn remove(&mut self, row: usize) {
        let slot = self.id(row).slot();
        self.free.push(slot);
        (self.records[row].id, self.ids[slot]) = (None, None);
        self.reorder();
    }

    #[inline]
    pub fn row(&self, id: BodyId) -> Option<usize> {
        (*self.ids.get(id.slot())? == Some(id)).then(|| self.rows[id.slot()] as usize)
    }

    #[inline]
    pub fn id(&self, row: usize) -> BodyId {
        self.records[row].id.expect("only rows in use are passed around")
    }

    /// Starts the body on a new trajectory.
    #[inline]
    pub fn launch(&mut self, row: usize, trajectory: Trajectory) {
        self.history.replace(row, &mut self.trajectories[row], trajectory);
    }

    pub fn order(&self) -> &[u32] {
        self.order.get_or_init(|| {
            // Adding zero turns −0 into 0, which `total_cmp` would tell apart.
            let key = |record: &BodyRecord| Some((record.def.layer + 0.0, record.id?));
            let mut keys: Vec<(f64, BodyId)> = self.records.iter().filter_map(key).collect();
            sort(&mut keys, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            keys.iter().map(|(_, id)| self.rows[id.slot()]).collect()
        })
    }

    pub fn reorder(&mut self) {
        self.order.take();
        self.tidy_in = 2;
    }

    /// As a step begins: once the order has lasted a whole step, moves the rows into it, so that
    /// listing the bodies reads memory from end to end. `swap` does the same to other columns.
    pub fn tidy(&mut self, swap: &mut dyn FnMut(usize, usize)) {
        let due = self.tidy_in == 1;
        self.tidy_in = self.tidy_in.saturating_sub(1);
        if !due {
            return;
        }
        let unused = self.free.iter().map(|&slot| self.rows[slot]);
        let mut places = vec![0; self.rows.len()];
        for (place, row) in (0..).zip(self.order().iter().copied().chain(unused)) {
            places[row as usize] = place;
        }
        self.rows.iter_mut().for_each(|row| *row = places[*row as usize]);
        for row in 0..places.len() {
            while places[row] as usize != row {
                let place = places[row] as usize;
                self.due.swap(row, place);
                self.trajectories.swap(row, place);
                self.records.swap(row, place);
                swap(row, place);
                places.swap(row, place);
            }
        }
        places.truncate(self.len());
        self.order = places.into();
    }
}

/// Sets an entry of a column, which grows if that is the next one.
pub(crate) fn put<T>(column: &mut Vec<T>, index: usize, value: T) {
    match column.get_mut(index) {
        Some(entry) => *entry = value,
        None => column.push(value),
    }
}
