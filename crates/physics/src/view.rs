use carom_base::{Angle, Rect, Vec2};

use crate::body::Spec;
use crate::flight::Flight;
use crate::state::State;
use crate::{BodyId, Collide, Shape};

/// A body as it is at one moment: the end of the latest step, unless [`at`](Self::at) names another.
#[derive(Debug)]
pub struct BodyRef<'a, T = ()> {
    state: &'a State,
    slot: usize,
    data: &'a T,
    flight: &'a Flight,
    /// The moment, on the short clock.
    clock: f64,
}

impl<T> Clone for BodyRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for BodyRef<'_, T> {}

impl<'a, T> BodyRef<'a, T> {
    #[inline]
    pub(crate) fn new(state: &'a State, slot: usize, data: &'a T) -> Self {
        Self { state, slot, data, flight: &state.store.flights[slot], clock: state.now }
    }

    /// The body as it was at `time` within the latest step, read off that step's flights and
    /// impacts. A time outside the step gives its nearer end.
    #[inline]
    pub fn at(self, time: f64) -> Self {
        let State { store, now, .. } = self.state;
        let clock = (now - (self.state.time - time)).min(*now).max(store.history.since());
        let flight = store.history.find(self.slot, &store.flights[self.slot], clock);
        Self { flight, clock: clock.max(flight.start), ..self }
    }

    #[inline]
    fn spec(&self) -> &'a Spec {
        &self.state.store.records[self.slot].spec
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.state.store.id(self.slot)
    }

    /// Its outline.
    #[inline]
    pub fn shape(&self) -> &'a Shape {
        &self.spec().shape
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.flight.position_at(self.clock)
    }

    /// Its velocity, which is exactly zero at rest and while it is paused.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.flight.velocity_at(self.clock)
    }

    /// The acceleration that it really has, from every cause: zero when it rests on the floor.
    #[inline]
    pub fn acceleration(&self) -> Vec2 {
        self.flight.acceleration
    }

    /// How far it has turned.
    #[inline]
    pub fn angle(&self) -> Angle {
        self.flight.angle_at(self.clock)
    }

    /// How far it turns each second.
    pub fn spin(&self) -> Angle {
        self.flight.spin
    }

    /// Its mass.
    pub fn mass(&self) -> f64 {
        self.spec().mass
    }

    /// Its own bounce, or else the world's.
    pub fn bounce(&self) -> f64 {
        self.spec().bounce.unwrap_or(self.state.laws.bounce)
    }

    /// What it meets.
    pub fn collide(&self) -> Collide {
        self.spec().collide
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.spec().paused
    }

    /// Its place when bodies are listed.
    #[inline]
    pub fn layer(&self) -> f64 {
        self.spec().layer
    }

    /// The box around its shape, before any turn.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::centered(self.position(), self.shape().half_size() * 2.0)
    }

    /// Whether the point is inside it.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.shape().contains((point.into() - self.position()).rotated(-self.angle()))
    }

    /// Whether it overlaps a body that it collides with and that isn't paused.
    pub fn is_overlapping(&self) -> bool {
        let State { store, now, .. } = self.state;
        let in_play = |spec: &Spec| spec.collide == Collide::All && !spec.paused;
        let others = (0..store.records.len()).filter(|&slot| slot != self.slot);
        others.filter(|&slot| store.records[slot].id.is_some()).any(|slot| {
            let spec = &store.records[slot].spec;
            let size = spec.shape.half_size() * 2.0;
            let bounds = Rect::centered(store.flights[slot].position_at(*now), size);
            in_play(spec) && bounds.overlaps(self.bounds())
        })
    }

    /// The data that it carries.
    #[inline]
    pub fn data(&self) -> &'a T {
        self.data
    }
}
