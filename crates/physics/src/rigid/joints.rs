//! Joints as rapier holds them: impulse joints, in short substeps.
//!
//! Rapier's errors all shrink with the substep h. A pin or a rope that turns at ω loses the share ω² h of that
//! motion's energy in a second, and a chain of links of mass m under a tension T gives by about T h² / m at each.
//! So jointed bodies, and whatever touches them, take more substeps than the rest: at once if there is a chain,
//! and otherwise from when those losses add up to `TOLERANCE`. All jointed bodies take the same number, so a
//! spring always knows its own h.

use carom_base::{Angle, Result};
use rapier2d::prelude::{
    GenericJoint, ImpulseJoint, IntegrationParameters, JointAxesMask, JointAxis, MotorModel,
    PhysicsWorld,
};

use super::{Rigid, SUBSTEPS, SolverBodies, SolverBody, from_rapier, pose, to_rapier};
use crate::body_def::BodyType;
use crate::joint::JointDef;
use crate::{JointId, JointKind};

/// The share of its energy that a joint may lose before substeps are added. One that is slow, or short-lived,
/// never needs them.
const TOLERANCE: f64 = 0.01;
/// The least distance from a pivot, in the world's units of length, at which a body swings. One nearer is a wheel
/// on its axle, and loses nothing.
const SHORTEST_ARM: f64 = 0.1;
/// The most substeps of a jointed body.
const JOINT_SUBSTEPS: usize = 64;
/// The most that those substeps, times a world's free bodies and joints, may come to. It takes about 5 ms.
const SUBSTEP_BUDGET: usize = 32_768;
/// The most substeps a second, times a jointed body's distance from the origin in the world's units of length.
/// With more, what a substep corrects is lost in rapier's seven digits.
const PRECISION_BUDGET: f64 = 600_000.0;
/// The further passes over jointed bodies in each substep.
const EXTRA_PGS_ITERATIONS: usize = 3;
/// How fast a joint may take back its stretch, in the world's units of length a second. At rapier's own 3, a
/// chain of ropes under a weight never catches up.
const CORRECTIVE_SPEED: f32 = 200.0;
/// Rapier has no rod, so that is a spring with this (ω h)², whatever the mass. With a stiffer one the passes don't
/// converge, and a heavy chain gains energy.
const ROD_STIFFNESS: f64 = 2.0;
/// The shortest h, in seconds, that a rod is stiffened for. In a shorter one it would turn rounding into speed.
const ROD_SUBSTEP: f64 = 1.0 / 16_000.0;
/// How much of a motor's lag it makes up in a second. This is all of it, at once.
const MOTOR_GAIN: f32 = 1e6;

impl SolverBodies {
    fn free_ends(&self, def: &JointDef) -> impl Iterator<Item = &SolverBody> {
        let ends = def.bodies.map(|id| self.at(id.slot()));
        ends.into_iter().filter(|body| body.body_type() == BodyType::Dynamic)
    }
}

impl Rigid {
    pub fn join(&mut self, id: JointId, def: &JointDef) -> Result {
        let world = &mut self.world.0;
        let [first, second] = def.bodies.map(|id| self.bodies.at(id.slot()).handle);
        let known = self.joints.get(&id).map(|(handle, _)| *handle);
        let handle =
            known.unwrap_or_else(|| world.insert_impulse_joint(first, second, describe(def)));
        world
            .impulse_joints
            .get_mut(handle, true)
            .into_iter()
            .for_each(|joint| joint.data = describe(def));
        self.joints.insert(id, (handle, *def));
        Ok(())
    }

    pub fn unjoin(&mut self, id: JointId) {
        if let Some((handle, def)) = self.joints.remove(&id) {
            self.world.0.remove_impulse_joint(handle);
            for id in def.bodies {
                set_extra_iterations(&mut self.world.0, self.bodies.at(id.slot()), 0, 0);
            }
        }
    }

