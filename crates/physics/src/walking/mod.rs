//! Bodies that walk. Each is an ordinary dynamic body with no friction, so it pushes, is pushed and is reported as
//! any other, and its jumps are true parabolas. What differs happens around each *stride*, which is a step, or
//! a part of a long one:
//!
//! - Before, it is given its velocity. On the ground that follows the slope, and the part of its weight that would make
//!   it slide is taken off. If its way meets a step it is lifted, and if it meets another slope it is aimed to arrive
//!   there as the stride ends.
//! - After, if it has left the ground and hasn't jumped, it is put down on any that is near.

mod gait;
mod plan;
mod probe;

use carom_base::{Result, Vec2, gates};

pub use self::gait::Gait;
use self::plan::velocity_of;
use self::probe::Probe;
use crate::geometry::SKIN;
use crate::material::ONE_WAY_DEPTH;
use crate::state::{Span, State};
use crate::trajectory::Trajectory;
use crate::{BodyId, Other, limits};

/// The fewest strides in a second.
const STRIDES: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    id: BodyId,
    speed: f64,
    /// What it stands on, and the direction out of that.
    ground: Option<(Other, Vec2)>,
    /// The velocity of that, or of what it last stood on.
    carry: Vec2,
    /// Its velocity as the world last stopped. Code that sends it upwards from that has thrown it.
    velocity: Vec2,
    /// How far below it ground is looked for as this stride ends.
    depth: f64,
    /// What has been added to the force on it in this step.
    force: Vec2,
}

/// Walkers are in the order of their ids.
fn find(state: &State, id: BodyId) -> Option<usize> {
    state.walkers.binary_search_by_key(&id, |walker| walker.id).ok()
}

pub(crate) fn add(state: &mut State, id: BodyId) {
    gates::WALKERS.assert_open();
    let [carry, velocity, force] = [Vec2::ZERO; 3];
    state.walkers.push(Walker { id, speed: 0.0, ground: None, carry, velocity, depth: 0.0, force });
}

pub(crate) fn remove(state: &mut State, id: BodyId) {
    gates::WALKERS.assert_open();
    state.walkers.retain(|walker| walker.id != id);
}

pub(crate) fn ground(state: &State, id: BodyId) -> Option<(Other, Vec2)> {
    gates::WALKERS.assert_open();
    state.walkers[find(state, id)?].ground.filter(|&(other, _)| exists(state, other))
}

fn exists(state: &State, other: Other) -> bool {
    !matches!(other, Other::Body(id) if state.store.row(id).is_none())
}

/// Moves the world on to a time within its step, stride by stride.
pub(crate) fn advance(state: &mut State, time: f64) -> Result {
    gates::WALKERS.assert_open();
    let Span { start, seconds, .. } = state.span;
    let (end, count) = (start + seconds, (seconds * STRIDES - 1e-9).ceil().max(1.0));
    let end_of = |stride: u32| (start + seconds * (f64::from(stride) / count)).min(end);
    while state.time < time.min(end) {
        if state.time >= end_of(state.span.strides) {
            state.span.strides += 1;
            begin_stride(state, seconds / count);
        } else {
            note_velocities(state, true);
        }
        let until = end_of(state.span.strides);
        let moved = state.move_on(time.min(until));
        if state.time == end {
            state.walkers.iter_mut().for_each(|walker| walker.force = Vec2::ZERO);
        }
        moved?;
        if state.time == until {
            end_stride(state);
        } else {
            note_velocities(state, false);
        }
        if state.time == time.min(end) {
            return Ok(());
        }
    }
    state.move_on(time)
}

fn begin_stride(state: &mut State, seconds: f64) {
    for index in 0..state.walkers.len() {
        let mut walker = state.walkers[index];
        let (Some(probe), Some(row)) = (Probe::new(state, walker.id), state.store.row(walker.id))
        else {
            continue;
        };
        let (now, earlier) = (state.motion(row), walker.force);
        let weight = state.params.steady_acceleration(probe.def) - earlier / probe.def.mass;
        let plan = walker.plan(probe, &now, weight, seconds);
        let (velocity, force) = (plan.velocity, (plan.acceleration - weight) * probe.def.mass);
        state.walkers[index] = Walker { force, ..walker };
        if force != earlier {
            state.store.records[row].def.force += force - earlier;
            state.pushed.push(walker.id);
        }
        // One that stands still on level ground is left asleep.
        if (plan.position, velocity, force) != (now.position, now.velocity, earlier) {
            state.place(row, Trajectory { velocity: limits::capped(velocity), ..plan });
        }
    }
}

/// As a stride is left part way, or is taken up again. One that code has thrown meanwhile isn't put down at its end.
fn note_velocities(state: &mut State, is_taken_up: bool) {
    for index in 0..state.walkers.len() {
        let Some(row) = state.store.row(state.walkers[index].id) else { continue };
        let (velocity, walker) = (state.motion(row).velocity, &mut state.walkers[index]);
        if is_taken_up && (velocity - walker.velocity).dot(state.params.up()) > SKIN {
            (walker.ground, walker.depth) = (None, 0.0);
        }
        walker.velocity = velocity;
    }
}

fn end_stride(state: &mut State) {
    for index in 0..state.walkers.len() {
        let Walker { id, depth, .. } = state.walkers[index];
        let (Some(probe), Some(row)) = (Probe::new(state, id), state.store.row(id)) else {
            continue;
        };
        let (mut now, up) = (state.motion(row), probe.up);
        let supports = state.supports(row).filter(|(_, normal)| probe.is_walkable(*normal));
        let mut ground = supports.max_by(|a, b| a.1.dot(up).total_cmp(&b.1.dot(up)));
        // A contact may outlast the touch until the next stride. A probe doesn't see what the walker has sunk into.
        let is_above = |(_, down): &(_, Vec2)| {
            let is_sunk = || state.engine.would_overlap(id, probe.def, &now);
            ground.is_none() || down.length() > SKIN && !is_sunk()
        };
        let below = (depth > 0.0).then(|| probe.ground(now.position, depth)).flatten();
        if let Some((below, down)) = below.filter(is_above) {
            let (normal, carry) = (below.normal, velocity_of(state, below.other));
            now.position += down;
            now.velocity -= up * ((now.velocity - carry).dot(normal) / normal.dot(up));
            ground = Some((below.other, normal));
            state.place(row, now);
        }
        state.walkers[index] = Walker { ground, velocity: now.velocity, ..state.walkers[index] };
    }
}

/// It is put so far down that the platform takes it to be passing through.
fn drop_through(state: &mut State, index: usize) {
    let Walker { id, ground, .. } = state.walkers[index];
    let (Some(probe), Some(row), Some((_, normal))) =
        (Probe::new(state, id), state.store.row(id), ground)
    else {
        return;
    };
    let depth = 2.0 * ONE_WAY_DEPTH * probe.def.shape.half_size().length() / normal.dot(probe.up);
    let (now, way) = (state.motion(row), probe.up * -depth);
    if (Probe { passes_one_way: true, ..probe }).cast(now.position, way).is_none() {
        state.walkers[index].ground = None;
        state.place(row, Trajectory { position: now.position + way, ..now });
    }
}
