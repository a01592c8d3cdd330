//! Bodies that meet only the walls. Each keeps one trajectory until it reaches a wall, so a step is a
//! vector scan of the times they are due, and exact work for the few that are.

use crate::limits::{self, OWN_IMPACTS, SHARED_IMPACTS};
use crate::state::State;
use crate::trajectory::{Trajectory, closing_time, settles};
use crate::walls::Room;
use crate::{Contact, Other, Parting, Side, Wall};

/// The due time of a body whose trajectory was changed from outside.
pub(crate) const UNPLANNED: f64 = f64::NEG_INFINITY;
/// The due times that are compared at once, with no branch between them.
const LANES: usize = 16;

/// Brings every body to `state.now`.
pub(crate) fn advance(state: &mut State) {
    let (end, mut shared) = (state.now, SHARED_IMPACTS);
    for first in (0..state.store.due.len()).step_by(LANES) {
        let rest = &state.store.due[first..];
        let lanes = rest.first_chunk::<LANES>();
        if lanes.is_none_or(|lanes| lanes.iter().fold(false, |any, &due| any | (due <= end))) {
            for row in first..first + rest.len().min(LANES) {
                if state.store.due[row] <= end {
                    advance_body(state, row, &mut shared);
                }
            }
        }
    }
}

/// The next wall on a trajectory.
#[derive(Clone, Copy)]
struct Arrival {
    time: f64,
    side: Side,
    speed: f64,
}

fn advance_body(state: &mut State, row: usize, shared: &mut usize) {
    let room =
        state.params.room(&state.store.records[row].def, state.store.trajectories[row].angle);
    if state.store.due[row] == UNPLANNED {
        keep_resting(state, row, &room);
    }
    for impacts in 0.. {
        let trajectory = state.store.trajectories[row];
        let next = next_wall(&trajectory, &room);
        state.store.due[row] = next.map_or(f64::INFINITY, |next| next.time);
        let Some(next) = next.filter(|next| next.time <= state.now) else { return };
        let mut trajectory = trajectory.at(next.time.max(state.store.history.since()));
        // The other axis may be past its wall by a rounding error.
        trajectory.position = room.contain(trajectory.position);
        trajectory.velocity = limits::capped(trajectory.velocity);
        if impacts >= OWN_IMPACTS {
            let Some(left) = shared.checked_sub(1) else { return stall(state, row, trajectory) };
            *shared = left;
        }
        meet_wall(state, row, &room, trajectory, next);
    }
}

/// A body that lay against a wall before a change stays there, unreported, if it is still pressed.
fn keep_resting(state: &mut State, row: usize, room: &Room) {
    let (a, trajectory) = (state.store.id(row), &mut state.store.trajectories[row]);
    for (axis, resting) in state.store.records[row].resting.iter_mut().enumerate() {
        let left = resting.take_if(|&mut side| {
            room.walls.get(side) != Wall::Bounce
                || room.gap(side, trajectory.position) != 0.0
                || trajectory.velocity[axis] != 0.0
                || trajectory.acceleration[axis] * side.sign() <= 0.0
        });
        state.partings.extend(left.map(|side| Parting { a, b: Other::Wall(side) }));
        if resting.is_some() {
            trajectory.acceleration[axis] = 0.0;
        }
    }
}

fn next_wall(trajectory: &Trajectory, room: &Room) -> Option<Arrival> {
    let reach = |side: Side| {
        let (axis, sign) = (side.axis(), side.sign());
        let gap = room.gap(side, trajectory.position).max(0.0);
        let (time, speed) = closing_time(
            gap,
            trajectory.velocity[axis] * sign,
            trajectory.acceleration[axis] * sign,
        )?;
        Some(Arrival { time: trajectory.start + time, side, speed: speed.min(limits::SPEED) })
    };
    let walled = Side::ALL.into_iter().filter(|&side| room.walls.get(side) != Wall::None);
    walled.filter_map(reach).min_by(|a, b| a.time.total_cmp(&b.time))
}

fn meet_wall(state: &mut State, row: usize, room: &Room, mut trajectory: Trajectory, at: Arrival) {
    let Arrival { side, speed, .. } = at;
    let (axis, sign) = (side.axis(), side.sign());
    if room.walls.get(side) == Wall::Wrap {
        trajectory.position[axis] = room.edge(side.opposite());
        trajectory.velocity[axis] = sign * speed;
        return state.store.launch(row, trajectory);
    }
    let a = state.store.id(row);
    let record = &mut state.store.records[row];
    let bounce = record.def.bounce.unwrap_or(state.params.bounce);
    let lasting = settles(bounce * speed, trajectory.acceleration[axis] * sign, bounce);
    let rebound = if lasting { 0.0 } else { bounce * speed };
    trajectory.position[axis] = room.edge(side);
    trajectory.velocity[axis] = 0.0 - sign * rebound;
    if lasting {
        trajectory.acceleration[axis] = 0.0;
        record.resting[axis] = Some(side);
    }
    state.contacts.push(Contact {
        time: trajectory.start,
        a,
        b: Other::Wall(side),
        point: trajectory.position + side.outward() * record.def.shape.half_size()[axis],
        normal: side.outward(),
        impulse: record.def.mass * (speed + rebound),
        lasting,
    });
    state.store.launch(row, trajectory);
}

/// Out of impacts, the body waits where it is for the next step, and keeps its velocity.
fn stall(state: &mut State, row: usize, trajectory: Trajectory) {
    state.store.launch(row, trajectory.halted());
    state.store.launch(row, Trajectory { start: state.now, ..trajectory });
    state.store.due[row] = state.now;
    state.stalled += 1;
}
