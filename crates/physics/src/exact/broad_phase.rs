//! Which bodies may meet, by the boxes around them.
//!
//! It holds exactly the bodies that meet other bodies. Within a step, a body's box holds all its way to the
//! step's end or its next wall. A [`Grid`] answers for one box, and [`Pairs`] for all of them at once.

use carom_base::Rect;

use super::body_set::BodySet;
use crate::geometry::{Grid, Pairs};

/// With so many bodies awake, and a quarter of all, it pays to find every pair at once.
const MANY: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct BroadPhase {
    grid: Grid,
    pairs: Pairs,
    found: Vec<u32>,
}

impl BroadPhase {
    #[inline]
    pub fn bounds(&self, body: u32) -> Rect {
        self.grid.bounds(body)
    }

    #[inline]
    pub fn set(&mut self, body: u32, bounds: Rect) {
        self.grid.set(body, bounds);
    }

    pub fn remove(&mut self, body: u32) {
        self.grid.remove(body);
    }

    pub fn swap(&mut self, a: u32, b: u32) {
        let bounds = [a, b].map(|body| self.bounds(body));
        self.set(a, bounds[1]);
        self.set(b, bounds[0]);
    }

    /// The bodies whose boxes overlap this one. It may stop once it has `enough`.
    #[inline]
    pub fn query(&mut self, bounds: Rect, enough: usize) -> &[u32] {
        self.grid.query(bounds, enough, &mut self.found);
        &self.found
    }

    /// Whether any body whose box overlaps this one passes the test.
    pub fn any(&self, bounds: Rect, test: impl Fn(u32) -> bool) -> bool {
        let mut found = Vec::new();
        self.grid.query(bounds, usize::MAX, &mut found);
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
