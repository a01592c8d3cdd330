//! When impacts give way to a lasting contact, and when that gives way to flight again.
//!
//! Three things would otherwise make impacts without end:
//!
//! - **Settling.** A body that rebounds at v against an acceleration a, with bounce e, has infinitely many in the
//!   next 2v / (a(1 − e)) seconds. The contact lasts once that time is too short to see.
//! - **Collapse.** A dull cluster does the same with no force at all (McNamara and Young, 1992). Its contacts last
//!   once its bodies have lost nearly all their relative speed within one step.
//! - **A jam.** Elastic bodies with no room, or with a piston or a great weight closing on them, meet ever faster.
//!   That may yet end by itself, as when two blocks count π, so it is followed until the step's
//!   [budget](super::step::Budget) is strained. Their contacts then last, which takes their energy, and is reported.
//!
//! No rule here is a bare threshold of speed, which is what makes slow balls stick in other engines.

use super::body_set::BodySet;
use super::contact::ContactEdge;
use super::pair::{Pair, TOUCHING};
use super::step::StepContext;
use crate::limits::OWN_IMPACTS;
use crate::trajectory::settles;

/// A speed, in pixels a second, that can't be told from rounding.
pub(super) const STILL: f64 = 1e-7;
/// A body is collapsing when it has lost this much in one step, as the sum of 1 − e over its impacts.
const COLLAPSE: f64 = 4.0;
/// A body rattles when its impacts come within this many seconds of each other.
const RATTLE: f64 = 1e-4;

/// What an impact ends in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ImpactOutcome {
    Rebounds,
    Lasts,
    /// It lasts, though it should rebound.
    Jams,
}

/// A body's impacts in this step.
#[derive(Clone, Copy, Debug)]
pub(super) struct ImpactTally {
    /// Those that were charged to it.
    pub charged: u32,
    /// How much more kinetic energy its parabola starts with than it truly has.
    pub borrowed: f64,
    /// All of them, and those in a row for which it has had no room to move, or has rattled.
    count: u32,
    pinned: u32,
    rattled: u32,
    /// The sum of 1 − e, and the time of the last.
    loss: f64,
    last: f64,
}

impl Default for ImpactTally {
    fn default() -> Self {
        Self {
            charged: 0,
            borrowed: 0.0,
            count: 0,
            pinned: 0,
            rattled: 0,
            loss: 0.0,
            last: f64::NEG_INFINITY,
        }
    }
}

impl ImpactTally {
    pub fn is_collapsing(&self) -> bool {
        self.loss > COLLAPSE
    }
}

/// Adds an impact at this speed, and with this bounce, to both bodies' tallies.
pub(super) fn count_impact(
    edge: &ContactEdge,
    speed: f64,
    bounce: f64,
    bodies: &mut BodySet,
    step: &mut StepContext,
) {
    for body in [edge.a, edge.b] {
        let tally = bodies.tally(body);
        let interval = step.now - std::mem::replace(&mut tally.last, step.now);
        tally.count += 1;
        tally.pinned = if interval * speed < TOUCHING { tally.pinned + 1 } else { 0 };
        tally.rattled = if interval < RATTLE { tally.rattled + 1 } else { 0 };
        tally.loss += (1.0 - bounce).max(0.0);
    }
    let other = &bodies[edge.b];
    let feeds = bounce > 1.0
        || !other.is_dynamic() && other.trajectory.velocity.dot(edge.separation.normal) > 0.0;
    step.squeezed |= feeds && bodies.extra(edge.b).tally.count as usize > OWN_IMPACTS;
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

/// What an impact at this speed, and with this bounce, ends in.
pub(super) fn outcome(
    edge: &ContactEdge,
    speed: f64,
    bounce: f64,
    bodies: &BodySet,
    step: &StepContext,
) -> ImpactOutcome {
    let (pair @ Pair { a, b }, normal) = (edge.pair(bodies), edge.separation.normal);
    let [along_paths, by_forces] =
        [b.trajectory.acceleration - a.trajectory.acceleration, b.steady - a.steady]
            .map(|closing| closing.dot(normal));
    let closing = if b.is_dynamic() { along_paths } else { along_paths.max(by_forces) };
    let pressing = if edge.touching { greatest_pressing(pair) } else { closing };
    let both = |test: &dyn Fn(&ImpactTally) -> bool| {
        test(&bodies.extra(edge.a).tally) && (!b.is_dynamic() || test(&bodies.extra(edge.b).tally))
    };
    let is_jammed = |tally: &ImpactTally| {
        let weighed = a.applied_acceleration().dot(normal) != 0.0;
        let most = tally
            .pinned
            .max(tally.rattled * u32::from(weighed))
            .max(tally.count * u32::from(step.squeezed));
        most as usize > OWN_IMPACTS
    };
    if speed < STILL || settles(bounce * speed, pressing, bounce) {
        ImpactOutcome::Lasts
    } else if both(&ImpactTally::is_collapsing) {
        if bounce < 1.0 { ImpactOutcome::Lasts } else { ImpactOutcome::Jams }
    } else if step.budget.is_strained()
        && (is_jammed(&bodies.extra(edge.a).tally)
            || b.is_dynamic() && is_jammed(&bodies.extra(edge.b).tally))
    {
        ImpactOutcome::Jams
    } else {
        ImpactOutcome::Rebounds
    }
}

/// Whether a lasting contact that is jolted apart at this speed would soon be shut again.
pub(super) fn outlasts(edge: &ContactEdge, bodies: &BodySet, speed: f64) -> bool {
    speed < STILL || settles(speed, greatest_pressing(edge.pair(bodies)), edge.bounce)
}
