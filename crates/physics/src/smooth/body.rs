//! A body as this solver holds it, and the tolerances that follow from its size.

use std::sync::Arc;

use carom_base::{Angle, Vec2};

use super::contact::Contact;
use super::motion::{BodyState, Motion};
use super::trouble::Trouble;
use crate::body_def::{BodyDef, BodyType};
use crate::params::WorldParams;
use crate::{BodyId, Collide, JointId, Shape};

/// Two things touch when their gap is under this share of the smaller one's size, so tolerances suit any units.
const TOUCH: f64 = 1e-8;
/// Rounding adds this share of a coordinate to that, and of the distance gone in a second.
const ROUNDING: f64 = 1e-11;

#[derive(Clone, Debug)]
pub(super) struct SmoothBody {
    /// `None` for the ground, which owns the walls, and in a place that is not in use.
    pub id: Option<BodyId>,
    pub def: BodyDef,
    /// One over its mass along x and y, and over its inertia. Each is zero where forces don't move it.
    pub inverse: [f64; 3],
    /// Its radius or half its breadth, and how far it reaches from its pivot.
    pub size: f64,
    pub reach: f64,
    /// Where it stood as it was added, which its axis runs through.
    pub origin: Vec2,
    pub parts: Vec<u32>,
    pub joints: Vec<JointId>,

    /// It follows this from `start`, for no longer than `until`.
    pub motion: Arc<Motion>,
    pub start: f64,
    pub until: f64,
    /// Counts its motions, so that events from an earlier one are known.
    pub version: u32,
    /// Whether its motion is only a stand-in, until its island is solved.
    pub dirty: bool,
    /// Those that its motion was found with, and the contacts that it keeps shut.
    pub island: Arc<[u32]>,
    pub held: Vec<Contact>,
    /// The greatest speed and acceleration around it since it was last changed, beside which a smaller is nothing.
    pub peak: [f64; 2],
    /// The sum of 1 − e over its latest run of rapid impacts, and the time of the last.
    pub rattle: [f64; 2],
    /// Whether it is held by something curved, and why its motion is in doubt, if it is.
    pub curved: bool,
    pub doubt: Option<Trouble>,
}

impl Default for SmoothBody {
    fn default() -> Self {
        let def = BodyDef::new(Shape::Circle(0.0));
        Self {
            id: None,
            def: BodyDef { body_type: BodyType::Static, ..def },
            inverse: [0.0; 3],
            size: 0.0,
            reach: 0.0,
            origin: Vec2::ZERO,
            parts: Vec::new(),
            joints: Vec::new(),
            motion: Arc::default(),
            start: 0.0,
            until: f64::INFINITY,
            version: 0,
            dirty: false,
            island: Arc::default(),
            held: Vec::new(),
            peak: [0.0; 2],
            rattle: [0.0, f64::NEG_INFINITY],
            curved: false,
            doubt: None,
        }
    }
}

impl SmoothBody {
    pub fn is_dynamic(&self) -> bool {
        self.inverse[0] > 0.0
    }

    pub fn turns(&self) -> bool {
        self.inverse[2] > 0.0
    }

    pub fn is_round(&self) -> bool {
        matches!(self.def.shape, Shape::Circle(_))
    }

    /// Whether anything depends on its angle.
    pub fn is_oriented(&self) -> bool {
        !self.is_round() || !self.joints.is_empty()
    }

    /// Whether the force on it may change while nothing moves.
    pub fn is_timed(&self) -> bool {
        self.is_dynamic() && self.def.law.as_ref().is_some_and(|law| law.is_timed())
    }

    pub fn is_awake(&self) -> bool {
        !self.motion.is_still() || self.until.is_finite()
    }

    pub fn state(&self, time: f64) -> BodyState {
        self.motion.state(time - self.start)
    }

    pub fn launch(&mut self, motion: Motion, start: f64, until: f64) {
        (self.motion, self.start, self.until) = (Arc::new(motion), start, until);
        self.version = self.version.wrapping_add(1);
    }

    /// Starts it from this state with a stand-in for its motion.
    pub fn restart(&mut self, state: BodyState, time: f64, params: &WorldParams) {
        let steady =
            if self.is_dynamic() { params.steady_acceleration(&self.def) } else { Vec2::ZERO };
        self.launch(Motion::parabola(self.motion.pivot, state, steady), time, f64::INFINITY);
    }

    /// Whether it pulls or pushes others from afar, and they it.
    pub fn is_source(&self, params: &WorldParams) -> bool {
        let acts = params.attraction != 0.0 || params.coulomb != 0.0 && self.def.charge != 0.0;
        acts && self.id.is_some() && !self.def.paused
    }

    /// Whether it meets other bodies, or senses them.
    pub fn meets_bodies(&self) -> bool {
        self.id.is_some() && self.def.collide == Collide::All && !self.def.paused
    }

    /// How fast any point of it moves in this state.
    pub fn speed(&self, state: &BodyState) -> f64 {
        let spin = if self.turns() || self.is_oriented() { state.spin } else { Angle::ZERO };
        state.velocity.length() + spin.to_radians().abs() * self.reach
    }

    /// A bound on how far its outline moves along each axis, in so many seconds after `time`.
    pub fn travel(&self, time: f64, seconds: f64) -> Vec2 {
        let [x, y] =
            self.motion.path.each_ref().map(|path| path.shifted(time - self.start).travel(seconds));
        Vec2::new(x, y) + Vec2::splat(self.turn(time, seconds) * self.reach)
    }

    /// The same for the radians through which its outline turns.
    pub fn turn(&self, time: f64, seconds: f64) -> f64 {
        if self.is_round() {
            0.0
        } else {
            self.motion.angle.shifted(time - self.start).travel(seconds).to_radians()
        }
    }
}

/// The gap under which two bodies touch. Each comes with its position and velocity.
pub(super) fn touch(ends: [(&SmoothBody, Vec2, Vec2); 2]) -> f64 {
    let sizes = ends.iter().filter(|(body, ..)| body.def.body_type != BodyType::Static);
    let size = sizes.map(|(body, ..)| body.size).reduce(f64::min).unwrap_or(ends[0].0.reach);
    let extent = |vector: Vec2| vector.x.abs() + vector.y.abs();
    TOUCH * size + ROUNDING * ends.iter().map(|end| extent(end.1) + extent(end.2)).sum::<f64>()
}

/// As shares of that: how far a gap may shut past zero before that is an event, and how far a contact may go past
/// the end of a face. Each is well above the rounding in a gap.
pub(super) const SLACK: f64 = 1e-3;
pub(super) const OVERRUN: f64 = 1e-2;
