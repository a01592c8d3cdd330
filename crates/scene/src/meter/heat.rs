//! The energy that friction, drag, damping and impacts have taken. The solver loses none of its own, so by the first
//! law of thermodynamics it is Q = W − ΔE, where W is the work of all that feeds the world from outside:
//!
//! | What feeds it | Its power |
//! | --- | --- |
//! | a body's own `acceleration`, `force` or `torque`, or a control's push | F·v + τ·ω |
//! | the wind | the drag force · the wind's velocity |
//! | a driven or swept body | each force or impulse that it gives · its own velocity |
//!
//! What a slider, a control or a rule changes at an instant is neither, since E is taken afresh after it.

use std::collections::BinaryHeap;

use carom::physics::BodyRef;
use carom::{BodyId, Look, Other, Side, Vec2, Wall};

#[cfg(not(feature = "smooth"))]
#[allow(unused_imports)]
use super::absent::AbsentForces;
use super::quadrature::{integrals, sample_time};
use crate::quantity::energy::potential;
use crate::state::{Moment, State};
use crate::world::SIDES;

/// A change of this share of the energy is rounding.
const ROUNDING: f64 = 1e-12;

/// The latest stretch of motion with no change from outside.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heat {
    /// At its start and at its end.
    times: [f64; 2],
    heats: [f64; 2],
    /// At its start.
    energy: f64,
    work: f64,
}

/// That of a driven or swept body's own motion is left out.
fn energy(moment: Moment) -> f64 {
    let ids = &moment.state.roster.ids;
    let kinetic = moment.bodies(ids).filter(is_free).map(|body| body.kinetic_energy());
    kinetic.sum::<f64>() + potential(moment, ids)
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
        let work = self.work
            * if to > from { ((moment.time - from) / (to - from)).clamp(0.0, 1.0) } else { 1.0 };
        let taken = work + self.energy - energy;
        self.heats[0]
            + if taken.abs() > ROUNDING * (energy.abs() + work.abs()) { taken } else { 0.0 }
    }
}

/// How things stand as a stretch begins.
pub(super) struct Opening {
    heat: Heat,
    contacts: usize,
    /// Each steady force on a free body, apart from those that have a potential.
    pushes: Vec<(BodyId, Vec2)>,
}

