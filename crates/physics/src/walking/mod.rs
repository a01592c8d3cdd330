//! Bodies that walk. Each is an ordinary dynamic body with no friction, so it pushes, is pushed and is reported as
//! any other, and its jumps are true parabolas. What differs happens around each step:
//!
//! - Before, it is given its velocity. On the ground that follows the slope, and the part of its weight that would make
//!   it slide is taken off. If its way meets a step it is lifted, and if it meets another slope it is aimed to arrive
//!   there as the step ends.
//! - After, if it has left the ground and hasn't jumped, it is put down on any that is near.

mod gait;
mod probe;

use carom_base::{Vec2, gates};

pub use self::gait::Gait;
use self::probe::Probe;
use crate::geometry::SKIN;
use crate::material::ONE_WAY_DEPTH;
use crate::state::State;
use crate::trajectory::Trajectory;
use crate::{BodyId, Other, limits};

/// How far into a slope it is aimed, as a share of its height, so that the two do meet.
const OVERSHOOT: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    id: BodyId,
    speed: f64,
    /// What it stands on, and the direction out of that.
    ground: Option<(Other, Vec2)>,
    /// The velocity of that, or of what it last stood on.
    carry: Vec2,
    /// Its velocity as the latest step ended. Code that sends it upwards from that has thrown it.
    velocity: Vec2,
    /// How far below it ground is looked for as this step ends.
    depth: f64,
}

/// Walkers are in the order of their ids.
fn find(state: &State, id: BodyId) -> Option<usize> {
    state.walkers.binary_search_by_key(&id, |walker| walker.id).ok()
}

