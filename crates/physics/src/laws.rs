use carom_base::{Rect, Result, Vec2};

use crate::spec::{Role, Spec};
use crate::walls::Room;
use crate::{Collide, Wall, Walls, limits};

/// What holds for every body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laws {
    pub area: Rect,
    pub walls: Walls,
    pub gravity: Vec2,
    pub wind: Vec2,
    pub attraction: f64,
    pub bounce: f64,
    pub friction: f64,
}

impl Default for Laws {
    fn default() -> Self {
        let (walls, gravity, wind, attraction, friction) = Default::default();
        let area = Rect::new(0.0, 0.0, 640.0, 480.0);
        Self { area, walls, gravity, wind, attraction, bounce: 1.0, friction }
    }
}

impl Laws {
    pub fn check(&self) -> Result {
        limits::area(self.area)?;
        limits::vector("gravity", self.gravity, limits::ACCELERATION)?;
        limits::vector("the wind", self.wind, limits::SPEED)?;
        limits::within("the attraction", self.attraction, limits::ATTRACTION)?;
        limits::within("the world's friction", self.friction, limits::FRICTION)?;
        limits::within("the world's bounce", self.bounce, 0.0..=1.0)
    }

    #[inline]
    pub fn room(&self, spec: &Spec) -> Room {
        let unwalled = spec.collide == Collide::None || spec.role == Role::Fixed;
        let walls = if unwalled { Wall::None.into() } else { self.walls };
        Room::new(self.area, walls, spec.shape.half_size())
    }

    /// A body's acceleration from gravity and from code.
    pub fn push(&self, spec: &Spec) -> Vec2 {
        let free = self.gravity + spec.acceleration + spec.force / spec.mass;
        if spec.role == Role::Free { free } else { Vec2::ZERO }
    }

    /// Against gravity, or up the screen where there is none.
    pub fn up(&self) -> Vec2 {
        if self.gravity == Vec2::ZERO { Vec2::new(0.0, -1.0) } else { -self.gravity.unit() }
    }

    /// Whether a body's flight depends on nothing but the walls, and changes only there.
    pub fn leaves_alone(&self, spec: &Spec) -> bool {
        let slides = match spec.collide {
            Collide::All => false,
            Collide::Walls => spec.friction.unwrap_or(self.friction) == 0.0,
            Collide::None => true,
        };
        slides && spec.role == Role::Free && spec.drag == 0.0 && self.attraction == 0.0
    }
}
