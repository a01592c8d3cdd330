//! When an island that has stopped is left alone.
//!
//! An island sleeps whole, with velocities of exactly zero, and only if it lies on something static. One whose
//! forces were solved sleeps as soon as it is still. A crowd is never quite still, since its sweeps don't
//! finish, so it sleeps once its bodies have *stayed in place* for a while, whatever their speeds.

use carom_base::Vec2;

use super::body::{Mode, SolverBody};
use super::body_set::BodySet;
use super::body_state::Velocity;
use super::broad_phase::BroadPhase;
use super::contact::ContactEdge;
use super::contact_graph::ContactGraph;
use super::island::Island;
use super::step::StepContext;

/// A body is calm once it has kept within this share of its size for this many seconds.
const STRAY: f64 = 0.1;
const CALM: f64 = 0.5;
/// One that would cover this many times its size in that time is on its way somewhere.
const TRAVEL: f64 = 3.0;
/// Unfinished sweeps always shake a few bodies of a deep pile, so this share of it needn't be calm.
const RESTLESS: f64 = 0.02;
/// While an overlap is above this share of the smaller body, all must be calm for this long.
const DEEP: f64 = 0.045;
const JAMMED_CALM: f64 = 3.0;

/// Where a body has stayed, and for how long.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SleepTimer {
    anchor: Vec2,
    /// It is negative for a while after the body has travelled.
    seconds: f64,
}

impl SleepTimer {
    pub fn restart(&mut self) {
        self.seconds = 0.0;
    }

    fn advanced(self, body: &SolverBody, step: &StepContext) -> Self {
        let (at, velocity, size) = (body.position(step.now), body.velocity(step.now), body.size());
        let (seconds, rim) = (self.seconds + step.dt, velocity.rim.abs());
        if velocity.linear.length().max(rim) * CALM > TRAVEL * size {
            Self { anchor: at, seconds: -CALM / 2.0 }
        } else if (at - self.anchor).length().max(rim * CALM / 4.0) > STRAY * size {
            Self { anchor: at, seconds: seconds.min(0.0) }
        } else {
            Self { seconds, ..self }
        }
    }
}

/// Whether the island lies on something static, and on nothing that moves. Attraction changes as others move,
/// so nothing sleeps then.
pub(super) fn is_allowed(
    island: &Island,
    bodies: &BodySet,
    contacts: &ContactGraph,
    step: &StepContext,
) -> bool {
    let others = || island.edges(contacts).map(|edge| &bodies[edge.b]);
    step.params.attraction == 0.0
        && others().any(|other| other.mode == Mode::Static)
        && others().all(|other| other.is_dynamic() || other.trajectory.velocity == Vec2::ZERO)
}

/// Counts another step on the island's timers, and says whether it has been calm for long enough.
pub(super) fn is_calm(
    island: &Island,
    bodies: &mut BodySet,
    contacts: &ContactGraph,
    step: &StepContext,
) -> bool {
    let (mut least, mut restless) = (f64::INFINITY, 0.0);
    for &index in &island.bodies {
        let timer = bodies.extra(index).sleep.advanced(&bodies[index], step);
        bodies.extra_mut(index).sleep = timer;
        least = least.min(timer.seconds);
        restless += f64::from(timer.seconds < CALM);
    }
    let deep = |edge: &ContactEdge| -edge.separation.distance > DEEP * edge.pair(bodies).size();
    let settled = least >= 0.0 && restless <= RESTLESS * island.bodies.len() as f64;
    least >= JAMMED_CALM || (settled && !island.edges(contacts).any(deep))
}

pub(super) fn put_to_sleep(
    island: &Island,
    bodies: &mut BodySet,
    broad_phase: &mut BroadPhase,
    step: &mut StepContext,
) {
    for &index in &island.bodies {
        let (body, still) = (&mut bodies[index], Velocity::default());
        body.mode = Mode::Asleep;
        let trajectory = body.trajectory_with(step.now, still, still);
        if body.filter.bodies {
            broad_phase.set(index, body, body.hull.bounds(trajectory.position));
        }
        bodies.launch(index, trajectory, &mut step.output);
    }
}
