//! The energy and momentum of some bodies together.

use carom::physics::BodyRef;
use carom::{BodyId, Look, Vec2};

use crate::feature::SMOOTH;
use crate::state::Moment;

pub(super) fn momentum(moment: Moment, ids: &[BodyId]) -> Vec2 {
    moment.bodies(ids).fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
}

pub(super) fn total(moment: Moment, ids: &[BodyId]) -> f64 {
    kinetic(moment, ids) + potential(moment, ids)
}

pub(super) fn kinetic(moment: Moment, ids: &[BodyId]) -> f64 {
    moment.bodies(ids).map(|body| body.kinetic_energy()).sum()
}

pub(crate) fn potential(moment: Moment, ids: &[BodyId]) -> f64 {
    let world = moment.world;
    let height = in_field(moment, ids, world.gravity(), |body| body.mass());
    if !SMOOTH {
        return height;
    }
    height
        + in_field(moment, ids, world.electric(), |body| body.charge())
        + stretch(moment, ids)
        + in_pairs(moment, ids, -world.attraction(), |body| body.mass())
        + in_pairs(moment, ids, world.coulomb(), |body| body.charge())
}

/// A body's mass or its charge.
type Strength = fn(&BodyRef<'_, Look>) -> f64;

/// m·g·h or q·E·h, from the wall that the field points to.
fn in_field(moment: Moment, ids: &[BodyId], field: Vec2, strength: Strength) -> f64 {
    if field == Vec2::ZERO {
        return 0.0;
    }
    let area = moment.world.area();
    let floor = Vec2::new(
        if field.x > 0.0 { area.max.x } else { area.min.x },
        if field.y > 0.0 { area.max.y } else { area.min.y },
    );
    let falling = moment.bodies(ids).filter(|body| !body.is_fixed() && !body.is_driven());
    falling.map(|body| strength(&body) * field.dot(floor - body.center_of_mass())).sum()
}

/// The energy in each spring that holds one of the bodies. Their ids are in order.
fn stretch(moment: Moment, ids: &[BodyId]) -> f64 {
    let joints = moment.world.joints().map(|joint| joint.at(moment.time));
    let held = joints
        .filter(|joint| joint.bodies().iter().any(|body| ids.binary_search(&body.id()).is_ok()));
    held.map(|joint| joint.potential_energy()).sum()
}

/// The sum of k·s₁·s₂/r over each pair that has one of the bodies in it. Their ids are in order.
fn in_pairs(moment: Moment, ids: &[BodyId], constant: f64, strength: Strength) -> f64 {
    if constant == 0.0 {
        return 0.0;
    }
    let in_play = moment.world.bodies().filter(|body| !body.is_paused() && strength(body) != 0.0);
    let (members, others): (Vec<_>, Vec<_>) = in_play
        .map(|body| (body.id(), strength(&body), body.at(moment.time).position()))
        .partition(|(id, ..)| ids.binary_search(id).is_ok());
    let pairs = members.iter().enumerate().flat_map(|(n, (_, own, at))| {
        let partners = members[..n].iter().chain(&others);
        partners.map(move |(_, other, there)| (own * other, (*there - *at).length()))
    });
    let apart = pairs.filter(|&(_, distance)| distance > 0.0);
    constant * apart.map(|(product, distance)| product / distance).sum::<f64>()
}
