//! A user's force law, as series. Its smooth functions go on the tape, and each comparison that it makes becomes a
//! kink: the law keeps its present form until that comparison would come out otherwise.
//!
//! A law such as `-3 * sign(vx)` jumps at one velocity, and from both sides pushes the body back to it. It would switch
//! without end there. As with dry friction, the answer is Filippov's: the body keeps that velocity for as long as some
//! force between the two would hold it. That is a [`Grip`].

use std::cmp::Ordering;

use carom_base::Vec2;
use carom_formula::{Algebra, Binary, Plain, Unary};

use super::constraint::{Law, Row};
use super::frame::Frame;
use super::island::Island;
use super::motion::Cause;
use super::space::{Space, index_of};
use crate::BodyId;
use crate::formula::{Field, ForceLaw};
use crate::series::{Expr, Vector};

/// The shortest series, in seconds. Where a law has none, as √x hasn't at zero, a parabola this long steps past.
pub(super) const SHORTEST: f64 = 1e-12;
/// eˣ counts as nothing below this x, where its series would give no warning of a pulse to come.
const NEGLIGIBLE: f64 = -30.0;

/// A jump in a law, which holds a body's velocity along an axis with a force of at most this size.
pub(super) struct Grip {
    pub place: usize,
    pub axis: usize,
    pub most: f64,
}

impl Grip {
    pub fn row<'t>(&self, island: &Island) -> Row<'t> {
        let mut along = Vec2::ZERO;
        along[self.axis] = 1.0;
        let row = Row::new([self.place, Island::GROUND], Cause::Law, f64::INFINITY);
        let target = island.states[self.place].velocity[self.axis];
        let row = Row { law: Law::Limited(self.most), target, ..row };
        row.between(0.0.into(), along.into(), [Vec2::ZERO.into(); 2])
    }
}

/// A value, with its slope against the body's velocity along the force's axis. That is NaN unless the value is a
/// constant plus a multiple of the velocity.
#[derive(Clone, Copy)]
struct Term<'t>(Expr<'t>, f64);

impl From<f64> for Term<'_> {
    fn from(constant: f64) -> Self {
        Self(constant.into(), 0.0)
    }
}

impl<'t> From<Expr<'t>> for Term<'t> {
    fn from(expr: Expr<'t>) -> Self {
        Self(expr, if expr.tape().is_some() { f64::NAN } else { 0.0 })
    }
}

/// What a law comes to for one body.
pub(super) struct Outcome<'t> {
    pub force: Expr<'t>,
    /// What must stay positive, each with the size of what it was worked out from.
    pub switches: Vec<(Expr<'t>, f64)>,
    /// The most force of a grip, if there is one.
    pub grip: Option<f64>,
}

/// One part of the law of the body at a place.
pub(super) fn expand<'t>(
    law: &ForceLaw,
    [place, axis]: [usize; 2],
    (island, frames): (&Island, &[Frame<'t>]),
    space: &Space,
    time: Expr<'t>,
) -> Outcome<'t> {
    let field = |id: Option<BodyId>, field: Field| {
        let is_it = |&index: &u32| id.map(index_of) == Some(index) && space.body(index).id == id;
        let of = if id.is_some() { island.bodies.iter().position(is_it)? } else { place };
        let (body, frame) = (space.body(island.bodies[of]), &frames[of]);
        let position = || frame.position - frame.turn(body.motion.pivot);
        let velocity = |expr: Expr<'t>, along: usize| {
            if of == place && along == axis { Term(expr, 1.0) } else { expr.into() }
        };
        Some(match field {
            Field::X => position().x.into(),
            Field::Y => position().y.into(),
            Field::Vx => velocity(frame.velocity.x, 0),
            Field::Vy => velocity(frame.velocity.y, 1),
            Field::Mass => body.def.mass.into(),
            Field::Speed => frame.velocity.length().into(),
            Field::Angle => (frame.angle * 1f64.to_degrees()).into(),
            Field::Spin => (frame.spin * 1f64.to_degrees()).into(),
            Field::Charge => body.def.charge.into(),
        })
    };
    let mean = |terms: Vec<Term<'t>>| match terms[..] {
        [one] => one,
        _ => (terms.iter().fold(Expr::from(0.0), |sum, term| sum + term.0) / terms.len() as f64)
            .into(),
    };
    let near = island.still() + 4.0 * SHORTEST * island.peak[1];
    let side = |lean: f64| {
        let mut algebra =
            Expander { switches: Vec::new(), size: 0.0, near, lean, is_at_jump: false };
        let read = std::cell::RefCell::new(Vec::new());
        let force = law.0[axis].evaluate(&mut algebra, time.into(), mean, &|id, of| {
            field(id, of).inspect(|term| read.borrow_mut().push((of, term.0)))
        });
        // The series of a speed runs on into negative values.
        let speeds = read.take().into_iter().filter(|(of, _)| *of == Field::Speed);
        algebra.switches.extend(speeds.map(|(_, speed)| (speed, island.peak[0])));
        (force.0, algebra)
    };
    let (force, plain) = side(0.0);
    if plain.is_at_jump {
        let [(below, first), (above, second)] = [-1.0, 1.0].map(side);
        let jump = below - above;
        if jump.value > 0.0 {
            // A grip has one strength, so it ends if the jump changes.
            let size = jump.value + below.value.abs();
            let steady = vec![(jump - jump.value, size), (-jump + jump.value, size)];
            let switches = [first.switches, second.switches, steady].concat();
            return Outcome {
                force: (below + above) * 0.5,
                switches,
                grip: Some(jump.value / 2.0),
            };
        }
    }
    Outcome { force, switches: plain.switches, grip: None }
}

