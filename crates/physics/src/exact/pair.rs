//! How two bodies stand to each other, and the tolerances between them.
//!
//! The pair is reduced to a point and one hull, their Minkowski sum. Normals point from `b` to `a`. `a` is
//! never static, and is the dynamic one if only one is. Tolerances are shares of the pair's own size, so they
//! suit any units.

use carom_base::Vec2;

use super::body::{Mode, SolverBody};
use super::step::StepContext;
use crate::geometry::{Hull, RelativePath, SKIN, Separation};
use crate::material::{ONE_WAY_DEPTH, ONE_WAY_SLOPE};

/// The overlap that is left alone between two dynamic bodies, as a share of the smaller.
const SLOP: f64 = 0.004;
/// In a crowd, bodies closer than this share of the smaller get a speculative contact.
pub(super) const SPECULATIVE: f64 = 0.2;
/// Two that are closer than this, in pixels, are touching.
pub(super) const TOUCHING: f64 = 20.0 * SKIN;

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub a: &'a SolverBody,
    pub b: &'a SolverBody,
}

impl Pair<'_> {
    /// Whether the two take any notice of each other.
    #[inline]
    pub fn meets(self) -> bool {
        let (a, b) = (&self.a.filter, &self.b.filter);
        if self.b.is_wall() {
            return a.walls & b.bodies;
        }
        let ignored = (self.a.group & self.b.ignored) | (self.b.group & self.a.ignored) != 0;
        let matters = self.a.is_dynamic() | self.b.is_dynamic() | (a.is_sensor() ^ b.is_sensor());
        a.bodies & b.bodies & !ignored & matters & !(a.is_sensor() & b.is_sensor())
    }

    /// Whether they only notice each other, and pass through.
    #[inline]
    pub fn senses(self) -> bool {
        (self.a.filter.is_sensor() | self.b.filter.is_sensor()) & !self.b.is_wall()
    }

    /// Whether they stop each other.
    #[inline]
    pub fn collides(self) -> bool {
        self.meets() && !self.senses()
    }

    /// Whether `b` is one-way and lets `a` through, as they stand.
    #[inline]
    pub fn passes(self, separation: Separation, step: &StepContext) -> bool {
        self.b.filter.one_way
            && (separation.normal.dot(step.params.up()) < ONE_WAY_SLOPE
                || separation.distance < -ONE_WAY_DEPTH * self.size())
    }

    /// Whether both are deferred, so that no impact between them is followed.
    #[inline]
    pub fn is_deferred(self) -> bool {
        self.a.mode == Mode::Deferred && self.b.mode == Mode::Deferred && !self.senses()
    }

    #[inline]
    pub fn hull(self) -> Hull {
        self.a.hull.plus(&self.b.hull)
    }

    #[inline]
    pub fn offset(self, time: f64) -> Vec2 {
        self.a.position(time) - self.b.position(time)
    }

    #[inline]
    pub fn separation(self, time: f64) -> Separation {
        self.hull().separation(self.offset(time))
    }

    /// The path of `a` as `b` sees it, for the rest of the step.
    #[inline]
    pub fn path(self, step: &StepContext) -> RelativePath {
        let (a, b) = (&self.a.trajectory, &self.b.trajectory);
        RelativePath {
            position: self.offset(step.now),
            velocity: a.velocity_at(step.now) - b.velocity_at(step.now),
            acceleration: a.acceleration - b.acceleration,
            until: step.remaining() + step.lookahead,
        }
    }

    /// How fast they truly part along a normal; negative if they close.
    #[inline]
    pub fn parting_speed(self, normal: Vec2, time: f64) -> f64 {
        (self.a.velocity(time).linear - self.b.velocity(time).linear).dot(normal)
    }

    #[inline]
    pub fn inv_mass(self) -> f64 {
        self.a.inv_mass + self.b.inv_mass
    }

    /// The size that their tolerances are shares of.
    #[inline]
    pub fn size(self) -> f64 {
        if self.b.is_dynamic() { self.a.size().min(self.b.size()) } else { self.a.size() }
    }

    /// The overlap that is left alone. Against a fixed shape there is none, or a seam could catch it.
    #[inline]
    pub fn slop(self) -> f64 {
        if self.b.is_dynamic() { SLOP * self.size() } else { 0.0 }
    }

    /// Whether they overlap by so much that they must be eased apart.
    #[inline]
    pub fn overlaps(self, separation: Separation) -> bool {
        separation.distance < -2.0 * self.slop() - TOUCHING
    }

    /// Whether a step at their present speed leaves them close enough for a speculative contact.
    #[inline]
    pub fn is_near(self, separation: Separation, step: &StepContext) -> bool {
        separation.distance + self.parting_speed(separation.normal, step.now) * step.dt
            < SPECULATIVE * self.size()
    }

    /// Where they touch.
    pub fn contact_point(self, normal: Vec2, step: &StepContext) -> Vec2 {
        let Self { a, b } = self;
        let (here, there) = (a.position(step.now), b.position(step.now));
        let lean = |part: f64, half: f64| if part == 0.0 { 0.0 } else { half.copysign(part) };
        let corner = here - Vec2::new(lean(normal.x, a.hull.half.x), lean(normal.y, a.hull.half.y));
        let mut point = if a.hull.is_disc() {
            here - normal * a.hull.radius
        } else if b.hull.is_disc() {
            there + normal * b.hull.radius
        } else if b.is_wall() {
            corner
        } else {
            let bounds = b.hull.bounds(there);
            corner.max(bounds.min).min(bounds.max)
        };
        if let crate::Other::Wall(side) = b.owner {
            point[side.axis()] = there[side.axis()];
        }
        point
    }
}
