use std::num::NonZeroU64;
use std::sync::OnceLock;

use carom_base::{Angle, Vec2};

use crate::Side;
use crate::flight::Flight;
use crate::history::History;
use crate::spec::Spec;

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
pub(crate) struct Record {
    /// `None` once the body is removed.
    pub id: Option<BodyId>,
    pub spec: Spec,
    pub held: Held,
    /// By axis, the wall that it lies against.
    pub resting: [Option<Side>; 2],
    /// Its first mover in the solver, unless it is on its own with the walls.
    pub mover: Option<u32>,
}

/// The bodies, as columns indexed by slot. A slot is reused after its body is removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    /// When each body next needs attention. This is all that a step reads of most bodies.
    pub due: Vec<f64>,
    pub flights: Vec<Flight>,
    pub records: Vec<Record>,
    pub history: History,
    free: Vec<usize>,
    added: u64,
    /// The slots by layer and then by age, sorted when first asked for after a change.
    order: OnceLock<Vec<u32>>,
}

impl Store {
    pub fn len(&self) -> usize {
        self.records.len() - self.free.len()
    }

    pub fn insert(&mut self, spec: Spec, flight: Flight) -> BodyId {
        let slot = self.free.pop().unwrap_or(self.records.len());

        let id =
            BodyId(NonZeroU64::MIN.saturating_add(self.added << BodyId::SLOT_BITS | slot as u64));
        self.added += 1;
        let record =
            Record { id: Some(id), spec, held: Held::default(), resting: [None; 2], mover: None };
        put(&mut self.records, slot, record);
        put(&mut self.flights, slot, flight);
        put(&mut self.due, slot, f64::INFINITY);
        self.history.admit(slot);
        self.reorder();
        id
    }

    pub fn remove(&mut self, slot: usize) {
        self.records[slot].id = None;
        self.free.push(slot);
        self.reorder();
    }

    #[inline]
    pub fn slot(&self, id: BodyId) -> Option<usize> {
        (self.records.get(id.slot())?.id == Some(id)).then(|| id.slot())
    }

    #[inline]
    pub fn id(&self, slot: usize) -> BodyId {
        self.records[slot].id.expect("only slots in use are passed around")
    }

    /// Starts the body on a new flight.
    #[inline]
    pub fn launch(&mut self, slot: usize, flight: Flight) {
        self.history.replace(slot, &mut self.flights[slot], flight);
    }

    pub fn order(&self) -> &[u32] {
        self.order.get_or_init(|| {
            // Adding zero turns −0 into 0, which `total_cmp` would tell apart.
            let key = |record: &Record| Some((record.spec.layer + 0.0, record.id?));
            let mut keys: Vec<(f64, BodyId)> = self.records.iter().filter_map(key).collect();
            keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            keys.iter().map(|(_, id)| id.slot() as u32).collect()
        })
    }

    pub fn reorder(&mut self) {
        self.order.take();
    }
}

/// Sets an entry of a column, which grows if the slot is the next one.
pub(crate) fn put<T>(column: &mut Vec<T>, slot: usize, value: T) {
    match column.get_mut(slot) {
        Some(entry) => *entry = value,
        None => column.push(value),
    }
}
