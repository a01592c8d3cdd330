use carom_base::{Angle, Rect, Result, Vec2, gates};
use carom_canvas::{Canvas, Color, Drawing};
use carom_physics::{BodyRef, Shape};

use crate::arrows::draw_motion;
use crate::look::Art;
use crate::{Game, Look, Settings, Step, draw_joint, draw_overlay};

/// A world whose bodies have a [`Look`]. It is a [`Game`] by itself, and a larger game calls its
/// `update` and `draw` from its own.
pub type World = carom_physics::World<Look>;

/// A body with a [`Look`], which [`Styled`](crate::Styled) sets.
pub type Body = carom_physics::Body<Look>;

impl Game for World {
    /// A canvas that reaches the far corner of the world's area.
    fn settings(&self) -> Settings {
        Settings::new(self.area().max.x, self.area().max.y)
    }

    fn update(&mut self, step: &mut Step) -> Result {
        self.step_from(step.time, step.dt)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut forces = false;
        for body in self.bodies() {
            draw_body(canvas, body);
            forces |= body.data().arrows.has_forces();
        }
        self.joints().for_each(|joint| draw_joint(canvas, joint));
        if forces {
            #[cfg(feature = "smooth")]
            crate::draw_forces(canvas, self);
        }
        draw_overlay(canvas, self);
    }

    fn state_hash(&self) -> Option<u64> {
        Some(Self::state_hash(self))
    }

    /// A copy, unless it has over 10,000 bodies.
    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        (self.len() <= 10_000).then(|| Box::new(self.clone()) as _)
    }
}

/// Draws one body as it is at the frame's time, for games that put other things between bodies.
#[inline]
pub fn draw_body(canvas: &mut Canvas, body: BodyRef<'_, Look>) {
    if body.data().is_hidden {
        return;
    }
    let body = body.at(canvas.time());
    let (look, at, angle) = (body.data(), body.position(), body.angle());
    let plain = matches!(body.shape(), Shape::Circle(_) | Shape::Rect(_)) && look.art.is_none();
    if plain && angle == Angle::ZERO {
        draw_shape(canvas, body.shape(), at, look);
    } else {
        draw_transformed(canvas, body);
    }
    if look.arrows.velocity | look.arrows.acceleration {
        draw_motion(canvas, body);
    }
}

/// Points are drawn as they are given, so for a line, a track or a polygon `at` must be the origin.
#[inline]
fn draw_shape(canvas: &mut Canvas, shape: &Shape, at: Vec2, look: &Look) {
    match shape {
        Shape::Circle(radius) => paint(canvas.circle(at, *radius), look),
        Shape::Line(points) => draw_line(canvas, points, look),
        Shape::Track(track) => draw_line(canvas, track.outline(), look),
        Shape::Polygon(corners) => paint(canvas.polygon(corners), look),
        _ => paint(canvas.rectangle(Rect::centered(at, shape.half_size() * 2.0)), look),
    }
}

fn draw_line(canvas: &mut Canvas, points: &[Vec2], look: &Look) {
    paint(canvas.polyline(points).line_width(look.line_width.into()), look);
}

#[inline]
fn paint(drawing: Drawing<'_>, look: &Look) {
    let drawing = drawing.alpha(look.alpha.into());
    match (look.fill, look.stroke) {
        (fill, None) => drawing.fill(fill.unwrap_or(Look::COLOR)),
        (None, Some(stroke)) => drawing.stroke(stroke).line_width(look.line_width.into()),
        (Some(fill), Some(stroke)) => {
            drawing.fill(fill).stroke(stroke).line_width(look.line_width.into())
        }
    };
}

fn draw_transformed(canvas: &mut Canvas, body: BodyRef<'_, Look>) {
    let look = body.data();
    canvas.save();
    canvas.translate(body.position());
    canvas.rotate(body.angle());
    if look.is_mirrored && look.art.is_some() {
        canvas.scale((-1, 1));
    }
    match look.art.as_deref().inspect(|_| gates::ART.assert_open()) {
        Some(Art::Path(path)) => paint(canvas.path(path), look),
        Some(Art::Frames(frames)) => {
            let Rect { min, max } = body.shape().bounds(Angle::ZERO);
            let image = frames.frame_of_body(canvas.time(), body.position().x, max.x - min.x);
            // Where y runs up the canvas, the image's top goes at the greater y.
            let [a, b, c, d, ..] = canvas.get_transform();
            let stamp = canvas.image(image, Rect { min, max }).alpha(look.alpha.into());
            let stamp = stamp.flipped((a * d < b * c) != look.is_mirrored);
            if look.tint != Color::WHITE {
                gates::TINTED_BODIES.assert_open();
                stamp.tint(look.tint);
            }
        }
        None => {
            draw_shape(canvas, body.shape(), Vec2::ZERO, look);
            // An outlined circle gets a spoke, or its turning couldn't be seen.
            if let (&Shape::Circle(radius), Some(stroke)) = (body.shape(), look.stroke) {
                let spoke = canvas.line(Vec2::ZERO, (radius, 0.0)).stroke(stroke);
                spoke.line_width(look.line_width.into()).alpha(look.alpha.into());
            }
        }
    }
    canvas.restore();
}
