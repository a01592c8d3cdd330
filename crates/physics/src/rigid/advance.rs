//! A step: the forces that vary, rapier's own work, and the trajectories that show it.

use carom_base::{Angle, Vec2};
use rapier2d::prelude::{PhysicsWorld, RigidBody};

use super::rules::Rules;
use super::touches::Changes;
use super::{Part, Rigid, SUBSTEPS, ours, theirs};
use crate::attraction::Source;
use crate::body_def::BodyType;
use crate::params::{WorldParams, with_drag};
use crate::solver::StepOutput;
use crate::trajectory::Trajectory;
use crate::{Contact, Other, Side, Wall, limits};

/// Rapier takes at least so many steps a second.
const RATE: f64 = 60.0;
/// The most trajectories that one step is shown in.
const STRETCHES: usize = 240;

impl Rigid {
    pub fn step(&mut self, begin: f64, end: f64) {
        let count = ((end - begin) * RATE - 1e-6).ceil() as usize;
        let (dt, mut shown) = ((end - begin) / count as f64, begin);
        for done in 1..=count {
            let now = if done == count { end } else { begin + dt * done as f64 };
            self.advance(dt, now);
            if done == count || done % count.div_ceil(STRETCHES) == 0 {
                self.show(shown, now);
                shown = now;
            }
        }
    }

    /// Takes one of rapier's steps, which ends at `now`.
    fn advance(&mut self, dt: f64, now: f64) {
        let pulls = self.pulls(dt);
        self.tune_springs(dt / SUBSTEPS as f64);
        let Self { sim, parts, touches, params, output, .. } = self;
        let sim = &mut sim.0;
        for part in parts.0.iter_mut().flatten() {
            match part.body_type() {
                BodyType::Dynamic => {
                    touches.keep_awake_if_alone(sim, part);
                    push(sim, part, params, pulls.get(part.id.slot()).copied(), dt);
                }
                BodyType::Kinematic => {
                    drive(&mut sim.bodies[part.body], part, params, output, dt, now)
                }
                BodyType::Static => {}
            }
        }
        let changes = Changes::default();
        sim.integration_parameters.dt = dt as f32;
        sim.step_with_events(&Rules { parts, touches, params }, &changes);
        touches.update(changes, sim, parts, output, now);
        self.grid.take();
    }

    /// By slot, each body's acceleration from attraction, if there is any.
    fn pulls(&mut self, dt: f64) -> Vec<Vec2> {
        if self.params.attraction == 0.0 {
            return Vec::new();
        }
        // With the pull taken this far into the step, rapier's substeps are symplectic, and orbits keep.
        let ahead = dt * (SUBSTEPS - 1) as f64 / (2 * SUBSTEPS) as f64;
        let sources = self.parts.iter().filter(|part| part.in_play).map(|part| {
            let (body, half) = (&self.sim.0.bodies[part.body], part.def.shape.half_size());
            let center = body.position().transform_point(theirs(part.def.shape.balance().0));
            Source {
                at: ours(center) + ours(body.linvel()) * ahead,
                mass: part.def.mass,
                radius: half.x.min(half.y).max(limits::SMALLEST),
                free: part.def.body_type == BodyType::Dynamic,
                index: part.id.slot() as u32,
            }
        });
        let mut pulls = vec![Vec2::ZERO; self.parts.0.len()];
        for &(slot, pull) in self.tree.pulls(sources, self.params.attraction) {
            pulls[slot as usize] = pull;
        }
        pulls
    }

