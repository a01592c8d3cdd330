//! `kind = "move"`.

use carom::physics::limits;
use carom::{BodyId, Step, Vec2, World};

use super::keys::{self, Keys};
use crate::diagnostic::Result;
use crate::parser::{Choice, Number};
use crate::table::Table;
use crate::view::View;

const AXIS: Choice<Option<usize>> = Choice(&[("both", None), ("x", Some(0)), ("y", Some(1))]);

#[derive(Clone, Debug)]
pub(super) struct Paddle {
    speed: f64,
    /// The only axis that it steers along, if there is one.
    axis: Option<usize>,
    keys: Keys,
}

impl Paddle {
    pub fn read(table: &mut Table, view: View) -> Result<Self> {
        Ok(Self {
            speed: table.get("speed", Number(0.0..=limits::SPEED))?.unwrap_or(300.0 / view.scale),
            axis: table.get("axis", AXIS)?.flatten(),
            keys: keys::read(table)?,
        })
    }

    pub fn update(&self, step: &Step, world: &mut World, bodies: &[BodyId], view: View) {
        let direction = view.flipped((self.keys)(&step.input));
        for &id in bodies {
            let mut velocity: Vec2 = world.body(id).velocity();
            match self.axis {
                None => velocity = direction * self.speed,
                // A key held along the other axis mustn't slow it.
                Some(axis) => {
                    let longer = direction.x.abs().max(direction.y.abs()).max(f64::MIN_POSITIVE);
                    velocity[axis] = direction[axis] / longer * direction.length() * self.speed;
                }
            }
            if velocity != world.body(id).velocity() {
                world.body_mut(id).set_paused(false).set_velocity(velocity);
            }
        }
    }
}
