//! Bodies whose impacts wait for the next step.
//!
//! Solving a whole crowd again at every impact would cost too much. So a crowd is solved once, as the step
//! begins, and each of its bodies is *deferred*: it has a **path**, its trajectory, which says where it is, and
//! apart from that a **true velocity**, which it takes up as the step ends. Within the step only paths change,
//! and only so that nothing passes through anything:
//!
//! | What happens | What is done |
//! | --- | --- |
//! | a body in flight strikes a crowd | it is deferred too, and *rides*: its path copies that of what it struck |
//! | a deferred body reaches a fixed shape | it slides along that, or halts if it has done so before |
//! | two deferred bodies sink too far into each other | one *brakes*: first to its crowd's drift, then to a halt |
//!
//! The next step's solve finds the true velocities still closing, and resolves the impact then. So momentum is
//! kept, and what is lost is up to a step of travel. A body only ever brakes harder within a step, so braking
//! ends. No body is deferred between steps.

use carom_base::Vec2;

use super::body::Mode;
use super::body_set::BodySet;
use super::body_state::Velocity;
use super::contact_graph::ContactGraph;
use super::island::Island;
use super::step::StepContext;
use crate::trajectory::Trajectory;

/// A body in a grounded crowd resists a blow as if it were this many times as heavy.
const BACKING: f64 = 8.0;

/// What a body needs to brake. It holds only while the body is deferred.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deferral {
    /// The velocity of its crowd's centre of mass, or of the swept body that carries it, or else zero.
    pub drift: Vec2,
    /// Its crowd lies against something static or kinematic, which can take its momentum.
    pub grounded: bool,
    pub braking: Braking,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Braking {
    #[default]
    None,
    ToDrift,
    ToHalt,
}

/// Defers a body on its present path. Its true velocity is the one that it has at `time`.
fn defer(index: u32, time: f64, bodies: &mut BodySet, step: &mut StepContext) {
    let body = &mut bodies[index];
    (body.true_velocity, body.mode) = (body.velocity(time), Mode::Deferred);
    bodies.extra_mut(index).deferral = Deferral::default();
    step.any_deferred = true;
}

/// Defers a crowd, as the step begins.
pub(super) fn defer_island(island: &Island, bodies: &mut BodySet, step: &mut StepContext) {
    for &index in &island.bodies {
        defer(index, step.now, bodies, step);
    }
}

/// Defers an island within the step. Its new impacts are reported now, with the impulse that each would have
/// as a pair alone, and the body of each that has fewer other contacts rides on the other.
pub(super) fn defer_impacts(
    island: &Island,
    bodies: &mut BodySet,
    contacts: &mut ContactGraph,
    step: &mut StepContext,
) {
    for &index in &island.contacts {
        let edge = &mut contacts[index];
        if !edge.is_new_impact() {
            continue;
        }
        let (a, b, speed) = (edge.a, edge.b, -edge.parting_speed(bodies, step.now));
        let impulse = (1.0 + edge.bounce) * speed.max(0.0) / edge.pair(bodies).inv_mass();
        edge.report(impulse, true, bodies, step);
        let normal = edge.separation.normal;
        let loose = |body| bodies[body].mode == Mode::Dynamic;
        let degree =
            |body| contacts.of(body).filter(|&edge| !contacts[edge].is_new_impact()).count();
        if loose(b) && (!loose(a) || degree(b) < degree(a)) {
            ride(b, a, -normal, bodies, step);
        } else if loose(a) || bodies[b].mode == Mode::Static {
            ride(a, b, normal, bodies, step);
        }
    }
    for &index in &island.bodies {
        if bodies[index].mode == Mode::Dynamic {
            defer(index, step.end, bodies, step);
        }
    }
}

