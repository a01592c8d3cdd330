//! The rigid solver, which is rapier with Carom's rules.
//!
//! `admit` and `joints` keep rapier in step with what code changes. `advance` takes a step and turns what
//! happened into trajectories, `touches` turns it into contacts, and `rules` says what meets what.

mod admit;
mod advance;
mod joints;
mod overlap;
mod rules;
mod shapes;
mod touches;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use carom_base::{Angle, Vec2};
use rapier2d::prelude as rapier;

use self::shapes::Shapes;
use self::touches::Touches;
use crate::attraction::Tree;
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::Grid;
use crate::joint::JointDef;
use crate::params::WorldParams;
use crate::solver::StepOutput;
use crate::trajectory::Trajectory;
use crate::{BodyId, JointId, Other, Side, Wall, limits};

/// How many times rapier solves and moves within one of its steps.
const SUBSTEPS: usize = 8;
/// How stiff a contact is, in hertz. With both this and the substeps at twice rapier's own, 20 rows of boxes
/// sink by 0.5 pixels and not 2. At more than an eighth of the substeps' rate, stacks creep.
const CONTACT_RATE: f32 = 60.0;

#[derive(Clone, Debug)]
pub(crate) struct Rigid {
    pub output: StepOutput,
    params: WorldParams,
    sim: Sim,
    parts: Parts,
    walls: [rapier::ColliderHandle; 4],
    joints: BTreeMap<JointId, (rapier::ImpulseJointHandle, JointDef)>,
    touches: Touches,
    shapes: Shapes,
    /// The boxes around the bodies that collide, filed when first asked for after a step.
    grid: OnceLock<Grid>,
    /// How many bodies were added or moved since the latest step.
    placed: usize,
    tree: Tree,
}

/// A body as this solver knows it.
#[derive(Clone, Debug)]
struct Part {
    id: BodyId,
    def: BodyDef,
    /// Its motion as the world was last told, or last said.
    trajectory: Trajectory,
    /// One that isn't stands still, meets nothing, and holds its joints.
    in_play: bool,
    body: rapier::RigidBodyHandle,
    solid: rapier::ColliderHandle,
    sensor: Option<rapier::ColliderHandle>,
}

impl Part {
    fn body_type(&self) -> BodyType {
        match (self.in_play, self.def.swept) {
            (false, _) => BodyType::Static,
            (true, true) => BodyType::Kinematic,
            (true, false) => self.def.body_type,
        }
    }
}

/// By slot.
#[derive(Clone, Debug, Default)]
struct Parts(Vec<Option<Part>>);

impl Parts {
    fn iter(&self) -> impl Iterator<Item = &Part> {
        self.0.iter().flatten()
    }

    fn at(&self, slot: usize) -> &Part {
        self.0[slot].as_ref().expect("only slots in use are passed around")
    }

    /// A collider's data is its wall's side, or else its body's slot after those.
    fn tag(slot: usize) -> u128 {
        (Side::ALL.len() + slot) as u128
    }

    /// The body that a collider is of, unless it is a wall.
    fn of(&self, collider: &rapier::Collider) -> Option<&Part> {
        Some(self.at((collider.user_data as usize).checked_sub(Side::ALL.len())?))
    }

    fn name(&self, collider: &rapier::Collider) -> Other {
        let wall = || Other::Wall(Side::ALL[collider.user_data as usize]);
        self.of(collider).map_or_else(wall, |part| Other::Body(part.id))
    }
}

impl Rigid {
    pub fn new(params: WorldParams) -> Self {
        let mut sim = rapier::PhysicsWorld::new();
        // Gravity comes with each body's other forces.
        sim.gravity = rapier::Vector::ZERO;
        let walls = Side::ALL.map(|side| {
            let shape = rapier::SharedShape::halfspace(theirs(-side.outward()));
            sim.insert_collider(rules::wall(shape).user_data(side as u128), None)
        });
        let (output, parts, joints, touches, shapes, grid, placed, tree) = Default::default();
        let mut rigid = Self {
            output,
            params,
            sim: Sim(sim),
            parts,
            walls,
            joints,
            touches,
            shapes,
            grid,
            placed,
            tree,
        };
        rigid.set_params(params);
        rigid
    }

    pub fn set_params(&mut self, params: WorldParams) {
        self.params = params;
        let tuning = &mut self.sim.0.integration_parameters;
        tuning.length_unit = params.unit() as f32;
        tuning.normalized_max_linear_velocity = (limits::SPEED / params.unit()) as f32;
        tuning.num_solver_iterations = SUBSTEPS;
        tuning.contact_softness.natural_frequency = CONTACT_RATE;
        tuning.static_contact_softness.natural_frequency = 2.0 * CONTACT_RATE;
        for (side, handle) in Side::ALL.into_iter().zip(self.walls) {
            let corner = if side.sign() < 0.0 { params.area.min } else { params.area.max };
            let wall = &mut self.sim.0.colliders[handle];
            wall.set_translation(theirs(corner));
            wall.set_enabled(params.walls.get(side) == Wall::Bounce);
        }
    }

    pub fn is_asleep(&self, slot: u32) -> bool {
        let body = &self.sim.0.bodies[self.parts.at(slot as usize).body];
        body.is_dynamic() && body.is_sleeping()
    }
}

/// Rapier's world, which can't be cloned by itself.
struct Sim(rapier::PhysicsWorld);

impl Clone for Sim {
    /// The pipelines are left out, since they hold only working space.
    fn clone(&self) -> Self {
        let Self(sim) = self;
        Self(rapier::PhysicsWorld {
            gravity: sim.gravity,
            integration_parameters: sim.integration_parameters,
            islands: sim.islands.clone(),
            broad_phase: sim.broad_phase.clone(),
            narrow_phase: sim.narrow_phase.clone(),
            bodies: sim.bodies.clone(),
            colliders: sim.colliders.clone(),
            impulse_joints: sim.impulse_joints.clone(),
            ..Default::default()
        })
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sim").finish_non_exhaustive()
    }
}

fn theirs(vector: Vec2) -> rapier::Vector {
    rapier::Vector::new(vector.x as f32, vector.y as f32)
}

fn ours(vector: rapier::Vector) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

fn pose(position: Vec2, angle: Angle) -> rapier::Pose {
    let (sin, cos) = angle.sin_cos();
    let rotation = rapier::Rotation::from_cos_sin_unchecked(cos as f32, sin as f32);
    rapier::Pose::from_parts(theirs(position), rotation)
}
