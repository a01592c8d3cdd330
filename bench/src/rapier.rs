//! The same bodies in rapier, with the settings that suit it best.

use carom::physics::JointKind;
use carom::{Collide, Vec2, World};
use rapier2d::prelude::*;

/// How thick the walls are made, so that nothing is pushed through them.
const WALL: f32 = 500.0;

pub struct Rapier {
    pub world: PhysicsWorld,
    handles: Vec<RigidBodyHandle>,
}

pub fn vector(v: Vec2) -> Vector {
    Vector::new(v.x as f32, v.y as f32)
}

impl Rapier {
    pub fn copy(ours: &World, length_unit: f32, can_sleep: bool) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(ours.gravity());
        world.integration_parameters.length_unit = length_unit;
        world.integration_parameters.contact_softness.natural_frequency = 60.0;
        world.integration_parameters.max_ccd_substeps = 0;

        let groups = |own, meets| InteractionGroups::new(own, meets, InteractionTestMode::And);
        let (center, half) = (vector(ours.area().center()), vector(ours.area().size()) / 2.0);
        for side in [Vector::X, Vector::Y, -Vector::X, -Vector::Y] {
            let size = half * side.perp().abs() + WALL;
            let wall = ColliderBuilder::cuboid(size.x, size.y).restitution(1.0).friction(0.0);
            let wall = wall.collision_groups(groups(Group::GROUP_1, Group::ALL));
            world
                .insert(RigidBodyBuilder::fixed().translation(center + side * (half + WALL)), wall);
        }
        let add = |body: carom::physics::BodyRef<'_, carom::Look>| {
            let meets = if body.collide() == Collide::All { Group::ALL } else { Group::GROUP_1 };
            let motion = if body.is_fixed() {
                RigidBodyBuilder::fixed()
            } else {
                RigidBodyBuilder::dynamic()
            };
            let motion =
                motion.lock_rotations().can_sleep(can_sleep).linear_damping(body.drag() as f32);
            let motion = motion.rotation(body.angle().to_radians() as f32);
            let motion =
                motion.translation(vector(body.position())).linvel(vector(body.velocity()));
            let half = vector(body.shape().half_size());
            let shape = match body.shape() {
                carom::Shape::Circle(_) => ColliderBuilder::ball(half.x),
                carom::Shape::Track(track) => ColliderBuilder::polyline(
                    track.outline().iter().copied().map(vector).collect(),
                    None,
                ),
                _ => ColliderBuilder::cuboid(half.x, half.y),
            };
            let shape = shape
                .mass(body.mass() as f32)
                .restitution(body.bounce() as f32)
                .restitution_combine_rule(CoefficientCombineRule::Min)
                .friction(body.friction() as f32)
                .friction_combine_rule(CoefficientCombineRule::Max)
                .collision_groups(groups(Group::GROUP_2, meets));
            world.insert(motion, shape).0
        };
        let handles: Vec<_> = ours.bodies().map(add).collect();
        for joint in ours.joints() {
            let place =
                |id| ours.bodies().position(|body| body.id() == id).expect("it is in the world");
            let [first, second] = joint.bodies().map(|body| handles[place(body.id())]);
            let length = joint.length() as f32;
            let data: GenericJoint = match joint.kind() {
                JointKind::Spring => SpringJointBuilder::new(
                    length,
                    joint.stiffness() as f32,
                    joint.damping() as f32,
                )
                .into(),
                _ => RopeJointBuilder::new(length).into(),
            };
            world.insert_impulse_joint(first, second, data);
        }
        Self { world, handles }
    }

    /// Turns on continuous collision, which is slower and stops fast bodies passing through others.
    pub fn with_ccd(mut self) -> Self {
        self.world.integration_parameters.max_ccd_substeps = 4;
        self.handles.iter().for_each(|&handle| self.world.bodies[handle].enable_ccd(true));
        self
    }

    /// Gives each body, for the next step, the pulls and magnetic forces that it would have in a world of ours.
    pub fn apply_fields(&mut self, ours: &World) {
        let motions = self.motions();
        for ((&handle, body), (here, velocity)) in
            self.handles.iter().zip(ours.bodies()).zip(&motions)
        {
            let others = ours.bodies().zip(&motions).filter(|(other, _)| other.id() != body.id());
            let pulls = others.map(|(other, (there, _))| {
                (*there - *here).unit() * (other.mass() / (*there - *here).length_squared())
            });
            let pull =
                pulls.fold(Vec2::ZERO, |sum, pull| sum + pull) * (ours.attraction() * body.mass());
            let force = pull + velocity.perpendicular() * (body.charge() * ours.magnetic());
            self.world.bodies[handle].reset_forces(false);
            self.world.bodies[handle].add_force(vector(force), false);
        }
    }

    pub fn sleepers(&self) -> usize {
        self.handles.iter().filter(|&&handle| self.world.bodies[handle].is_sleeping()).count()
    }

    /// Each body's position and velocity, in the order of the world that was copied.
    pub fn motions(&self) -> Vec<(Vec2, Vec2)> {
        let ours = |v: Vector| Vec2::from((v.x, v.y));
        let bodies = self.handles.iter().map(|&handle| &self.world.bodies[handle]);
        bodies.map(|body| (ours(body.translation()), ours(body.linvel()))).collect()
    }
}
