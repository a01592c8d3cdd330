use carom_base::{Angle, Result, Vec2, gates};

use crate::Collide;
use crate::body_def::{BodyDef, BodyType};
use crate::state::State;
use crate::sweep::Target;
use crate::trajectory::Trajectory;

/// Changes a body, from the end of the latest step on.
///
/// A value out of range changes nothing, and the world's next [`step`](crate::World::step) returns
/// the error, or [`check`](Self::check) at once.
#[derive(Debug)]
pub struct BodyMut<'a, T = ()> {
    pub(crate) state: &'a mut State,
    pub(crate) row: usize,
    pub(crate) data: &'a mut T,
}

impl State {
    pub fn edit(&mut self, row: usize, change: &dyn Fn(&mut BodyDef, &mut Trajectory)) {
        if let Some((def, trajectory)) = self.checked(row, change) {
            self.store.records[row].def = def;
            self.place(row, trajectory);
        }
    }

    /// The body as a change would leave it, unless that is refused.
    fn checked(
        &mut self,
        row: usize,
        change: &dyn Fn(&mut BodyDef, &mut Trajectory),
    ) -> Option<(BodyDef, Trajectory)> {
        let (mut def, before) = (self.store.records[row].def.clone(), self.motion(row));
        let mut trajectory = before;
        change(&mut def, &mut trajectory);
        // A body may have flown past the limits by itself, so only what changed is checked.
        let solver = self.params.solver;
        let check =
            trajectory.changes_from(&before).check(solver).and(def.check(&trajectory, solver));
        self.allows(check).then_some((def, trajectory))
    }

    fn send(&mut self, row: usize, target: Target) {
        let def = &self.store.records[row].def;
        let change = &|_: &mut BodyDef, it: &mut Trajectory| target.apply(it);
        if def.body_type == BodyType::Dynamic || def.paused {
            self.edit(row, change);
        } else if self.checked(row, change).is_some() {
            self.targets.add(self.store.id(row), target);
        }
    }
}

impl Trajectory {
    /// This trajectory, with zero in each field that `before` shares.
    fn changes_from(&self, before: &Self) -> Self {
        fn changed<V: PartialEq + Default>(new: V, old: V) -> V {
            if new == old { V::default() } else { new }
        }
        Self {
            position: changed(self.position, before.position),
            velocity: changed(self.velocity, before.velocity),
            angle: changed(self.angle, before.angle),
            spin: changed(self.spin, before.spin),
            ..Self::default()
        }
    }
}