impl Opening {
    pub fn new(last: Heat, state: &State) -> Self {
        let (world, energy) = (&state.world, energy(state.now()));
        let push = |body: BodyRef<'_, Look>| {
            (body.id(), body.own_acceleration() * body.mass() + body.applied_force())
        };
        let pushes =
            world.bodies().filter(is_free).map(push).filter(|push| push.1 != Vec2::ZERO).collect();
        let heat = Heat { times: [world.time(); 2], heats: [last.heats[1]; 2], energy, work: 0.0 };
        Self { heat, contacts: world.contacts().len(), pushes }
    }

    /// The stretch, once the world has been through it.
    pub fn close(self, state: &State, doubt: &mut Option<&'static str>) -> Heat {
        let (world, from) = (&state.world, self.heat.times[0]);
        let way = |body: BodyRef<'_, Look>| body.center_of_mass() - body.at(from).center_of_mass();
        let mut work: f64 =
            self.pushes.iter().map(|&(id, force)| force.dot(way(world.body(id)))).sum();
        for body in world.bodies().filter(is_free) {
            work += body.torque() * (body.angle() - body.at(from).angle()).to_radians();
            let is_blown = world.wind() != Vec2::ZERO && body.drag() + body.quadratic_drag() > 0.0;
            if is_blown || body.own_force() != Vec2::ZERO || body.at(from).own_force() != Vec2::ZERO
            {
                work += over_stretch(state, &[body.id()], from, &|time| {
                    own_power(body.at(time), world.wind())
                });
            }
        }
        work += self.work_of_drivers(state, doubt);
        let heat = Heat { times: [from, world.time()], work, ..self.heat };
        Heat { heats: [heat.heats[0], heat.at(state.now())], ..heat }
    }

    fn work_of_drivers(&self, state: &State, doubt: &mut Option<&'static str>) -> f64 {
        let (world, from, mut work) = (&state.world, self.heat.times[0], 0.0);
        let is_driver = |body: &BodyRef<'_, Look>| {
            let midway = body.at((from + world.time()) / 2.0);
            !is_free(body) && (midway.velocity(), midway.spin()) != Default::default()
        };
        let driver = |other: Other| {
            if let Other::Body(id) = other { world.get(id).filter(is_driver) } else { None }
        };
        let mut loads = Vec::new();
        for body in world.bodies().filter(is_driver) {
            let parted = world.partings().iter().filter_map(|it| it.partner_of(body.id()));
            loads.extend(
                body.touching()
                    .chain(parted)
                    .filter_map(|it| if let Other::Body(id) = it { Some(id) } else { None }),
            );
        }
        let mut loads = BinaryHeap::from(loads).into_sorted_vec();
        loads.dedup();
        let sampled = sample_time(loads.len(), state, doubt);
        for body in loads.into_iter().filter_map(|id| world.get(id)) {
            work += over_stretch(state, &[body.id()], from, &|time| {
                let body = body.at(sampled.unwrap_or(time));
                let power = |(other, normal, friction): (Other, Vec2, Vec2)| {
                    let point = body.position()
                        - normal.unit() * body.shape().half_size().dot(normal.unit().abs());
                    Some((normal + friction).dot(velocity(driver(other)?, time, point)))
                };
                body.contact_forces().into_iter().filter_map(power).sum()
            });
        }
        for contact in world.contacts()[self.contacts..].iter().filter(|it| it.impulse > 0.0) {
            let (body, Some(driver)) = (world.body(contact.a), driver(contact.b)) else { continue };
            let velocity = velocity(driver, contact.time, contact.point);
            work -= contact.impulse * contact.normal.dot(velocity);
            let rubs = body.friction().max(driver.friction()) > 0.0
                && contact.normal.cross(velocity.unit()).abs() > 1e-9;
            *doubt = doubt
                .or(rubs
                    .then_some("the work of friction in an impact with a driven body isn't known"));
        }
        for joint in world.joints().filter(|joint| joint.bodies().iter().any(is_driver)) {
            let power = |time: f64| {
                let Some(joint) = world.joint(joint.id()).map(|joint| joint.at(time)) else {
                    return 0.0;
                };
                let ends = (0..2).filter(|&end| !is_free(&joint.bodies()[end]));
                ends.map(|end| {
                    -joint.forces()[end].dot(velocity(joint.bodies()[end], time, joint.ends()[end]))
                })
                .sum()
            };
            work += over_stretch(state, &joint.bodies().map(|body| body.id()), from, &power);
        }
        work
    }
}

fn over_stretch(state: &State, bodies: &[BodyId], from: f64, power: &dyn Fn(f64) -> f64) -> f64 {
    integrals(state, bodies, from, power).iter().map(|(_, work)| work).sum()
}

fn is_free(body: &BodyRef<'_, Look>) -> bool {
    !body.is_fixed() && !body.is_driven() && !body.is_paused()
}

/// That of a point of a body that is fixed or driven.
fn velocity(body: BodyRef<'_, Look>, time: f64, point: Vec2) -> Vec2 {
    let body = body.at(time);
    body.velocity() + (point - body.position()).perpendicular() * body.spin().to_radians()
}

/// What a free body gets from its own force and from the wind.
fn own_power(body: BodyRef<'_, Look>, wind: Vec2) -> f64 {
    let air = body.velocity() - wind;
    let drag = air * (-body.mass() * (body.drag() + body.quadratic_drag() * air.length()));
    body.own_force().dot(body.velocity()) + drag.dot(wind)
}
