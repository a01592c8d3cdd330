//! Joints as rapier holds them.

use carom_base::{Angle, Result};
use rapier2d::prelude::{GenericJoint, JointAxesMask, JointAxis, MotorModel};

use super::{Rigid, pose};
use crate::body_def::BodyType;
use crate::joint::JointDef;
use crate::{JointId, JointKind};

/// Rapier has no rod, so that is a spring too stiff to see give: 10⁴ radians a second, whatever the mass.
const ROD_STIFFNESS: f32 = 1e8;
const ROD_DAMPING: f32 = 1e5;
/// The further passes over bodies that are joined. Without them, a whipping chain stretches five times as far.
const PASSES: usize = 3;
/// How much of a motor's lag it makes up in a second. This is all of it, at once.
const MOTOR_GAIN: f32 = 1e6;

impl Rigid {
    pub fn join(&mut self, id: JointId, def: &JointDef) -> Result {
        let sim = &mut self.sim.0;
        let [first, second] = def.bodies.map(|id| self.parts.at(id.slot()).body);
        [first, second]
            .into_iter()
            .for_each(|body| sim.bodies[body].set_additional_pgs_iterations(PASSES));
        let known = self.joints.get(&id).map(|(handle, _)| *handle);
        let handle =
            known.unwrap_or_else(|| sim.insert_impulse_joint(first, second, describe(def)));
        sim.impulse_joints
            .get_mut(handle, true)
            .into_iter()
            .for_each(|joint| joint.data = describe(def));
        self.joints.insert(id, (handle, *def));
        Ok(())
    }

    pub fn unjoin(&mut self, id: JointId) {
        if let Some((handle, _)) = self.joints.remove(&id) {
            self.sim.0.remove_impulse_joint(handle);
        }
    }

    /// Rapier's springs are implicit, which damps them by k·h for a substep h. That is taken back out,
    /// but for the share that keeps a spring stable which is stiff for its substep.
    pub(super) fn tune_springs(&mut self, substep: f64) {
        let springs = &mut self.sim.0.impulse_joints;
        for (handle, def) in self.joints.values() {
            let Some(stiffness) = def.stiffness else { continue };
            let ends = def.bodies.iter().map(|id| self.parts.at(id.slot()));
            let free = ends.filter(|part| part.body_type() == BodyType::Dynamic);
            let inv_mass: f64 = free.map(|part| part.def.mass.recip()).sum();
            let undone = 0.999 / (1.0 + 4.0 * stiffness * inv_mass * substep * substep);
            let damping = (def.damping.unwrap_or(0.0) - undone * stiffness * substep) as f32;
            if springs.get(*handle).is_some_and(|spring| spring.data.motors[0].damping != damping)
                && let Some(spring) = springs.get_mut(*handle, false)
            {
                spring.data.motors[0].damping = damping;
            }
        }
    }
}

fn describe(def: &JointDef) -> GenericJoint {
    let [length, stiffness, damping] =
        [def.length, def.stiffness, def.damping].map(|value| value.unwrap_or(0.0) as f32);
    // Rapier measures a pin's angle within half a turn each way, so zero goes midway between the limits.
    let middle = def.limits.map_or(Angle::ZERO, |[min, max]| (min + max) * 0.5);
    let mut joint = GenericJoint::default();
    joint.set_local_frame1(pose(def.anchors[0], def.rest + middle));
    joint.set_local_frame2(pose(def.anchors[1], Angle::ZERO));
    joint.set_contacts_enabled(def.collide);
    if def.kind == JointKind::Pin || (def.kind != JointKind::Spring && length == 0.0) {
        joint.lock_axes(JointAxesMask::LIN_AXES);
    } else {
        joint.coupled_axes = JointAxesMask::LIN_AXES;
        match def.kind {
            JointKind::Rope => joint.set_limits(JointAxis::LinX, [0.0, length]),
            JointKind::Rod => {
                joint.set_motor_position(JointAxis::LinX, length, ROD_STIFFNESS, ROD_DAMPING)
            }
            // With no force at all, rapier's formula would hold the length.
            _ if stiffness + damping == 0.0 => &mut joint,
            _ => joint
                .set_motor_position(JointAxis::LinX, length, stiffness, damping)
                .set_motor_model(JointAxis::LinX, MotorModel::ForceBased),
        };
    }
    if let Some(limits) = def.limits {
        joint.set_limits(JointAxis::AngX, limits.map(|limit| (limit - middle).to_radians() as f32));
    }
    if let Some(spin) = def.motor {
        joint.set_motor_velocity(JointAxis::AngX, spin.to_radians() as f32, MOTOR_GAIN);
        joint.set_motor_max_force(JointAxis::AngX, def.torque.map_or(f32::MAX, |most| most as f32));
    }
    joint
}
