use carom_base::{Angle, Rect, Vec2};

use crate::body_def::{BodyDef, BodyType};
use crate::geometry::Hull;
use crate::material::Material;
use crate::state::State;
use crate::trajectory::Trajectory;
use crate::{BodyId, Collide, Other, Shape};

/// Times this close, in seconds, are one moment: a step's end is the same however it was summed.
pub(crate) const ROUNDING: f64 = 1e-12;

/// A body as it is at one moment: the end of the latest step, unless [`at`](Self::at) names another.
#[derive(Debug)]
pub struct BodyRef<'a, T = ()> {
    pub(crate) state: &'a State,
    row: usize,
    data: &'a T,
    trajectory: &'a Trajectory,
    /// What it follows instead, at a moment within a step of series.
    #[cfg(feature = "smooth")]
    stretch: Option<&'a crate::stretches::Stretch>,
    /// The moment, on the short clock.
    pub(crate) clock: f64,
}

impl<T> Clone for BodyRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for BodyRef<'_, T> {}

impl<'a, T> BodyRef<'a, T> {
    #[inline]
    pub(crate) fn new(state: &'a State, row: usize, data: &'a T) -> Self {
        Self {
            state,
            row,
            data,
            trajectory: &state.store.trajectories[row],
            #[cfg(feature = "smooth")]
            stretch: None,
            clock: state.now,
        }
    }

    /// The body as it was at `time` within the latest step, read off that step's trajectories and
    /// impacts. A time outside the step gives its nearer end.
    #[inline]
    pub fn at(self, time: f64) -> Self {
        let State { store, now, .. } = self.state;
        let clock = (now - (self.state.time - time)).min(*now).max(store.history.since());
        let trajectory =
            store.history.find(self.row, &store.trajectories[self.row], clock + ROUNDING);
        #[cfg(feature = "smooth")]
        if let stretch @ Some(_) =
            self.state.series.stretches.find(|| self.id().slot(), clock + ROUNDING)
        {
            return Self { trajectory, stretch, clock, ..self };
        }
        Self {
            trajectory,
            #[cfg(feature = "smooth")]
            stretch: None,
            clock: clock.max(trajectory.start),
            ..self
        }
    }

    /// Reads the parabola that it is on at this moment.
    #[inline]
    fn read<V>(&self, value: impl Fn(&Trajectory, f64) -> V) -> V {
        #[cfg(feature = "smooth")]
        if let Some(stretch) = self.stretch {
            return value(&stretch.trajectory(self.clock), self.clock);
        }
        value(self.trajectory, self.clock)
    }

