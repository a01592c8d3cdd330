use std::sync::Arc;

use carom_base::{Angle, Error, Result, Vec2, out_of_range};

use crate::geometry::Hull;
use crate::limits::{self, ACCELERATION, DISTANCE, RIGID_DISTANCE, SPEED};
use crate::solver::{needs_rigid, needs_series};
use crate::trajectory::Trajectory;
use crate::{Collide, Gait, Shape, Solver};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodyType {
    /// Forces and contacts.
    Dynamic,
    /// Code alone. Users know it as driven.
    Kinematic,
    /// Nothing. Users know it as fixed.
    Static,
}

/// What a body is, apart from where it is going.
#[derive(Clone, Debug)]
pub(crate) struct BodyDef {
    pub shape: Shape,
    pub layer: f64,
    pub acceleration: Vec2,
    /// For the next step only.
    pub force: Vec2,
    #[cfg(feature = "smooth")]
    pub law: Option<Arc<crate::formula::ForceLaw>>,
    /// Another body's law depends on it.
    pub is_read: bool,
    pub torque: f64,
    /// A torque for the next step only.
    pub step_torque: f64,
    pub mass: f64,
    pub bounce: Option<f64>,
    pub friction: Option<f64>,
    pub drag: f64,
    pub quadratic_drag: f64,
    pub charge: f64,
    /// The direction of the line that it slides along.
    pub axis: Option<Angle>,
    pub group: u32,
    /// A bit for each group that it passes through.
    pub ignored: u64,
    /// It was told to pass through a group that is out of range.
    pub ignores_unknown: bool,
    pub body_type: BodyType,
    pub collide: Collide,
    pub paused: bool,
    pub turns: bool,
    /// Nobody said whether it turns, so a pin may decide.
    #[cfg_attr(not(feature = "smooth"), allow(dead_code))]
    pub turns_unsaid: bool,
    /// How many joints of the exact solver's hold it.
    pub joints: u32,
    pub one_way: bool,
    /// How it walks, if it does. Few do, so it is kept apart.
    pub gait: Option<Arc<Gait>>,
    pub sensor: bool,
    /// It is static or kinematic, and is being [swept](crate::sweep) through the present step.
    pub swept: bool,
}

