//! Collision filtering and material mixing: what meets what, and with which bounce and friction.
//!
//! Rapier's own groups and combine rules cover the usual cases. Its hooks are slower, so only a body that is fixed,
//! driven or one-way, or that ignores a group, asks for them.

use carom_base::Vec2;
use rapier2d::prelude::*;

use super::contacts::ContactTracker;
use super::{SolverBodies, SolverBody, from_rapier};
use crate::Collide;
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::Grid;
use crate::params::WorldParams;

const WALL: Group = Group::GROUP_1;
const BODY: Group = Group::GROUP_2;
const SENSOR: Group = Group::GROUP_3;
/// What only the walls stop.
const WALLS_ONLY: Group = Group::GROUP_4;

/// The contact skin of a fixed or driven body, in the world's units of length, which the hook takes off again.
/// Without it a body that stands a hair away has no contact, and a blow drives it in.
const SKIN: f64 = 0.02;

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
    collider(shape).collision_groups(groups(WALL, BODY | WALLS_ONLY))
}

pub(super) fn sensor(shape: SharedShape) -> ColliderBuilder {
    let any_that_moves = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
    collider(shape).sensor(true).active_collision_types(any_that_moves)
}

/// Gives one of a body's colliders the body's settings.
pub(super) fn configure(collider: &mut Collider, body: &SolverBody, params: &WorldParams) {
    let (def, free) = (&body.def, body.def.body_type == BodyType::Dynamic);
    collider.set_enabled(body.enabled);
    collider.set_collision_groups(match (def.collide, collider.is_sensor()) {
        (Collide::All, true) => groups(SENSOR, BODY),
        (Collide::All, false) if !def.sensor => groups(BODY, WALL | BODY | SENSOR),
        (Collide::All | Collide::Walls, false) => groups(WALLS_ONLY, WALL),
        _ => InteractionGroups::none(),
    });
    collider.set_contact_skin(if free { 0.0 } else { (SKIN * params.unit()) as f32 });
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

pub(super) struct Hooks<'a> {
    pub bodies: &'a SolverBodies,
    pub tracker: &'a ContactTracker,
    pub terrain: &'a Grid,
    pub params: &'a WorldParams,
}

impl Hooks<'_> {
    fn defs(&self, colliders: &ColliderSet, pair: [ColliderHandle; 2]) -> Option<[&BodyDef; 2]> {
        let [first, second] = pair.map(|handle| self.bodies.of(&colliders[handle]));
        Some([&first?.def, &second?.def])
    }

    /// The way in which a one-way body lets the second of a pair pass the first, if either is one.
    fn way_through(&self, [first, second]: [&BodyDef; 2]) -> Option<Vec2> {
        let up = self.params.up();
        first.one_way.then_some(up).or(second.one_way.then_some(-up))
    }
}

/// The first body's velocity less the second's.
pub(super) fn closing(bodies: &RigidBodySet, pair: [Option<RigidBodyHandle>; 2]) -> Vector {
    let [first, second] =
        pair.map(|body| body.map(|body| bodies[body].linvel()).unwrap_or_default());
    first - second
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        let meet = self.defs(context.colliders, pair).is_none_or(|defs| {
            let velocity =
                from_rapier(closing(context.bodies, [context.rigid_body1, context.rigid_body2]));
            let rising = self.way_through(defs).is_some_and(|way| velocity.dot(way) < 0.0);
            defs[0].heeds(defs[1]) && (!rising || self.tracker.is_lasting(pair))
        });
        meet.then(SolverFlags::default)
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        let defs = self.defs(context.colliders, [context.collider1, context.collider2]);
        defs.is_some_and(|[first, second]| first.heeds(second))
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        let Some(defs) = self.defs(context.colliders, pair) else { return };
        let skin: f32 = pair.iter().map(|&handle| context.colliders[handle].contact_skin()).sum();
        let points =
            context.rigid_mut().into_iter().flat_map(|contact| contact.solver_contacts.iter_mut());
        points.for_each(|point| point.dist += skin);
        let passes = self.tracker.is_crushed(pair) || !self.mend_ghost(context);
        let Some(contact) = context.rigid_mut() else { return };
        if passes {
            return contact.solver_contacts.clear();
        }
        for def in defs.into_iter().filter(|def| def.body_type != BodyType::Dynamic) {
            *contact.restitution = def.bounce.map_or(*contact.restitution, |own| own as f32);
            *contact.friction = def.friction.map_or(*contact.friction, |own| own as f32);
        }
        if let Some(way) = self.way_through(defs) {
            let above = from_rapier(*contact.normal).dot(way) > 1e-3;
            let deepest = if self.tracker.is_lasting(pair) {
                f64::INFINITY
            } else {
                self.params.unit() / 20.0
            };
            contact.solver_contacts.retain(|point| above && f64::from(-point.dist) < deepest);
        }
    }
}
