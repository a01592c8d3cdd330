//! Joints, axes and contacts as rows of one kind. Each holds a speed J·v, which is the rate of its gap if it
//! has one, and pushes its two bodies with Jᵀ·λ.

use carom_base::{Angle, Vec2};

use super::body::{SmoothBody, touch};
use super::contact::{Contact, off_circle};
use super::frame::Frame;
use super::island::Island;
use super::motion::Cause;
use crate::joint::JointDef;
use crate::material::Material;
use crate::params::WorldParams;
use crate::series::{Expr, Vector};
use crate::{JointId, JointKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Law {
    /// It holds both ways.
    Equal,
    /// It keeps its gap from falling below zero.
    Push,
    /// It holds with at most this share of the λ of the row before it.
    Friction(f64),
    /// It holds with at most this λ.
    Limited(f64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'t> {
    /// Its bodies' places in the island.
    pub ends: [usize; 2],
    /// For each, the factors of its velocity along x and y, and of its spin.
    pub jacobian: [[Expr<'t>; 3]; 2],
    pub gap: Expr<'t>,
    /// The speed that it holds, which is zero but for a motor.
    pub target: f64,
    pub law: Law,
    pub cause: Cause,
    /// The contact that it is of, by its place in the island.
    pub contact: Option<usize>,
    pub bounce: f64,
    /// The gap under which it is shut.
    pub touch: f64,
    /// How much w it allows for each unit of λ. Only a spring in a fixed step has any.
    pub softness: f64,
}

impl<'t> Row<'t> {
    pub fn new(ends: [usize; 2], cause: Cause, touch: f64) -> Self {
        let zero = Expr::from(0.0);
        Self {
            ends,
            jacobian: [[zero; 3]; 2],
            gap: zero,
            target: 0.0,
            law: Law::Equal,
            cause,
            contact: None,
            bounce: 0.0,
            touch,
            softness: 0.0,
        }
    }

    /// It pushes the first body in a direction, at the end of an arm, and the second the other way.
    pub fn between(self, gap: Expr<'t>, direction: Vector<'t>, arms: [Vector<'t>; 2]) -> Self {
        Self { gap, jacobian: [lever(direction, arms[0]), lever(-direction, arms[1])], ..self }
    }

    /// J times a vector of the island's.
    #[inline]
    pub fn along(&self, vector: &[[f64; 3]]) -> f64 {
        let part = |end: usize| {
            let (j, v) = (&self.jacobian[end], vector[self.ends[end]]);
            j[0].value * v[0] + j[1].value * v[1] + j[2].value * v[2]
        };
        part(0) + part(1)
    }

    /// Adds M⁻¹·Jᵀ·λ to one.
    #[inline]
    pub fn push(&self, lambda: f64, inverse: &[[f64; 3]], vector: &mut [[f64; 3]]) {
        for (jacobian, body) in self.jacobian.iter().zip(self.ends) {
            (0..3).for_each(|n| vector[body][n] += jacobian[n].value * inverse[body][n] * lambda);
        }
    }

    /// J·M⁻¹·Jᵀ: one over the mass that it feels.
    pub fn mobility(&self, inverse: &[[f64; 3]]) -> f64 {
        let part =
            |end: usize, n: usize| self.jacobian[end][n].value.powi(2) * inverse[self.ends[end]][n];
        (0..6).map(|n| part(n / 3, n % 3)).sum()
    }

    pub fn is_shut(&self) -> bool {
        self.gap.value < self.touch
    }
}

fn lever<'t>(direction: Vector<'t>, arm: Vector<'t>) -> [Expr<'t>; 3] {
    [direction.x, direction.y, arm.cross(direction)]
}

/// An island's rows.
#[derive(Default)]
pub(super) struct Constraints<'t> {
    pub rows: Vec<Row<'t>>,
    /// Lengths that must stay positive for a row's formula to hold, each with its row.
    pub ranges: Vec<(usize, Expr<'t>)>,
}

impl<'t> Constraints<'t> {
    pub fn of(
        island: &Island,
        frames: &[Frame<'t>],
        bodies: &[SmoothBody],
        params: &WorldParams,
    ) -> Self {
        let body = |place: usize| &bodies[island.bodies[place] as usize];
        let touch_of =
            |ends: [usize; 2]| {
                touch(ends.map(|end| {
                    (body(end), island.states[end].position, island.states[end].velocity)
                }))
            };
        let mut all = Self::default();
        for place in island.free() {
            if let Some(axis) = body(place).def.axis {
                let across = Vector::from(Vec2::polar(1.0, axis).perpendicular());
                let gap = across.dot(frames[place].position - body(place).origin.into());
                let row = Row::new([place, Island::GROUND], Cause::Normal, touch_of([place; 2]));
                all.rows.push(row.between(gap, across, [Vec2::ZERO.into(); 2]));
            }
        }
        for &(ends, id, ref def) in &island.joints {
            all.add_joint(
                id,
                def,
                ends,
                ends.map(body),
                ends.map(|end| &frames[end]),
                touch_of(ends),
            );
        }
        for (index, &(ends, ref contact)) in island.contacts.iter().enumerate() {
            let row = Row { contact: Some(index), ..Row::new(ends, Cause::Normal, contact.touch) };
            all.add_contact(row, contact, ends.map(body), ends.map(|end| &frames[end]), params);
        }
        all
    }

    fn add_contact(
        &mut self,
        row: Row<'t>,
        contact: &Contact,
        bodies: [&SmoothBody; 2],
        frames: [&Frame<'t>; 2],
        params: &WorldParams,
    ) {
        let (measure, ranges) = contact.measure(frames);
        let [a, b] = if bodies[0].is_dynamic() { bodies } else { [bodies[1], bodies[0]] };
        let (bounce, friction) =
            Material::of(&a.def, params).mix(&Material::of(&b.def, params), b.is_dynamic());
        // The spin of a circle that contacts don't turn is only for show.
        let grips = [0, 1].map(|end| {
            bodies[end].turns() || !bodies[end].is_round() && !frames[end].spin.is_zero()
        });
        let arms = [0, 1].map(|end| if grips[end] { measure.arms[end] } else { Vec2::ZERO.into() });
        let moving = ranges.into_iter().filter(|range| range.tape().is_some());
        self.ranges.extend(moving.map(|range| (self.rows.len(), range)));
        self.rows.push(Row { law: Law::Push, bounce, ..row }.between(
            measure.gap,
            measure.normal,
            arms,
        ));
        if friction > 0.0 {
            let row = Row { law: Law::Friction(friction), cause: Cause::Friction, ..row };
            let mut row = row.between(0.0.into(), measure.normal.perpendicular(), arms);
            for (end, sign) in [1.0, -1.0].into_iter().enumerate().filter(|&(end, _)| grips[end]) {
                row.jacobian[end][2] = row.jacobian[end][2] + sign * measure.radii[end];
            }
            self.rows.push(row);
        }
    }

    fn add_joint(
        &mut self,
        id: JointId,
        def: &JointDef,
        ends: [usize; 2],
        bodies: [&SmoothBody; 2],
        frames: [&Frame<'t>; 2],
        touch: f64,
    ) {
        let (arms, length) = (anchor_arms(def, bodies, frames), def.length.unwrap_or(0.0));
        let points = [0, 1].map(|end| frames[end].position + arms[end]);
        let row = Row::new(ends, Cause::Joint(id), touch);
        let rope = Row { law: Law::Push, bounce: def.bounce.unwrap_or(0.0), ..row };
        match (def.kind, def.over) {
            (JointKind::Spring, _) => {}
            (_, Some(over)) => {
                let legs = [0, 1].map(|end| Vector::from(over[end]) - points[end]);
                // An end that is right at the pulley hangs a hair below it.
                let legs = legs.map(|leg| {
                    if leg.value() == Vec2::ZERO { leg - Vec2::new(0.0, touch).into() } else { leg }
                });
                let lengths = legs.map(Vector::length);
                let gap = -(lengths[0] + lengths[1]) + (length - (over[1] - over[0]).length());
                let jacobian = [0, 1].map(|end| lever(legs[end] / lengths[end], arms[end]));
                self.rows.push(Row { gap, jacobian, ..rope });
                // A body that is drawn right up to the pulley stops there.
                for end in (0..2).filter(|&end| bodies[end].is_dynamic()) {
                    let SmoothBody { size, .. } = *bodies[end];
                    let (gap, away) =
                        off_circle(-legs[end], (size - def.anchors[end].length()).max(size / 8.0));
                    let stop = Row {
                        law: Law::Push,
                        ..Row::new([ends[end], Island::GROUND], Cause::Normal, touch)
                    };
                    self.rows.push(stop.between(gap, away, [arms[end], Vec2::ZERO.into()]));
                }
            }
            (kind, _) if length > touch => {
                let (gap, inward) = off_circle(points[0] - points[1], -length);
                self.rows.push(
                    if kind == JointKind::Rope { rope } else { row }.between(gap, inward, arms),
                );
            }
            _ => {
                let way = points[0] - points[1];
                self.rows.push(row.between(way.x, Vec2::new(1.0, 0.0).into(), arms));
                self.rows.push(row.between(way.y, Vec2::new(0.0, 1.0).into(), arms));
                self.add_hinge(row, def, bodies, frames);
            }
        }
    }

    /// A pin's limits and motor. Angles count as arcs at the smaller body's reach, so that every gap is a length.
    fn add_hinge(
        &mut self,
        row: Row<'t>,
        def: &JointDef,
        bodies: [&SmoothBody; 2],
        frames: [&Frame<'t>; 2],
    ) {
        let reaches = bodies.iter().filter(|body| body.is_dynamic()).map(|body| body.reach);
        let reach = reaches.fold(f64::INFINITY, f64::min);
        let turning = |sign: f64| {
            let jacobian = [-sign, sign].map(|sign| [0.0, 0.0, sign * reach].map(Expr::from));
            Row { jacobian, ..row }
        };
        let mut spin = def.motor.map(Angle::to_radians);
        for (limit, sign) in def.limits.into_iter().flatten().zip([1.0, -1.0]) {
            let gap = (frames[1].angle - frames[0].angle - (def.rest + limit).to_radians())
                * (sign * reach);
            self.rows.push(Row { gap, law: Law::Push, ..turning(sign) });
            // A motor that nothing could overcome stalls at a limit.
            let stalls =
                |spin: f64| def.torque.is_none() && gap.value < row.touch && spin * sign < 0.0;
            spin = spin.map(|spin| if stalls(spin) { 0.0 } else { spin });
        }
        if let Some(spin) = spin {
            let law = def.torque.map_or(Law::Equal, |torque| Law::Limited(torque / reach));
            self.rows.push(Row { target: spin * reach, law, ..turning(1.0) });
        }
    }
}

/// From each body's pivot to where a joint holds it.
pub(super) fn anchor_arms<'t>(
    def: &JointDef,
    bodies: [&SmoothBody; 2],
    frames: [&Frame<'t>; 2],
) -> [Vector<'t>; 2] {
    [0, 1].map(|end| frames[end].turn(def.anchors[end] - bodies[end].motion.pivot))
}
