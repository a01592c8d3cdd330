//! The last guard against tunneling: no free body's centre passes into or across a fixed shape.
//!
//! Rapier's continuous collision detection sweeps fast bodies only. A slow one can still be pressed through a line or
//! a thin plate, by a heavy body or by a joint, since a contact is soft.

use carom_base::Rect;
use rapier2d::prelude::{PhysicsWorld, Ray};

use super::{SolverBodies, from_rapier};
use crate::body_def::BodyType;
use crate::geometry::Grid;

/// Puts back each body whose centre met a fixed shape in the latest step, without its speed towards that.
pub(super) fn undo(world: &mut PhysicsWorld, bodies: &SolverBodies, terrain: &Grid) {
    if terrain.len() == 0 {
        return;
    }
    let mut slots = Vec::new();
    for body in
        bodies.iter().filter(|body| body.body_type() == BodyType::Dynamic && body.def.is_solid())
    {
        let rigid_body = &world.bodies[body.handle];
        if rigid_body.is_sleeping() {
            continue;
        }
        let center = rigid_body.local_center_of_mass();
        let [from, to] =
            [&body.previous.pose, rigid_body.position()].map(|pose| pose.transform_point(center));
        slots.clear();
        terrain.query(
            Rect { min: from_rapier(from.min(to)), max: from_rapier(from.max(to)) },
            |_| true,
            usize::MAX,
            &mut slots,
        );
        let hit = slots.iter().map(|&slot| bodies.at(slot as usize)).find_map(|other| {
            let mut joints = world.impulse_joints.joints_between(body.handle, other.handle);
            let blocks = other.body_type() == BodyType::Static
                && !other.def.one_way
                && body.def.heeds(&other.def)
                && joints.all(|(_, joint)| joint.data.contacts_enabled);
            let (collider, ray) = (&world.colliders[other.collider], Ray::new(from, to - from));
            let hit = blocks.then(|| {
                collider.shape().cast_ray_and_get_normal(collider.position(), &ray, 1.0, true)
            })?;
            // One that began inside is on its way out.
            hit.filter(|hit| hit.time_of_impact > 0.0)
        });
        // The centre of a horseshoe is outside it, and may pass over a peg.
        if let Some(hit) = hit
            && world.colliders[body.collider].shape().contains_local_point(center)
        {
            let velocity = rigid_body.linvel();
            let inward = velocity.dot(hit.normal).min(0.0);
            world.bodies[body.handle].set_position(body.previous.pose, true);
            world.bodies[body.handle].set_linvel(velocity - hit.normal * inward, true);
        }
    }
}
