use carom_base::{Angle, Error, Result, Vec2};

use crate::flight::Flight;
use crate::geometry::Hull;
use crate::limits::{self, ACCELERATION, DISTANCE, SPEED};
use crate::{Collide, Shape};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Free,
    Driven,
    Fixed,
}

/// What a body is, apart from where it is going.
#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub shape: Shape,
    pub layer: f64,
    pub acceleration: Vec2,
    /// For the next step only.
    pub force: Vec2,
    pub mass: f64,
    pub bounce: Option<f64>,
    pub friction: Option<f64>,
    pub drag: f64,
    pub group: u32,
    /// A bit for each group that it passes through, and one more if a group was out of range.
    pub ignored: u128,
    pub role: Role,
    pub collide: Collide,
    pub paused: bool,
    pub turns: bool,
    pub one_way: bool,
    pub sensor: bool,
}

impl Spec {
    pub fn new(shape: Shape) -> Self {
        Self {
            mass: shape.area().max(*limits::MASS.start()),
            role: if matches!(shape, Shape::Line(_)) { Role::Fixed } else { Role::Free },
            shape,
            layer: 0.0,
            acceleration: Vec2::ZERO,
            force: Vec2::ZERO,
            bounce: None,
            friction: None,
            drag: 0.0,
            group: 0,
            ignored: 0,
            collide: Collide::All,
            paused: false,
            turns: false,
            one_way: false,
            sensor: false,
        }
    }

    /// One hull for it: its own, or the box around a shape that has several.
    pub fn hull(&self, angle: Angle) -> (Vec2, Hull) {
        self.shape.whole(angle).map(|hull| (Vec2::ZERO, hull)).unwrap_or_else(|| {
            let bounds = self.shape.bounds(angle);
            (bounds.center(), Hull::block((bounds.size() / 2.0).max(Vec2::splat(limits::SMALLEST))))
        })
    }

    /// Refuses values out of range, and what the solver can't do.
    pub fn check(&self, flight: &Flight) -> Result {
        self.shape.check()?;
        let (free, fixed) = (self.role == Role::Free, self.role == Role::Fixed);
        limits::within("the mass", self.mass, limits::MASS)?;
        limits::vector("the acceleration", self.acceleration, ACCELERATION)?;
        limits::vector("the force over the mass", self.force / self.mass, ACCELERATION)?;
        limits::within(
            "the bounce",
            self.bounce.unwrap_or(0.0),
            0.0..=if free { 1.0 } else { 2.0 },
        )?;
        limits::within("the friction", self.friction.unwrap_or(0.0), limits::FRICTION)?;
        limits::within("the drag", self.drag, limits::DRAG)?;
        limits::within("the layer", self.layer, -DISTANCE..=DISTANCE)?;

        let round = matches!(self.shape, Shape::Circle(_));
        let simple =
            self.shape.whole(flight.angle).is_some() && (round || flight.spin == Angle::ZERO);
        let problem = if !fixed && matches!(self.shape, Shape::Line(_)) {
            "a line is always fixed"
        } else if !fixed && !simple && self.collide != Collide::None {
            "a polygon or a turned rectangle that moves and collides needs a rigid-body solver; make it \
             fixed, or let it collide with nothing"
        } else if self.turns && !round && free {
            "only a circle can be turned by contacts; any other shape needs a rigid-body solver"
        } else if self.one_way && free {
            "only a fixed or driven body can be one-way"
        } else if self.sensor && self.shape.has_inner_edges(flight.angle) {
            "a sensor must be a circle, an upright rectangle or a line"
        } else if self.role == Role::Driven && self.acceleration != Vec2::ZERO {
            "a driven body has no acceleration; set its velocity at each step"
        } else if self.group >= limits::GROUPS || self.ignored >> limits::GROUPS != 0 {
            "a collision group must be from 0 to 63"
        } else {
            return Ok(());
        };
        Err(Error::new(problem))
    }
}

impl Flight {
    pub fn check(&self) -> Result {
        limits::vector("the position", self.position, DISTANCE)?;
        limits::vector("the velocity", self.velocity, SPEED)?;
        limits::within("the angle", self.angle.to_degrees(), -DISTANCE..=DISTANCE)?;
        limits::within("the spin", self.spin.to_degrees(), -SPEED..=SPEED)
    }
}
