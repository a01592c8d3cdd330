use carom_base::{Rect, Vec2};
use carom_canvas::{Canvas, Color};
use carom_physics::{BodyRef, Other, Shape};

use crate::arrows::VELOCITY;
use crate::{Look, World};

const AWAKE: Color = Color::hex(0xd946ef);
const STILL: Color = Color::hex(0x06b6d4);
const CONTACT: Color = Color::hex(0xef4444);
/// A velocity is drawn as the way that it would go in so many seconds.
const AHEAD: f64 = 0.15;
/// The most bodies, and the most impacts, that are marked.
const MOST: usize = 10_000;

/// Marks a world's true shapes, velocities and contacts, if the player has
/// [asked for that](Canvas::shows_overlay). A world's own `draw` does this.
pub fn draw_overlay(canvas: &mut Canvas, world: &World) {
    if !canvas.shows_overlay() {
        return;
    }
    let [a, b, c, d, ..] = canvas.get_transform();
    let pixel = (a * d - b * c).abs().sqrt().recip();
    canvas.save();
    canvas.set_line_width(1.5 * pixel);
    for body in world.bodies().take(MOST) {
        let body = body.at(canvas.time());
        let (at, velocity) = (body.position(), body.velocity());
        outline(canvas, body);
        canvas.line(at, at + velocity * AHEAD).stroke(VELOCITY);
        // A fixed body's contacts are marked from their other side.
        for other in (!body.is_fixed()).then(|| body.touching()).into_iter().flatten() {
            let to = match other {
                Other::Body(id) => {
                    world.get(id).map(|other| other.at(canvas.time())).map_or(at, |other| {
                        if other.is_fixed() { other.bounds().nearest(at) } else { other.position() }
                    })
                }
                Other::Wall(side) => world.area().nearest(at + side.outward() * 1e9),
            };
            canvas.line(at, to).stroke(CONTACT);
        }
    }
    for contact in world.contacts().iter().take(MOST) {
        canvas.circle(contact.point, 4.0 * pixel).fill(CONTACT);
    }
    canvas.restore();
}

fn outline(canvas: &mut Canvas, body: BodyRef<'_, Look>) {
    canvas.save();
    canvas.translate(body.position());
    canvas.rotate(body.angle());
    match body.shape() {
        Shape::Circle(radius) => canvas.circle(Vec2::ZERO, *radius),
        Shape::Line(points) => canvas.polyline(points),
        Shape::Track(track) => canvas.polyline(track.outline()),
        Shape::Polygon(corners) => canvas.polygon(corners),
        shape => canvas.rectangle(Rect::centered(Vec2::ZERO, shape.half_size() * 2.0)),
    }
    .stroke(if body.is_fixed() || body.is_asleep() { STILL } else { AWAKE });
    canvas.restore();
}