pub(crate) fn add(state: &mut State, id: BodyId) {
    gates::WALKERS.assert_open();
    let [carry, velocity] = [Vec2::ZERO; 2];
    state.walkers.push(Walker { id, speed: 0.0, ground: None, carry, velocity, depth: 0.0 });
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

pub(crate) fn before_step(state: &mut State, seconds: f64) {
    gates::WALKERS.assert_open();
    for index in 0..state.walkers.len() {
        let mut walker = state.walkers[index];
        let (Some(probe), Some(row)) = (Probe::new(state, walker.id), state.store.row(walker.id))
        else {
            continue;
        };
        let (now, weight) = (state.motion(row), state.params.steady_acceleration(probe.def));
        let plan = walker.plan(probe, &now, weight, seconds);
        let (velocity, force) = (plan.velocity, (plan.acceleration - weight) * probe.def.mass);
        state.walkers[index] = walker;
        if force != Vec2::ZERO {
            state.store.records[row].def.force += force;
            state.pushed.push(walker.id);
        }
        // One that stands still on level ground is left asleep.
        if (plan.position, velocity, force) != (now.position, now.velocity, Vec2::ZERO) {
            state.place(row, Trajectory { velocity: limits::capped(velocity), ..plan });
        }
    }
}

impl Walker {
    /// Its motion for the next step, where `weight` is its acceleration in free flight.
    fn plan(&mut self, probe: Probe, now: &Trajectory, weight: Vec2, seconds: f64) -> Trajectory {
        let Probe { state, up, across, .. } = probe;
        let tolerance = OVERSHOOT * 2.0 * probe.def.shape.half_size().y;
        let is_thrown = (now.velocity - self.velocity).dot(up) > tolerance || weight.dot(up) >= 0.0;
        // It may have been moved, and so may its ground.
        let is_near = |(other, _): &(Other, Vec2)| {
            let is_touched = |row| state.supports(row).any(|(touched, _)| touched == *other);
            exists(state, *other)
                && (probe.ground(now.position, probe.step + tolerance).is_some()
                    || state.store.row(self.id).is_some_and(is_touched))
        };
        self.ground = self.ground.filter(|it| !is_thrown && is_near(it));

        let mut plan = Trajectory { acceleration: weight, start: 0.0, ..*now };
        if let Some((other, normal)) = self.ground {
            self.carry = velocity_of(state, other, seconds);
            let slope = across - up * (normal.dot(across) / normal.dot(up));
            plan.velocity = self.carry + slope * self.speed;
            plan.acceleration = normal * weight.dot(normal);
        } else {
            let level = self.speed + self.carry.dot(across);
            plan.velocity = across * level + up * now.velocity.dot(up);
        }

        // Its way as seen from its ground, which carries that part of the scenery with it.
        let (way, stride) = match self.ground {
            Some(_) => ((plan.velocity - self.carry) * seconds, across * (self.speed * seconds)),
            None => (plan.position_at(seconds) - plan.position, Vec2::ZERO),
        };
        let steepest = (1.0 - probe.least_level * probe.least_level).sqrt() / probe.least_level;
        let reach = probe.step + stride.length() * 2.0 * steepest + self.carry.length() * seconds;
        self.depth = self.ground.map_or(0.0, |_| reach + tolerance);
        if let Some(obstacle) = probe.cast(plan.position, way) {
            let normal = obstacle.normal;
            let (is_walkable, is_slanted) = (probe.is_walkable(normal), normal.dot(across) != 0.0);
            let mut aim = |direction: Vec2| {
                let excess = (-way.dot(normal) * (1.0 - obstacle.share) - tolerance).max(0.0);
                let way = way + direction * (excess / direction.dot(normal));
                plan.velocity = way / seconds + self.ground.map_or(Vec2::ZERO, |_| self.carry);
                plan.acceleration = Vec2::ZERO;
            };
            let climbs = self.ground.is_some() && !is_walkable;
            if let Some(rise) =
                climbs.then(|| probe.rise(now.position, stride, obstacle.share)).flatten()
            {
                plan.position += up * rise;
                (plan.velocity, plan.acceleration) = (self.carry + stride / seconds, Vec2::ZERO);
            } else if obstacle.is_firm && is_walkable && (is_slanted || self.ground.is_some()) {
                aim(up);
                self.depth = reach + tolerance;
            } else if obstacle.is_firm && !is_walkable && normal.dot(up) > 0.0 {
                aim(across);
                if self.ground.is_none() {
                    // It falls on as in free flight, and the slope only turns it aside.
                    plan.acceleration = weight;
                    plan.velocity -= weight * (seconds / 2.0);
                }
            }
        }
        Trajectory { start: now.start, ..plan }
    }
}

/// The velocity that something will have in the next step.
fn velocity_of(state: &State, other: Other, seconds: f64) -> Vec2 {
    let Other::Body(id) = other else { return Vec2::ZERO };
    let Some(row) = state.store.row(id) else { return Vec2::ZERO };
    let now = state.store.trajectories[row].at(state.now);
    state.targets.position(id).map_or(now.velocity, |to| (to - now.position) / seconds)
}

pub(crate) fn after_step(state: &mut State) {
    gates::WALKERS.assert_open();
    for index in 0..state.walkers.len() {
        let Walker { id, depth, .. } = state.walkers[index];
        let (Some(probe), Some(row)) = (Probe::new(state, id), state.store.row(id)) else {
            continue;
        };
        let (mut now, up) = (state.motion(row), probe.up);
        let supports = state.supports(row).filter(|(_, normal)| probe.is_walkable(*normal));
        let mut ground = supports.max_by(|a, b| a.1.dot(up).total_cmp(&b.1.dot(up)));
        // A contact may outlast the touch until the next step. A probe doesn't see what the walker has sunk into.
        let is_above = |(_, down): &(_, Vec2)| {
            let is_sunk = || state.engine.would_overlap(id, probe.def, &now);
            ground.is_none() || down.length() > SKIN && !is_sunk()
        };
        let below = (depth > 0.0).then(|| probe.ground(now.position, depth)).flatten();
        if let Some((below, down)) = below.filter(is_above) {
            let (normal, carry) = (below.normal, velocity_of(state, below.other, 1.0));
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
