use carom_base::Vec2;

use crate::{BodyId, Side};

/// What a body touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Other {
    /// Another body.
    Body(BodyId),
    /// A wall.
    Wall(Side),
}

/// An impact, or the beginning of a contact that lasts.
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
    /// Whether they stayed together. Nothing more is then reported while they do.
    pub lasting: bool,
}
