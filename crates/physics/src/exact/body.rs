//! One convex part of a body, or a wall, with only what every step reads. The rest is in its
//! [`BodyExtra`](super::body_set::BodyExtra).
//!
//! Its position is x(t) = x₀ + v₀t + at²/2, by its trajectory. It has an inverse mass above zero exactly
//! when its mode is `Dynamic`, `Deferred` or `Asleep`, and then its hull is a disc or an upright box.

use carom_base::{Angle, Rect, Vec2};

use super::body_state::{BodyState, Velocity};
use super::broad_phase::Layer;
use crate::body_def::BodyDef;
use crate::geometry::{Hull, union};
use crate::trajectory::Trajectory;
use crate::{Collide, Other, limits, params};

/// How a body gets through the present step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// From impact to impact.
    Dynamic,
    /// Along a path settled in advance. Its impacts [wait](super::deferred) for the next step.
    Deferred,
    Asleep,
    /// At the velocity that code gave it.
    Kinematic,
    /// Walls and unused entries are static too.
    Static,
}

/// What a body takes notice of.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Filter {
    pub layer: Layer,
    pub bodies: bool,
    pub walls: bool,
    pub one_way: bool,
}

impl Filter {
    pub fn of(def: &BodyDef) -> Self {
        Self {
            bodies: def.collide == Collide::All,
            walls: def.collide != Collide::None && !def.swept,
            layer: Layer::of(def),
            one_way: def.one_way,
        }
    }

    #[inline]
    pub fn is_sensor(self) -> bool {
        self.layer == Layer::SENSORS
    }
}

/// Why a body's contacts can't be taken as they were left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dirty {
    /// Code has placed or changed it, so it may overlap something.
    pub placed: bool,
    /// Code has changed its velocity, so its lasting contacts may be closing or parting.
    pub velocity: bool,
    /// It ended the last step deferred, so the same holds.
    pub deferred: bool,
}

/// It fills four lines of the cache. A body in free flight needs only the first three for its own path.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct SolverBody {
    pub mode: Mode,
    pub dirty: Dirty,
    pub filter: Filter,
    pub inv_mass: f64,
    pub drag: f64,
    /// Its acceleration from gravity and code, and from attraction in this step.
    pub steady: Vec2,
    pub attraction: Vec2,
    pub trajectory: Trajectory,
    pub hull: Hull,

    /// The bit of its group, and the bits of those that it passes through.
    pub group: u64,
    pub ignored: u64,
    /// Counts its trajectories, so that an event predicted for an earlier one is known to be stale.
    pub version: u32,
    /// Whether it is a disc that contacts turn.
    pub turns: bool,
    /// Whether code is [sweeping](crate::sweep) it. Then even a static body has a velocity.
    pub swept: bool,
    pub owner: Other,
    /// While it is deferred, the velocity that it truly has, and takes up as the step ends.
    pub true_velocity: Velocity,
}

const _: () = assert!(size_of::<SolverBody>() == 4 * 64);

impl SolverBody {
    /// A static part that meets nothing.
    pub fn inert(owner: Other) -> Self {
        Self {
            mode: Mode::Static,
            dirty: Dirty::default(),
            version: 0,
            group: 0,
            ignored: 0,
            inv_mass: 0.0,
            drag: 0.0,
            steady: Vec2::ZERO,
            attraction: Vec2::ZERO,
            trajectory: Trajectory::default(),
            hull: Hull::default(),
            filter: Filter::default(),
            turns: false,
            swept: false,
            owner,
            true_velocity: Velocity::default(),
        }
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        matches!(self.mode, Mode::Dynamic | Mode::Deferred | Mode::Kinematic)
    }

    pub fn wake(&mut self) {
        if self.mode == Mode::Asleep {
            self.mode = Mode::Dynamic;
        }
    }

    /// Whether contacts move it, in whichever mode.
    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.inv_mass > 0.0
    }

    #[inline]
    pub fn is_wall(&self) -> bool {
        matches!(self.owner, Other::Wall(_))
    }

    /// Whether it stands still whatever happens, so that nothing may cross it.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.mode == Mode::Static && self.trajectory.velocity == Vec2::ZERO
    }

    /// The ends of a part that is a segment.
    pub fn ends(&self) -> [Vec2; 2] {
        [self.trajectory.position - self.hull.slant, self.trajectory.position + self.hull.slant]
    }

    /// Its radius or its smaller half side, which its tolerances are shares of.
    #[inline]
    pub fn size(&self) -> f64 {
        self.hull.radius + self.hull.half.x.min(self.hull.half.y)
    }

    #[inline]
    pub fn position(&self, time: f64) -> Vec2 {
        self.trajectory.position_at(time)
    }

    #[inline]
    pub fn bounds(&self, time: f64) -> Rect {
        self.hull.bounds(self.position(time))
    }

    /// The box around everywhere it goes from `time` to `end`.
    #[inline]
    pub fn swept_bounds(&self, time: f64, end: f64) -> Rect {
        let (from, to) = (self.position(time), self.position(end));
        // A parabola lies within the triangle of its ends and the meeting of their tangents.
        let corner = from + self.trajectory.velocity_at(time) * (0.5 * (end - time));
        let point = |at| Rect { min: at, max: at };
        union(union(point(from), point(to)), point(corner)).grown(self.hull.reach())
    }

    /// Its true velocity at `time`, which is not its path's while it is deferred.
    #[inline]
    pub fn velocity(&self, time: f64) -> Velocity {
        if self.mode == Mode::Deferred {
            return self.true_velocity;
        }
        let spin = if self.turns { self.trajectory.spin_at(time).to_radians() } else { 0.0 };
        Velocity { linear: self.trajectory.velocity_at(time), rim: spin * self.hull.radius }
    }

    /// It as the contact solver sees it. A solid disc has I = mr²/2, so the mass at its rim is I/r² = m/2.
    pub fn state(&self, time: f64) -> BodyState {
        let inv_rim_mass = if self.turns { 2.0 * self.inv_mass } else { 0.0 };
        BodyState { velocity: self.velocity(time), inv_mass: self.inv_mass, inv_rim_mass }
    }

    /// The trajectory from where it is at `time`, with this velocity and this change of it each second.
    #[inline]
    pub fn trajectory_with(&self, time: f64, velocity: Velocity, change: Velocity) -> Trajectory {
        let mut trajectory = Trajectory {
            velocity: limits::capped(velocity.linear),
            acceleration: change.linear,
            ..self.trajectory.at(time)
        };
        if self.turns {
            trajectory.spin = Angle::radians(velocity.rim / self.hull.radius);
            trajectory.spin_up = Angle::radians(change.rim / self.hull.radius);
        }
        trajectory
    }

    /// Its acceleration from all but contacts and drag.
    #[inline]
    pub fn applied_acceleration(&self) -> Vec2 {
        self.steady + self.attraction
    }

    /// The constant acceleration that stands for all forces but contacts, over the next `seconds`.
    #[inline]
    pub fn free_acceleration(&self, velocity: Vec2, wind: Vec2, seconds: f64) -> Vec2 {
        params::with_drag(self.applied_acceleration(), self.drag, velocity - wind, seconds)
    }

    /// The nearest place to `position` that the walls allow it.
    pub fn contain(&self, position: Vec2, params: &params::WorldParams) -> Vec2 {
        if self.filter.walls { params.room_of(&self.hull).contain(position) } else { position }
    }
}
