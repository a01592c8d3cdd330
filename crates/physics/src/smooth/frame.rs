use carom_base::Vec2;

use super::body::SmoothBody;
use super::motion::BodyState;
use crate::series::{Expr, Series, Tape, Vector};

/// A body's place and motion as expressions, which every gap, constraint and force is written in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame<'t> {
    pub position: Vector<'t>,
    pub velocity: Vector<'t>,
    /// In radians.
    pub angle: Expr<'t>,
    pub spin: Expr<'t>,
    /// The angle's cosine and sine, where they matter.
    rotation: Vector<'t>,
}

impl<'t> Frame<'t> {
    /// As it is at one instant.
    pub fn instant(body: &SmoothBody, state: BodyState) -> Self {
        let [angle, spin] = [state.angle, state.spin].map(|angle| angle.to_radians().into());
        Self::new(body, state, [state.position.into(), state.velocity.into()], [angle, spin])
    }

    /// As it will go on from `time`, if nothing disturbs it.
    pub fn given(body: &SmoothBody, time: f64, tape: &'t Tape) -> Self {
        let expand = |series: Series| {
            let series = series.shifted(time - body.start);
            [tape.given(series), tape.given(series.derivative())]
        };
        let [x, y] = body.motion.path.map(expand);
        let linear = [0, 1].map(|rate| Vector::new(x[rate], y[rate]));
        Self::new(
            body,
            body.state(time),
            linear,
            expand(body.motion.angle.scaled(1f64.to_radians())),
        )
    }

    /// As it starts from this state, with velocities that are yet to be found.
    pub fn unknown(body: &SmoothBody, state: BodyState, tape: &'t Tape) -> Self {
        let expand = |value: f64, rate: f64| {
            let rate = tape.unknown(rate);
            [tape.integral(value, |_| rate), rate]
        };
        let [x, y] = [0, 1].map(|axis| expand(state.position[axis], state.velocity[axis]));
        let [angle, spin] = [state.angle, state.spin].map(|angle| angle.to_radians());
        let turning = if body.turns() {
            expand(angle, spin)
        } else {
            [tape.given(Series::new(&[angle, spin])), spin.into()]
        };
        Self::new(body, state, [0, 1].map(|rate| Vector::new(x[rate], y[rate])), turning)
    }

    fn new(
        body: &SmoothBody,
        state: BodyState,
        [position, velocity]: [Vector<'t>; 2],
        [angle, spin]: [Expr<'t>; 2],
    ) -> Self {
        let (sin, cos) = if body.is_oriented() {
            angle.sin_cos(state.angle.sin_cos())
        } else {
            (0.0.into(), 1.0.into())
        };
        Self { position, velocity, angle, spin, rotation: Vector::new(cos, sin) }
    }

    /// Its velocity along x and y, and its spin.
    pub fn rates(&self) -> [Expr<'t>; 3] {
        [self.velocity.x, self.velocity.y, self.spin]
    }

    /// A vector of the body's own, as it points in the world.
    pub fn turn(&self, local: impl Into<Vector<'t>>) -> Vector<'t> {
        local.into().rotated(self.rotation)
    }

    /// A vector of the world's, as the body sees it.
    pub fn unturn(&self, vector: Vector<'t>) -> Vector<'t> {
        vector.rotated(Vector::new(self.rotation.x, -self.rotation.y))
    }

    /// Where a point of the body is as it starts.
    pub fn locate(&self, local: Vec2) -> Vec2 {
        let rotation = self.rotation.value();
        self.position.value() + local * rotation.x + local.perpendicular() * rotation.y
    }

    /// Which point of the body lies at a place as it starts.
    pub fn local(&self, point: Vec2) -> Vec2 {
        let (offset, rotation) = (point - self.position.value(), self.rotation.value());
        offset * rotation.x - offset.perpendicular() * rotation.y
    }

    /// The velocity of the point at the end of an arm.
    pub fn velocity_at(&self, arm: Vector<'t>) -> Vector<'t> {
        if self.spin.is_zero() {
            self.velocity
        } else {
            self.velocity + arm.perpendicular() * self.spin
        }
    }

    /// The same frame, moved across a wrapping wall.
    pub fn shifted(self, shift: Vec2) -> Self {
        Self { position: self.position + shift.into(), ..self }
    }
}
