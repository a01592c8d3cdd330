//! Which bodies may meet, by the boxes around them.
//!
//! It holds exactly the bodies that meet other bodies. Within a step, a body's box holds all its way to the
//! step's end or its next wall. A [`Grid`] answers for one box, and [`Pairs`] for all of them at once.

use carom_base::Rect;

use super::body::SolverBody;
use super::body_set::BodySet;
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::{Grid, Pairs};
use crate::scratch::Scratch;

/// With so many bodies awake, and a quarter of all, it pays to find every pair at once.
const MANY: usize = 64;

/// Bodies that never meet their own kind are filed apart, so that thousands on one spot needn't look at each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Layer(u8);

impl Layer {
    /// Dynamic bodies that meet their own kind. It may meet any layer.
    pub const DYNAMIC: Self = Self(0);
    const OBSTACLES: Self = Self(1);
    pub const SENSORS: Self = Self(2);

    pub fn of(def: &BodyDef) -> Self {
        if def.sensor {
            Self::SENSORS
        } else if def.body_type != BodyType::Dynamic {
            Self::OBSTACLES
        } else if def.ignored >> def.group & 1 == 1 {
            Self(Self::SENSORS.0 + 1 + def.group as u8)
        } else {
            Self::DYNAMIC
        }
    }

    #[inline]
    fn may_meet(self, other: Self) -> bool {
        self == Self::DYNAMIC || self != other
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct BroadPhase {
    grid: Grid,
    pairs: Scratch<Pairs>,
    found: Scratch<Vec<u32>>,
}

impl BroadPhase {
    #[inline]
    pub fn bounds(&self, body: u32) -> Rect {
        self.grid.bounds(body)
    }

    #[inline]
    pub fn set(&mut self, index: u32, body: &SolverBody, bounds: Rect) {
        self.grid.set(index, body.filter.layer.0, bounds);
    }

    pub fn remove(&mut self, index: u32) {
        self.grid.remove(index);
    }

    /// The bodies whose boxes overlap this one, but for some that a body on this layer can't meet. It may stop
    /// once it has `enough` of one size.
    #[inline]
    pub fn query(&mut self, bounds: Rect, from: Layer, enough: usize) -> &[u32] {
        self.grid.query(bounds, |layer| from.may_meet(Layer(layer)), enough, &mut self.found);
        &self.found
    }

    /// Whether any of those passes the test.
    pub fn any(&self, bounds: Rect, from: Layer, test: impl Fn(u32) -> bool) -> bool {
        let mut found = Vec::new();
        self.grid.query(bounds, |layer| from.may_meet(Layer(layer)), usize::MAX, &mut found);
        found.into_iter().any(test)
    }

    /// Every pair of boxes that overlap, unless a query for each of the `awake` bodies would be quicker.
    pub fn all_pairs(&mut self, awake: usize) -> Option<&[[u32; 2]]> {
        (awake >= MANY.max(self.grid.len() / 4)).then_some(())?;
        self.pairs.find(self.grid.all())?;
        Some(&self.pairs.found)
    }

    pub fn validate(&self, bodies: &BodySet) {
        let wanted = bodies.indices().filter(|&body| bodies[body].filter.bodies);
        assert!(self.grid.all().map(|(body, _)| body).eq(wanted), "the wrong bodies are filed");
    }
}
