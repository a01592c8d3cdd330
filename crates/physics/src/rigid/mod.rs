//! The rigid solver: rapier, with Carom's rules for what meets what. Rapier's method is Box2D 3's soft step. It
//! finds contacts once a step, solves and moves in substeps, and applies restitution at the end.
//!
//! | When | Module | What it does |
//! | --- | --- | --- |
//! | between steps | `bodies`, `shapes`, `joints` | mirror each change in rapier's sets |
//! | | `overlap` | answers overlap queries |
//! | a step | `step` | applies forces, steps rapier, and gives the world trajectories |
//! | in rapier's narrow phase | `hooks`, `ghosts` | filter pairs, mix materials, and remove ghost collisions |
//! | after rapier's solver | `contacts` | reports contacts as they begin and end |
//! | | `islands` | takes back energy that contacts added, and frees crushed bodies |
//! | | `tunneling` | puts back what was pressed through a fixed shape |
//!
//! All that one step leaves for the next is in `Rigid` and is cloned with it, so a snapshot runs on to the bit.

mod bodies;
mod contacts;
mod ghosts;
mod hooks;
mod islands;
mod joints;
mod overlap;
mod shapes;
mod step;
mod tunneling;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use carom_base::{Angle, Vec2};
use rapier2d::prelude as rapier;

use self::contacts::ContactTracker;
use self::shapes::ShapeCache;
use crate::attraction::Tree;
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::Grid;
use crate::joint::JointDef;
use crate::params::WorldParams;
use crate::solver::StepOutput;
use crate::trajectory::Trajectory;
use crate::{BodyId, JointId, Other, Side, Wall, limits};

/// How many times rapier solves and moves within one of its steps. Jointed bodies take more.
const SUBSTEPS: usize = 8;
/// How stiff a contact is, in hertz. With both this and the substeps at twice rapier's own, 20 rows of boxes
/// sink by 0.5 pixels and not 2. At more than an eighth of the substeps' rate, stacks creep.
const CONTACT_HERTZ: f32 = 60.0;

#[derive(Clone, Debug)]
pub(crate) struct Rigid {
    pub output: StepOutput,
    params: WorldParams,
    world: RapierWorld,
    bodies: SolverBodies,
    walls: [rapier::ColliderHandle; 4],
    joints: BTreeMap<JointId, (rapier::ImpulseJointHandle, JointDef)>,
    /// An estimate of the share of its energy that the worst joint has lost to coarse substeps.
    joint_loss: f64,
    tracker: ContactTracker,
    shapes: ShapeCache,
    /// The boxes around the bodies that collide, filed when first asked for after a step.
    grid: OnceLock<Grid>,
    /// The boxes around the fixed and driven ones, for the hooks, which can't reach rapier's broad phase.
    terrain: Grid,
    /// How many bodies were added or moved since the latest step.
    placed: usize,
    tree: Tree,
}

/// A body as this solver knows it.
#[derive(Clone, Debug)]
struct SolverBody {
    id: BodyId,
    def: BodyDef,
    /// Its motion as the world was last told, or last said.
    trajectory: Trajectory,
    /// Its state as rapier's latest step began, unless it is fixed.
    previous: BodyState,
    /// The energy that it has lately lost and may yet regain, which is negative if it has gained more.
    energy_margin: f64,
    /// One that isn't stands still, meets nothing, and holds its joints.
    enabled: bool,
    handle: rapier::RigidBodyHandle,
    collider: rapier::ColliderHandle,
    sensor: Option<rapier::ColliderHandle>,
}

impl SolverBody {
    fn body_type(&self) -> BodyType {
        match (self.enabled, self.def.swept) {
            (false, _) => BodyType::Static,
            (true, true) => BodyType::Kinematic,
            (true, false) => self.def.body_type,
        }
    }

    fn is_jointed(&self, world: &rapier::PhysicsWorld) -> bool {
        world.impulse_joints.attached_joints(self.handle).next().is_some()
    }
}

/// Where a body is and how it moves, in rapier's terms.
#[derive(Clone, Copy, Debug, Default)]
struct BodyState {
    pose: rapier::Pose,
    linvel: rapier::Vector,
    angvel: f32,
}

