//! When impacts give way to a lasting contact, and when that gives way to flight again.
//!
//! A body that rebounds at v against an acceleration a, with bounce e, has infinitely many impacts in the next
//! 2v / (a(1 − e)) seconds. A dull cluster does the same with no force at all, which is inelastic collapse
//! (McNamara and Young, 1992). Each must be cut short. No rule here is a bare threshold of speed, which is
//! what makes slow balls stick in other engines.

use super::body_set::BodySet;
use super::contact::ContactEdge;
use super::pair::{Pair, TOUCHING};
use crate::trajectory::settles;

/// A speed, in pixels a second, that can't be told from rounding.
pub(super) const STILL: f64 = 1e-7;
/// When both of a pair have lost this much in one step, as the sum of 1 − e over their impacts, they
/// are in a cluster that is collapsing.
const COLLAPSE: f64 = 4.0;
/// What each impact adds to that if no time has passed since the last, so that an elastic row which is
/// jammed between walls ends too.
const JAM: f64 = 0.004;
const NO_TIME: f64 = 1e-10;

/// A body's impacts in this step.
#[derive(Clone, Copy, Debug)]
pub(super) struct ImpactTally {
    /// Those that were charged to it.
    pub charged: u32,
    /// The sum of 1 − e, and the time of the last.
    loss: f64,
    last: f64,
}

impl Default for ImpactTally {
    fn default() -> Self {
        Self { charged: 0, loss: 0.0, last: f64::NEG_INFINITY }
    }
}

impl ImpactTally {
    pub fn count(&mut self, bounce: f64, time: f64) {
        let jammed = if time - self.last < NO_TIME { JAM } else { 0.0 };
        self.loss += (1.0 - bounce).max(0.0) + jammed;
        self.last = time;
    }
}

/// The most acceleration that can press a lasting contact shut.
fn greatest_pressing(pair: Pair) -> f64 {
    let [a, b] = [pair.a, pair.b].map(|body| body.applied_acceleration().length_squared());
    a.max(b).sqrt()
}

/// Whether a lasting contact is still shut. Sliding over a curve opens it by up to a step's fall.
pub(super) fn is_shut(edge: &ContactEdge, bodies: &BodySet, dt: f64) -> bool {
    edge.separation.distance <= greatest_pressing(edge.pair(bodies)) * dt * dt + TOUCHING
}

/// Whether an impact at this speed ends in a lasting contact, and not a rebound.
pub(super) fn will_last(edge: &ContactEdge, bodies: &BodySet, speed: f64) -> bool {
    let pair @ Pair { a, b } = edge.pair(bodies);
    let [along_paths, by_forces] =
        [b.trajectory.acceleration - a.trajectory.acceleration, b.steady - a.steady]
            .map(|closing| closing.dot(edge.separation.normal));
    let closing = if b.is_dynamic() { along_paths } else { along_paths.max(by_forces) };
    let pressing = if edge.touching { greatest_pressing(pair) } else { closing };
    let collapsing =
        |body: u32| !bodies[body].is_dynamic() || bodies.extra(body).tally.loss > COLLAPSE;
    speed < STILL
        || settles(edge.bounce * speed, pressing, edge.bounce)
        || (collapsing(edge.a) && collapsing(edge.b))
}

/// Whether a lasting contact that is jolted apart at this speed would soon be shut again.
pub(super) fn outlasts(edge: &ContactEdge, bodies: &BodySet, speed: f64) -> bool {
    speed < STILL || settles(speed, greatest_pressing(edge.pair(bodies)), edge.bounce)
}