impl BodyDef {
    pub fn new(shape: Shape) -> Self {
        Self {
            mass: shape.area().max(*limits::MASS.start()),
            body_type: if shape.is_thin() { BodyType::Static } else { BodyType::Dynamic },
            shape,
            layer: 0.0,
            acceleration: Vec2::ZERO,
            force: Vec2::ZERO,
            #[cfg(feature = "smooth")]
            law: None,
            is_read: false,
            torque: 0.0,
            step_torque: 0.0,
            bounce: None,
            friction: None,
            drag: 0.0,
            quadratic_drag: 0.0,
            charge: 0.0,
            axis: None,
            group: 0,
            ignored: 0,
            ignores_unknown: false,
            collide: Collide::All,
            paused: false,
            turns: false,
            turns_unsaid: false,
            joints: 0,
            one_way: false,
            gait: None,
            sensor: false,
            swept: false,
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
    pub fn check(&self, trajectory: &Trajectory, solver: Solver) -> Result {
        let (free, fixed) =
            (self.body_type == BodyType::Dynamic, self.body_type == BodyType::Static);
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
        if let Some(gait) = &self.gait {
            gait.check(self, trajectory, solver)?;
        }

        let problem = if !fixed && self.shape.is_thin() {
            "a line is always fixed"
        } else if self.one_way && free {
            "only a fixed or driven body can be one-way"
        } else if self.body_type == BodyType::Kinematic && self.acceleration != Vec2::ZERO {
            "a driven body has no acceleration; set its velocity at each step"
        } else if self.has_law() && !free {
            "only a body that is neither fixed nor driven can have a force"
        } else if self.group >= limits::GROUPS || self.ignores_unknown {
            return Err(out_of_range("a collision group must be from 0 to 63"));
        } else if solver.has_series() {
            return self.check_exact(trajectory);
        } else if self.axis.is_some() || self.charge != 0.0 || self.quadratic_drag != 0.0 {
            return Err(needs_series("an axis, a charge or quadratic drag", solver));
        } else if solver.is_rigid() {
            return self.check_rigid();
        } else if self.needs_series(trajectory) || matches!(self.shape, Shape::Track(_)) {
            return Err(needs_series("a track, a torque, or a turned shape that moves", solver));
        } else {
            return self.check_sensor(trajectory);
        };
        Err(Error::new(problem))
    }

    fn check_exact(&self, trajectory: &Trajectory) -> Result {
        limits::within("the quadratic drag", self.quadratic_drag, limits::DRAG)?;
        limits::within("the charge", self.charge, -limits::FIELD..=limits::FIELD)?;
        limits::within(
            "the axis",
            self.axis.unwrap_or_default().to_degrees(),
            -DISTANCE..=DISTANCE,
        )?;
        self.check_torque()?;
        let moves = self.body_type != BodyType::Static && self.collide != Collide::None;
        if moves && matches!(self.shape, Shape::Polygon(_)) && self.shape.convex_corners().is_none()
        {
            let most = limits::CONVEX_CORNERS;
            return Err(needs_rigid(&format!(
                "a polygon that moves and collides, unless it is convex with at most {most} corners,"
            )));
        }
        if self.axis.is_some() && self.body_type != BodyType::Dynamic {
            return Err(Error::new(
                "only a body that is neither fixed nor driven can have an axis",
            ));
        }
        self.check_sensor(trajectory)
    }

    fn check_sensor(&self, trajectory: &Trajectory) -> Result {
        if self.sensor && self.shape.has_inner_edges(trajectory.angle) {
            return Err(needs_rigid("a sensor that is a polygon or a turned rectangle"));
        }
        Ok(())
    }

    /// Whether it can't be on a parabola among upright shapes, whatever the world.
    pub fn needs_series(&self, trajectory: &Trajectory) -> bool {
        let (is_free, is_round) =
            (self.body_type == BodyType::Dynamic, matches!(self.shape, Shape::Circle(_)));
        let is_plain = is_round
            || self.shape.whole(trajectory.angle).is_some() && trajectory.spin == Angle::ZERO;
        let is_twisted = self.turns && (!is_round || self.torque != 0.0 || self.step_torque != 0.0);
        self.body_type != BodyType::Static && self.collide != Collide::None && !is_plain
            || is_free && (is_twisted || self.axis.is_some() || self.quadratic_drag != 0.0)
            || self.has_law()
    }

    pub fn has_law(&self) -> bool {
        #[cfg(feature = "smooth")]
        return self.law.is_some();
        #[cfg(not(feature = "smooth"))]
        false
    }

    fn check_rigid(&self) -> Result {
        let reach = self.shape.half_size();
        limits::within("under `rigid`, the reach", reach.x.max(reach.y), 0.0..=RIGID_DISTANCE)?;
        if self.body_type != BodyType::Dynamic {
            return Ok(());
        }
        limits::within("under `rigid`, the mass", self.mass, limits::RIGID_MASS)?;
        self.check_torque()
    }

    fn check_torque(&self) -> Result {
        let torque = self.torque + self.step_torque;
        let spin_up = if torque == 0.0 { 0.0 } else { torque / self.inertia() };
        limits::within("the torque over the inertia", spin_up, -ACCELERATION..=ACCELERATION)
    }

    /// Whether the walls act on it.
    #[inline]
    pub fn is_walled(&self) -> bool {
        self.collide != Collide::None && self.body_type != BodyType::Static && !self.swept
    }

    /// Whether it stops other bodies.
    pub fn is_solid(&self) -> bool {
        self.collide == Collide::All && !self.sensor
    }

    /// Its moment of inertia about its centre of mass.
    pub fn inertia(&self) -> f64 {
        self.mass * self.shape.balance().1
    }

    /// Whether the collision groups let the two meet.
    pub fn heeds(&self, other: &Self) -> bool {
        (self.ignored >> other.group | other.ignored >> self.group) & 1 == 0
    }
}

impl Trajectory {
    pub fn check(&self, solver: Solver) -> Result {
        let furthest = if solver.is_rigid() { RIGID_DISTANCE } else { DISTANCE };
        limits::vector("the position", self.position, furthest)?;
        limits::vector("the velocity", self.velocity, SPEED)?;
        limits::within("the angle", self.angle.to_degrees(), -DISTANCE..=DISTANCE)?;
        limits::within("the spin", self.spin.to_degrees(), -SPEED..=SPEED)
    }
}
