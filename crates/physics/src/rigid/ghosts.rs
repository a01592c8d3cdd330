//! Ghost collisions: contacts with a fixed or driven shape that the body would never really touch.
//!
//! Rapier treats each convex piece by itself, and holds a body to the plane that parts the two as the step
//! begins. At a corner that plane leans into the body's way:
//!
//! ```text
//!      ( o )→   /  the plane at B's corner
//!   ───────────┼───────────
//!        A     │     B
//! ```
//!
//! Parry mends the internal edges of one-sided outlines only, but a line has two sides, and tiles are separate
//! bodies. So a contact counts as internal here if a neighbouring piece rises through its plane, and it is given
//! the plane of the exposed surface. A ball gets the plane of its time of impact, or none if it will miss.
//! A contact with an exposed face is always kept.

use carom_base::{Rect, Vec2};
use rapier2d::parry::query::contact;
use rapier2d::prelude::{
    Aabb, Collider, ColliderSet, ContactModificationContext, SolverContact, Vector,
};

use super::hooks::{Hooks, closing};
use super::{SolverBody, from_rapier};
use crate::body_def::BodyType;

/// Pieces nearer than this, in the world's units of length, are flush. It is rapier's linear slop.
const FLUSH: f32 = 0.005;
/// A ball nearer than this, in the same units, is as good as touching. It is rapier's prediction distance.
const NEAR: f32 = 0.02;
/// How far from a contact the surface is sampled, in the same units.
const PROBE: f32 = 0.25;
/// The least angle between a plane and a surface, in radians, that shows in seven digits at that distance.
const TILT: f32 = 1e-3;
/// The share of a coordinate that a few operations may lose to rounding.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// The most rounds of conservative advancement. Only a ball that barely grazes a corner needs over five.
const ADVANCES: usize = 16;

/// A point of a surface, and the outward normal there.
#[derive(Clone, Copy)]
struct Plane {
    point: Vector,
    normal: Vector,
}

impl Plane {
    fn height_of(self, point: Vector) -> f32 {
        (point - self.point).dot(self.normal)
    }
}

/// A convex piece of a collider: a segment of a line, a part of a concave polygon, or the whole of another shape.
#[derive(Clone, Copy)]
struct Piece<'a> {
    collider: &'a Collider,
    index: u32,
}

impl<'a> Piece<'a> {
    /// The pieces of a collider that may be within `reach` of a point.
    fn near(collider: &'a Collider, point: Vector, reach: f32, found: &mut Vec<Self>) {
        let Some(composite) = collider.shape().as_composite_shape() else {
            return found.push(Self { collider, index: 0 });
        };
        let center = collider.position().inverse_transform_point(point);
        let aabb = Aabb::from_half_extents(center, Vector::splat(reach));
        found.extend(composite.bvh().intersect_aabb(&aabb).map(|index| Self { collider, index }));
    }

    /// Its nearest point to this one, which is the point itself if that is inside.
    fn project(self, point: Vector) -> Vector {
        let (shape, pose) = (self.collider.shape(), self.collider.position());
        let Some(composite) = shape.as_composite_shape() else {
            return shape.project_point(pose, point, true).point;
        };
        let mut nearest = point;
        composite.map_part_at(self.index, &mut |offset, part, _| {
            let pose = offset.map_or(*pose, |offset| pose * offset);
            nearest = part.project_point(&pose, point, true).point;
        });
        nearest
    }

    /// How far the nearest point slides as a probe rises from the surface at `point`. That is |rise| sin θ, where
    /// the surface climbs at θ from the plane across `rise`, and 0 where it falls away.
    fn climb(self, point: Vector, rise: Vector) -> f32 {
        self.project(point + rise).distance(point)
    }

    /// Its plane where it is nearest to `eye`, unless that is inside it.
    fn facing(self, eye: Vector) -> Option<Plane> {
        let point = self.project(eye);
        // What a projection changes by rounding alone is no direction.
        let outside = eye.distance(point) > eye.abs().max_element() * ROUNDING;
        outside.then(|| Plane { point, normal: (eye - point).normalize() })
    }

