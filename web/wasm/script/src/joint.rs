use carom_physics::{Angle, Error, Joint, JointKind, JointMut, JointRef, Result};

use crate::place::{Place, with_place};
use crate::{Answer, Numbers, offered_numbers, parts};

carom_base::numbered! {
    // Shared with the script.
    enum JointOperation { Add, Remove, Read, SetLength, SetStiffness, SetDamping, SetMotor, RemoveMotor }

    // Shared with the script.
    enum JointType { Pin, Rod, Rope, Spring, Pulley }

    // Shared with the script.
    enum JointKey { Length, Stiffness, Damping, Motor, Torque, Bounce, Collide, At, Limits, Anchors, Over }

    // Shared with the script.
    enum JointReading { Length, Stiffness, Damping, Motor, Span, Tension, Ends, Forces, Over }
}

/// A key, and its value as four numbers.
type Setting = [f64; 5];

pub fn act(handle: u32, operation: usize, [key, a, b, c, ..]: Numbers) -> Answer {
    let (key, removed) = (key as u32, || Error::new("the joint was removed"));
    with_place(handle, |place| {
        let id = place.joints.get(&key).copied();
        let mut change = |change: &dyn Fn(&mut JointMut<'_, u32>)| -> Result {
            change(&mut id.and_then(|id| place.world.joint_mut(id)).ok_or_else(removed)?);
            Ok(())
        };
        match JointOperation::numbered(operation)? {
            JointOperation::Add => add(place, key, JointType::numbered(a as usize)?, [b, c])?,
            JointOperation::Remove => {
                place.joints.remove(&key).and_then(|id| place.world.unjoin(id));
            }
            JointOperation::Read => {
                let joint = id.and_then(|id| place.world.joint(id)).ok_or_else(removed)?;
                let joint = if b.is_nan() { joint } else { joint.at(b) };
                return Ok(read(&joint, JointReading::numbered(a as usize)?));
            }
            JointOperation::SetLength => change(&|joint| _ = joint.set_length(a))?,
            JointOperation::SetStiffness => change(&|joint| _ = joint.set_stiffness(a))?,
            JointOperation::SetDamping => change(&|joint| _ = joint.set_damping(a))?,
            JointOperation::SetMotor => change(&|joint| _ = joint.set_motor(Angle::radians(a)))?,
            JointOperation::RemoveMotor => change(&|joint| _ = joint.set_motor(None))?,
        }
        Ok(Vec::new())
    })
}

/// Its settings are on offer.
fn add(place: &mut Place, key: u32, kind: JointType, [first, second]: [f64; 2]) -> Result {
    let kind = match kind {
        JointType::Pin => JointKind::Pin,
        JointType::Rod => JointKind::Rod,
        JointType::Rope => JointKind::Rope,
        JointType::Spring => JointKind::Spring,
        JointType::Pulley => JointKind::Pulley,
    };
    let joint = Joint::new(kind, place.id(first)?, place.id(second)?);
    let mut joint = offered_numbers().as_chunks().0.iter().try_fold(joint, with)?;
    *joint.data_mut() = key;
    place.joints.insert(key, place.world.join(joint)?);
    Ok(())
}

fn with(joint: Joint<u32>, &[key, a, b, c, d]: &Setting) -> Result<Joint<u32>> {
    Ok(match JointKey::numbered(key as usize)? {
        JointKey::Length => joint.length(a),
        JointKey::Stiffness => joint.stiffness(a),
        JointKey::Damping => joint.damping(a),
        JointKey::Motor => joint.motor(Angle::radians(a)),
        JointKey::Torque => joint.torque(a),
        JointKey::Bounce => joint.bounce(a),
        JointKey::Collide => joint.collide(a > 0.0),
        JointKey::At => joint.at((a, b)),
        JointKey::Limits => joint.limits(Angle::radians(a), Angle::radians(b)),
        JointKey::Anchors => joint.anchors((a, b), (c, d)),
        JointKey::Over => joint.over((a, b), (c, d)),
    })
}

fn read(joint: &JointRef<'_, u32>, reading: JointReading) -> Vec<f64> {
    match reading {
        JointReading::Length => vec![joint.length()],
        JointReading::Stiffness => vec![joint.stiffness()],
        JointReading::Damping => vec![joint.damping()],
        JointReading::Motor => Vec::from_iter(joint.motor().map(Angle::to_radians)),
        JointReading::Span => vec![joint.span()],
        JointReading::Tension => vec![joint.tension()],
        JointReading::Ends => joint.ends().into_iter().flat_map(parts).collect(),
        JointReading::Forces => joint.forces().into_iter().flat_map(parts).collect(),
        JointReading::Over => joint.over().into_iter().flatten().flat_map(parts).collect(),
    }
}
