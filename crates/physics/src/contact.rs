use carom_base::Vec2;

use crate::state::State;
use crate::{BodyId, Side};

/// What a body touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Other {
    /// Another body.
    Body(BodyId),
    /// A wall.
    Wall(Side),
}

/// An impact, the beginning of a contact that lasts, or a body entering a sensor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// When it happened, on the clock of [`World::time`](crate::World::time).
    pub time: f64,
    /// One of the two.
    pub a: BodyId,
    /// The other. A wall is always here.
    pub b: Other,
    /// Where they touched.
    pub point: Vec2,
    /// The direction from `a` into `b`, of length 1.
    pub normal: Vec2,
    /// The momentum that passed between them, along the normal.
    pub impulse: f64,
    /// Whether they stayed together. Nothing more is then reported until their [`Parting`].
    pub lasting: bool,
}

impl Contact {
    /// What the body met, if it is one of the two.
    pub fn partner_of(&self, id: BodyId) -> Option<Other> {
        partner(self.a, self.b, id)
    }
}

/// The end of a lasting contact: the two came apart, or one was paused or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parting {
    /// One of the two.
    pub a: BodyId,
    /// The other. A wall is always here.
    pub b: Other,
}

impl Parting {
    /// What the body left, if it is one of the two.
    pub fn partner_of(&self, id: BodyId) -> Option<Other> {
        partner(self.a, self.b, id)
    }
}

fn partner(a: BodyId, b: Other, id: BodyId) -> Option<Other> {
    (a == id).then_some(b).or((b == Other::Body(id)).then_some(Other::Body(a)))
}

impl State {
    pub fn contacts_between(&self, groups: [u32; 2]) -> Vec<(BodyId, BodyId, Contact)> {
        let group = |id| Some(self.store.records[self.store.row(id)?].def.group);
        let between = |&contact: &Contact| {
            let Contact { a, b: Other::Body(b), normal, .. } = contact else { return None };
            let found = [group(a)?, group(b)?];
            let reversed = (b, a, Contact { a: b, b: Other::Body(a), normal: -normal, ..contact });
            (found == groups)
                .then_some((a, b, contact))
                .or((found == [groups[1], groups[0]]).then_some(reversed))
        };
        self.contacts.iter().filter_map(between).collect()
    }
}
