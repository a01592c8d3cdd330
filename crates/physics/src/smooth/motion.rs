//! A stretch of one body's motion as series in time, with the forces that hold it to that.

use carom_base::{Angle, Vec2};

use crate::series::Series;
use crate::trajectory::Trajectory;
use crate::{JointId, Other, limits};

/// A body at one instant. The position is that of the point which it turns about.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BodyState {
    pub position: Vec2,
    pub angle: Angle,
    pub velocity: Vec2,
    pub spin: Angle,
}

impl BodyState {
    /// Its velocity along x and y, and its spin in radians.
    pub fn rates(&self) -> [f64; 3] {
        [self.velocity.x, self.velocity.y, self.spin.to_radians()]
    }

    pub fn speed_up(&mut self, [x, y, spin]: [f64; 3]) {
        self.velocity = limits::capped(self.velocity + Vec2::new(x, y));
        self.spin += Angle::radians(spin);
    }

    pub fn displace(&mut self, [x, y, angle]: [f64; 3]) {
        self.position += Vec2::new(x, y);
        self.angle += Angle::radians(angle);
    }
}

/// Where a force on a body comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    Normal,
    Friction,
    Joint(JointId),
    /// Its own force law.
    Law,
}

/// The force of one constraint.
#[derive(Clone, Debug)]
pub(super) struct Load {
    pub cause: Cause,
    /// What it is in contact with, if it is a contact's.
    pub other: Option<Other>,
    pub direction: [Series; 2],
    pub size: Series,
}

impl Load {
    fn at(&self, t: f64) -> Vec2 {
        Vec2::new(self.direction[0].at(t), self.direction[1].at(t)) * self.size.at(t)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    /// The point that it turns about, from its position and before it is turned.
    pub(super) pivot: Vec2,
    /// That point's x and y.
    pub(super) path: [Series; 2],
    /// In degrees.
    pub(super) angle: Series,
    pub(super) loads: Vec<Load>,
}

impl Motion {
    pub(super) fn parabola(pivot: Vec2, state: BodyState, acceleration: Vec2) -> Self {
        let BodyState { position, angle, velocity, spin } = state;
        let along = |axis| Series::new(&[position[axis], velocity[axis], acceleration[axis] / 2.0]);
        let angle = Series::new(&[angle.to_degrees(), spin.to_degrees()]);
        Self { pivot, path: [0, 1].map(along), angle, loads: Vec::new() }
    }

    pub(super) fn is_still(&self) -> bool {
        self.path.iter().chain([&self.angle]).all(|series| series.len <= 1)
    }

    pub(super) fn state(&self, t: f64) -> BodyState {
        let [x, y, angle] = [&self.path[0], &self.path[1], &self.angle].map(|series| series.jet(t));
        BodyState {
            position: Vec2::new(x[0], y[0]),
            angle: Angle::degrees(angle[0]),
            velocity: Vec2::new(x[1], y[1]),
            spin: Angle::degrees(angle[1]),
        }
    }

    /// The parabola that it is on after `t` seconds, which is at `time`.
    pub fn trajectory(&self, t: f64, time: f64) -> Trajectory {
        let [x, y, angle] = [&self.path[0], &self.path[1], &self.angle].map(|series| series.jet(t));
        let [position, velocity, acceleration] = [0, 1, 2].map(|k| Vec2::new(x[k], y[k]));
        let [angle, spin, spin_up] = angle.map(Angle::degrees);
        let mut it =
            Trajectory { start: time, position, velocity, acceleration, angle, spin, spin_up };
        // A body's velocity is that of its centre of mass, as under the rigid solver.
        if self.pivot != Vec2::ZERO {
            it.position -= self.pivot.rotated(angle);
        }
        it
    }

    /// The sum of the forces from one cause, after `t` seconds.
    pub fn force(&self, cause: Cause, t: f64) -> Vec2 {
        self.loads
            .iter()
            .filter(|load| load.cause == cause)
            .fold(Vec2::ZERO, |sum, load| sum + load.at(t))
    }

    /// The normal force and the friction at each contact.
    pub fn contact_forces(&self, t: f64) -> Vec<(Other, Vec2, Vec2)> {
        let mut all = Vec::new();
        for load in &self.loads {
            match (load.other, all.last_mut()) {
                (Some(other), _) if load.cause == Cause::Normal => {
                    all.push((other, load.at(t), Vec2::ZERO));
                }
                (Some(other), Some((last, _, friction))) if other == *last => {
                    *friction += load.at(t);
                }
                _ => {}
            }
        }
        all
    }

    /// Keeps only the parabola that it starts on, and its first forces.
    pub(super) fn cut_short(&mut self) {
        let cut = |series: &mut Series, len: usize| *series = Series::new(&series.terms[..len]);
        self.path.iter_mut().chain([&mut self.angle]).for_each(|series| cut(series, 3));
        for Load { direction: [x, y], size, .. } in &mut self.loads {
            [x, y, size].into_iter().for_each(|series| cut(series, 1));
        }
    }
}
