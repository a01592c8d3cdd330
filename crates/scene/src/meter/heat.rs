//! The energy that friction, drag, damping and impacts have taken. The solver loses none of its own, so by the first
//! law of thermodynamics it is Q = W − ΔE, where W is the work of all that feeds the world from outside:
//!
//! | What feeds it | Its power |
//! | --- | --- |
//! | a body's own `acceleration`, `force` or `torque`, or the player's hand | F·v + τ·ω |
//! | the wind | the drag force · the wind's velocity |
//! | a driven or swept body | each force or impulse that it gives · its own velocity |
//!
//! What a slider, a control or a rule changes at an instant is neither, since E is taken afresh after it.

use carom::physics::BodyRef;
use carom::{BodyId, Look, Other, Side, Vec2, Wall};

#[cfg(not(feature = "smooth"))]
#[allow(unused_imports)]
use super::absent::AbsentForces;
use super::{between_contacts, integral};
use crate::quantity::energy::total;
use crate::state::{Moment, State};
use crate::world::SIDES;

/// A change of this share of the energy is rounding.
const ROUNDING: f64 = 1e-12;

/// The latest stretch of motion with no change from outside.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heat {
    /// At its start and at its end.
    times: [f64; 2],
    heats: [f64; 2],
    /// At its start.
    energy: f64,
    work: f64,
}

pub(super) fn energy(moment: Moment) -> f64 {
    total(moment, &moment.state.roster.ids)
}

pub(crate) fn heat(moment: Moment) -> f64 {
    match moment.state.meters.heat {
        Some(heat) if moment.time < heat.times[1] => heat.at(moment),
        heat => heat.map_or(0.0, |heat| heat.heats[1]),
    }
}

/// Why it can't be known, if it can't.
pub(super) fn obstacle(State { world, .. }: &State) -> Option<&'static str> {
    let (field, pulls) = (
        world.gravity().abs() + world.electric().abs(),
        world.attraction() + world.coulomb() != 0.0,
    );
    let jumps = |side: Side| {
        world.walls().get(side) == Wall::Wrap && (pulls || side.outward().dot(field) != 0.0)
    };
    if world.joints().any(|joint| joint.motor().is_some()) {
        return Some("the work of a motor isn't known");
    }
    SIDES
        .iter()
        .any(|side| jumps(side.1))
        .then_some("a body that wraps gains or loses potential energy")
}

impl Heat {
    /// Within the stretch, the work is taken to come evenly.
    fn at(&self, moment: Moment) -> f64 {
        let ([from, to], energy) = (self.times, energy(moment));
        let work = self.work * ((moment.time - from) / (to - from)).max(0.0).min(1.0);
        let taken = work + self.energy - energy;
        self.heats[0]
            + if taken.abs() > ROUNDING * (energy.abs() + work.abs()) { taken } else { 0.0 }
    }

    /// The next stretch, which began at this time, with this energy and so many contacts.
    pub fn after(
        self,
        state: &State,
        [from, energy]: [f64; 2],
        known: usize,
        carried: &[BodyId],
    ) -> Self {
        let (world, to) = (&state.world, state.world.time());
        let is_moved = |body: &BodyRef<'_, Look>| {
            let midway = body.at((from + to) / 2.0);
            !is_free(body) && (midway.velocity(), midway.spin()) != Default::default()
        };
        let has_drivers = world.bodies().any(|body| is_moved(&body));
        let mut work = 0.0;
        for body in world.bodies().filter(is_free) {
            let pushed = body.own_acceleration()
                - if carried.contains(&body.id()) {
                    world.gravity() + body.own_acceleration()
                } else {
                    Vec2::ZERO
                };
            let start = body.at(from);
            work += body.mass() * pushed.dot(body.center_of_mass() - start.center_of_mass());
            work += body.torque() * (body.angle() - start.angle()).to_radians();
            let is_touched = has_drivers
                && (body.touching().next().is_some()
                    || world.partings().iter().any(|it| it.a == body.id()));
            let is_blown = world.wind() != Vec2::ZERO && body.drag() + body.quadratic_drag() > 0.0;
            if is_touched
                || is_blown
                || body.own_force() != Vec2::ZERO
                || start.own_force() != Vec2::ZERO
            {
                let power = |time| power(state, body.at(time), time, is_touched);
                work += between_contacts(state, body.id(), from)
                    .iter()
                    .map(|&[from, to]| integral(&power, from, to))
                    .sum::<f64>();
            }
        }
        for contact in if has_drivers { &world.contacts()[known..] } else { &[] } {
            if let Other::Body(b) = contact.b
                && is_free(&world.body(contact.a))
                && !is_free(&world.body(b))
            {
                work -= contact.impulse
                    * contact.normal.dot(velocity(world.body(b), contact.time, contact.point));
            }
        }
        for id in world
            .joints()
            .filter(|joint| joint.bodies().iter().any(is_moved))
            .map(|joint| joint.id())
        {
            let power = |time: f64| {
                let Some(joint) = world.joint(id).map(|joint| joint.at(time)) else { return 0.0 };
                let ends = (0..2).filter(|&end| !is_free(&joint.bodies()[end]));
                ends.map(|end| {
                    -joint.forces()[end].dot(velocity(joint.bodies()[end], time, joint.ends()[end]))
                })
                .sum()
            };
            work += integral(&power, from, to);
        }
        let next = Self { times: [from, to], heats: [self.heats[1]; 2], energy, work };
        Self { heats: [self.heats[1], next.at(state.now())], ..next }
    }
}

fn is_free(body: &BodyRef<'_, Look>) -> bool {
    !body.is_fixed() && !body.is_driven() && !body.is_paused()
}

/// That of a point of a body that is fixed or driven.
fn velocity(body: BodyRef<'_, Look>, time: f64, point: Vec2) -> Vec2 {
    let body = body.at(time);
    body.velocity() + (point - body.position()).perpendicular() * body.spin().to_radians()
}

/// What a free body gets from its own force, from the wind, and from the driven bodies that it may be touching.
fn power(state: &State, body: BodyRef<'_, Look>, time: f64, is_touched: bool) -> f64 {
    let (world, air) = (&state.world, body.velocity() - state.world.wind());
    let drag = air * (-body.mass() * (body.drag() + body.quadratic_drag() * air.length()));
    let driven = |(other, normal, friction): (Other, Vec2, Vec2)| match other {
        Other::Body(id) => {
            let driver = world.get(id).filter(|it| !is_free(it))?;
            let point =
                body.position() - normal.unit() * body.shape().half_size().dot(normal.unit().abs());
            Some((normal + friction).dot(velocity(driver, time, point)))
        }
        Other::Wall(_) => None,
    };
    let contacts = if is_touched { body.contact_forces() } else { Vec::new() };
    body.own_force().dot(body.velocity())
        + drag.dot(world.wind())
        + contacts.into_iter().filter_map(driven).sum::<f64>()
}
