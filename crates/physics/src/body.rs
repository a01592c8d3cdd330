use carom_base::{Angle, Vec2, gates};

use crate::body_def::{BodyDef, BodyType};
use crate::trajectory::Trajectory;
use crate::{Shape, Track};

/// What a body meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Collide {
    /// The walls and other bodies.
    #[default]
    All,
    /// Only the walls. This is the fastest way to move a crowd.
    Walls,
    /// Nothing.
    None,
}

/// A body to [add](crate::World::add) to a world, with data of type `T` that the physics carries but
/// never reads.
#[derive(Clone, Debug)]
#[must_use = "a body does nothing until it is added to a world"]
pub struct Body<T = ()> {
    pub(crate) def: BodyDef,
    pub(crate) position: Option<Vec2>,
    pub(crate) turns: Option<bool>,
    pub(crate) trajectory: Trajectory,
    /// The text of its force, which the world compiles.
    #[cfg(feature = "smooth")]
    pub(crate) force: Option<Box<[String; 2]>>,
    pub(crate) data: T,
}

impl<T: Default> Body<T> {
    /// A body of this shape, still, in the middle of the world's area.
    pub fn new(shape: Shape) -> Self {
        gates::CIRCLES.open();
        gates::FIXED.open();
        Self::past_gates(shape)
    }

    /// The same, once the [`gates`] for its shape are open.
    fn past_gates(shape: Shape) -> Self {
        let position = shape.is_thin().then_some(Vec2::ZERO);
        Self {
            def: BodyDef::new(shape),
            position,
            turns: None,
            trajectory: Trajectory::default(),
            #[cfg(feature = "smooth")]
            force: None,
            data: T::default(),
        }
    }

    /// A fixed line through the points, which are relative to its position: at first, the origin.
    pub fn line(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Shape::Line(points.into_iter().map(Into::into).collect()))
    }

    /// A fixed [arc](Track::arc) about its position: at first, the origin.
    pub fn arc(radius: f64, from: Angle, to: Angle) -> Self {
        Self::new(Shape::Track(Track::arc(radius, from, to)))
    }

    /// A fixed smooth [curve](Track::through) through the points, which are relative to its position: at first,
    /// the origin.
    pub fn curve(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Shape::Track(Track::through(points)))
    }

    /// A polygon, whose corners are relative to its position. To collide, a concave one must be
    /// [fixed](Self::fixed), unless the solver is [rigid](crate::Solver::Rigid).
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Shape::Polygon(corners.into_iter().map(Into::into).collect()))
    }

    /// A circle.
    pub fn circle(radius: f64) -> Self {
        gates::CIRCLES.open();
        Self::past_gates(Shape::Circle(radius))
    }

    /// A rectangle.
    pub fn rect(width: f64, height: f64) -> Self {
        Self::past_gates(Shape::Rect(Vec2::new(width, height)))
    }
}

impl<T> Body<T> {
    /// Where its centre starts. A body outside the walls is moved just inside.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = Some(position.into());
        self
    }

    /// Its velocity, in pixels a second.
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.trajectory.velocity = velocity.into();
        self
    }

    /// Its own acceleration, which adds to gravity.
    pub fn acceleration(mut self, acceleration: impl Into<Vec2>) -> Self {
        self.def.acceleration = acceleration.into();
        self
    }

    /// How far it starts turned.
    pub fn angle(mut self, angle: Angle) -> Self {
        self.trajectory.angle = angle;
        self
    }

    /// How far it turns each second.
    pub fn spin(mut self, spin: Angle) -> Self {
        self.trajectory.spin = spin;
        self
    }

    /// Its mass, which is otherwise its area.
    pub fn mass(mut self, mass: f64) -> Self {
        self.def.mass = mass;
        self
    }

    /// The share of its speed that it keeps in an impact, from 0 to 1; otherwise the world's.
    /// Two moving bodies use the lower. A fixed or driven body's own overrides the other's, and may be
    /// up to 2, for a bumper.
    pub fn bounce(mut self, bounce: f64) -> Self {
        self.def.bounce = Some(bounce);
        self
    }

    /// Coulomb's μ; otherwise the world's. Two moving bodies use the higher, and a fixed or driven
    /// body's own overrides the other's.
    pub fn friction(mut self, friction: f64) -> Self {
        self.def.friction = Some(friction);
        self
    }

    /// The share of its speed through the air that it loses each second: dv/dt gains −drag · (v − wind).
    pub fn drag(mut self, drag: f64) -> Self {
        gates::DRAG.open();
        self.def.drag = drag;
        self
    }

    /// Whether contacts and joints turn it, so that a circle rolls as a solid disc does. Under the exact solver it
    /// starts off, until the body is [pinned](crate::Joint::pin). Under the rigid one it starts on.
    pub fn turns(mut self, turns: bool) -> Self {
        self.turns = Some(turns);
        self
    }

    /// It slides only along the line through its position in this direction, as a cart or a piston does. This
    /// needs the exact solver.
    pub fn axis(mut self, direction: Angle) -> Self {
        self.def.axis = Some(direction);
        self
    }

    /// A steady clockwise torque on a body that [turns](Self::turns). Over the body's
    /// [inertia](crate::BodyRef::inertia), it gives radians a second squared.
    pub fn torque(mut self, torque: f64) -> Self {
        self.def.torque = torque;
        self
    }

    /// Nothing moves it, walls included, and it may stand at any angle.
    pub fn fixed(mut self) -> Self {
        gates::FIXED.open();
        self.def.body_type = BodyType::Static;
        self
    }

    /// It keeps the velocity that code gives it, as a paddle or a lift does. It pushes other bodies, and
    /// only walls stop it.
    pub fn driven(mut self) -> Self {
        gates::DRIVEN.open();
        self.def.body_type = BodyType::Kinematic;
        self
    }

    /// This fixed or driven body stops only what comes down on it.
    pub fn one_way(mut self) -> Self {
        self.def.one_way = true;
        self
    }

    /// Bodies pass through it, and the world reports when they enter and leave.
    pub fn sensor(mut self) -> Self {
        self.def.sensor = true;
        self
    }

    /// Puts it in a collision group, from 0 to 63. Bodies start in group 0. A body is in just one, so unlike
    /// [`ignore`](Self::ignore), a second call replaces the first.
    pub fn group(mut self, group: u32) -> Self {
        self.def.group = group;
        self
    }

    /// It passes through the bodies of this group. Call this again for more groups.
    pub fn ignore(mut self, group: u32) -> Self {
        self.def.ignored |= 1u64.checked_shl(group).unwrap_or(0);
        self.def.ignores_unknown |= group >= crate::limits::GROUPS;
        self
    }

    /// What it meets.
    pub fn collide(mut self, collide: Collide) -> Self {
        self.def.collide = collide;
        self
    }

    /// Whether it starts still and out of play, until it is [resumed](crate::BodyMut::set_paused).
    pub fn paused(mut self, paused: bool) -> Self {
        self.def.paused = paused;
        self
    }

    /// Its place when bodies are [listed](crate::World::bodies): higher comes later, so in front.
    pub fn layer(mut self, layer: f64) -> Self {
        self.def.layer = layer;
        self
    }

    /// The data that it carries.
    pub fn data_mut(&mut self) -> &mut T {
        &mut self.data
    }
}
