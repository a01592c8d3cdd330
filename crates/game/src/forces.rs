//! Draws the arrows of force.

use carom_base::Vec2;
use carom_canvas::{Canvas, Color};
use carom_physics::BodyRef;

use crate::arrows::draw_arrow;
use crate::look::Force;
use crate::{Look, World};

const WEIGHT: Color = Color::hex(0xa855f7);
const NORMAL: Color = Color::hex(0x0ea5e9);
const FRICTION: Color = Color::hex(0xef4444);
const TENSION: Color = Color::hex(0x0d9488);

/// Draws the forces that bodies' [arrows](crate::Arrows) ask for, as they are at the frame's time. A world's own
/// `draw` does this, over its joints.
pub fn draw_forces(canvas: &mut Canvas, world: &World) {
    let time = canvas.time();
    let mut draw = |body: BodyRef<'_, Look>, kind, from, force: Vec2, color| {
        if body.data().arrows.shows(kind) {
            draw_arrow(canvas, body, from, force, color);
        }
    };
    let asks = |body: &BodyRef<'_, Look>| body.data().arrows.has_forces();
    for body in world.bodies().filter(asks).map(|body| body.at(time)) {
        let middle = body.center_of_mass();
        draw(body, Force::Weight, middle, world.gravity() * body.mass(), WEIGHT);
        draw(body, Force::Normal, middle, body.normal_force(), NORMAL);
        draw(body, Force::Friction, middle, body.friction_force(), FRICTION);
    }
    for joint in world.joints().filter(|joint| joint.bodies().iter().any(asks)) {
        let joint = joint.at(time);
        for ((body, end), force) in joint.bodies().into_iter().zip(joint.ends()).zip(joint.forces())
        {
            draw(body, Force::Tension, end, force, TENSION);
        }
    }
}
