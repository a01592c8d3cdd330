//! A turned shape slides without tumbling, which is the true motion only while its supports could balance it.

use carom_base::Vec2;

use super::body::SmoothBody;
use super::constraint::Row;
use super::frame::Frame;
use super::island::Island;
use super::space::Space;
use crate::series::Series;

/// The share of the largest torque that contacts could give, within which it counts as balanced.
const BALANCED: f64 = 1e-6;

/// Whether the forces of its contacts would turn the body in this place, wherever along their faces they acted.
/// Circles and upright rectangles are never taken to, and neither is what a joint or an axis could hold.
pub(super) fn would_tumble(
    body: &SmoothBody,
    place: usize,
    island: &Island,
    space: &Space,
    rows: &[Row],
    lambda: &[Series],
) -> bool {
    let state = island.states[place];
    let is_guided = !body.joints.is_empty() || body.def.axis.is_some();
    if body.turns()
        || body.held.is_empty()
        || is_guided
        || body.def.shape.whole(state.angle).is_some()
    {
        return false;
    }
    let center = state.position + body.def.shape.balance().0.rotated(state.angle);
    // Each contact's force, the direction that it pushes in, and its arm.
    let mut supports = vec![None; island.contacts.len()];
    for (row, lambda) in rows.iter().zip(lambda) {
        let (Some(index), Some(end)) = (row.contact, row.ends.iter().position(|&end| end == place))
        else {
            continue;
        };
        let direction = Vec2::new(row.jacobian[end][0].value, row.jacobian[end][1].value);
        let (force, ..) = supports[index].get_or_insert_with(|| {
            let frames = row
                .ends
                .map(|end| Frame::instant(space.body(island.bodies[end]), island.states[end]));
            let point =
                island.contacts[index].1.measure([&frames[0], &frames[1]]).0.point(&frames[0]);
            (Vec2::ZERO, direction, point - center)
        });
        *force += direction * lambda.terms[0];
    }
    let [mut least, mut most, mut scale] = [0.0; 3];
    for &(force, normal, _) in supports.iter().flatten() {
        let flush =
            supports.iter().flatten().filter(|other| (other.1 - normal).length() < BALANCED);
        let torques = flush.map(|other| other.2.cross(force));
        least += torques.clone().fold(f64::INFINITY, f64::min);
        most += torques.fold(f64::NEG_INFINITY, f64::max);
        scale += force.length() * body.reach;
    }
    least > BALANCED * scale || most < -BALANCED * scale
}