    /// The share of its energy that a joint loses in a second of substeps `h`. A link of a chain counts as
    /// infinite, since it would stretch at once.
    fn loss_rate(&self, def: &JointDef, h: f64) -> f64 {
        let mut free = self.bodies.free_ends(def);
        let body = match (free.next(), free.next()) {
            (Some(body), None) => body,
            (None, _) => return 0.0,
            _ => return f64::INFINITY,
        };
        match def.kind {
            JointKind::Rod => 0.0,
            JointKind::Spring => {
                let inv_mass = body.def.mass.recip();
                let [stiffness, damping] = spring_constants(def, inv_mass, h);
                (stiffness * h + damping - def.damping.unwrap_or(0.0)) * inv_mass
            }
            JointKind::Pin | JointKind::Rope | JointKind::Pulley => {
                let end = usize::from(def.bodies[0] == body.id);
                let [hook, bob] = [self.bodies.at(def.bodies[end].slot()), body]
                    .map(|body| &self.world.0.bodies[body.handle]);
                let pivot = hook.position().transform_point(to_rapier(def.anchors[end]));
                let arm = from_rapier(bob.center_of_mass() - pivot);
                let velocity = from_rapier(bob.linvel() - hook.velocity_at_point(pivot));
                let shortest = SHORTEST_ARM * self.params.unit();
                let turn_rate = arm.cross(velocity) / arm.length_squared().max(shortest * shortest);
                turn_rate * turn_rate * h
            }
        }
    }

    /// How many substeps jointed bodies need in the next step, as far as the world can afford them.
    fn joint_substeps(&mut self, dt: f64) -> usize {
        let defs = || self.joints.values().map(|(_, def)| def);
        if self.joint_loss < TOLERANCE {
            self.joint_loss += dt
                * defs().map(|def| self.loss_rate(def, dt / SUBSTEPS as f64)).fold(0.0, f64::max);
        }
        if self.joint_loss < TOLERANCE {
            return SUBSTEPS;
        }
        let furthest = defs()
            .flat_map(|def| self.bodies.free_ends(def))
            .map(|body| self.world.0.bodies[body.handle].translation().abs().max_element())
            .fold(0.0, f32::max);
        let free = self.bodies.iter().filter(|body| body.body_type() == BodyType::Dynamic).count();
        let affordable = SUBSTEP_BUDGET / (free + self.joints.len());
        let precise = (PRECISION_BUDGET * dt * self.params.unit() / f64::from(furthest)) as usize;
        affordable.min(precise).clamp(SUBSTEPS, JOINT_SUBSTEPS)
    }

    /// Gives jointed bodies their substeps, fits rods and springs to those, and moves wide limits along.
    pub(super) fn tune_joints(&mut self, dt: f64) {
        let corrective_speed =
            &mut self.world.0.integration_parameters.normalized_max_corrective_velocity;
        if self.joints.is_empty() {
            *corrective_speed = IntegrationParameters::default().normalized_max_corrective_velocity;
            self.joint_loss = 0.0;
            return;
        }
        *corrective_speed = CORRECTIVE_SPEED;
        let (substeps, world) = (self.joint_substeps(dt), &mut self.world.0);
        for (handle, def) in self.joints.values() {
            for body in self.bodies.free_ends(def) {
                set_extra_iterations(world, body, substeps - SUBSTEPS, EXTRA_PGS_ITERATIONS);
            }
            let inv_mass = self.bodies.free_ends(def).map(|body| body.def.mass.recip()).sum();
            let wanted =
                spring_constants(def, inv_mass, dt / substeps as f64).map(|value| value as f32);
            let held = |joint: &ImpulseJoint| {
                [joint.data.motors[0].stiffness, joint.data.motors[0].damping]
            };
            if world.impulse_joints.get(*handle).is_some_and(|joint| held(joint) != wanted)
                && let Some(joint) = world.impulse_joints.get_mut(*handle, false)
            {
                [joint.data.motors[0].stiffness, joint.data.motors[0].damping] = wanted;
            }
            if def.limits.is_some()
                && let Some(held) = world.impulse_joints.get(*handle)
            {
                let [first, second] =
                    def.bodies.map(|id| self.bodies.at(id.slot()).trajectory.angle);
                let mut data = held.data;
                set_limits(&mut data, def, second - first - def.rest);
                if data != held.data
                    && let Some(joint) = world.impulse_joints.get_mut(*handle, false)
                {
                    joint.data = data;
                }
            }
        }
    }
}

