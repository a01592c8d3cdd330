//! A step: the forces that vary, rapier's own work, and the trajectories that show it.
//!
//! A step of any length is cut into equal ones of at most 1/60 s. Each body's trajectories join up, and end
//! where rapier has it.

use carom_base::{Angle, Vec2};
use rapier2d::prelude::{ContactPair, PhysicsWorld, RigidBody};

use super::contacts::{ContactTracker, EventCollector};
use super::hooks::Hooks;
use super::{
    BodyState, Rigid, SUBSTEPS, SolverBody, from_rapier, islands, pose, to_rapier, tunneling,
};
use crate::attraction::Source;
use crate::body_def::BodyType;
use crate::params::{WorldParams, with_drag};
use crate::solver::StepOutput;
use crate::trajectory::Trajectory;
use crate::{Contact, Other, Side, Wall, limits};

/// Rapier takes at least so many steps a second.
const RATE: f64 = 60.0;
/// The most trajectories that one step is shown in.
const TRAJECTORIES: usize = 240;
/// A turn in one substep, in radians, below which rapier's falls short by less than 0.03%.
const SMALL_TURN: f64 = 0.03;

impl Rigid {
    pub fn step(&mut self, begin: f64, end: f64) {
        let count = ((end - begin) * RATE - 1e-6).ceil() as usize;
        let (dt, mut shown) = ((end - begin) / count as f64, begin);
        for done in 1..=count {
            let now = if done == count { end } else { begin + dt * done as f64 };
            self.advance(dt, now);
            if done == count || done % count.div_ceil(TRAJECTORIES) == 0 {
                self.emit_trajectories(shown, now);
                shown = now;
            }
        }
    }

    /// Takes one of rapier's steps, which ends at `now`.
    fn advance(&mut self, dt: f64, now: f64) {
        self.tune_joints(dt);
        let pulls = self.pulls(dt);
        let Self { world, bodies, tracker, terrain, params, output, .. } = self;
        let world = &mut world.0;
        for body in bodies.moving_mut() {
            if body.body_type() == BodyType::Dynamic {
                keep_awake_if_alone(world, body, tracker);
                apply_forces(world, body, params, pulls.get(body.id.slot()).copied(), dt);
            } else {
                body.update_proxy(terrain);
                drive(&mut world.bodies[body.handle], body, params, output, dt, now);
            }
            body.previous = BodyState::of(&world.bodies[body.handle]);
        }
        let events = EventCollector::default();
        world.integration_parameters.dt = dt as f32;
        world.step_with_events(&Hooks { bodies, tracker, terrain, params }, &events);
        bodies.moving_mut().for_each(|body| complete_rotation(world, body, dt));
        tracker.update(events, world, bodies, output, now);
        islands::cap_energy(world, bodies);
        islands::release_crushed(world, bodies, tracker);
        tunneling::undo(world, bodies, terrain);
        self.grid.take();
    }

    /// By slot, each body's acceleration from attraction, if there is any.
    fn pulls(&mut self, dt: f64) -> Vec<Vec2> {
        if self.params.attraction == 0.0 {
            return Vec::new();
        }
        let sources = self.bodies.iter().filter(|body| body.enabled).map(|body| {
            let (rigid_body, half) =
                (&self.world.0.bodies[body.handle], body.def.shape.half_size());
            let center =
                rigid_body.position().transform_point(to_rapier(body.def.shape.balance().0));
            // With the pull taken this far into the step, rapier's substeps are symplectic, and orbits keep.
            let ahead = (dt - substep(rigid_body, dt)) / 2.0;
            Source {
                at: from_rapier(center) + from_rapier(rigid_body.linvel()) * ahead,
                mass: body.def.mass,
                radius: half.x.min(half.y).max(limits::SMALLEST),
                free: body.def.body_type == BodyType::Dynamic,
                index: body.id.slot() as u32,
            }
        });
        let mut pulls = vec![Vec2::ZERO; self.bodies.0.len()];
        for &(slot, pull) in self.tree.pulls(sources, &self.params) {
            pulls[slot as usize] = pull;
        }
        pulls
    }

