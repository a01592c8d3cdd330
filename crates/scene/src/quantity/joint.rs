//! What can be asked of joints.

use carom::physics::{JointMut, JointRef};
use carom::{Angle, JointId, JointKind, Look, World};

use self::JointAccess::{Mean, Setting, Sum};
use super::property::{Property, of_joints};
use crate::state::Moment;

type Get = fn(&JointRef<'_, Look>) -> f64;
type Set = fn(&mut JointMut<'_, Look>, f64);

/// How the joints of a chain give one number.
#[derive(Clone, Copy, Debug)]
pub(super) enum JointAccess {
    Sum(Get),
    Mean(Get),
    /// A mean, with what it was set to and a way to set it.
    Setting(Get, Get, Set),
}

const fn plain(get: Get, set: Set) -> JointAccess {
    Setting(get, get, set)
}

#[rustfmt::skip]
pub(super) const JOINT: &[&Property] = &[
    &of_joints("length", Setting(|j| j.span(), |j| j.length(), |j, to| _ = j.set_length(to))),
    &of_joints("stiffness", plain(|j| j.stiffness(), |j, to| _ = j.set_stiffness(to))),
    &of_joints("damping", plain(|j| j.damping(), |j, to| _ = j.set_damping(to))),
    &of_joints("motor", plain(motor, |j, to| _ = j.set_motor(Angle::degrees(to)))),
    &of_joints("angle", Mean(angle)),
    #[cfg(feature = "smooth")]
    &of_joints("tension", Mean(|j| j.tension())),
    &of_joints("potential", Sum(|j| j.potential_energy())),
];

fn motor(joint: &JointRef<'_, Look>) -> f64 {
    joint.motor().map_or(0.0, Angle::to_degrees)
}

/// The direction from its first end to its second. A pin has the second body's angle less the first's.
fn angle(joint: &JointRef<'_, Look>) -> f64 {
    let ([first, second], [from, to]) = (joint.bodies(), joint.ends());
    match joint.kind() {
        JointKind::Pin => second.angle() - first.angle(),
        _ => (to - from).angle(),
    }
    .to_degrees()
}

impl JointAccess {
    pub fn measure(self, moment: Moment, ids: &[JointId]) -> f64 {
        match self {
            Sum(get) => moment.joints(ids).map(|joint| get(&joint)).sum(),
            Mean(get) | Setting(get, ..) => Sum(get).measure(moment, ids) / ids.len() as f64,
        }
    }

    pub fn setting(self, moment: Moment, ids: &[JointId]) -> Option<f64> {
        let Setting(_, get, _) = self else { return None };
        Some(Mean(get).measure(moment, ids))
    }

    pub fn set(self, world: &mut World, ids: &[JointId], value: f64) {
        let Setting(.., set) = self else { return };
        for &id in ids {
            world.joint_mut(id).iter_mut().for_each(|joint| set(joint, value));
        }
    }
}
