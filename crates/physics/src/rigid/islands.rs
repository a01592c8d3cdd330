//! Two checks on what rapier's solver has just done, each over an island of bodies that pushed each other.
//!
//! They keep it true that contacts with a bounce of at most 1 add no energy, and that no driven body pushes another through
//! something fixed.

use carom_base::Vec2;
use rapier2d::prelude::{
    ColliderHandle, ContactPair, IntegrationParameters, PhysicsWorld, RigidBody, Vector,
};

use super::contacts::{ClosestPoints, ContactTracker, Pair};
use super::{BodyState, SolverBodies, SolverBody, from_rapier, to_rapier};
use crate::BodyId;
use crate::body_def::BodyType;

/// The most bodies in an island whose energy is checked. A larger heap loses more than restitution adds.
const SMALL_ISLAND: usize = 8;
/// A velocity is steady if it changes by less than this share of what the forces alone would do.
const STEADY: f64 = 0.01;
/// How far a body may sink and rise again at no cost, in the world's units of length, as one that rolls does.
const SAG: f32 = 0.025;
/// An overlap that grows past this, in the world's units of length, is more than a contact gives under a load.
const CRUSH_DEPTH: f32 = 0.05;
/// A contact stands in the way of a push if the cosine between them is below this: at over 100°.
const OPPOSED: f32 = -0.17;

/// Free bodies that pushed each other in the latest step.
struct Island<'a> {
    bodies: Vec<&'a SolverBody>,
    /// Their contacts with walls and with fixed and driven bodies.
    boundary: Vec<ContactEdge<'a>>,
}

/// A contact that bore an impulse, seen from one of its two sides.
#[derive(Clone, Copy)]
struct ContactEdge<'a> {
    pair: Pair,
    /// The other side, unless that is a wall.
    other: Option<&'a SolverBody>,
    /// The impulse that the other side gave.
    impulse: Vector,
}

impl<'a> ContactEdge<'a> {
    fn all(
        world: &PhysicsWorld,
        bodies: &'a SolverBodies,
        collider: ColliderHandle,
    ) -> impl Iterator<Item = Self> {
        let pairs = world.narrow_phase.contact_pairs_with(collider);
        let pushed = |pair: &&ContactPair| {
            pair.has_any_active_contact() && pair.total_impulse_magnitude() > 0.0
        };
        pairs.filter(pushed).map(move |pair| {
            let (other, sign) = if pair.collider1 == collider {
                (pair.collider2, -1.0)
            } else {
                (pair.collider1, 1.0)
            };
            Self {
                pair: [pair.collider1, pair.collider2],
                other: bodies.of(&world.colliders[other]),
                impulse: pair.total_impulse() * sign,
            }
        })
    }

    fn free_body(&self) -> Option<&'a SolverBody> {
        self.other.filter(|other| other.body_type() == BodyType::Dynamic)
    }

    /// Whether the other side is driven, and on the move.
    fn is_driven(&self, world: &PhysicsWorld) -> bool {
        self.other.is_some_and(|other| world.bodies[other.handle].is_moving())
    }

    /// Whether the solver failed to hold the two apart.
    fn gave_way(&self, world: &PhysicsWorld) -> bool {
        let pair = world.narrow_phase.contact_pair(self.pair[0], self.pair[1]);
        let before =
            pair.and_then(ContactPair::find_deepest_contact).map_or(0.0, |(_, point)| point.dist);
        let allowed = -CRUSH_DEPTH * world.integration_parameters.length_unit;
        ClosestPoints::of(self.pair, world).distance < before.min(allowed)
    }
}

impl<'a> Island<'a> {
    /// The island of a free body, by flood fill. `seen` holds, by slot, the seed from which each body was reached.
    /// There is none if it has over `most` bodies, or if it was reached before.
    fn around(
        seed: &'a SolverBody,
        most: usize,
        seen: &mut Vec<Option<BodyId>>,
        world: &PhysicsWorld,
        bodies: &'a SolverBodies,
    ) -> Option<Self> {
        seen.resize(bodies.0.len(), None);
        if seen[seed.id.slot()].replace(seed.id).is_some() {
            return None;
        }
        let (mut island, mut next) = (Self { bodies: vec![seed], boundary: Vec::new() }, 0);
        while let Some(body) = island.bodies.get(next) {
            for edge in ContactEdge::all(world, bodies, body.collider) {
                let Some(other) = edge.free_body() else {
                    island.boundary.push(edge);
                    continue;
                };
                match seen[other.id.slot()].replace(seed.id) {
                    None if island.bodies.len() < most => island.bodies.push(other),
                    Some(from) if from == seed.id => {}
                    _ => return None,
                }
            }
            next += 1;
        }
        Some(island)
    }

    /// Whether it has contacts, and no joint, driven body or bounce over 1 that may have given it energy.
    fn is_passive(&self, world: &PhysicsWorld) -> bool {
        let kicks = |other: &SolverBody| other.def.bounce.is_some_and(|bounce| bounce > 1.0);
        self.bodies.len() + self.boundary.len() > 1
            && !self.bodies.iter().any(|body| body.is_jointed(world))
            && !self
                .boundary
                .iter()
                .any(|edge| edge.is_driven(world) || edge.other.is_some_and(kicks))
    }

    /// The velocity of its centre of mass if it met nothing fixed, since its momentum must then be kept.
    fn drift(&self, world: &PhysicsWorld) -> Vec2 {
        let (mut mass, mut momentum) = (0.0, Vec2::ZERO);
        for body in &self.bodies {
            mass += body.def.mass;
            momentum += from_rapier(world.bodies[body.handle].linvel()) * body.def.mass;
        }
        if self.boundary.is_empty() { momentum / mass } else { Vec2::ZERO }
    }
}