fn set_extra_iterations(
    world: &mut PhysicsWorld,
    body: &SolverBody,
    substeps: usize,
    passes: usize,
) {
    let held = &world.bodies[body.handle];
    // Even to borrow a body for a change has rapier assemble its joints again.
    if (held.additional_solver_iterations(), held.additional_pgs_iterations()) != (substeps, passes)
    {
        world.bodies[body.handle].set_additional_solver_iterations(substeps);
        world.bodies[body.handle].set_additional_pgs_iterations(passes);
    }
}

/// The stiffness and damping of the motor that stands for a rod or a spring, for a substep `h`.
fn spring_constants(def: &JointDef, inv_mass: f64, h: f64) -> [f64; 2] {
    if def.kind == JointKind::Rod {
        return [ROD_STIFFNESS / (h * h).max(ROD_SUBSTEP * ROD_SUBSTEP), 0.0];
    }
    // Rapier's springs are implicit, which damps them by k h. That is taken back out, but for the share that
    // keeps a spring stable which is stiff for its substep.
    let [stiffness, damping] = [def.stiffness, def.damping].map(Option::unwrap_or_default);
    let undone = 0.999 / (1.0 + 4.0 * stiffness * inv_mass * h * h);
    [stiffness, damping - undone * stiffness * h]
}

/// The joint, but for the constants that `tune_joints` gives it before each step.
fn describe(def: &JointDef) -> GenericJoint {
    let [length, stiffness, damping] =
        [def.length, def.stiffness, def.damping].map(|value| value.unwrap_or(0.0) as f32);
    let mut joint = GenericJoint::default();
    joint.set_local_frame1(pose(def.anchors[0], def.rest));
    joint.set_local_frame2(pose(def.anchors[1], Angle::ZERO));
    joint.set_contacts_enabled(def.collide);
    if def.kind == JointKind::Pin || (def.kind != JointKind::Spring && length == 0.0) {
        joint.lock_axes(JointAxesMask::LIN_AXES);
    } else {
        joint.coupled_axes = JointAxesMask::LIN_AXES;
        match def.kind {
            JointKind::Rope => joint.set_limits(JointAxis::LinX, [0.0, length]),
            JointKind::Rod => joint.set_motor_position(JointAxis::LinX, length, 0.0, 0.0),
            // With no force at all, rapier's formula would hold the length.
            _ if stiffness + damping == 0.0 => &mut joint,
            _ => joint
                .set_motor_position(JointAxis::LinX, length, stiffness, damping)
                .set_motor_model(JointAxis::LinX, MotorModel::ForceBased),
        };
    }
    set_limits(&mut joint, def, Angle::ZERO);
    if let Some(spin) = def.motor {
        joint.set_motor_velocity(JointAxis::AngX, spin.to_radians() as f32, MOTOR_GAIN);
        joint.set_motor_max_force(JointAxis::AngX, def.torque.map_or(f32::MAX, |most| most as f32));
    }
    joint
}

/// Gives a pin its limits, for when it has turned so far. Rapier measures that within half a turn each way, so its zero goes
/// midway between them. Of limits that are far apart it gets only a window, which moves along with the pin.
fn set_limits(joint: &mut GenericJoint, def: &JointDef, turned: Angle) {
    /// Half of the window, and the stride that it moves by, in degrees.
    const REACH: f64 = 150.0;
    const STRIDE: f64 = 30.0;
    let Some(mut limits) = def.limits else { return };
    let [first, last] = [limits[0].to_degrees() + REACH, limits[1].to_degrees() - REACH];
    if first < last {
        let middle = ((turned.to_degrees() / STRIDE).round() * STRIDE).clamp(first, last);
        limits = [middle - REACH, middle + REACH].map(Angle::degrees);
    }
    let middle = (limits[0] + limits[1]) * 0.5;
    joint.set_local_frame1(pose(def.anchors[0], def.rest + middle));
    joint.set_limits(JointAxis::AngX, limits.map(|limit| (limit - middle).to_radians() as f32));
}
