//! Begin and end events, which users know as contacts and partings.
//!
//! Rapier only says when two shapes come near and when they leave, so each near pair is watched until an
//! impulse passes between them. A pair is near or lasting, never both, and only a lasting one parts.

use std::collections::BTreeMap;
use std::sync::Mutex;

use carom_base::Vec2;
use rapier2d::parry::query::contact;
use rapier2d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, PhysicsWorld,
    RigidBodySet, SoftBodySet, SoftBodyTearEvent,
};

use super::{Rigid, SolverBodies, SolverBody, from_rapier};
use crate::body_def::BodyType;
use crate::solver::StepOutput;
use crate::{BodyId, Contact, Other, Parting};

/// Two that draw apart more slowly than this, in the world's units of length a second, are together.
const TOGETHER: f32 = 0.05;

pub(super) type Pair = [ColliderHandle; 2];
type Key = [(u32, u32); 2];

fn key(pair: Pair) -> Key {
    let [first, second] = pair.map(ColliderHandle::into_raw_parts);
    [first.min(second), first.max(second)]
}

#[derive(Clone, Copy, Debug)]
struct TrackedPair {
    a: BodyId,
    b: Other,
    /// Theirs, in that order.
    pair: Pair,
    /// Whether they pushed each other in the step before.
    pushed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ContactTracker {
    near: BTreeMap<Key, TrackedPair>,
    lasting: BTreeMap<Key, TrackedPair>,
    /// Those that pass through each other until they no longer overlap.
    crushed: BTreeMap<Key, Pair>,
}

impl ContactTracker {
    pub fn is_lasting(&self, pair: Pair) -> bool {
        self.lasting.contains_key(&key(pair))
    }

    /// Whether a driven body passes through this free one, which it has crushed.
    pub fn is_crushed(&self, pair: Pair) -> bool {
        self.crushed.contains_key(&key(pair))
    }

    pub fn set_crushed(&mut self, pair: Pair) {
        self.crushed.insert(key(pair), pair);
    }

    /// Ends the contact of a pair, which is a parting if it was lasting.
    pub fn part(&mut self, pair: Pair) -> Option<Parting> {
        self.near.remove(&key(pair));
        self.lasting.remove(&key(pair)).map(|TrackedPair { a, b, .. }| Parting { a, b })
    }