    /// Its plane where a ball first touches it, by conservative advancement.
    fn cast_ball(self, mut center: Vector, radius: f32, velocity: Vector) -> Option<Plane> {
        for _ in 0..ADVANCES {
            let plane = self.facing(center)?;
            let (gap, speed) = (plane.height_of(center) - radius, -velocity.dot(plane.normal));
            if speed <= 0.0 {
                break;
            } else if gap < (center.abs().max_element() + radius) * ROUNDING {
                return Some(plane);
            }
            center += velocity * (gap / speed);
        }
        None
    }
}

/// What a free body meets: one piece of a fixed or driven body, among whatever is flush with it.
struct Surface<'a> {
    hooks: &'a Hooks<'a>,
    colliders: &'a ColliderSet,
    body: &'a SolverBody,
    /// The body's centre of mass.
    center: Vector,
    piece: Piece<'a>,
    one_way: bool,
    /// `FLUSH` and `PROBE`, as lengths.
    slop: f32,
    probe: f32,
}

impl<'a> Surface<'a> {
    /// The pieces that may be flush with this point, and that the body collides with from outside.
    fn neighbours(&self, point: Vector) -> Vec<Piece<'a>> {
        let (mut slots, mut pieces) = (Vec::new(), Vec::new());
        let (center, reach) = (from_rapier(point), Vec2::splat(self.slop.into()));
        let bounds = Rect { min: center - reach, max: center + reach };
        self.hooks.terrain.query(bounds, |_| true, usize::MAX, &mut slots);
        for other in slots.into_iter().map(|slot| self.hooks.bodies.at(slot as usize)) {
            let passes = !self.body.def.heeds(&other.def)
                || (other.def.one_way && !self.one_way)
                || self.hooks.tracker.is_crushed([self.body.collider, other.collider]);
            if !passes {
                Piece::near(&self.colliders[other.collider], point, self.slop, &mut pieces);
            }
        }
        pieces.retain(|piece| piece.facing(self.center).is_some());
        pieces
    }

    /// Whether neighbours hide the corner or the face of the piece that has this plane.
    fn is_internal(&self, Plane { point, normal }: Plane) -> bool {
        let (point, rise) = (self.piece.project(point), normal * self.probe);
        let neighbours = self.neighbours(point);
        let is_hidden = |point: Vector| {
            let own = self.piece.climb(point, rise);
            neighbours.iter().any(|other| {
                let there = other.project(point);
                there.distance(point) < self.slop
                    && other.climb(there, rise) > own + self.probe * TILT
            })
        };
        // In an inside corner a neighbour rises from an exposed face too, so a face is also sampled to each side.
        let beside =
            [rise.perp(), -rise.perp()].into_iter().map(|way| self.piece.project(point + way));
        let on_plane =
            |other: &Vector| (*other - point).dot(normal).abs() <= other.distance(point) * TILT;
        is_hidden(point) && beside.filter(on_plane).all(is_hidden)
    }

    /// The exposed plane near a point, as the body sees it: the piece's own, or else the nearest neighbour's.
    fn exposed(&self, point: Vector) -> Option<Plane> {
        let eye = point + (self.center - point).clamp_length_max(self.probe);
        let own = self.piece.facing(eye).filter(|&plane| !self.is_internal(plane));
        own.or_else(|| {
            let planes = self.neighbours(point).into_iter().filter_map(|piece| piece.facing(eye));
            planes.min_by(|a, b| a.height_of(eye).total_cmp(&b.height_of(eye)))
        })
    }
}

