use carom_base::{Angle, Rect, Result, Vec2, gates};

use crate::body_def::{BodyDef, BodyType};
use crate::geometry::Hull;
use crate::solver::needs_series;
use crate::trajectory::Trajectory;
use crate::walls::Room;
use crate::{Collide, Side, Solver, Wall, Walls, limits};

/// What holds for every body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorldParams {
    pub solver: Solver,
    pub area: Rect,
    pub walls: Walls,
    pub gravity: Vec2,
    pub wind: Vec2,
    pub attraction: f64,
    pub coulomb: f64,
    pub electric: Vec2,
    pub magnetic: f64,
    pub bounce: f64,
    pub friction: f64,
}

impl Default for WorldParams {
    fn default() -> Self {
        Self {
            solver: Solver::Exact,
            area: Rect::new(0.0, 0.0, 640.0, 480.0),
            walls: Walls::default(),
            gravity: Vec2::ZERO,
            wind: Vec2::ZERO,
            attraction: 0.0,
            coulomb: 0.0,
            electric: Vec2::ZERO,
            magnetic: 0.0,
            bounce: 1.0,
            friction: 0.0,
        }
    }
}

impl WorldParams {
    pub fn check(&self) -> Result {
        limits::area(self.area)?;
        limits::vector("gravity", self.gravity, limits::ACCELERATION)?;
        limits::vector("the wind", self.wind, limits::SPEED)?;
        limits::within("the attraction", self.attraction, limits::ATTRACTION)?;
        if self.solver.has_series() {
            limits::within("Coulomb's constant", self.coulomb, 0.0..=limits::FIELD)?;
            limits::vector("the electric field", self.electric, limits::FIELD)?;
            limits::within("the magnetic field", self.magnetic, -limits::FIELD..=limits::FIELD)?;
        } else if self.has_fields() {
            return Err(needs_series("an electric or magnetic force", self.solver));
        }
        limits::within("the world's friction", self.friction, limits::FRICTION)?;
        limits::within("the world's bounce", self.bounce, 0.0..=1.0)
    }

    /// Whether anything acts on a charge.
    pub fn has_fields(&self) -> bool {
        self.coulomb != 0.0 || self.electric != Vec2::ZERO || self.magnetic != 0.0
    }

    /// The rigid solver's measure of a usual body: 20 pixels, or less in a world as small as one in metres.
    pub fn unit(&self) -> f64 {
        (self.area.size().x.max(self.area.size().y) / 32.0).min(20.0)
    }

    /// Where a body that stands at this angle may be.
    #[inline]
    pub fn room(&self, def: &BodyDef, angle: Angle) -> Room {
        if self.solver.is_rigid() {
            // Its contacts give a little, and a body that rests in one mustn't be moved out.
            self.room_for(def, def.shape.bounds(angle).grown(Vec2::splat(-self.unit() / 80.0)))
        } else if self.solver.has_series() && def.is_walled() && def.shape.whole(angle).is_none() {
            self.room_for(def, def.shape.bounds(angle))
        } else {
            self.room_for(def, Rect { min: -def.shape.half_size(), max: def.shape.half_size() })
        }
    }

    /// The same for a body that reaches so far from its position.
    #[inline]
    pub fn room_for(&self, def: &BodyDef, reach: Rect) -> Room {
        let mut walls = if def.is_walled() { self.walls } else { Wall::None.into() };
        // To wrap would tear a joint apart.
        if self.solver.has_series() && def.joints > 0 {
            let wrapping = Side::ALL.into_iter().filter(|&side| self.walls.get(side) == Wall::Wrap);
            walls = wrapping.fold(walls, |walls, side| walls.with(side, Wall::None));
        }
        Room::new(self.area, walls, reach)
    }

    /// The same for a hull that the walls stop.
    pub fn room_of(&self, hull: &Hull) -> Room {
        Room::new(self.area, self.walls, hull.bounds(Vec2::ZERO))
    }

    /// A body's acceleration from gravity and from code.
    pub fn steady_acceleration(&self, def: &BodyDef) -> Vec2 {
        let free = self.gravity + def.acceleration + def.force / def.mass;
        if def.body_type == BodyType::Dynamic { free } else { Vec2::ZERO }
    }

    /// Against gravity, or up the screen where there is none.
    pub fn up(&self) -> Vec2 {
        if self.gravity == Vec2::ZERO { Vec2::new(0.0, -1.0) } else { -self.gravity.unit() }
    }

    /// Whether a body's trajectory depends on nothing but the walls, and changes only there.
    pub fn is_walls_only(&self, def: &BodyDef, trajectory: &Trajectory) -> bool {
        let slides = match def.collide {
            Collide::All => false,
            Collide::Walls => def.friction.unwrap_or(self.friction) == 0.0,
            Collide::None => true,
        };
        let unforced = def.drag == 0.0 && self.attraction == 0.0;
        let is_plain = || {
            def.joints == 0 && def.charge == 0.0 && !def.is_read && !def.needs_series(trajectory)
        };
        slides
            && unforced
            && (!self.solver.has_series() || is_plain())
            && def.body_type == BodyType::Dynamic
            && !self.solver.is_rigid()
    }
}

/// The constant acceleration that gives, after so many seconds, the exact velocity of a body under a
/// `steady` one and drag.
#[inline]
pub(crate) fn with_drag(steady: Vec2, drag: f64, airspeed: Vec2, seconds: f64) -> Vec2 {
    let decay = drag * seconds;
    if decay == 0.0 {
        return steady;
    }
    gates::DRAG.assert_open();
    (steady - airspeed * drag) * (-libm::expm1(-decay) / decay)
}
