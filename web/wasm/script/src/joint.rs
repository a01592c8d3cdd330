use carom_physics::{Angle, Error, Joint, JointKind, JointRef};

use crate::world::{Place, parts, with_place};
use crate::{Answer, Numbers, offered_numbers};

const KINDS: [JointKind; 4] = [JointKind::Pin, JointKind::Rod, JointKind::Rope, JointKind::Spring];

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
        if operation == 4 {
            place.joints.remove(&(key as u32)).and_then(|id| world.unjoin(id));
            return Ok(Vec::new());
        }
        let id = id.ok_or_else(|| Error::new("the joint was removed"))?;
        match operation {
            1 => return Ok(world.joint(id).map(|joint| read(joint, a)).unwrap_or_default()),
            2 => _ = world.joint_mut(id).map(|mut joint| _ = joint.set_length(a)),
            _ => {
                _ = world
                    .joint_mut(id)
                    .map(|mut joint| _ = joint.set_motor((b > 0.0).then(|| Angle::radians(a))))
            }
        }
        Ok(Vec::new())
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
        0 => joint.at((a, b)),
        1 => joint.anchors((a, b), (c, d)),
        2 => joint.limits(Angle::radians(a), Angle::radians(b)),
        3 => joint.length(a),
        4 => joint.stiffness(a),
        5 => joint.damping(a),
        6 => joint.motor(Angle::radians(a)),
        7 => joint.torque(a),
        _ => joint.collide(a > 0.0),
    }
}

/// Its ends, its length, and its motor if it has one.
fn read(joint: JointRef<'_, u32>, time: f64) -> Vec<f64> {
    let joint = if time.is_nan() { joint } else { joint.at(time) };
    let ends = joint.ends().into_iter().flat_map(parts);
    ends.chain([joint.length()]).chain(joint.motor().map(Angle::to_radians)).collect()
}