    /// Gives each body that moved a trajectory from where it was to where it is, and then one from there.
    fn emit_trajectories(&mut self, begin: f64, end: f64) {
        let (rigid_bodies, dt) = (&mut self.world.0.bodies, end - begin);
        let wraps = Side::ALL.iter().any(|&side| self.params.walls.get(side) == Wall::Wrap);
        for body in self.bodies.moving_mut() {
            let (rigid_body, from) = (&rigid_bodies[body.handle], body.trajectory);
            if rigid_body.is_sleeping() && from == from.halted() {
                continue;
            }
            let mut to = read(rigid_body, body, dt);
            // It has wrapped, or was too fast for a wall, and then bounces in the next step.
            let inside = if self.params.area.contains(to.position) {
                to.position
            } else {
                self.params.room(&body.def, to.angle).contain(to.position)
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
            let resting = rigid_body.is_sleeping();
            if inside != to.position {
                rigid_bodies[body.handle].set_translation(to_rapier(inside), true);
                to.position = from_rapier(to_rapier(inside));
            }
            let acceleration = if resting { Vec2::ZERO } else { acceleration };
            body.trajectory = Trajectory { start: end, acceleration, ..to };
            self.output
                .trajectories
                .extend([way, body.trajectory].map(|trajectory| (body.id.slot(), trajectory)));
        }
    }
}

/// The length of a body's substeps.
fn substep(rigid_body: &RigidBody, dt: f64) -> f64 {
    dt / (SUBSTEPS + rigid_body.additional_solver_iterations()) as f64
}

/// Rapier puts any slow body to sleep, even one adrift, which would then never arrive.
fn keep_awake_if_alone(world: &mut PhysicsWorld, body: &SolverBody, tracker: &ContactTracker) {
    let rigid_body = &world.bodies[body.handle];
    let drowsy = rigid_body.activation().time_since_can_sleep > 0.0 && rigid_body.is_moving();
    let lasts = |pair: &ContactPair| tracker.is_lasting([pair.collider1, pair.collider2]);
    if drowsy
        && !world.narrow_phase.contact_pairs_with(body.collider).any(lasts)
        && !body.is_jointed(world)
    {
        world.bodies[body.handle].wake_up(true);
    }
}

/// In a substep h, rapier turns a body by atan(ω h) and not ω h. This adds the rest, for the spin that the body
/// had throughout the step.
fn complete_rotation(world: &mut PhysicsWorld, body: &SolverBody, dt: f64) {
    let (rigid_body, before) = (&world.bodies[body.handle], body.previous.angvel);
    let (spin, h) =
        (rigid_body.angvel().clamp(before.min(0.0), before.max(0.0)), substep(rigid_body, dt));
    let turn = f64::from(spin) * h;
    if turn.abs() > SMALL_TURN {
        let rest = pose(Vec2::ZERO, Angle::radians((turn - libm::atan(turn)) * dt / h));
        let center = rigid_body.local_center_of_mass();
        let about_center = rest.prepend_translation(-center).append_translation(center);
        let mut turned = rigid_body.position() * about_center;
        turned.rotation = turned.rotation.normalize();
        world.bodies[body.handle].set_position(turned, false);
    }
}

/// Sets the force on a free body, if it varies.
fn apply_forces(
    world: &mut PhysicsWorld,
    body: &SolverBody,
    params: &WorldParams,
    pull: Option<Vec2>,
    dt: f64,
) {
    let def = &body.def;
    if (pull.is_some() || def.drag > 0.0) && !world.bodies[body.handle].is_sleeping() {
        let rigid_body = &mut world.bodies[body.handle];
        let (steady, airspeed) = (
            params.steady_acceleration(def) + pull.unwrap_or_default(),
            from_rapier(rigid_body.linvel()) - params.wind,
        );
        rigid_body.reset_forces(false);
        rigid_body
            .add_force(to_rapier(with_drag(steady, def.drag, airspeed, dt) * def.mass), false);
    }
}

/// Rapier lets nothing stop a driven body, so this does it at the walls.
fn drive(
    rigid_body: &mut RigidBody,
    body: &mut SolverBody,
    params: &WorldParams,
    output: &mut StepOutput,
    dt: f64,
    now: f64,
) {
    let (reach, velocity) =
        (body.def.shape.bounds(body.trajectory.angle), &mut body.trajectory.velocity);
    let (room, at) = (params.room_for(&body.def, reach), from_rapier(rigid_body.translation()));
    let mut way = *velocity * dt;
    for side in Side::ALL.into_iter().filter(|&side| room.walls.get(side) == Wall::Bounce) {
        let (axis, gap) = (side.axis(), room.gap(side, at).max(0.0));
        if way[axis] * side.sign() > gap {
            way[axis] = gap * side.sign();
            let mut point = at + way;
            point[axis] += if side.sign() < 0.0 { reach.min } else { reach.max }[axis];
            let bounce = body.def.bounce.unwrap_or(params.bounce).min(1.0);
            let impulse = body.def.mass * (1.0 + bounce) * velocity[axis].abs();
            velocity[axis] = 0.0 - bounce * velocity[axis];
            let (a, b, normal) = (body.id, Other::Wall(side), side.outward());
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
    rigid_body.set_linvel(to_rapier(way / dt), true);
}

/// A body's motion, `dt` after its latest trajectory began.
fn read(rigid_body: &RigidBody, body: &SolverBody, dt: f64) -> Trajectory {
    let (from, turn) = (&body.trajectory, rigid_body.rotation());
    let spin = Angle::radians(rigid_body.angvel().into());
    // Rapier keeps no count of whole turns.
    let expected = from.angle + (from.spin + spin) * (dt / 2.0);
    let facing = Vec2::new(turn.cos().into(), turn.sin().into()).angle();
    let angle = facing + Angle::TURN * ((expected - facing).to_degrees() / 360.0).round();
    let mut to =
        Trajectory { position: from_rapier(rigid_body.translation()), ..Trajectory::default() };
    if body.def.body_type == BodyType::Kinematic {
        to.velocity = from.velocity;
    } else {
        to.velocity = from_rapier(rigid_body.linvel());
    }
    if body.def.body_type == BodyType::Dynamic && body.def.turns {
        (to.angle, to.spin) = (angle, spin);
    } else {
        (to.angle, to.spin) =
            (if from.spin == Angle::ZERO { from.angle } else { angle }, from.spin);
    }
    to
}
