//! One contact, and what the world is told of it.
//!
//! The beginning of a lasting contact is reported once, and is always followed by one parting.

use carom_base::Vec2;

use super::body_set::BodySet;
use super::pair::Pair;
use super::step::StepContext;
use crate::geometry::Separation;
use crate::{BodyId, Contact, Other, Parting};

/// Two bodies that are solved together: in lasting contact, at the instant of an impact, near each other in
/// a crowd, or one inside a sensor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ContactEdge {
    /// In the order of a [`Pair`].
    pub a: u32,
    pub b: u32,
    pub separation: Separation,
    pub bounce: f64,
    pub friction: f64,
    pub sensor: bool,
    /// It has an impact that is yet to be resolved.
    pub impacting: bool,
    /// Its beginning has been reported, so its end will be.
    pub touching: bool,
    /// It bore a force when it was last solved.
    pub loaded: bool,
    /// Its normal turned while it bore a force, so it is sliding over a curve.
    pub curved: bool,
    /// To warm start from: the last whole step's impulses, for its mean velocity and for its final one.
    pub impulses: [Vec2; 2],
}

impl ContactEdge {
    /// Two bodies as they stand at `time`, with nothing reported yet.
    pub fn new(a: u32, b: u32, bodies: &BodySet, time: f64) -> Self {
        let (a, b) = bodies.ordered(a, b);
        let pair = bodies.pair(a, b);
        let mut edge = Self {
            a,
            b,
            separation: pair.separation(time),
            sensor: pair.senses(),
            ..Self::default()
        };
        edge.mix_materials(bodies);
        edge
    }

    #[inline]
    pub fn mix_materials(&mut self, bodies: &BodySet) {
        let (a, b) = (&bodies.extra(self.a).material, &bodies.extra(self.b).material);
        (self.bounce, self.friction) = a.mix(b, bodies[self.b].is_dynamic());
    }

    #[inline]
    pub fn pair<'a>(&self, bodies: &'a BodySet) -> Pair<'a> {
        bodies.pair(self.a, self.b)
    }

    #[inline]
    pub fn other(&self, body: u32) -> u32 {
        self.a ^ self.b ^ body
    }

    #[inline]
    pub fn set_separation(&mut self, separation: Separation) {
        self.curved = self.loaded && separation.normal.cross(self.separation.normal).abs() > 1e-9;
        self.separation = separation;
    }

    /// How fast the two truly part; negative if they close.
    #[inline]
    pub fn parting_speed(&self, bodies: &BodySet, time: f64) -> f64 {
        self.pair(bodies).parting_speed(self.separation.normal, time)
    }

    /// Whether two that were apart have just met.
    #[inline]
    pub fn is_new_impact(&self) -> bool {
        self.impacting && !self.touching
    }

    /// Reports an impact. One that lasts is reported only as it begins.
    pub fn report(
        &mut self,
        impulse: f64,
        lasting: bool,
        bodies: &BodySet,
        step: &mut StepContext,
    ) {
        if !(lasting && self.touching) {
            let (a, b, sign) = self.names(bodies);
            let point = self.pair(bodies).contact_point(self.separation.normal, step);
            let (time, normal) = (step.now, self.separation.normal * sign);
            step.output.contacts.push(Contact { time, a, b, point, normal, impulse, lasting });
        }
        self.touching |= lasting;
    }

    /// Reports its end, if its beginning was.
    pub fn report_parting(&mut self, bodies: &BodySet, step: &mut StepContext) {
        if std::mem::take(&mut self.touching) {
            let (a, b, _) = self.names(bodies);
            step.output.partings.push(Parting { a, b });
        }
    }

    /// The two as they are reported, and the sign that turns the normal from the first to the second.
    pub fn names(&self, bodies: &BodySet) -> (BodyId, Other, f64) {
        let pair = self.pair(bodies);
        match (pair.a.owner, pair.b.owner) {
            (Other::Body(a), Other::Body(b)) if pair.b.is_dynamic() && b < a => {
                (b, Other::Body(a), 1.0)
            }
            (Other::Body(a), b) => (a, b, -1.0),
            (Other::Wall(_), _) => unreachable!("a pair's first body is never static"),
        }
    }
}
