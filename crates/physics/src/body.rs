use carom_base::{Angle, Error, Result, Vec2};

use crate::Shape;
use crate::flight::Flight;
use crate::limits::{self, ACCELERATION, DISTANCE, SPEED};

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

/// What a body is, apart from where it is going.
#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub shape: Shape,
    pub acceleration: Vec2,
    pub mass: f64,
    pub bounce: Option<f64>,
    pub collide: Collide,
    pub paused: bool,
    pub layer: f64,
}

impl Spec {
    /// Refuses values out of range, and what the solver can't do.
    pub fn check(&self, flight: &Flight) -> Result {
        self.shape.check()?;
        limits::vector("the acceleration", self.acceleration, ACCELERATION)?;
        limits::within("the mass", self.mass, limits::MASS)?;
        limits::within("the bounce", self.bounce.unwrap_or(0.0), 0.0..=1.0)?;
        limits::within("the layer", self.layer, -DISTANCE..=DISTANCE)?;
        let turned = flight.angle != Angle::ZERO || flight.spin != Angle::ZERO;
        if turned && self.collide != Collide::None && matches!(self.shape, Shape::Rect(_)) {
            return Err(Error::new(
                "a rectangle that moves and collides must stay upright, since turning it needs a \
                 rigid-body solver; let it collide with nothing, or take away its angle and spin",
            ));
        }
        Ok(())
    }
}

impl Flight {
    pub fn check(&self) -> Result {
        limits::vector("the position", self.position, DISTANCE)?;
        limits::vector("the velocity", self.velocity, SPEED)?;
        limits::within("the angle", self.angle.to_degrees(), -DISTANCE..=DISTANCE)?;
        limits::within("the spin", self.spin.to_degrees(), -SPEED..=SPEED).map(drop)
    }
}

/// A body to [add](crate::World::add) to a world, with data of type `T` that the physics carries but
/// never reads.
#[derive(Clone, Debug)]
#[must_use = "a body does nothing until it is added to a world"]
pub struct Body<T = ()> {
    pub(crate) spec: Spec,
    pub(crate) position: Option<Vec2>,
    pub(crate) flight: Flight,
    pub(crate) data: T,
}

impl<T: Default> Body<T> {
    /// A body of this shape, still, in the middle of the world's area.
    pub fn new(shape: Shape) -> Self {
        let spec = Spec {
            mass: shape.area(),
            shape,
            acceleration: Vec2::ZERO,
            bounce: None,
            collide: Collide::All,
            paused: false,
            layer: 0.0,
        };
        Self { spec, position: None, flight: Flight::default(), data: T::default() }
    }

    /// A circle.
    pub fn circle(radius: f64) -> Self {
        Self::new(Shape::Circle(radius))
    }

    /// A rectangle.
    pub fn rect(width: f64, height: f64) -> Self {
        Self::new(Shape::Rect(Vec2::new(width, height)))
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
        self.flight.velocity = velocity.into();
        self
    }

    /// Its own acceleration, which adds to gravity.
    pub fn acceleration(mut self, acceleration: impl Into<Vec2>) -> Self {
        self.spec.acceleration = acceleration.into();
        self
    }

    /// How far it starts turned.
    pub fn angle(mut self, angle: Angle) -> Self {
        self.flight.angle = angle;
        self
    }

    /// How far it turns each second.
    pub fn spin(mut self, spin: Angle) -> Self {
        self.flight.spin = spin;
        self
    }

    /// Its mass, which is otherwise its area.
    pub fn mass(mut self, mass: f64) -> Self {
        self.spec.mass = mass;
        self
    }

    /// The share of its speed that it keeps in an impact, from 0 to 1; otherwise the world's.
    pub fn bounce(mut self, bounce: f64) -> Self {
        self.spec.bounce = Some(bounce);
        self
    }

    /// What it meets.
    pub fn collide(mut self, collide: Collide) -> Self {
        self.spec.collide = collide;
        self
    }

    /// Whether it starts still and out of play, until it is [resumed](crate::BodyMut::set_paused).
    pub fn paused(mut self, paused: bool) -> Self {
        self.spec.paused = paused;
        self
    }

    /// Its place when bodies are [listed](crate::World::bodies): higher comes later, so in front.
    pub fn layer(mut self, layer: f64) -> Self {
        self.spec.layer = layer;
        self
    }

    /// The data that it carries.
    pub fn data_mut(&mut self) -> &mut T {
        &mut self.data
    }
}
