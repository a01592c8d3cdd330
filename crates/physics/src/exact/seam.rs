//! Seams: where one flat surface goes on into the next, as between tiles, or the pieces of a line.
//!
//! ```text
//!        ┌─────┐
//!        │  a  │→
//!    ┌───┴─────┼─────────┐      a's corner touches b's, and their contact could have either normal.
//!    │    c    │    b    │      The sideways one would stop a: Box2D calls that a ghost collision.
//! ```
//!
//! A contact at a corner is a *ghost* if the same body lies against a face, and all of the corner's shape is
//! behind that face's plane. The face's contact then keeps the body off the corner too, so the ghost is dropped.
//! No shape needs to know its neighbours, and it makes no difference which way is down.

use super::body_set::BodySet;
use super::contact::ContactEdge;
use super::contact_graph::ContactGraph;
use super::pair::Pair;
use crate::geometry::{SKIN, Separation};

/// How far a body may have sunk into a face and still be at the corner of the next, as a share of it.
const CORNER: f64 = 1e-4;

/// Whether a contact is at a corner of both its shapes, where they have any.
#[inline]
pub(super) fn is_at_corner(edge: &ContactEdge, bodies: &BodySet, time: f64) -> bool {
    let pair = edge.pair(bodies);
    !edge.sensor
        && face_margin(pair, edge.separation, time)
            .is_some_and(|margin| margin < SKIN + CORNER * pair.size())
}

/// Whether two sharp corners only just touch. Neither can bear the other, and prediction will tell which face
/// they meet on, if they do.
pub(super) fn is_point_to_point(edge: &ContactEdge, bodies: &BodySet, time: f64) -> bool {
    let pair = edge.pair(bodies);
    pair.hull().radius == 0.0
        && face_margin(pair, edge.separation, time).is_some_and(|margin| margin < SKIN / 2.0)
}

/// Whether a contact at a corner is hidden by another of the same body's that passes the test.
pub(super) fn is_ghost(
    index: u32,
    bodies: &BodySet,
    contacts: &ContactGraph,
    time: f64,
    counts: impl Fn(&ContactEdge) -> bool,
) -> bool {
    let edge = &contacts[index];
    [edge.a, edge.b].into_iter().filter(|&body| bodies[body].is_dynamic()).any(|body| {
        let others =
            contacts.of(body).filter(|&other| other != index).map(|other| &contacts[other]);
        let mut faces = others.filter(|face| !face.sensor && counts(face));
        faces.any(|face| {
            hides(bodies.pair(body, face.other(body)), bodies.pair(body, edge.other(body)), time)
        })
    })
}

/// Whether the first pair meet on a face, and the second's `b` is wholly behind that. Both have the same `a`.
pub(super) fn hides(face: Pair, corner: Pair, time: f64) -> bool {
    let separation = face.separation(time);
    let is_flat = face.b.is_wall()
        || face_margin(face, separation, time).is_some_and(|margin| margin >= SKIN / 2.0);
    is_flat
        && corner.hull().distance_along(separation.normal, corner.offset(time))
            >= separation.distance - SKIN
}

#[inline]
fn face_margin(pair: Pair, separation: Separation, time: f64) -> Option<f64> {
    let hull = pair.hull();
    (!hull.is_disc() && !pair.b.is_wall())
        .then(|| hull.face_margin(pair.offset(time), separation.normal))
}
