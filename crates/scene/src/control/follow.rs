//! `kind = "follow"`.

use carom::physics::{BodyRef, limits};
use carom::{Angle, BodyId, Collide, Look, Side, Step, Vec2, Wall, World};

use super::{can_turn, carry};
use crate::diagnostic::Result;
use crate::parser::Number;
use crate::table::Table;
use crate::view::View;

/// The distance, in pixels, within which a body has arrived.
const THERE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Follow {
    speed: f64,
    /// Where the pointer was last seen, in the world.
    target: Option<Vec2>,
}

impl Follow {
    pub fn read(table: &mut Table, view: View) -> Result<Self> {
        let speed = table.get("speed", Number(0.0..=limits::SPEED / 2.0))?;
        Ok(Self { speed: speed.unwrap_or(180.0 / view.scale), target: None })
    }

    pub fn update(&mut self, step: &Step, world: &mut World, bodies: &[BodyId], view: View) {
        self.target = step.input.pointer().map(|at| view.to_world(at, step.size)).or(self.target);
        let Some(target) = self.target.filter(|_| step.dt > 0.0) else { return };
        for &id in bodies {
            let body = world.body(id);
            let way = reachable(world, body, target) - body.position();
            let way = if way.length() * view.scale < THERE { Vec2::ZERO } else { way };
            if way != Vec2::ZERO && can_turn(world, body) {
                let angle = nearest_turn((target - body.position()).angle(), body.angle());
                world.body_mut(id).set_angle(angle);
            }
            // With any bounce of its own, it would shiver against what stands in its way.
            if world.body(id).own_bounce().is_none() && !world.body(id).is_driven() {
                world.body_mut(id).set_bounce(0.0);
            }
            carry(world, id, (way / step.dt).limited(self.speed));
        }
    }
}

/// The place nearest to the target that the walls let a body's centre have.
fn reachable(world: &World, body: BodyRef<'_, Look>, mut target: Vec2) -> Vec2 {
    let room = world.area().grown(-body.shape().half_size());
    let stops = |side| body.collide() != Collide::None && world.walls().get(side) == Wall::Bounce;
    for (axis, low, high) in [(0, Side::Left, Side::Right), (1, Side::Top, Side::Bottom)] {
        if stops(low) {
            target[axis] = target[axis].max(room.min[axis]);
        }
        if stops(high) {
            target[axis] = target[axis].min(room.max[axis]);
        }
    }
    target
}

/// `angle`, give or take the whole turns that bring it nearest to `from`.
fn nearest_turn(angle: Angle, from: Angle) -> Angle {
    angle + Angle::TURN * ((from - angle).to_degrees() / 360.0).round()
}
