use carom_base::{Angle, Error, Result, Vec2};

use crate::limits::{self, RIGID_DISTANCE, SPEED, STRENGTH};
use crate::{BodyId, BodyRef};

/// The swings a second of a spring that names no stiffness.
const USUAL_FREQUENCY: f64 = 1.5;

/// Names a joint in its world. It is never reused, and ids sort in the order that their joints were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) u64);

/// How a joint holds its two bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// They turn about one point.
    Pin,
    /// They stay at one distance.
    Rod,
    /// They come no further apart than its length.
    Rope,
    /// It pulls or pushes them towards its length, by Hooke's law.
    Spring,
    /// One rope runs from the first, over two fixed points, to the second.
    Pulley,
}

/// What a joint is. A world's own has its length and stiffness, and its pin's place is in its anchors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JointDef {
    pub kind: JointKind,
    pub bodies: [BodyId; 2],
    /// Where it holds each body, before that is turned.
    pub anchors: [Vec2; 2],
    pub at: Option<Vec2>,
    pub over: Option<[Vec2; 2]>,
    pub length: Option<f64>,
    pub bounce: Option<f64>,
    pub stiffness: Option<f64>,
    pub damping: Option<f64>,
    pub motor: Option<Angle>,
    pub torque: Option<f64>,
    pub limits: Option<[Angle; 2]>,
    /// The second body's angle less the first's, as they were joined.
    pub rest: Angle,
    pub collide: bool,
}

/// A joint to [make](crate::World::join) between two bodies, with data of type `T`.
#[derive(Clone, Debug)]
#[must_use = "a joint does nothing until a world makes it"]
pub struct Joint<T = ()> {
    pub(crate) def: JointDef,
    pub(crate) data: T,
}

impl<T: Default> Joint<T> {
    /// A joint of this kind.
    pub fn new(kind: JointKind, first: BodyId, second: BodyId) -> Self {
        let def = JointDef {
            kind,
            bodies: [first, second],
            anchors: [Vec2::ZERO; 2],
            at: None,
            over: None,
            length: None,
            bounce: None,
            stiffness: None,
            damping: None,
            motor: None,
            torque: None,
            limits: None,
            rest: Angle::ZERO,
            collide: kind != JointKind::Pin,
        };
        Self { def, data: T::default() }
    }

    /// A hinge, at the centre of the smaller body, or midway between two of one size.
    pub fn pin(first: BodyId, second: BodyId) -> Self {
        Self::new(JointKind::Pin, first, second)
    }

    /// A stiff link with no mass.
    pub fn rod(first: BodyId, second: BodyId) -> Self {
        Self::new(JointKind::Rod, first, second)
    }

    /// A link that can go slack.
    pub fn rope(first: BodyId, second: BodyId) -> Self {
        Self::new(JointKind::Rope, first, second)
    }

    /// A spring.
    pub fn spring(first: BodyId, second: BodyId) -> Self {
        Self::new(JointKind::Spring, first, second)
    }

    /// A rope over a light, smooth pulley, which it must be told the place of with [`over`](Self::over). It needs
    /// the exact solver.
    pub fn pulley(first: BodyId, second: BodyId) -> Self {
        Self::new(JointKind::Pulley, first, second)
    }
}

impl<T> Joint<T> {
    /// The point of the world where a pin goes through both bodies.
    pub fn at(mut self, point: impl Into<Vec2>) -> Self {
        self.def.at = Some(point.into());
        self
    }

    /// Where a rod, a rope or a spring holds each body, from its position and before it is turned.
    pub fn anchors(mut self, first: impl Into<Vec2>, second: impl Into<Vec2>) -> Self {
        self.def.anchors = [first.into(), second.into()];
        self
    }

    /// The length of a rod, a rope or a slack spring. It is otherwise the distance between its ends.
    pub fn length(mut self, length: f64) -> Self {
        self.def.length = Some(length);
        self
    }

    /// The two fixed points that a pulley's rope runs over, on its way from the first body to the second.
    pub fn over(mut self, first: impl Into<Vec2>, second: impl Into<Vec2>) -> Self {
        self.def.over = Some([first.into(), second.into()]);
        self
    }

    /// The share of its speed that a rope gives back when it snaps taut, from 0 to 1. It starts at 0. Any more needs
    /// the exact solver.
    pub fn bounce(mut self, bounce: f64) -> Self {
        self.def.bounce = Some(bounce);
        self
    }

    /// A spring's force for each pixel that it is stretched. It otherwise swings 1.5 times a second.
    pub fn stiffness(mut self, stiffness: f64) -> Self {
        self.def.stiffness = Some(stiffness);
        self
    }

    /// A spring's force against each pixel a second of stretching. It starts at 0.
    pub fn damping(mut self, damping: f64) -> Self {
        self.def.damping = Some(damping);
        self
    }

    /// A pin turns the second body against the first by this much each second.
    pub fn motor(mut self, spin: Angle) -> Self {
        self.def.motor = Some(spin);
        self
    }

    /// The most torque that a pin's motor has. There is otherwise no limit.
    pub fn torque(mut self, torque: f64) -> Self {
        self.def.torque = Some(torque);
        self
    }

