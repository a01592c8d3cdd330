//! The worlds and snapshots that the script has handles to, and the keys that it knows their parts by.

use std::cell::RefCell;
use std::collections::BTreeMap;

use carom_physics::{BodyId, Error, JointId, Other, Result, Side, World};

carom_base::numbered! {
    /// These are the walls' keys too, so those of bodies and joints start after them.
    // Shared with the script.
    pub enum WorldSide { Left, Right, Top, Bottom }
}

impl From<WorldSide> for Side {
    fn from(side: WorldSide) -> Self {
        match side {
            WorldSide::Left => Self::Left,
            WorldSide::Right => Self::Right,
            WorldSide::Top => Self::Top,
            WorldSide::Bottom => Self::Bottom,
        }
    }
}

impl From<Side> for WorldSide {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
            Side::Top => Self::Top,
            Side::Bottom => Self::Bottom,
        }
    }
}

/// A world whose bodies and joints hold their keys. A snapshot is a copy of one, under a handle of its own.
#[derive(Clone)]
pub struct Place {
    pub world: World<u32>,
    pub ids: BTreeMap<u32, BodyId>,
    pub joints: BTreeMap<u32, JointId>,
    /// The keys of removed bodies, while contacts or partings may name them.
    gone: BTreeMap<BodyId, u32>,
}

thread_local! {
    static PLACES: RefCell<BTreeMap<u32, Place>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn keep(handle: u32, place: Place) {
    PLACES.with_borrow_mut(|places| places.insert(handle, place));
}

pub fn release(handle: u32) {
    PLACES.with_borrow_mut(|places| places.remove(&handle));
}

pub fn with_place<T>(handle: u32, act: impl FnOnce(&mut Place) -> Result<T>) -> Result<T> {
    let freed = || Error::new("the world was freed");
    PLACES.with_borrow_mut(|places| act(places.get_mut(&handle).ok_or_else(freed)?))
}

pub fn snapshot(world: u32, snapshot: u32) -> Result {
    with_place(world, |place| Ok(place.clone())).map(|copy| keep(snapshot, copy))
}

pub fn restore(world: u32, snapshot: u32) -> Result {
    let copy = PLACES.with_borrow(|places| places.get(&snapshot).cloned());
    with_place(world, |place| {
        *place = copy.ok_or_else(|| Error::new("the snapshot was freed"))?;
        Ok(())
    })
}

impl Place {
    pub fn new(world: World<u32>) -> Self {
        Self { world, ids: BTreeMap::new(), joints: BTreeMap::new(), gone: BTreeMap::new() }
    }

    pub fn id(&self, key: f64) -> Result<BodyId> {
        self.ids.get(&(key as u32)).copied().ok_or_else(|| Error::new("the body was removed"))
    }

    pub fn key(&self, other: Other) -> f64 {
        match other {
            Other::Wall(side) => (WorldSide::from(side) as u32).into(),
            Other::Body(id) => {
                let key = self.world.get(id).map(|body| body.data()).or(self.gone.get(&id));
                key.map_or(f64::NAN, |key| (*key).into())
            }
        }
    }

    pub fn other(&self, key: f64) -> Result<Other> {
        let wall = WorldSide::numbered(key as usize).map(|side| Other::Wall(side.into()));
        wall.or_else(|_| self.id(key).map(Other::Body))
    }

    /// Removes a body, and its joints with it.
    pub fn remove(&mut self, id: BodyId) {
        if let Some(key) = self.world.remove(id) {
            self.ids.remove(&key);
            self.gone.insert(id, key);
            self.joints.retain(|_, joint| self.world.joint(*joint).is_some());
        }
    }

    /// Forgets the removed bodies that no contact or parting names. It must follow a step, since only
    /// that reports the partings which a removal caused.
    pub fn forget_unnamed(&mut self) {
        let (contacts, partings) = (self.world.contacts(), self.world.partings());
        self.gone.retain(|&id, _| {
            partings.iter().any(|pair| pair.partner_of(id).is_some())
                || contacts.iter().any(|met| met.partner_of(id).is_some())
        });
    }

    /// The keys of the removed bodies that may still be named.
    pub fn gone(&self) -> impl Iterator<Item = f64> {
        self.gone.values().map(|&key| key.into())
    }
}