struct Expander<'t> {
    switches: Vec<(Expr<'t>, f64)>,
    /// The largest term that has changed with time and been added to another, since the last comparison. Rounding in
    /// the next one goes by that.
    size: f64,
    /// A comparison that the velocity would change within this much is at a jump. It is decided as if the velocity
    /// were a little lower or higher, where `lean` is −1 or 1.
    near: f64,
    lean: f64,
    is_at_jump: bool,
}

impl<'t> Expander<'t> {
    fn exp(&mut self, a: Expr<'t>) -> Expr<'t> {
        if a.value < NEGLIGIBLE - 1.0 {
            self.switches.push((-a + NEGLIGIBLE, -NEGLIGIBLE));
        }
        a.exp()
    }

    fn power(&mut self, base: Expr<'t>, power: Expr<'t>) -> Expr<'t> {
        match power.value {
            _ if power.tape().is_some() => {
                self.exp(power * base.with_slope(libm::log(base.value), base.recip()))
            }
            whole if whole.fract() == 0.0 && whole.abs() <= 64.0 => base.whole_power(whole as i32),
            fraction => self.not_negative(base.power(fraction)),
        }
    }

    /// The series of a root runs on into negative values.
    fn not_negative(&mut self, root: Expr<'t>) -> Expr<'t> {
        self.switches.push((root, root.value));
        root
    }
}

impl<'t> Algebra for Expander<'t> {
    type Value = Term<'t>;

    fn number(value: Term<'t>) -> f64 {
        value.0.value
    }

    fn unary(&mut self, function: Unary, Term(a, slope): Term<'t>) -> Term<'t> {
        let value = Plain.unary(function, a.value);
        let waves = || a.sin_cos(libm::sincos(a.value));
        let series = match function {
            Unary::Negate => return Term(-a, -slope),
            _ if a.tape().is_none() => value.into(),
            Unary::Radians | Unary::Degrees => a * Plain.unary(function, 1.0),
            Unary::Sqrt => self.not_negative(a.power(0.5)),
            Unary::Exp => self.exp(a),
            Unary::Ln => a.with_slope(value, a.recip()),
            Unary::Log10 => a.with_slope(value, (a * std::f64::consts::LN_10).recip()),
            Unary::Sin => waves().0,
            Unary::Cos => waves().1,
            Unary::Tan => a.with_slope(value, waves().1.whole_power(-2)),
            Unary::Asin => a.with_slope(value, (-a * a + 1.0).power(-0.5)),
            Unary::Acos => a.with_slope(value, -(-a * a + 1.0).power(-0.5)),
            Unary::Atan => a.with_slope(value, (a * a + 1.0).recip()),
            Unary::Sinh => a.with_slope(value, (a.exp() + (-a).exp()) * 0.5),
            Unary::Cosh => (a.exp() + (-a).exp()) * 0.5,
            // The slope is 4e / (1 + e)², with e = exp(∓2a) taken so that it can't overflow.
            Unary::Tanh => {
                let small = self.exp(a * -2f64.copysign(a.value));
                a.with_slope(value, small * 4.0 / (small + 1.0).whole_power(2))
            }
        };
        series.into()
    }

    fn binary(&mut self, function: Binary, Term(a, p): Term<'t>, Term(b, q): Term<'t>) -> Term<'t> {
        let value = Plain.binary(function, a.value, b.value);
        if a.tape().or(b.tape()).is_none() {
            return value.into();
        }
        if matches!(function, Binary::Add | Binary::Subtract) {
            self.size = self.size.max(a.value.abs()).max(b.value.abs());
        }
        match function {
            Binary::Add => Term(a + b, p + q),
            Binary::Subtract => Term(a - b, p - q),
            Binary::Multiply if p * q == 0.0 => Term(a * b, p * b.value + q * a.value),
            Binary::Multiply => (a * b).into(),
            Binary::Divide if q == 0.0 => Term(a / b, p / b.value),
            Binary::Divide => (a / b).into(),
            Binary::Power => self.power(a, b).into(),
            Binary::Hypot => self.not_negative(Vector::new(a, b).length()).into(),
            // It is its first value, plus the angle from its first direction. It jumps where y passes zero.
            Binary::Atan2 => {
                self.compare(a.into(), 0.0.into());
                let (now, first) = (Vector::new(b, a), Vector::new(b, a).value().into());
                let tangent = Vector::cross(first, now) / now.dot(first);
                tangent.with_slope(value, (tangent * tangent + 1.0).recip()).into()
            }
        }
    }

    fn compare(&mut self, Term(a, p): Term<'t>, Term(b, q): Term<'t>) -> Option<Ordering> {
        let (margin, slope) = (a - b, p - q);
        let order = a.value.partial_cmp(&b.value)?;
        if margin.tape().is_none() {
            return Some(order);
        }
        let size = std::mem::take(&mut self.size) + a.value.abs() + b.value.abs();
        if slope != 0.0 && margin.value.abs() <= self.near * slope.abs() {
            self.is_at_jump = true;
            if self.lean != 0.0 {
                return (self.lean * slope).partial_cmp(&0.0);
            }
        }
        self.switches.extend(order.is_ge().then_some((margin, size)));
        self.switches.extend(order.is_le().then(|| (-margin, size)));
        Some(order)
    }
}
