//! `kind = "grab"`.

use carom::{BodyId, Canvas, Drag, Step, Vec2, World};

use super::carry;
use crate::scope::Bodies;
use crate::view::View;

/// The seconds that a held body lags the pointer by. It so has the pointer's recent velocity when it
/// is let go.
const LAG: f64 = 0.05;
/// The top speed of a held body, in pixels a second.
const FASTEST: f64 = 4000.0;

/// A held body is only ever given a velocity, so whatever would stop it still does.
#[derive(Clone, Debug, Default)]
pub(super) struct Grab {
    drag: Drag,
    held: Option<Held>,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    id: BodyId,
    /// From its centre to where it is held.
    offset: Vec2,
    /// The bounce that it gets back.
    bounce: Option<f64>,
    /// On the screen.
    pointer: Vec2,
}

impl Grab {
    pub fn update(&mut self, step: &mut Step, world: &mut World, bodies: &Bodies, view: View) {
        let Self { drag, held } = self;
        let grip = drag.update(&mut step.input, |pointer| {
            let at = view.to_world(pointer, step.size);
            let loose = world.bodies_at(at).filter(|body| !body.is_fixed() && !body.is_driven());
            let front = loose.filter(|body| bodies.binary_search(&body.id()).is_ok()).last();
            *held = front.map(|body| Held {
                id: body.id(),
                offset: at - body.position(),
                bounce: body.own_bounce(),
                pointer,
            });
            held.is_some()
        });
        let Some((grip, Held { id, offset, bounce, pointer })) = grip.zip(held.as_mut()) else {
            return;
        };
        if grip.ended {
            world.body_mut(*id).set_bounce(*bounce);
            *held = None;
        } else {
            *pointer = grip.to;
            let way = view.to_world(grip.to, step.size) - *offset - world.body(*id).position();
            let fastest = (FASTEST / view.scale).min(carom::physics::limits::SPEED / 2.0);
            world.body_mut(*id).set_bounce(0.0);
            carry(world, *id, (way / LAG.max(step.dt)).limited(fastest));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, view: View) {
        let Some(Held { id, offset, pointer, .. }) = self.held else { return };
        let at = world.body(id).at(canvas.time()).position() + offset;
        let (at, foreground) = (view.to_screen(at, canvas.size()), canvas.background().contrast());
        canvas.line(at, pointer).stroke(foreground).line_width(1.5).alpha(0.5);
        canvas.circle(at, 3.0).fill(foreground).alpha(0.7);
    }
}