impl BodyState {
    fn of(body: &rapier::RigidBody) -> Self {
        Self { pose: *body.position(), linvel: body.linvel(), angvel: body.angvel() }
    }
}

/// By slot.
#[derive(Clone, Debug, Default)]
struct SolverBodies(Vec<Option<SolverBody>>);

impl SolverBodies {
    fn iter(&self) -> impl Iterator<Item = &SolverBody> {
        self.0.iter().flatten()
    }

    /// Those that are free or driven, and enabled.
    fn moving_mut(&mut self) -> impl Iterator<Item = &mut SolverBody> {
        self.0.iter_mut().flatten().filter(|body| body.body_type() != BodyType::Static)
    }

    fn at(&self, slot: usize) -> &SolverBody {
        self.0[slot].as_ref().expect("only slots in use are passed around")
    }

    /// A collider's data is its wall's side, or else its body's slot after those.
    fn user_data(slot: usize) -> u128 {
        (Side::ALL.len() + slot) as u128
    }

    /// The body that a collider is of, unless it is a wall.
    fn of(&self, collider: &rapier::Collider) -> Option<&SolverBody> {
        Some(self.at((collider.user_data as usize).checked_sub(Side::ALL.len())?))
    }

    fn name(&self, collider: &rapier::Collider) -> Other {
        let wall = || Other::Wall(Side::ALL[collider.user_data as usize]);
        self.of(collider).map_or_else(wall, |body| Other::Body(body.id))
    }
}

impl Rigid {
    pub fn new(params: WorldParams) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        // Gravity comes with each body's other forces.
        world.gravity = rapier::Vector::ZERO;
        let walls = Side::ALL.map(|side| {
            let shape = rapier::SharedShape::halfspace(to_rapier(-side.outward()));
            world.insert_collider(hooks::wall(shape).user_data(side as u128), None)
        });
        let mut rigid = Self {
            output: StepOutput::default(),
            params,
            world: RapierWorld(world),
            bodies: SolverBodies::default(),
            walls,
            joints: BTreeMap::new(),
            joint_loss: 0.0,
            tracker: ContactTracker::default(),
            shapes: ShapeCache::default(),
            grid: OnceLock::new(),
            terrain: Grid::default(),
            placed: 0,
            tree: Tree::default(),
        };
        rigid.set_params(params);
        rigid
    }

    pub fn set_params(&mut self, params: WorldParams) {
        self.params = params;
        let tuning = &mut self.world.0.integration_parameters;
        tuning.length_unit = params.unit() as f32;
        tuning.normalized_max_linear_velocity = (limits::SPEED / params.unit()) as f32;
        tuning.num_solver_iterations = SUBSTEPS;
        tuning.contact_softness.natural_frequency = CONTACT_HERTZ;
        tuning.static_contact_softness.natural_frequency = 2.0 * CONTACT_HERTZ;
        for (side, handle) in Side::ALL.into_iter().zip(self.walls) {
            let corner = if side.sign() < 0.0 { params.area.min } else { params.area.max };
            let wall = &mut self.world.0.colliders[handle];
            wall.set_translation(to_rapier(corner));
            wall.set_enabled(params.walls.get(side) == Wall::Bounce);
        }
    }

    pub fn is_asleep(&self, slot: u32) -> bool {
        let body = &self.world.0.bodies[self.bodies.at(slot as usize).handle];
        body.is_dynamic() && body.is_sleeping()
    }
}

/// Rapier's world, which can't be cloned by itself.
struct RapierWorld(rapier::PhysicsWorld);

impl Clone for RapierWorld {
    /// The pipelines are left out, since they hold only working space.
    fn clone(&self) -> Self {
        let Self(world) = self;
        Self(rapier::PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            ..Default::default()
        })
    }
}

impl fmt::Debug for RapierWorld {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("RapierWorld").finish_non_exhaustive()
    }
}

fn to_rapier(vector: Vec2) -> rapier::Vector {
    rapier::Vector::new(vector.x as f32, vector.y as f32)
}

fn from_rapier(vector: rapier::Vector) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

fn pose(position: Vec2, angle: Angle) -> rapier::Pose {
    let (sin, cos) = angle.sin_cos();
    let rotation = rapier::Rotation::from_cos_sin_unchecked(cos as f32, sin as f32);
    rapier::Pose::from_parts(to_rapier(position), rotation)
}
