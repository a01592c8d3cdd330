//! `kind = "grab"`.

use carom::physics::BodyRef;
use carom::{Angle, BodyId, Canvas, Drag, JointKind, Look, Solver, Step, Vec2, World};

use super::{carry, tether};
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
    /// From its centre to where it was picked up.
    offset: Vec2,
    /// If it is on a pin, the angle that it was picked up at. The hand can then turn it.
    pinned: Option<Angle>,
    /// The bounce that it gets back.
    bounce: Option<f64>,
    /// On the screen.
    pointer: Vec2,
}

impl Held {
    /// From its centre to where it is held now.
    fn arm(&self, body: BodyRef<'_, Look>) -> Vec2 {
        self.pinned.map_or(self.offset, |angle| self.offset.rotated(body.angle() - angle))
    }

    /// Moves it by `way` as far as its joints let it. To pull beyond that would set them ringing.
    fn lead(&self, world: &mut World, way: Vec2, velocity: impl Fn(Vec2) -> Vec2) {
        let body = world.body(self.id);
        let point = body.position() + self.pinned.map_or(Vec2::ZERO, |_| self.arm(body));
        let velocity = velocity(tether::reachable(world, self.id, point, point + way) - point);
        if self.pinned.is_none() {
            return carry(world, self.id, velocity);
        }
        // The impulse J at the arm r changes the point's velocity by J/m + r⊥ (r⊥·J)/I. This solves for J.
        let (aside, mass) = ((point - body.center_of_mass()).perpendicular(), body.mass());
        let change = velocity - body.velocity() - aside * body.spin().to_radians();
        let turning = aside.dot(change) / (body.inertia() / mass + aside.length_squared());
        carry(world, self.id, body.velocity());
        world.body_mut(self.id).apply_impulse_at((change - aside * turning) * mass, point);
    }
}

fn is_pinned(world: &World, id: BodyId) -> bool {
    let mut pins = world.joints().filter(|joint| joint.kind() == JointKind::Pin);
    world.solver() == Solver::Exact
        && pins.any(|pin| pin.bodies().iter().any(|body| body.id() == id))
}

impl Grab {
    pub fn update(&mut self, step: &mut Step, world: &mut World, bodies: &[BodyId], view: View) {
        let Self { drag, held } = self;
        held.take_if(|held| world.get(held.id).is_none());
        let grip = drag.update(&mut step.input, |pointer| {
            let at = view.to_world(pointer, step.size);
            let loose = world.bodies().filter(|body| !body.is_fixed() && !body.is_driven());
            let front = loose
                .filter(|body| body.contains(at))
                .rfind(|body| bodies.binary_search(&body.id()).is_ok());
            *held = front.map(|body| Held {
                id: body.id(),
                offset: at - body.position(),
                pinned: is_pinned(world, body.id()).then(|| body.angle()),
                bounce: body.own_bounce(),
                pointer,
            });
            held.is_some()
        });
        let Some((grip, hold)) = grip.zip(held.as_mut()) else { return };
        if grip.ended {
            world.body_mut(hold.id).set_bounce(hold.bounce);
            *held = None;
            return;
        }
        hold.pointer = grip.to;
        let body = world.body(hold.id);
        let way = view.to_world(grip.to, step.size) - hold.arm(body) - body.position();
        let fastest = (FASTEST / view.scale).min(carom::physics::limits::SPEED / 2.0);
        let velocity = |way: Vec2| (way / LAG.max(step.dt)).limited(fastest);
        world.body_mut(hold.id).set_bounce(0.0);
        if world.solver() == Solver::Exact && world.joints().next().is_some() {
            hold.lead(world, way, velocity);
        } else {
            carry(world, hold.id, velocity(way));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, view: View) {
        let Some(held @ Held { id, pointer, .. }) = self.held else { return };
        let Some(body) = world.get(id).map(|body| body.at(canvas.time())) else { return };
        let at = body.position() + held.arm(body);
        let (at, foreground) = (view.to_screen(at, canvas.size()), canvas.background().contrast());
        canvas.line(at, pointer).stroke(foreground).line_width(1.5).alpha(0.5);
        canvas.circle(at, 3.0).fill(foreground).alpha(0.7);
    }
}
