//! How far joints let a body be pulled.

use std::collections::{BinaryHeap, VecDeque};

use carom::{BodyId, JointKind, Vec2, World};

/// The place near `goal` that a point of a body can get to, with each chain that ties it down pulled straight.
pub(super) fn reachable(world: &World, id: BodyId, point: Vec2, mut goal: Vec2) -> Vec2 {
    // Each body's joints, with which of their ends it is. A map would add to the web player's size.
    let mut ties = BinaryHeap::new();
    for joint in world.joints().filter(|joint| joint.kind() != JointKind::Spring) {
        (0..2).for_each(|end| ties.push((joint.bodies()[end].id(), joint.id(), end)));
    }
    let mut followed = vec![false; ties.len()];
    let ties = ties.into_sorted_vec();
    // A breadth-first search, which comes to each body at some point of it, by a chain of some length.
    let mut queue = VecDeque::from([(id, point, 0.0)]);
    while let Some((id, point, chain)) = queue.pop_front() {
        let first = ties.partition_point(|tie| tie.0 < id);
        if followed.get_mut(first).is_none_or(|followed| std::mem::replace(followed, true)) {
            continue;
        }
        for &(_, joint, end) in ties[first..].iter().take_while(|tie| tie.0 == id) {
            let Some(joint) = world.joint(joint) else { continue };
            let (ends, other) = (joint.ends(), joint.bodies()[1 - end]);
            let chain = chain + (ends[end] - point).length() + joint.length();
            let mut tie = |to: Vec2, reach: f64| goal = to + (goal - to).limited(reach.max(0.0));
            match joint.over() {
                Some(over @ [p, q]) => {
                    // Some rope stays on the far side, or the other body would be hauled into the wheel.
                    let far_side = (ends[1 - end] - over[1 - end]).length();
                    let kept = far_side.min(2.0 * other.shape().half_size().length());
                    tie(over[end], chain - (q - p).length() - kept);
                }
                None if other.is_fixed() || other.is_driven() => tie(ends[1 - end], chain),
                None => queue.push_back((other.id(), ends[1 - end], chain)),
            }
        }
    }
    goal
}
