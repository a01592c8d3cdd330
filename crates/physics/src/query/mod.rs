//! Questions about what is where, at the end of the latest step. Their cost grows with what is near.

mod index;
mod search;

use carom_base::{Rect, Vec2};

pub(crate) use self::index::LazyIndex;
pub(crate) use self::search::{Cast, Filter, PartHit, Search};
use crate::geometry::Hull;
use crate::{BodyId, BodyRef, Shape, World};

/// Where a ray, or a shape that is cast, first touches a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The body.
    pub body: BodyId,
    /// The point on its outline.
    pub point: Vec2,
    /// The direction out of it there, of length 1.
    pub normal: Vec2,
    /// How far the ray or the shape had come.
    pub distance: f64,
}

/// Some of a world's bodies, to ask about: `world.query().group(WALL).group(HERO).first_hit(eye, target)`.
///
/// At first it sees every body, paused ones and sensors too, and no wall. A place that isn't finite finds nothing.
#[derive(Debug)]
#[must_use]
pub struct Query<'a, T = ()> {
    world: &'a World<T>,
    search: Search<'a>,
}

impl<T> Clone for Query<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Query<'_, T> {}

/// What it sees.
impl<T> Query<'_, T> {
    /// Only the bodies of this group. Call this again for more groups.
    pub fn group(mut self, group: u32) -> Self {
        let wanted = self.search.filter.wanted.get_or_insert(0);
        *wanted |= 1u64.checked_shl(group).unwrap_or(0);
        self
    }

    /// None of this group. Call this again for more groups.
    pub fn ignore(mut self, group: u32) -> Self {
        self.search.filter.ignored |= 1u64.checked_shl(group).unwrap_or(0);
        self
    }

    /// Not this one body.
    pub fn except(mut self, body: BodyId) -> Self {
        self.search.filter.except = Some(body);
        self
    }

    /// Only what can stop a body: no sensor, nothing paused, and nothing that meets only the walls.
    pub fn solid(mut self) -> Self {
        self.search.filter.is_solid = true;
        self
    }
}

/// What it finds.
impl<'a, T> Query<'a, T> {
    /// All that it sees, in the order of [`World::bodies`]. The list is its own, so the world may be changed while it is
    /// gone through.
    pub fn ids(self) -> Vec<BodyId> {
        self.search.all()
    }

    /// The bodies that hold a point, front first.
    pub fn bodies_at(self, point: impl Into<Vec2>) -> impl Iterator<Item = BodyRef<'a, T>> {
        self.bodies(self.search.at(point.into()))
    }

    /// The bodies that reach into an area, front first.
    pub fn bodies_in(self, area: impl Into<Rect>) -> impl Iterator<Item = BodyRef<'a, T>> {
        self.bodies(self.search.in_area(area.into()))
    }

    /// The bodies that come within a distance of a point, front first.
    pub fn bodies_near(
        self,
        point: impl Into<Vec2>,
        distance: f64,
    ) -> impl Iterator<Item = BodyRef<'a, T>> {
        carom_base::gates::CIRCLES.open();
        self.bodies(self.search.overlapping(Hull::disc(distance), point.into()))
    }

    /// The bodies that the straight way from one point to another enters, nearest first. One that it
    /// starts in is left out, so a ray may start at a body's centre.
    pub fn ray(self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Vec<RayHit> {
        self.search.ray(from.into(), to.into())
    }

    /// The first of those. It looks no further, and allocates nothing.
    pub fn first_hit(self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        self.search.first_hit(from.into(), to.into())
    }

    /// The first body that a shape runs into as it moves straight, without turning. It passes what it only grazes, and
    /// what it starts in. A shape that no body could have hits nothing.
    pub fn cast(self, shape: &Shape, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        self.search.cast(shape, from.into(), to.into())
    }

    fn bodies(self, ids: Vec<BodyId>) -> impl Iterator<Item = BodyRef<'a, T>> {
        ids.into_iter().map(move |id| self.world.body(id))
    }
}

/// Queries. They see every body, paused ones and sensors too, and no wall.
impl<T> World<T> {
    /// All its bodies, to choose from by group and to ask about.
    pub fn query(&self) -> Query<'_, T> {
        Query { world: self, search: Search { state: &self.state, filter: Filter::default() } }
    }

    /// The bodies that hold a point, front first.
    pub fn bodies_at(&self, point: impl Into<Vec2>) -> impl Iterator<Item = BodyRef<'_, T>> {
        self.query().bodies_at(point)
    }

    /// The bodies that reach into an area, front first.
    pub fn bodies_in(&self, area: impl Into<Rect>) -> impl Iterator<Item = BodyRef<'_, T>> {
        self.query().bodies_in(area)
    }

    /// The bodies that the straight way from one point to another enters, nearest first. One that it
    /// starts in is left out, so a ray may start at a body's centre.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Vec<RayHit> {
        self.query().ray(from, to)
    }
}