/// The kinetic energy of a body in this state, to one who moves at `frame`.
fn kinetic_energy(body: &SolverBody, rigid_body: &RigidBody, state: BodyState, frame: Vec2) -> f64 {
    let inertia = f64::from(rigid_body.mass_properties().local_mprops.principal_inertia());
    let spin = if body.def.turns { f64::from(state.angvel) } else { 0.0 };
    (body.def.mass * (from_rapier(state.linvel) - frame).length_squared() + inertia * spin * spin)
        / 2.0
}

/// The kinetic energy that a body gained in the step, less the work F·Δx + τ Δθ of the forces on it.
fn energy_gain(body: &SolverBody, rigid_body: &RigidBody, dt: f32) -> f64 {
    let (before, after) = (body.previous, BodyState::of(rigid_body));
    let center = rigid_body.local_center_of_mass();
    let way = after.pose.transform_point(center) - before.pose.transform_point(center);
    let turn = if body.def.turns { (before.angvel + after.angvel) / 2.0 * dt } else { 0.0 };
    let work = from_rapier(rigid_body.user_force()).dot(from_rapier(way))
        + f64::from(rigid_body.user_torque()) * f64::from(turn);
    let energy = |state| kinetic_energy(body, rigid_body, state, Vec2::ZERO);
    energy(after) - energy(before) - work
}

/// Scales down the velocities of each island that has gained energy from its contacts.
///
/// Rapier applies restitution to each contact in turn, as if it were the only one, so a ball that meets both sides
/// of a V leaves with up to 31% more. And it lifts a body out of each facet of a bowl for nothing.
pub(super) fn cap_energy(world: &mut PhysicsWorld, bodies: &mut SolverBodies) {
    let IntegrationParameters { dt, length_unit, .. } = world.integration_parameters;
    let mut seeds = Vec::new();
    for body in bodies.moving_mut() {
        let rigid_body = &world.bodies[body.handle];
        if !rigid_body.is_dynamic() || rigid_body.is_sleeping() {
            continue;
        }
        let force = from_rapier(rigid_body.user_force()).length();
        let kept = body.energy_margin.max(0.0).min(force * f64::from(SAG * length_unit));
        body.energy_margin = kept - energy_gain(body, rigid_body, dt);
        // One that only slides as it is eased out of an overlap mustn't pay for the height with its speed.
        let change = from_rapier(rigid_body.linvel() - body.previous.linvel).length();
        if body.energy_margin < 0.0 && change * body.def.mass > STEADY * force * f64::from(dt) {
            seeds.push(body.id.slot());
        }
    }
    let mut seen = Vec::new();
    for seed in seeds {
        let island = Island::around(bodies.at(seed), SMALL_ISLAND, &mut seen, world, bodies);
        let Some(island) = island.filter(|island| island.is_passive(world)) else { continue };
        let (drift, mut gain, mut energy) = (island.drift(world), 0.0, 0.0);
        for body in &island.bodies {
            let rigid_body = &world.bodies[body.handle];
            gain -= body.energy_margin;
            energy += kinetic_energy(body, rigid_body, BodyState::of(rigid_body), drift);
        }
        if gain > 0.0 {
            let scale = (1.0 - gain / energy).max(0.0).sqrt();
            for body in island.bodies {
                let rigid_body = &mut world.bodies[body.handle];
                let velocity = drift + (from_rapier(rigid_body.linvel()) - drift) * scale;
                rigid_body.set_linvel(to_rapier(velocity), false);
                if body.def.turns {
                    rigid_body.set_angvel(rigid_body.angvel() * scale as f32, false);
                }
            }
        }
    }
}

/// Nothing stops a driven body, so one that pins an island against something fixed sets rapier contacts that can't
/// all hold. The island's step is then taken back, and the driven body passes through, as in the exact solver.
pub(super) fn release_crushed(
    world: &mut PhysicsWorld,
    bodies: &SolverBodies,
    tracker: &mut ContactTracker,
) {
    let (mut seen, mut undone) = (Vec::new(), Vec::new());
    let driven = bodies.iter().filter(|body| {
        body.body_type() == BodyType::Kinematic && world.bodies[body.handle].is_moving()
    });
    let edges = driven.flat_map(|body| ContactEdge::all(world, bodies, body.collider));
    for seed in edges.filter_map(|edge| edge.free_body()) {
        let Some(island) = Island::around(seed, usize::MAX, &mut seen, world, bodies) else {
            continue;
        };
        let failed: Vec<_> = island.boundary.iter().filter(|edge| edge.gave_way(world)).collect();
        let mut crushed = false;
        for push in island.boundary.iter().filter(|edge| edge.is_driven(world)) {
            let opposes = |edge: &ContactEdge| {
                edge.impulse.normalize_or_zero().dot(push.impulse.normalize_or_zero()) < OPPOSED
            };
            let yielded = failed.iter().any(|edge| edge.pair == push.pair);
            if failed.iter().any(|edge| opposes(edge))
                || (yielded && island.boundary.iter().any(opposes))
            {
                tracker.set_crushed(push.pair);
                crushed = true;
            }
        }
        if crushed {
            undone.extend(island.bodies.iter().map(|body| (body.handle, body.previous)));
        }
    }
    for (handle, BodyState { pose, linvel, angvel }) in undone {
        let rigid_body = &mut world.bodies[handle];
        rigid_body.set_position(pose, true);
        rigid_body.set_linvel(linvel, true);
        rigid_body.set_angvel(angvel, true);
    }
}
