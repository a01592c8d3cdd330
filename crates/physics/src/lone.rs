//! Bodies that meet only the walls. Each keeps one flight until it reaches a wall, so a step is a
//! vector scan of the times they are due, and exact work for the few that are.

use crate::flight::{Flight, arrival, settles};
use crate::limits::{self, OWN_IMPACTS, SHARED_IMPACTS};
use crate::state::State;
use crate::walls::Room;
use crate::{Contact, Other, Parting, Side, Wall};

/// The due time of a body whose flight was changed from outside.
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

/// The next wall on a flight.
#[derive(Clone, Copy)]
struct Arrival {
    time: f64,
    side: Side,
    speed: f64,
}

fn advance_body(state: &mut State, row: usize, shared: &mut usize) {
    let room = state.laws.room(&state.store.records[row].spec, state.store.flights[row].angle);
    if state.store.due[row] == UNPLANNED {
        keep_resting(state, row, &room);
    }
    for impacts in 0.. {
        let flight = state.store.flights[row];
        let next = next_wall(&flight, &room);
        state.store.due[row] = next.map_or(f64::INFINITY, |next| next.time);
        let Some(next) = next.filter(|next| next.time <= state.now) else { return };
        let mut flight = flight.at(next.time.max(state.store.history.since()));
        // The other axis may be past its wall by a rounding error.
        flight.position = room.contain(flight.position);
        flight.velocity = limits::capped(flight.velocity);
        if impacts >= OWN_IMPACTS {
            let Some(left) = shared.checked_sub(1) else { return stall(state, row, flight) };
            *shared = left;
        }
        meet_wall(state, row, &room, flight, next);
    }
}

/// A body that lay against a wall before a change stays there, unreported, if it is still pressed.
fn keep_resting(state: &mut State, row: usize, room: &Room) {
    let (a, flight) = (state.store.id(row), &mut state.store.flights[row]);
    for (axis, resting) in state.store.records[row].resting.iter_mut().enumerate() {
        let left = resting.take_if(|&mut side| {
            room.walls.get(side) != Wall::Bounce
                || room.gap(side, flight.position) != 0.0
                || flight.velocity[axis] != 0.0
                || flight.acceleration[axis] * side.sign() <= 0.0
        });
        state.partings.extend(left.map(|side| Parting { a, b: Other::Wall(side) }));
        if resting.is_some() {
            flight.acceleration[axis] = 0.0;
        }
    }
}

fn next_wall(flight: &Flight, room: &Room) -> Option<Arrival> {
    let reach = |side: Side| {
        let (axis, sign) = (side.axis(), side.sign());
        let gap = room.gap(side, flight.position).max(0.0);
        let (time, speed) =
            arrival(gap, flight.velocity[axis] * sign, flight.acceleration[axis] * sign)?;
        Some(Arrival { time: flight.start + time, side, speed: speed.min(limits::SPEED) })
    };
    let walled = Side::ALL.into_iter().filter(|&side| room.walls.get(side) != Wall::None);
    walled.filter_map(reach).min_by(|a, b| a.time.total_cmp(&b.time))
}

fn meet_wall(state: &mut State, row: usize, room: &Room, mut flight: Flight, at: Arrival) {
    let Arrival { side, speed, .. } = at;
    let (axis, sign) = (side.axis(), side.sign());
    if room.walls.get(side) == Wall::Wrap {
        flight.position[axis] = room.edge(side.opposite());
        flight.velocity[axis] = sign * speed;
        return state.store.launch(row, flight);
    }
    let a = state.store.id(row);
    let record = &mut state.store.records[row];
    let bounce = record.spec.bounce.unwrap_or(state.laws.bounce);
    let lasting = settles(bounce * speed, flight.acceleration[axis] * sign, bounce);
    let rebound = if lasting { 0.0 } else { bounce * speed };
    flight.position[axis] = room.edge(side);
    flight.velocity[axis] = 0.0 - sign * rebound;
    if lasting {
        flight.acceleration[axis] = 0.0;
        record.resting[axis] = Some(side);
    }
    state.contacts.push(Contact {
        time: flight.start,
        a,
        b: Other::Wall(side),
        point: flight.position + side.outward() * record.spec.shape.half_size()[axis],
        normal: side.outward(),
        impulse: record.spec.mass * (speed + rebound),
        lasting,
    });
    state.store.launch(row, flight);
}

/// Out of impacts, the body waits where it is for the next step, and keeps its velocity.
fn stall(state: &mut State, row: usize, flight: Flight) {
    state.store.launch(row, flight.halted());
    state.store.launch(row, Flight { start: state.now, ..flight });
    state.store.due[row] = state.now;
    state.stalled += 1;
}