    /// Gives each body that moved a trajectory from where it was to where it is, and then one from there.
    fn show(&mut self, begin: f64, end: f64) {
        let (bodies, dt) = (&mut self.sim.0.bodies, end - begin);
        let wraps = Side::ALL.iter().any(|&side| self.params.walls.get(side) == Wall::Wrap);
        for part in
            self.parts.0.iter_mut().flatten().filter(|part| part.body_type() != BodyType::Static)
        {
            let (body, from) = (&bodies[part.body], part.trajectory);
            if body.is_sleeping() && from == from.halted() {
                continue;
            }
            let mut to = read(body, part, dt);
            // It has wrapped, or was too fast for a wall, and then bounces in the next step.
            let inside = if self.params.area.contains(to.position) {
                to.position
            } else {
                self.params.room(&part.def, to.angle).contain(to.position)
            };
            let end_of_way = if wraps { to.position } else { inside };
            let acceleration = (to.velocity - from.velocity) / dt;
            let spin_up = (to.spin - from.spin) * dt.recip();
            let way = Trajectory {
                start: begin,
                velocity: (end_of_way - from.position) / dt - acceleration * (dt / 2.0),
                spin: (to.angle - from.angle) * dt.recip() - spin_up * (dt / 2.0),
                acceleration,
                spin_up,
                ..from
            };
            let resting = body.is_sleeping();
            if inside != to.position {
                bodies[part.body].set_translation(theirs(inside), true);
                to.position = ours(theirs(inside));
            }
            let acceleration = if resting { Vec2::ZERO } else { acceleration };
            part.trajectory = Trajectory { start: end, acceleration, ..to };
            self.output
                .trajectories
                .extend([way, part.trajectory].map(|trajectory| (part.id.slot(), trajectory)));
        }
    }
}

/// Sets the force on a free body, if it varies.
fn push(sim: &mut PhysicsWorld, part: &Part, params: &WorldParams, pull: Option<Vec2>, dt: f64) {
    let def = &part.def;
    if (pull.is_some() || def.drag > 0.0) && !sim.bodies[part.body].is_sleeping() {
        let body = &mut sim.bodies[part.body];
        let (steady, airspeed) = (
            params.steady_acceleration(def) + pull.unwrap_or_default(),
            ours(body.linvel()) - params.wind,
        );
        body.reset_forces(false);
        body.add_force(theirs(with_drag(steady, def.drag, airspeed, dt) * def.mass), false);
    }
}

/// Rapier lets nothing stop a driven body, so this does it at the walls.
fn drive(
    body: &mut RigidBody,
    part: &mut Part,
    params: &WorldParams,
    output: &mut StepOutput,
    dt: f64,
    now: f64,
) {
    let (reach, velocity) =
        (part.def.shape.bounds(part.trajectory.angle), &mut part.trajectory.velocity);
    let (room, at) = (params.room_for(&part.def, reach), ours(body.translation()));
    let mut way = *velocity * dt;
    for side in Side::ALL.into_iter().filter(|&side| room.walls.get(side) == Wall::Bounce) {
        let (axis, gap) = (side.axis(), room.gap(side, at).max(0.0));
        if way[axis] * side.sign() > gap {
            way[axis] = gap * side.sign();
            let mut point = at + way;
            point[axis] += if side.sign() < 0.0 { reach.min } else { reach.max }[axis];
            let bounce = part.def.bounce.unwrap_or(params.bounce).min(1.0);
            let impulse = part.def.mass * (1.0 + bounce) * velocity[axis].abs();
            velocity[axis] = 0.0 - bounce * velocity[axis];
            let (a, b, normal) = (part.id, Other::Wall(side), side.outward());
            output.contacts.push(Contact {
                time: now,
                a,
                b,
                point,
                normal,
                impulse,
                lasting: false,
            });
        }
    }
    body.set_linvel(theirs(way / dt), true);
}

/// A body's motion, `dt` after its latest trajectory began.
fn read(body: &RigidBody, part: &Part, dt: f64) -> Trajectory {
    let (from, turn) = (&part.trajectory, body.rotation());
    let spin = Angle::radians(body.angvel().into());
    // Rapier keeps no count of whole turns.
    let expected = from.angle + (from.spin + spin) * (dt / 2.0);
    let facing = Vec2::new(turn.cos().into(), turn.sin().into()).angle();
    let angle = facing + Angle::TURN * ((expected - facing).to_degrees() / 360.0).round();
    let mut to = Trajectory { position: ours(body.translation()), ..Trajectory::default() };
    if part.def.body_type == BodyType::Kinematic {
        to.velocity = from.velocity;
    } else {
        to.velocity = ours(body.linvel());
    }
    if part.def.body_type == BodyType::Dynamic && part.def.turns {
        (to.angle, to.spin) = (angle, spin);
    } else {
        (to.angle, to.spin) =
            (if from.spin == Angle::ZERO { from.angle } else { angle }, from.spin);
    }
    to
}