    /// Reports what happened in the step that ended at `time`.
    pub fn update(
        &mut self,
        changes: EventCollector,
        world: &PhysicsWorld,
        bodies: &SolverBodies,
        output: &mut StepOutput,
        time: f64,
    ) {
        self.crushed.retain(|_, pair| {
            pair.iter().all(|&handle| world.colliders.contains(handle))
                && ClosestPoints::of(*pair, world).distance < 0.0
        });
        let report = |TrackedPair { a, b, .. }: TrackedPair,
                      ClosestPoints { point, normal, .. },
                      impulse: f32,
                      lasting| {
            Contact { time, a, b, point, normal, impulse: impulse.into(), lasting }
        };
        for change in changes.0.into_inner().unwrap_or_default() {
            let pair = [change.collider1(), change.collider2()];
            if change.stopped() {
                output.partings.extend(self.part(pair));
            } else if let Some(touch) = TrackedPair::of(pair, world, bodies) {
                if change.sensor() {
                    output.contacts.push(report(
                        touch,
                        ClosestPoints::of(touch.pair, world),
                        0.0,
                        true,
                    ));
                }
                let pairs = if change.sensor() { &mut self.lasting } else { &mut self.near };
                pairs.insert(key(pair), touch);
            }
        }
        self.near.retain(|key, touch| {
            let pair = world.narrow_phase.contact_pair(touch.pair[0], touch.pair[1]);
            let impulse = pair.map_or(0.0, ContactPair::total_impulse_magnitude);
            let again = std::mem::replace(&mut touch.pushed, impulse > 0.0);
            if !touch.pushed {
                return true;
            }
            let meeting = ClosestPoints::of(touch.pair, world);
            let bounce = pair
                .and_then(|pair| pair.manifolds().first())
                .map_or(0.0, |met| met.data.restitution);
            let lasts = again || meeting.parting <= TOGETHER * (1.0 - bounce);
            output.contacts.push(report(*touch, meeting, impulse, lasts));
            self.lasting.extend(lasts.then_some((*key, *touch)));
            !lasts
        });
    }
}

impl TrackedPair {
    /// A free body comes before any other, a wall last, and otherwise the older first.
    fn of(mut pair: Pair, world: &PhysicsWorld, bodies: &SolverBodies) -> Option<Self> {
        let rank = |handle| {
            let (collider, bound) =
                (&world.colliders[handle], |body_type| body_type != BodyType::Dynamic);
            (
                bodies.of(collider).is_none_or(|body| bound(body.def.body_type)),
                bodies.name(collider),
            )
        };
        if rank(pair[1]) < rank(pair[0]) {
            pair.reverse();
        }
        let (a, b) = (bodies.of(&world.colliders[pair[0]])?.id, rank(pair[1]).1);
        Some(Self { a, b, pair, pushed: false })
    }
}

/// How two shapes stand to each other where they are nearest.
#[derive(Clone, Copy)]
pub(super) struct ClosestPoints {
    point: Vec2,
    /// Negative where they overlap.
    pub distance: f32,
    /// From the first into the second.
    normal: Vec2,
    /// How fast they draw apart, in the world's units of length a second.
    parting: f32,
}

impl ClosestPoints {
    pub fn of(pair: Pair, world: &PhysicsWorld) -> Self {
        let [first, second] = pair.map(|handle| &world.colliders[handle]);
        let unit = world.integration_parameters.length_unit;
        let nearest =
            contact(first.position(), first.shape(), second.position(), second.shape(), 1e3 * unit);
        let Ok(Some(nearest)) = nearest else {
            return Self {
                point: from_rapier(first.translation()),
                distance: f32::INFINITY,
                normal: Vec2::new(1.0, 0.0),
                parting: 0.0,
            };
        };
        let [here, there] =
            [(first, nearest.point1), (second, nearest.point2)].map(|(collider, point)| {
                collider
                    .parent()
                    .map(|body| world.bodies[body].velocity_at_point(point))
                    .unwrap_or_default()
            });
        let parting = (there - here).dot(nearest.normal1) / unit;
        Self {
            point: from_rapier(nearest.point2),
            distance: nearest.dist,
            normal: from_rapier(nearest.normal1),
            parting,
        }
    }
}

impl SolverBody {
    /// Its pairs in rapier's narrow phase, whether solid or sensed.
    pub fn pairs<'a>(&self, world: &'a PhysicsWorld) -> impl Iterator<Item = Pair> + use<'a> {
        let solid = world.narrow_phase.contact_pairs_with(self.collider);
        let sensed =
            world.narrow_phase.intersection_pairs_with(self.sensor.unwrap_or(self.collider));
        let solid = solid.map(|pair| [pair.collider1, pair.collider2]);
        solid.chain(sensed.map(|(first, second, _)| [first, second]))
    }
}

impl Rigid {
    /// What the body is in lasting contact with, and the direction from each to it.
    pub fn touching(&self, slot: u32) -> impl Iterator<Item = (Other, Vec2)> {
        let (world, body) = (&self.world.0, self.bodies.at(slot as usize));
        let pairs = body.pairs(world);
        pairs.filter_map(|pair| self.tracker.lasting.get(&key(pair))).filter_map(|touch| {
            let (first, second) =
                (world.colliders.get(touch.pair[0])?, world.colliders.get(touch.pair[1])?);
            let (other, sign) =
                if touch.a == body.id { (touch.b, -1.0) } else { (Other::Body(touch.a), 1.0) };
            if first.is_sensor() || second.is_sensor() {
                return Some((other, Vec2::ZERO));
            }
            // Rapier learns of a jump a step late, when a game would already have let it jump again.
            let meeting = ClosestPoints::of(touch.pair, world);
            (meeting.parting < 1.0).then_some((other, meeting.normal * sign))
        })
    }
}

/// What rapier reports during a step.
#[derive(Default)]
pub(super) struct EventCollector(Mutex<Vec<CollisionEvent>>);

impl EventHandler for EventCollector {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.lock().into_iter().for_each(|mut events| events.push(event));
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
