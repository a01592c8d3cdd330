//! A walker's motion for one stride.

use carom_base::Vec2;

use super::probe::Probe;
use super::{Walker, exists};
use crate::Other;
use crate::state::State;
use crate::trajectory::Trajectory;

/// How far into a slope it is aimed, as a share of its height, so that the two do meet.
const OVERSHOOT: f64 = 1e-6;

impl Walker {
    /// Its motion for the next stride, where `weight` is its acceleration in free flight.
    pub(super) fn plan(
        &mut self,
        probe: Probe,
        now: &Trajectory,
        weight: Vec2,
        seconds: f64,
    ) -> Trajectory {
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
            self.carry = velocity_of(state, other);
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

/// The velocity that something has, or is being swept at.
pub(super) fn velocity_of(state: &State, other: Other) -> Vec2 {
    let Other::Body(id) = other else { return Vec2::ZERO };
    let Some(row) = state.store.row(id) else { return Vec2::ZERO };
    let now = state.store.trajectories[row].at(state.now);
    let left = state.span.end - state.now;
    let target = state.targets.position(id).filter(|_| left > 0.0);
    target.map_or(now.velocity, |to| (to - now.position) / left)
}
