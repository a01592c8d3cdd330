//! The energy and momentum of some bodies together.

use carom::Vec2;

use super::Moment;
use crate::scope::Bodies;

pub(super) fn momentum(moment: Moment, ids: &Bodies) -> Vec2 {
    moment.bodies(ids).fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
}

pub(super) fn total(moment: Moment, ids: &Bodies) -> f64 {
    kinetic(moment, ids) + potential(moment, ids)
}

pub(super) fn kinetic(moment: Moment, ids: &Bodies) -> f64 {
    moment.bodies(ids).map(|body| body.kinetic_energy()).sum()
}

pub(super) fn potential(moment: Moment, ids: &Bodies) -> f64 {
    let attraction = moment.world.attraction();
    height(moment, ids) + stretch(moment, ids)
        - if attraction > 0.0 { attraction * closeness(moment, ids) } else { 0.0 }
}

/// m·g·h, from the wall that gravity points to.
fn height(moment: Moment, ids: &Bodies) -> f64 {
    let (gravity, area) = (moment.world.gravity(), moment.world.area());
    let floor = Vec2::new(
        if gravity.x > 0.0 { area.max.x } else { area.min.x },
        if gravity.y > 0.0 { area.max.y } else { area.min.y },
    );
    let falling = moment.bodies(ids).filter(|body| !body.is_fixed() && !body.is_driven());
    falling.map(|body| body.mass() * gravity.dot(floor - body.center_of_mass())).sum()
}

/// The energy in each spring that holds one of the bodies. Their ids are in order.
fn stretch(moment: Moment, ids: &Bodies) -> f64 {
    let joints = moment.world.joints().map(|joint| joint.at(moment.time));
    let held = joints
        .filter(|joint| joint.bodies().iter().any(|body| ids.binary_search(&body.id()).is_ok()));
    held.map(|joint| joint.potential_energy()).sum()
}

/// The sum of m₁·m₂/r over each pair that has one of the bodies in it. Their ids are in order.
fn closeness(moment: Moment, ids: &Bodies) -> f64 {
    let in_play = moment.world.bodies().filter(|body| !body.is_paused());
    let (members, others): (Vec<_>, Vec<_>) = in_play
        .map(|body| (body.id(), body.mass(), body.at(moment.time).position()))
        .partition(|(id, ..)| ids.binary_search(id).is_ok());
    let pairs = members.iter().enumerate().flat_map(|(n, (_, mass, at))| {
        let partners = members[..n].iter().chain(&others);
        partners.map(move |(_, other, there)| (mass * other, (*there - *at).length()))
    });
    pairs.filter(|&(_, distance)| distance > 0.0).map(|(masses, distance)| masses / distance).sum()
}