impl Hooks<'_> {
    /// Mends a manifold between a free body and a fixed or driven one, and says whether to keep it.
    pub(super) fn mend_ghost(&self, context: &mut ContactModificationContext) -> bool {
        let (rigid_bodies, colliders) = (context.bodies, context.colliders);
        let handles = [context.collider1, context.collider2];
        let velocity = closing(rigid_bodies, [context.rigid_body1, context.rigid_body2]);
        let pair = handles.map(|handle| &colliders[handle]);
        let ([Some(first), Some(second)], Some(manifold)) =
            (pair.map(|collider| self.bodies.of(collider)), context.rigid_mut())
        else {
            return true;
        };
        let Some(gap) = manifold.solver_contacts.iter().map(|point| point.dist).reduce(f32::min)
        else {
            return true;
        };
        // Rapier's pairs come in either order, with the normal from the first to the second.
        let (side, sign) =
            if first.body_type() == BodyType::Dynamic { (1, -1.0) } else { (0, 1.0) };
        let (ground, body) = ([first, second][side], [first, second][1 - side]);
        let index = [manifold.manifold.subshape1, manifold.manifold.subshape2][side];
        let (piece, unit) = (Piece { collider: pair[side], index }, self.params.unit() as f32);
        let (one_way, slop, probe) = (ground.def.one_way, FLUSH * unit, PROBE * unit);
        let center = rigid_bodies[body.handle].center_of_mass();
        let surface = Surface { hooks: self, colliders, body, center, piece, one_way, slop, probe };

        let (shape, pose) = (pair[1 - side].shape(), pair[1 - side].position());
        let anchor = |contact: &SolverContact| [contact.anchor1, contact.anchor2][side];
        let normal = *manifold.normal * sign;
        let internal = |contact| surface.is_internal(Plane { point: anchor(contact), normal });
        // A body that is buried in the piece needs every contact to get out.
        let internal =
            manifold.solver_contacts.iter().all(internal) && piece.facing(center).is_some();

        let ball = shape.as_ball().filter(|_| rigid_bodies[ground.handle].angvel() == 0.0);
        let mended = match ball {
            Some(ball) if internal || gap > NEAR * unit => {
                let hit = piece.cast_ball(center, ball.radius, velocity * -sign);
                hit.filter(|&plane| !surface.is_internal(plane))
                    .map(|plane| (plane, center - plane.normal * ball.radius))
            }
            Some(_) => return true,
            None if internal => {
                let point = anchor(&manifold.solver_contacts[0]);
                surface.exposed(point).map(|plane| {
                    // One point under the centre stands for a whole face that is yet to land, and doesn't tip it.
                    let spot = if gap > NEAR * unit { center } else { point };
                    let below = spot - plane.normal * (plane.height_of(spot) + probe);
                    (plane, shape.project_point(pose, below, true).point)
                })
            }
            None => {
                return self.tracker.is_lasting(handles)
                    || !is_graze(pair, velocity, *manifold.normal, gap, unit);
            }
        };
        let Some((plane, lowest)) = mended else { return false };
        *manifold.normal = plane.normal * sign;
        manifold.solver_contacts.truncate(1);
        let (contact, mut anchors) = (&mut manifold.solver_contacts[0], [lowest; 2]);
        contact.dist = plane.height_of(lowest);
        anchors[side] -= plane.normal * contact.dist;
        [contact.anchor1, contact.anchor2] = anchors;
        true
    }
}

/// Whether two that close head on across `gap` would only brush past each other, as a box does over the corner
/// of a block. They are moved on until they should overlap a little, to see if they do.
fn is_graze(
    [first, second]: [&Collider; 2],
    velocity: Vector,
    normal: Vector,
    gap: f32,
    unit: f32,
) -> bool {
    let speed = velocity.dot(normal);
    if speed <= velocity.length() / 2.0 {
        return false;
    }
    let thinnest = [first, second].map(|collider| collider.shape().ccd_thickness());
    let depth = (unit / 20.0).min(thinnest[0].max(thinnest[1]) / 2.0);
    let moved = first.position().append_translation(velocity * ((gap + depth).max(0.0) / speed));
    let there = contact(&moved, first.shape(), second.position(), second.shape(), 0.0);
    there.is_ok_and(|there| there.is_none_or(|there| -there.dist < depth / 4.0))
}
