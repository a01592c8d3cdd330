//! What meets what, and with which bounce and friction. Rapier's own groups and rules of combination
//! cover the usual cases, and the rest go through its hooks, which are slower.

use carom_base::Vec2;
use rapier2d::parry::query::contact;
use rapier2d::prelude::*;

use super::touches::Touches;
use super::{Part, Parts, ours};
use crate::Collide;
use crate::body_def::{BodyDef, BodyType};
use crate::params::WorldParams;

const WALL: Group = Group::GROUP_1;
const BODY: Group = Group::GROUP_2;
const SENSOR: Group = Group::GROUP_3;
/// What only the walls stop.
const GHOST: Group = Group::GROUP_4;

fn groups(own: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(own, meets, InteractionTestMode::And)
}

/// A collider whose bounce and friction leave the other's in force.
pub(super) fn collider(shape: SharedShape) -> ColliderBuilder {
    ColliderBuilder::new(shape)
        .density(0.0)
        .restitution(1.0)
        .restitution_combine_rule(CoefficientCombineRule::Min)
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Max)
        .active_events(ActiveEvents::COLLISION_EVENTS)
}

pub(super) fn wall(shape: SharedShape) -> ColliderBuilder {
    collider(shape).collision_groups(groups(WALL, BODY | GHOST))
}

pub(super) fn sensor(shape: SharedShape) -> ColliderBuilder {
    let any_that_moves = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
    collider(shape).sensor(true).active_collision_types(any_that_moves)
}

/// Gives one of a body's colliders the body's settings.
pub(super) fn dress(collider: &mut Collider, part: &Part, params: &WorldParams) {
    let (def, free) = (&part.def, part.def.body_type == BodyType::Dynamic);
    collider.set_enabled(part.in_play);
    collider.set_collision_groups(match (def.collide, collider.is_sensor()) {
        (Collide::All, true) => groups(SENSOR, BODY),
        (Collide::All, false) if !def.sensor => groups(BODY, WALL | BODY | SENSOR),
        (Collide::All | Collide::Walls, false) => groups(GHOST, WALL),
        _ => InteractionGroups::none(),
    });
    let mut hooks = ActiveHooks::empty();
    let filters = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::FILTER_INTERSECTION_PAIR;
    hooks.set(filters, def.ignored != 0 || def.one_way);
    hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, !free);
    let material = [def.bounce.unwrap_or(params.bounce), def.friction.unwrap_or(params.friction)];
    let [bounce, friction] = if free { material.map(|value| value as f32) } else { [1.0, 0.0] };
    if (bounce, friction, hooks)
        != (collider.restitution(), collider.friction(), collider.active_hooks())
    {
        collider.set_restitution(bounce);
        collider.set_friction(friction);
        collider.set_active_hooks(hooks);
        // Nothing less makes rapier look again at a contact that isn't moving.
        collider.set_shape(collider.shared_shape().clone());
    }
}

pub(super) struct Rules<'a> {
    pub parts: &'a Parts,
    pub touches: &'a Touches,
    pub params: &'a WorldParams,
}

impl Rules<'_> {
    fn defs(&self, colliders: &ColliderSet, pair: [ColliderHandle; 2]) -> Option<[&BodyDef; 2]> {
        let [first, second] = pair.map(|handle| self.parts.of(&colliders[handle]));
        Some([&first?.def, &second?.def])
    }

    /// The way in which a one-way body lets the second of a pair pass the first, if either is one.
    fn way_through(&self, [first, second]: [&BodyDef; 2]) -> Option<Vec2> {
        let up = self.params.up();
        first.one_way.then_some(up).or(second.one_way.then_some(-up))
    }

    /// Whether two that close head on would only brush past each other, as a box does at the seam between
    /// two tiles. They are moved on until they should overlap a little, to see if they do.
    fn is_graze(&self, context: &ContactModificationContext) -> bool {
        let Some(ahead) = context.rigid() else { return false };
        let [first, second] =
            [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let velocity = closing(context.bodies, [context.rigid_body1, context.rigid_body2]);
        let gap = ahead.solver_contacts.iter().map(|point| point.dist).reduce(f32::min);
        let speed = velocity.dot(*ahead.normal);
        let Some(gap) = gap.filter(|_| speed > velocity.length() / 2.0) else { return false };
        let thinnest = [first, second].map(|collider| collider.shape().ccd_thickness());
        let depth = (self.params.unit() as f32 / 20.0).min(thinnest[0].max(thinnest[1]) / 2.0);
        let moved =
            first.position().append_translation(velocity * ((gap + depth).max(0.0) / speed));
        let there = contact(&moved, first.shape(), second.position(), second.shape(), 0.0);
        there.is_ok_and(|there| there.is_none_or(|there| -there.dist < depth / 4.0))
    }
}

/// The first body's velocity less the second's.
fn closing(bodies: &RigidBodySet, pair: [Option<RigidBodyHandle>; 2]) -> Vector {
    let [first, second] =
        pair.map(|body| body.map(|body| bodies[body].linvel()).unwrap_or_default());
    first - second
}

impl PhysicsHooks for Rules<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        let meet = self.defs(context.colliders, pair).is_none_or(|defs| {
            let velocity =
                ours(closing(context.bodies, [context.rigid_body1, context.rigid_body2]));
            let rising = self.way_through(defs).is_some_and(|way| velocity.dot(way) < 0.0);
            defs[0].heeds(defs[1]) && (!rising || self.touches.last(pair))
        });
        meet.then(SolverFlags::default)
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        let defs = self.defs(context.colliders, [context.collider1, context.collider2]);
        defs.is_some_and(|[first, second]| first.heeds(second))
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        let graze = !self.touches.last(pair) && self.is_graze(context);
        let (Some(defs), Some(contact)) = (self.defs(context.colliders, pair), context.rigid_mut())
        else {
            return;
        };
        if graze {
            return contact.solver_contacts.clear();
        }
        for def in defs.into_iter().filter(|def| def.body_type != BodyType::Dynamic) {
            *contact.restitution = def.bounce.map_or(*contact.restitution, |own| own as f32);
            *contact.friction = def.friction.map_or(*contact.friction, |own| own as f32);
        }
        if let Some(way) = self.way_through(defs) {
            let above = ours(*contact.normal).dot(way) > 1e-3;
            let deepest =
                if self.touches.last(pair) { f64::INFINITY } else { self.params.unit() / 20.0 };
            contact.solver_contacts.retain(|point| above && f64::from(-point.dist) < deepest);
        }
    }
}
