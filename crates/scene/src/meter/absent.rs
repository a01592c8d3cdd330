//! Stand-ins for the forces that only the feature `smooth` can read. Without it, no scene that measures them is played.

use carom::physics::{BodyRef, JointRef};
use carom::{Look, Other, Vec2};

#[allow(dead_code, reason = "another crate may turn the feature on for the physics alone")]
pub(super) trait AbsentForces {
    fn own_force(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn contact_forces(&self) -> Vec<(Other, Vec2, Vec2)> {
        Vec::new()
    }

    fn forces(&self) -> [Vec2; 2] {
        [Vec2::ZERO; 2]
    }
}

impl AbsentForces for BodyRef<'_, Look> {}
impl AbsentForces for JointRef<'_, Look> {}
