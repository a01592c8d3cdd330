//! Draws the [`Arrows`](crate::Arrows) of bodies.

use carom_base::{Vec2, gates};
use carom_canvas::{Canvas, Color};
use carom_physics::BodyRef;

use crate::Look;

pub(crate) const VELOCITY: Color = Color::hex(0x16a34a);
const ACCELERATION: Color = Color::hex(0xf97316);

pub(crate) fn draw_motion(canvas: &mut Canvas, body: BodyRef<'_, Look>) {
    gates::MOTION_ARROWS.assert_open();
    let arrows = body.data().arrows;
    if arrows.velocity {
        draw_arrow(canvas, body, body.position(), body.velocity(), VELOCITY);
    }
    if arrows.acceleration {
        draw_arrow(canvas, body, body.position(), body.acceleration(), ACCELERATION);
    }
}

/// Its ends are in the world's units, and its width and head in the canvas's.
pub(crate) fn draw_arrow(
    canvas: &mut Canvas,
    body: BodyRef<'_, Look>,
    from: Vec2,
    vector: Vec2,
    color: Color,
) {
    let [a, b, c, d, e, f] = canvas.get_transform();
    let place = |offset: Vec2| {
        let Vec2 { x, y } = from + offset;
        Vec2::new(a * x + c * y + e, b * x + d * y + f)
    };
    let arrows = body.data().arrows;
    let (tail, whole) = (place(Vec2::ZERO), vector * f64::from(arrows.scale));
    canvas.save();
    canvas.reset_transform();
    if arrows.parts {
        for corner in [Vec2::new(whole.x, 0.0), Vec2::new(0.0, whole.y)].map(place) {
            canvas.line(corner, place(whole)).stroke(color).line_width(1.0).alpha(0.25);
            canvas.arrow(tail, corner).stroke(color).line_width(1.5).alpha(0.7);
        }
    }
    canvas.arrow(tail, place(whole)).stroke(color).line_width(3.0);
    canvas.restore();
}
