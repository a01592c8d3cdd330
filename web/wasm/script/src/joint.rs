use carom_physics::{Angle, Error, Joint, JointKind, JointMut, JointRef};

use crate::world::{Place, parts, with_place};
use crate::{Answer, Numbers, offered_numbers};

const KINDS: [JointKind; 5] =
    [JointKind::Pin, JointKind::Rod, JointKind::Rope, JointKind::Spring, JointKind::Pulley];

pub fn act(handle: u32, operation: u32, [key, a, b, c, ..]: Numbers) -> Answer {
    with_place(handle, |place| {
        if operation == 0 {
            return add(
                place,
                key as u32,
                Joint::new(KINDS[a as usize], place.id(b)?, place.id(c)?),
            );
        }
        let (id, world) = (place.joints.get(&(key as u32)).copied(), &mut place.world);
        if operation == 3 {
            place.joints.remove(&(key as u32)).and_then(|id| world.unjoin(id));
            return Ok(Vec::new());
        }
        let id = id.ok_or_else(|| Error::new("the joint was removed"))?;
        if operation == 2 {
            world.joint_mut(id).iter_mut().for_each(|joint| set(joint, a as u8, b, c > 0.0));
            return Ok(Vec::new());
        }
        let joint = world.joint(id).map(|joint| if b.is_nan() { joint } else { joint.at(b) });
        Ok(joint.map(|joint| read(&joint, a as u8)).unwrap_or_default())
    })
}

/// On offer are five numbers for each setting.
fn add(place: &mut Place, key: u32, joint: Joint<u32>) -> Answer {
    let mut joint = offered_numbers().as_chunks().0.iter().fold(joint, with);
    *joint.data_mut() = key;
    place.joints.insert(key, place.world.join(joint)?);
    Ok(Vec::new())
}

fn with(joint: Joint<u32>, &[key, a, b, c, d]: &[f64; 5]) -> Joint<u32> {
    match key as u8 {
        0 => joint.length(a),
        1 => joint.stiffness(a),
        2 => joint.damping(a),
        3 => joint.motor(Angle::radians(a)),
        4 => joint.torque(a),
        5 => joint.bounce(a),
        6 => joint.collide(a > 0.0),
        7 => joint.at((a, b)),
        8 => joint.limits(Angle::radians(a), Angle::radians(b)),
        9 => joint.anchors((a, b), (c, d)),
        _ => joint.over((a, b), (c, d)),
    }
}

fn read(joint: &JointRef<'_, u32>, reading: u8) -> Vec<f64> {
    match reading {
        0 => vec![joint.length()],
        1 => vec![joint.stiffness()],
        2 => vec![joint.damping()],
        3 => joint.motor().map(Angle::to_radians).into_iter().collect(),
        4 => vec![joint.span()],
        5 => vec![joint.tension()],
        6 => joint.ends().into_iter().flat_map(parts).collect(),
        7 => joint.forces().into_iter().flat_map(parts).collect(),
        _ => joint.over().into_iter().flatten().flat_map(parts).collect(),
    }
}

fn set(joint: &mut JointMut<'_, u32>, key: u8, value: f64, given: bool) {
    match key {
        0 => joint.set_length(value),
        1 => joint.set_stiffness(value),
        2 => joint.set_damping(value),
        _ => joint.set_motor(given.then(|| Angle::radians(value))),
    };
}