    /// How far a pin lets the second body turn against the first, from where they are joined.
    pub fn limits(mut self, min: Angle, max: Angle) -> Self {
        self.def.limits = Some([min, max]);
        self
    }

    /// Whether the two bodies still meet each other. They do, except on a pin.
    pub fn collide(mut self, collide: bool) -> Self {
        self.def.collide = collide;
        self
    }

    /// The data that it carries.
    pub fn data_mut(&mut self) -> &mut T {
        &mut self.data
    }
}

impl JointDef {
    /// Refuses values out of range, and those of another kind of joint.
    pub fn check(&self) -> Result {
        let (pin, spring) = (self.kind == JointKind::Pin, self.kind == JointKind::Spring);
        let hinged = self.motor.is_some() || self.torque.is_some() || self.limits.is_some();
        let [min, max] = self.limits.unwrap_or_default().map(Angle::to_degrees);
        for point in self.anchors.into_iter().chain(self.at).chain(self.over.into_iter().flatten())
        {
            limits::vector("a joint's end", point, RIGID_DISTANCE)?;
        }
        limits::within("the length", self.length.unwrap_or(0.0), 0.0..=RIGID_DISTANCE)?;
        limits::within("the rope's bounce", self.bounce.unwrap_or(0.0), 0.0..=1.0)?;
        limits::within("the stiffness", self.stiffness.unwrap_or(0.0), 0.0..=STRENGTH)?;
        limits::within("the damping", self.damping.unwrap_or(0.0), 0.0..=STRENGTH)?;
        limits::within("the motor's torque", self.torque.unwrap_or(0.0), 0.0..=STRENGTH)?;
        limits::within(
            "the motor's spin",
            self.motor.unwrap_or_default().to_degrees(),
            -SPEED..=SPEED,
        )?;
        limits::within("the lower limit", min, -3600.0..=3600.0)?;
        limits::within("the upper limit", max, min..=3600.0)?;
        Err(Error::new(if self.bodies[0] == self.bodies[1] {
            "a joint needs two different bodies"
        } else if !pin && (hinged || self.at.is_some()) {
            "only a pin has a place, a motor or limits"
        } else if pin && self.length.is_some() {
            "a pin has no length"
        } else if !spring && (self.stiffness.is_some() || self.damping.is_some()) {
            "only a spring has stiffness and damping"
        } else if (self.kind == JointKind::Pulley) != self.over.is_some() {
            "a pulley, and no other joint, needs two points to run `over`"
        } else if self.bounce.is_some() && !self.is_rope() {
            "only a rope or a pulley has a bounce"
        } else {
            return Ok(());
        }))
    }

    #[cfg(feature = "rigid")]
    pub fn check_rigid(&self) -> Result {
        let what = match self.kind {
            JointKind::Pulley => "a pulley",
            _ if self.bounce.is_some_and(|bounce| bounce != 0.0) => "a rope's bounce",
            _ => return Ok(()),
        };
        Err(crate::solver::needs_series(what, crate::Solver::Rigid))
    }

    /// It with all that was left out taken from how its bodies stand.
    pub fn fitted<T>(mut self, bodies: [BodyRef<'_, T>; 2]) -> Result<Self> {
        self.rest = bodies[1].angle() - bodies[0].angle();
        if self.kind == JointKind::Pin {
            if self.anchors != [Vec2::ZERO; 2] {
                return Err(Error::new("a pin has no anchors; say where it is with `at`"));
            }
            let at = self.at.take().unwrap_or_else(|| usual_pin(bodies));
            self.anchors = bodies.map(|body| (at - body.position()).rotated(-body.angle()));
            return Ok(self);
        }
        self.length.get_or_insert(self.span(self.ends(bodies)));
        let free = bodies.iter().filter(|body| !body.is_fixed() && !body.is_driven());
        let inv_mass: f64 = free.map(|body| body.mass().recip()).sum();
        if self.kind == JointKind::Spring && inv_mass > 0.0 {
            let rate = std::f64::consts::TAU * USUAL_FREQUENCY;
            self.stiffness.get_or_insert(rate * rate / inv_mass);
        }
        Ok(self)
    }

    /// Whether it can go slack.
    pub fn is_rope(&self) -> bool {
        matches!(self.kind, JointKind::Rope | JointKind::Pulley)
    }

    /// The length that it needs, to reach between two ends. The rope between a pulley's points counts.
    pub fn span(&self, [from, to]: [Vec2; 2]) -> f64 {
        match self.over {
            Some([p, q]) => (p - from).length() + (q - p).length() + (to - q).length(),
            None => (to - from).length(),
        }
    }

    pub fn ends<T>(&self, bodies: [BodyRef<'_, T>; 2]) -> [Vec2; 2] {
        [0, 1].map(|end| bodies[end].position() + self.anchors[end].rotated(bodies[end].angle()))
    }
}

fn usual_pin<T>(bodies: [BodyRef<'_, T>; 2]) -> Vec2 {
    let [first, second] = bodies.map(|body| body.shape().half_size().length());
    let along = if first == second { 0.5 } else { f64::from(second < first) };
    bodies[0].position() + (bodies[1].position() - bodies[0].position()) * along
}
