use std::sync::Arc;

use carom_base::{Angle, Error, Result, Vec2, gates, unsupported};

use crate::body_def::{BodyDef, BodyType};
use crate::limits::{self, DISTANCE, SPEED};
use crate::trajectory::Trajectory;
use crate::{Body, BodyMut, Shape, Solver};

/// What a body that [walks](Body::walks) can get over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gait {
    step: Option<f64>,
    slope: Angle,
}

impl Default for Gait {
    fn default() -> Self {
        Self::new()
    }
}

impl Gait {
    /// Steps of a quarter of its height, and slopes of 50°.
    pub const fn new() -> Self {
        Self { step: None, slope: Angle::degrees(50.0) }
    }

    /// The highest step that it walks up, or down without falling.
    pub const fn step(self, height: f64) -> Self {
        Self { step: Some(height), ..self }
    }

    /// The steepest slope that it stands on, up to 80°. It slides down a steeper one.
    pub const fn slope(self, slope: Angle) -> Self {
        Self { slope, ..self }
    }

    pub(crate) fn step_height(&self, def: &BodyDef) -> f64 {
        self.step.unwrap_or(def.shape.half_size().y / 2.0)
    }

    /// The least upward part of the normal of what it stands on. A slope of just that angle counts.
    pub(crate) fn least_level(&self) -> f64 {
        self.slope.sin_cos().1 - 1e-9
    }

    pub(crate) fn check(&self, def: &BodyDef, trajectory: &Trajectory, solver: Solver) -> Result {
        gates::WALKERS.assert_open();
        limits::within("the step that it climbs", self.step_height(def), 0.0..=DISTANCE)?;
        limits::within("the slope that it climbs", self.slope.to_degrees(), 0.0..=80.0)?;
        let turns = def.turns || (trajectory.angle, trajectory.spin) != Default::default();
        if solver.is_rigid() {
            Err(unsupported(r#"a body that walks needs solver = "exact""#))
        } else if !matches!(def.shape, Shape::Rect(_)) || turns {
            Err(Error::new(
                "a body that walks must be an upright rectangle, whatever it is drawn as",
            ))
        } else if def.body_type != BodyType::Dynamic || def.sensor {
            Err(Error::new("a body that walks can't be fixed, driven or a sensor"))
        } else {
            Ok(())
        }
    }
}

impl<T> Body<T> {
    /// Makes this rectangle a character, which is told to [`walk`](BodyMut::walk), [`jump`](BodyMut::jump) and
    /// [`drop_through`](BodyMut::drop_through). It stands still on slopes, keeps to the ground over hills, climbs
    /// steps and rides what it stands on. It has no friction, and no bounce but what it or a fixed or driven body names.
    pub fn walks(mut self, gait: Gait) -> Self {
        gates::WALKERS.open();
        (self.def.gait, self.turns) = (Some(Arc::new(gait)), self.turns.or(Some(false)));
        self
    }
}

/// For a body that [walks](Body::walks). Any other refuses these.
impl<T> BodyMut<'_, T> {
    /// Keeps it going at this speed along x from now on, on the ground and in the air. What it stands on, or last
    /// stood on, adds its own.
    pub fn walk(&mut self, speed: f64) -> &mut Self {
        let check = limits::within("the speed", speed, -SPEED..=SPEED);
        if let Some(index) = self.walker(check) {
            self.state.walkers[index].speed = speed;
        }
        self
    }

    /// Sends it upwards at this speed, and that of any lift under it. It does so in mid-air too.
    pub fn jump(&mut self, speed: f64) -> &mut Self {
        if let Some(index) = self.walker(limits::within("the speed", speed, 0.0..=SPEED)) {
            let (walker, up) = (&mut self.state.walkers[index], self.state.params.up());
            let lift = walker.ground.take().map_or(0.0, |_| walker.carry.dot(up).max(0.0));
            let rise = |velocity: Vec2| up * (speed + lift - velocity.dot(up));
            self.edit(|_, trajectory| trajectory.velocity += rise(trajectory.velocity));
        }
        self
    }

    /// Lets it fall through the one-way body that it stands on, if that is all that it stands on.
    pub fn drop_through(&mut self) -> &mut Self {
        if let Some(index) = self.walker(Ok(())) {
            super::drop_through(self.state, index);
        }
        self
    }

    fn walker(&mut self, check: Result) -> Option<usize> {
        let index = super::find(self.state, self.state.store.id(self.row));
        let refusal = || Error::new("only a body that `walks` can walk, jump or drop through");
        let allowed = self.state.allows(index.ok_or_else(refusal).and(check));
        index.filter(|_| allowed)
    }
}
