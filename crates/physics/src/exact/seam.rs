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

use carom_base::Vec2;

use super::body_set::BodySet;
use super::broad_phase::BroadPhase;
use super::contact::ContactEdge;
use super::contact_graph::ContactGraph;
use super::handover::STILL;
use super::narrow_phase::NEIGHBOURS;
use super::pair::{Pair, TOUCHING};
use super::step::StepContext;
use crate::geometry::{SKIN, Separation};

/// How far a body may have sunk into a face and still be at the corner of the next, as a share of it.
const CORNER: f64 = 1e-4;

/// If a contact has reached a corner, hands it on to whatever face goes on from there, and says whether it
/// has ended.
#[inline]
pub(super) fn cross(
    index: u32,
    bodies: &mut BodySet,
    contacts: &mut ContactGraph,
    broad_phase: &mut BroadPhase,
    step: &mut StepContext,
) -> bool {
    if !is_at_corner(&contacts[index], bodies, step.now) {
        return false;
    }
    let (edge, mut hidden) = (contacts[index], false);
    for body in [edge.a, edge.b].into_iter().filter(|&body| bodies[body].is_dynamic()) {
        let bounds = bodies[body].bounds(step.now).grown(Vec2::splat(TOUCHING));
        for &other in broad_phase.query(bounds, bodies[body].filter.layer, NEIGHBOURS) {
            let pair = bodies.pair(body, other);
            let separation = pair.separation(step.now);
            let is_face = ![edge.a, edge.b].contains(&other)
                && pair.collides()
                && separation.distance < TOUCHING
                && !pair.passes(separation, step)
                && hides(pair, bodies.pair(body, edge.other(body)), step.now);
            hidden |= is_face;
            // If they are closing, that is an impact, which prediction will find.
            let rests =
                edge.loaded && pair.parting_speed(separation.normal, step.now).abs() < STILL;
            if is_face && rests && contacts.between(body, other).is_none() {
                let new = contacts.insert(body, other, bodies, step.now);
                contacts[new].loaded = true;
                contacts[new].report(0.0, true, bodies, step);
            }
        }
    }
    let ended = hidden || is_point_to_point(&edge, bodies, step.now);
    if ended {
        bodies[edge.a].wake();
        bodies[edge.b].wake();
        contacts.remove(index, bodies, step);
    }
    ended
}

/// Ends a contact at a corner, if another of the same body's that `counts` hides it.
#[inline]
pub(super) fn drop_if_ghost(
    index: u32,
    bodies: &BodySet,
    contacts: &mut ContactGraph,
    step: &mut StepContext,
    counts: impl Fn(&ContactEdge) -> bool,
) {
    let edge = &contacts[index];
    let is_hidden_from = |body: u32| {
        let others =
            contacts.of(body).filter(|&other| other != index).map(|other| &contacts[other]);
        let mut faces = others.filter(|face| !face.sensor && counts(face));
        faces.any(|face| {
            hides(
                bodies.pair(body, face.other(body)),
                bodies.pair(body, edge.other(body)),
                step.now,
            )
        })
    };
    if is_at_corner(edge, bodies, step.now)
        && [edge.a, edge.b]
            .into_iter()
            .any(|body| bodies[body].is_dynamic() && is_hidden_from(body))
    {
        contacts.remove(index, bodies, step);
    }
}

/// Whether a contact is at a corner of both its shapes, where they have any.
#[inline]
fn is_at_corner(edge: &ContactEdge, bodies: &BodySet, time: f64) -> bool {
    let pair = edge.pair(bodies);
    !edge.sensor
        && face_margin(pair, edge.separation, time)
            .is_some_and(|margin| margin < SKIN + CORNER * pair.size())
}

/// Whether two sharp corners only just touch. Neither can bear the other, and prediction will tell which face
/// they meet on, if they do.
fn is_point_to_point(edge: &ContactEdge, bodies: &BodySet, time: f64) -> bool {
    let pair = edge.pair(bodies);
    pair.hull().radius == 0.0
        && face_margin(pair, edge.separation, time).is_some_and(|margin| margin < SKIN / 2.0)
}

/// Whether the first pair meet on a face, and the second's `b` is wholly behind that. Both have the same `a`.
fn hides(face: Pair, corner: Pair, time: f64) -> bool {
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
