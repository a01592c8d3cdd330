//! `kind = "walk"`.

use carom::physics::limits;
use carom::{BodyId, Step, World};

use super::keys::{self, Keys, pushed};
use crate::diagnostic::Result;
use crate::parser::Number;
use crate::table::Table;
use crate::view::View;

#[derive(Clone, Debug)]
pub(super) struct Walk {
    speed: f64,
    jump: f64,
    keys: Keys,
}

impl Walk {
    pub fn read(table: &mut Table, view: View) -> Result<Self> {
        Ok(Self {
            speed: table.get("speed", Number(0.0..=limits::SPEED))?.unwrap_or(200.0 / view.scale),
            jump: table.get("jump", Number(0.0..=limits::SPEED))?.unwrap_or(450.0 / view.scale),
            keys: keys::read(table)?,
        })
    }

    pub fn update(&self, step: &Step, world: &mut World, bodies: &[BodyId]) {
        let direction = (self.keys)(&step.input);
        let (across, down) = (pushed(direction.x), pushed(direction.y));
        for &id in bodies {
            let (stands, is_paused) =
                (world.body(id).ground().is_some(), world.body(id).is_paused());
            let mut body = world.body_mut(id);
            if is_paused && (across != 0.0 || down != 0.0) {
                body.set_paused(false);
            }
            body.walk(across * self.speed);
            if stands && down < 0.0 && self.jump > 0.0 {
                body.jump(self.jump);
            } else if down > 0.0 {
                body.drop_through();
            }
        }
    }
}