/// Slows one of two deferred bodies before they sink into each other, and says which: the one that has braked
/// less, or else the one that strays more from its crowd's drift.
pub(super) fn brake(
    a: u32,
    b: u32,
    normal: Vec2,
    bodies: &mut BodySet,
    step: &mut StepContext,
) -> Option<u32> {
    let rank = |index: u32, towards: Vec2| {
        let Deferral { drift, braking, .. } = bodies.extra(index).deferral;
        (braking, (drift - bodies[index].trajectory.velocity_at(step.now)).dot(towards))
    };
    let (index, other) = if rank(a, -normal) <= rank(b, normal) { (a, b) } else { (b, a) };
    match bodies.extra(index).deferral {
        Deferral { braking: Braking::ToHalt, .. } => return None,
        Deferral { braking: Braking::None, drift, .. } if drift != Vec2::ZERO => {
            set_path(index, drift, Vec2::ZERO, bodies, step);
            bodies.extra_mut(index).deferral.braking = Braking::ToDrift;
        }
        _ => halt(index, bodies, step),
    }
    // The sweeps couldn't carry this blow to the ground in time, so it goes there directly.
    if bodies.extra(other).deferral.grounded {
        let left = (1.0 - BACKING * bodies.extra(other).mass / bodies.extra(index).mass).max(0.0);
        bodies[index].true_velocity = bodies[index].true_velocity * left;
    }
    Some(index)
}

/// Has a body stand still for the rest of the step.
pub(super) fn halt(index: u32, bodies: &mut BodySet, step: &mut StepContext) {
    set_path(index, Vec2::ZERO, Vec2::ZERO, bodies, step);
    bodies.extra_mut(index).deferral.braking = Braking::ToHalt;
}

/// Has a body keep its place beside another for the rest of the step. Along the first static one that it meets, with
/// this normal, it may slide.
pub(super) fn ride(
    rider: u32,
    host: u32,
    normal: Vec2,
    bodies: &mut BodySet,
    step: &mut StepContext,
) {
    let Trajectory { mut velocity, acceleration, .. } = bodies[host].trajectory.at(step.now);
    let (mode, hosts) = (bodies[host].mode, bodies.extra(host).deferral);
    let (drift, grounded) = if mode == Mode::Deferred {
        (hosts.drift, hosts.grounded)
    } else {
        (velocity, mode != Mode::Dynamic)
    };
    let mut braking = if bodies[rider].mode == Mode::Deferred {
        bodies.extra(rider).deferral.braking
    } else {
        Braking::None
    };
    if mode == Mode::Static {
        if braking == Braking::None {
            let along = normal.perpendicular();
            velocity +=
                along * (bodies[rider].trajectory.velocity_at(step.now) - velocity).dot(along);
        }
        braking = if braking == Braking::None { Braking::ToDrift } else { Braking::ToHalt };
    }
    set_path(rider, velocity, acceleration, bodies, step);
    bodies.extra_mut(rider).deferral = Deferral { drift, grounded, braking };
}

/// Defers a body, and gives it a new path.
///
/// Its true velocity v is that for the end of its old path. If the new one ends higher by Δx, against a steady
/// acceleration g, the velocity pays for that: v′² = v² − 2·g·Δx. Its fall pays first. So no energy is gained.
fn set_path(
    index: u32,
    velocity: Vec2,
    acceleration: Vec2,
    bodies: &mut BodySet,
    step: &mut StepContext,
) {
    let path = bodies[index].trajectory_with(step.now, velocity.into(), acceleration.into());
    if bodies[index].mode != Mode::Deferred {
        defer(index, step.end, bodies, step);
    }
    let body = &mut bodies[index];
    let owed = 2.0 * body.steady.dot(body.position(step.end) - path.position_at(step.end));
    if owed > 0.0 {
        let (velocity, down) = (body.true_velocity.linear, body.steady.unit());
        let (fall, across) = (down * velocity.dot(down), velocity - down * velocity.dot(down));
        let slowed =
            |part: Vec2, owed: f64| part * (1.0 - owed / part.length_squared()).max(0.0).sqrt();
        let rest = owed - fall.length_squared();
        body.true_velocity.linear =
            if rest > 0.0 { slowed(across, rest) } else { across + slowed(fall, owed) };
    }
    bodies.launch(index, path, &mut step.output);
}

/// At the end of the step, gives each deferred body its true velocity.
pub(super) fn finish(bodies: &mut BodySet, step: &mut StepContext) {
    for index in if std::mem::take(&mut step.any_deferred) { bodies.indices() } else { 0..0 } {
        let body = &mut bodies[index];
        if body.mode == Mode::Deferred {
            let mut trajectory =
                body.trajectory_with(step.now, body.true_velocity, Velocity::default());
            trajectory.position = body.contain(trajectory.position, &step.params);
            (body.mode, body.dirty.deferred) = (Mode::Dynamic, true);
            step.output.approximated += 1;
            bodies.launch(index, trajectory, &mut step.output);
        }
    }
}