impl<T> BodyMut<'_, T> {
    pub(crate) fn edit(&mut self, change: impl Fn(&mut BodyDef, &mut Trajectory)) -> &mut Self {
        self.state.edit(self.row, &change);
        self
    }

    /// Moves its centre there at once, or to the nearest place inside the walls.
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> &mut Self {
        let position = position.into();
        self.edit(|_, trajectory| trajectory.position = position)
    }

    /// Sends a fixed or driven body there in the course of the next step. It pushes what is in its way, where
    /// [`set_position`](Self::set_position) would jump past that, and then it stands or goes on as before.
    /// Any other body is put there at once.
    ///
    /// Under the exact solver, what flies into it bounces as from a moving wall, and what already lies against
    /// it is carried, and gains no speed.
    pub fn move_to(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.state.send(self.row, Target::Position(position.into()));
        self
    }

    /// The same for its angle. Under the exact solver, turning pushes bodies aside and gives them no speed.
    pub fn turn_to(&mut self, angle: Angle) -> &mut Self {
        self.state.send(self.row, Target::Angle(angle));
        self
    }

    /// Sets its velocity. A paused body takes it up when it resumes.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> &mut Self {
        let velocity = velocity.into();
        self.edit(|_, trajectory| trajectory.velocity = velocity)
    }

    /// Sets its own acceleration, which adds to gravity.
    pub fn set_acceleration(&mut self, acceleration: impl Into<Vec2>) -> &mut Self {
        let acceleration = acceleration.into();
        self.edit(|def, _| def.acceleration = acceleration)
    }

    /// Sets how far it is turned.
    pub fn set_angle(&mut self, angle: Angle) -> &mut Self {
        self.edit(|_, trajectory| trajectory.angle = angle)
    }

    /// Sets how far it turns each second.
    pub fn set_spin(&mut self, spin: Angle) -> &mut Self {
        self.edit(|_, trajectory| trajectory.spin = spin)
    }

    /// Sets its mass.
    pub fn set_mass(&mut self, mass: f64) -> &mut Self {
        self.edit(|def, _| def.mass = mass)
    }

    /// Sets its own bounce, or with `None` gives it the world's again.
    pub fn set_bounce(&mut self, bounce: impl Into<Option<f64>>) -> &mut Self {
        let bounce = bounce.into();
        self.edit(|def, _| def.bounce = bounce)
    }

    /// Sets its own friction, or with `None` gives it the world's again.
    pub fn set_friction(&mut self, friction: impl Into<Option<f64>>) -> &mut Self {
        let friction = friction.into();
        self.edit(|def, _| def.friction = friction)
    }

    /// Sets its drag.
    pub fn set_drag(&mut self, drag: f64) -> &mut Self {
        gates::DRAG.open();
        self.edit(|def, _| def.drag = drag)
    }

    /// Adds to its momentum at once. A fixed or driven body takes no notice.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> &mut Self {
        let impulse = impulse.into();
        self.edit(|def, trajectory| {
            if def.body_type == BodyType::Dynamic {
                trajectory.velocity += impulse / def.mass;
            }
        })
    }

    /// The same, struck at a point of the world, so that a body that [turns](crate::Body::turns) spins too.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, at: impl Into<Vec2>) -> &mut Self {
        let (impulse, at) = (impulse.into(), at.into());
        self.apply_impulse(impulse).edit(|def, trajectory| {
            if def.body_type == BodyType::Dynamic && def.turns {
                let arm =
                    at - trajectory.position - def.shape.balance().0.rotated(trajectory.angle);
                trajectory.spin += Angle::radians(arm.cross(impulse) / def.inertia());
            }
        })
    }

    /// Adds a force that acts on it throughout the next step, and then ends.
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> &mut Self {
        let force = force.into();
        self.state.pushed.push(self.state.store.id(self.row));
        self.edit(|def, _| def.force += force)
    }

    /// Sets its steady [torque](crate::Body::torque).
    pub fn set_torque(&mut self, torque: f64) -> &mut Self {
        self.edit(|def, _| def.torque = torque)
    }

    /// Adds a torque that acts on it throughout the next step, and then ends.
    pub fn apply_torque(&mut self, torque: f64) -> &mut Self {
        self.state.pushed.push(self.state.store.id(self.row));
        self.edit(|def, _| def.step_torque += torque)
    }

    /// Sets what it meets.
    pub fn set_collide(&mut self, collide: Collide) -> &mut Self {
        self.edit(|def, _| def.collide = collide)
    }

    /// Moves it to another collision [group](crate::Body::group).
    pub fn set_group(&mut self, group: u32) -> &mut Self {
        self.edit(|def, _| def.group = group)
    }

    /// Takes it out of play where it stands, or lets it go on as it was going.
    pub fn set_paused(&mut self, paused: bool) -> &mut Self {
        self.edit(|def, _| def.paused = paused)
    }

    /// Sets its place when bodies are listed.
    pub fn set_layer(&mut self, layer: f64) -> &mut Self {
        self.state.store.reorder();
        self.edit(|def, _| def.layer = layer)
    }

    /// Gives at once the error of a change that was refused, which the next step would otherwise give:
    /// `world.body_mut(id).set_mass(mass).check()?`.
    pub fn check(&mut self) -> Result {
        self.state.refused()
    }

    /// The data that it carries.
    pub fn data_mut(&mut self) -> &mut T {
        self.data
    }
}