    #[inline]
    pub(crate) fn def(&self) -> &'a BodyDef {
        &self.state.store.records[self.row].def
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.state.store.id(self.row)
    }

    /// Its outline.
    #[inline]
    pub fn shape(&self) -> &'a Shape {
        &self.def().shape
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.read(Trajectory::position_at)
    }

    /// Its velocity, which is exactly zero at rest and while it is paused.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.read(Trajectory::velocity_at)
    }

    /// The length of its velocity.
    pub fn speed(&self) -> f64 {
        self.velocity().length()
    }

    /// The acceleration that it really has, from every cause: zero when it rests on the floor.
    #[inline]
    pub fn acceleration(&self) -> Vec2 {
        #[cfg(feature = "smooth")]
        if let Some(stretch) =
            self.is_unsolved().then(|| self.state.preview(self.id(), self.clock)).flatten()
        {
            return stretch.trajectory(self.clock).acceleration;
        }
        self.read(|trajectory, _| trajectory.acceleration)
    }

    /// The acceleration that it was given, which adds to gravity.
    pub fn own_acceleration(&self) -> Vec2 {
        self.def().acceleration
    }

    /// The sum of the forces that have been [applied](crate::BodyMut::apply_force) for a step that hasn't ended.
    pub fn applied_force(&self) -> Vec2 {
        self.def().force
    }

    /// The energy of its motion, with that of its spin if contacts turn it.
    pub fn kinetic_energy(&self) -> f64 {
        let spin = if self.def().turns { self.spin().to_radians() } else { 0.0 };
        (self.mass() * self.velocity().length_squared() + self.inertia() * spin * spin) / 2.0
    }

    /// Where it balances. That is its position, unless it is a polygon that lies unevenly around that.
    pub fn center_of_mass(&self) -> Vec2 {
        self.position() + self.shape().balance().0.rotated(self.angle())
    }

    /// Its moment of inertia about its centre of mass.
    pub fn inertia(&self) -> f64 {
        self.def().inertia()
    }

    /// Its steady torque.
    pub fn torque(&self) -> f64 {
        self.def().torque
    }

    /// How far it has turned.
    #[inline]
    pub fn angle(&self) -> Angle {
        self.read(Trajectory::angle_at)
    }

    /// How far it turns each second.
    pub fn spin(&self) -> Angle {
        self.read(Trajectory::spin_at)
    }

    /// Its mass.
    pub fn mass(&self) -> f64 {
        self.def().mass
    }

    /// Its own bounce, or else the world's.
    pub fn bounce(&self) -> f64 {
        Material::of(self.def(), &self.state.params).bounce
    }

    /// The bounce that it was given, if any.
    pub fn own_bounce(&self) -> Option<f64> {
        self.def().bounce
    }

    /// What it meets.
    pub fn collide(&self) -> Collide {
        self.def().collide
    }

    /// Its collision group.
    pub fn group(&self) -> u32 {
        self.def().group
    }

    /// Whether it was told to [pass through](crate::Body::ignore) this group.
    pub fn ignores(&self, group: u32) -> bool {
        self.def().ignored.checked_shr(group).is_some_and(|bits| bits & 1 == 1)
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.def().paused
    }

    /// Its place when bodies are listed.
    #[inline]
    pub fn layer(&self) -> f64 {
        self.def().layer
    }

    /// Its own friction, or else the world's.
    pub fn friction(&self) -> f64 {
        self.def().friction.unwrap_or(self.state.params.friction)
    }

    /// Its drag.
    pub fn drag(&self) -> f64 {
        self.def().drag
    }

    /// The direction of the line that it slides along, if it has one.
    pub fn axis(&self) -> Option<Angle> {
        self.def().axis
    }

    /// Whether it is fixed.
    pub fn is_fixed(&self) -> bool {
        self.def().body_type == BodyType::Static
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.def().sensor
    }

    /// Whether it stops only what comes down on it.
    pub fn is_one_way(&self) -> bool {
        self.def().one_way
    }

    /// Whether it is driven.
    pub fn is_driven(&self) -> bool {
        self.def().body_type == BodyType::Kinematic
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        let (Rect { min, max }, at) = (self.shape().bounds(self.angle()), self.position());
        Rect { min: min + at, max: max + at }
    }

    /// Whether the point is inside it.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.shape().contains(point.into() - self.position(), self.angle())
    }

    /// Whether its shape and another's overlap, each at its own moment, whatever they collide with.
    pub fn overlaps(&self, other: &Self) -> bool {
        let way = other.position() - self.position();
        let meets = |(here, own): (Vec2, Hull)| {
            let mut parts = other.shape().parts(other.angle());
            parts.any(|(there, hull)| own.touches(&hull, way + there - here))
        };
        let holds = |outer: &Self, inner: &Self| {
            let corner = inner.shape().points().first().copied().unwrap_or_default();
            outer.contains(inner.position() + corner.rotated(inner.angle()))
        };
        self.shape().parts(self.angle()).any(meets) || holds(self, other) || holds(other, self)
    }

    /// Whether, at the end of the latest step, it overlaps a body in play that it collides with.
    pub fn is_overlapping(&self) -> bool {
        self.state.engine.would_overlap(self.id(), self.def(), &self.state.motion(self.row))
    }

    /// What it is in lasting contact with at the end of the latest step, sensors included.
    pub fn touching(&self) -> impl Iterator<Item = Other> + use<'a, T> {
        self.state.supports(self.row).map(|(other, _)| other)
    }

    /// What it stands on at the end of the latest step: a lasting contact no steeper than 60°, or what its
    /// [gait](crate::Gait) can walk on.
    pub fn ground(&self) -> Option<Other> {
        self.state.ground(self.row).map(|(other, _)| other)
    }

    /// The direction out of that [ground](Self::ground), of length 1.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.state.ground(self.row).map(|(_, normal)| normal)
    }

    /// Whether it lies at rest on something fixed, and takes no work until it is disturbed.
    pub fn is_asleep(&self) -> bool {
        match self.state.store.records[self.row].solver_index {
            Some(index) => self.state.engine.is_asleep(index),
            None => {
                self.state.supports(self.row).next().is_some()
                    && (self.velocity(), self.acceleration()) == Default::default()
            }
        }
    }

    /// The data that it carries.
    #[inline]
    pub fn data(&self) -> &'a T {
        self.data
    }
}

impl State {
    /// A body's lasting contacts, each with the direction in which it is pushed.
    pub fn supports(&self, row: usize) -> impl Iterator<Item = (Other, Vec2)> + use<'_> {
        let (record, engine) = (&self.store.records[row], &self.engine);
        let walls =
            record.resting.into_iter().flatten().map(|side| (Other::Wall(side), -side.outward()));
        walls.chain(record.solver_index.into_iter().flat_map(|index| engine.touching(index)))
    }

    fn ground(&self, row: usize) -> Option<(Other, Vec2)> {
        if self.store.records[row].def.gait.is_some() {
            return crate::walking::ground(self, self.store.id(row));
        }
        self.supports(row).find(|(_, normal)| normal.dot(self.params.up()) >= 0.5)
    }
}
