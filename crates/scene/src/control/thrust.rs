//! `kind = "thrust"`.

use carom::physics::limits;
use carom::{Angle, BodyId, Canvas, Color, Path, Step, Vec2, World};

use super::keys::{self, Keys};
use crate::art::Outline;
use crate::diagnostic::Result;
use crate::parser::{Colour, Number};
use crate::table::Table;
use crate::view::View;

/// The flame of a ship that names none, in half-lengths of the ship.
const FLAME: [Vec2; 3] = [Vec2::new(-1.1, -0.45), Vec2::new(-1.9, 0.0), Vec2::new(-1.1, 0.45)];

#[derive(Clone, Debug)]
pub(super) struct Thrust {
    acceleration: f64,
    turn: Angle,
    keys: Keys,
    flame: Option<Path>,
    flame_stroke: Color,
    /// −1, 0 or 1, in the latest step.
    turning: f64,
    burning: bool,
}

impl Thrust {
    pub fn read(table: &mut Table, view: View) -> Result<Self> {
        let acceleration = table.get("thrust", Number::within(limits::ACCELERATION / 2.0))?;
        let turn = table.get("turn", Number::within(limits::SPEED))?;
        Ok(Self {
            acceleration: acceleration.unwrap_or(180.0 / view.scale),
            turn: Angle::degrees(turn.unwrap_or(180.0)),
            keys: keys::read(table)?,
            flame: table.get("flame", Outline)?,
            flame_stroke: table.get("flame_stroke", Colour)?.unwrap_or(Color::hex(0xf97316)),
            turning: 0.0,
            burning: false,
        })
    }

    pub fn update(&mut self, step: &Step, world: &mut World, bodies: &[BodyId], view: View) {
        let direction = (self.keys)(&step.input);
        // Right turns clockwise on the screen, which is backwards where y runs up.
        let turning = view.flipped(Vec2::new(0.0, keys::pushed(direction.x))).y;
        self.burning = keys::pushed(direction.y) < 0.0;
        for &id in bodies {
            if turning != 0.0 || self.turning != 0.0 {
                world.body_mut(id).set_spin(self.turn * turning);
            }
            if self.burning {
                let ship = world.body(id);
                let heading = ship.angle() + ship.spin() * (step.dt / 2.0);
                let force = Vec2::polar(self.acceleration, heading) * ship.mass();
                world.body_mut(id).set_paused(false).apply_force(force);
            }
        }
        self.turning = turning;
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, bodies: &[BodyId], view: View) {
        for &id in bodies.iter().filter(|_| self.burning) {
            let ship = world.body(id).at(canvas.time());
            let usual = FLAME.map(|corner| corner * ship.shape().half_size().x);
            view.show(canvas, |canvas| {
                canvas.translate(ship.position());
                canvas.rotate(ship.angle());
                let flame = match &self.flame {
                    Some(path) => canvas.path(path),
                    None => canvas.polyline(&usual),
                };
                flame.stroke(self.flame_stroke).line_width(2.0 / view.scale);
            });
        }
    }
}
