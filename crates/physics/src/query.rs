//! Questions about what is where, at the end of the latest step. Each looks at every body once.

use carom_base::{Rect, Vec2, gates};

use crate::geometry::{Hull, RelativePath};
use crate::{BodyId, BodyRef, World};

/// A ray's thickness, in pixels, which lets it hit a line that has none.
const RAY: f64 = 1e-8;

/// Where a ray enters a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The body.
    pub body: BodyId,
    /// The point on its outline.
    pub point: Vec2,
    /// The direction out of it there, of length 1.
    pub normal: Vec2,
    /// How far that is from the ray's start.
    pub distance: f64,
}

/// Queries. They see every body, paused ones and sensors too, and no wall.
impl<T> World<T> {
    /// The bodies that hold a point, front first.
    pub fn bodies_at(&self, point: impl Into<Vec2>) -> impl Iterator<Item = BodyRef<'_, T>> {
        let point = point.into();
        self.bodies().rev().filter(move |body| body.contains(point))
    }

    /// The bodies that reach into an area, front first.
    pub fn bodies_in(&self, area: impl Into<Rect>) -> impl Iterator<Item = BodyRef<'_, T>> {
        let area = area.into();
        let block = Hull::block((area.size() / 2.0).max(Vec2::splat(RAY)));
        self.bodies().rev().filter(move |body| {
            let offset = area.center() - body.position();
            let mut parts = body.shape().parts(body.angle());
            parts.any(|(at, hull)| block.plus(&hull).separation(offset - at).distance <= 0.0)
                || body.contains(area.center())
        })
    }

    /// The bodies that the straight way from one point to another enters, nearest first. One that it
    /// starts in is left out, so a ray may start at a body's centre.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Vec<RayHit> {
        gates::CIRCLES.open();
        let (from, to) = (from.into(), to.into());
        let hit = |body: BodyRef<'_, T>| {
            let meet = |(at, hull): (Vec2, Hull)| {
                let position = from - body.position() - at;
                let path = RelativePath {
                    position,
                    velocity: to - from,
                    acceleration: Vec2::ZERO,
                    until: 1.0,
                };
                Hull::disc(RAY).plus(&hull).time_of_impact(&path, 0.0, RAY / 4.0)
            };
            let first = body
                .shape()
                .parts(body.angle())
                .filter_map(meet)
                .min_by(|a, b| a.time.total_cmp(&b.time))?;
            let way = (to - from) * first.time;
            let hit = RayHit {
                body: body.id(),
                point: from + way,
                normal: first.normal,
                distance: way.length(),
            };
            (!body.contains(from)).then_some(hit)
        };
        let mut hits: Vec<RayHit> = self.bodies().filter_map(hit).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }
}
