use std::cmp::Ordering;

/// The smooth functions of one value. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Unary {
    Negate,
    Sqrt,
    Exp,
    Ln,
    Log10,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Radians,
    Degrees,
}

/// The smooth functions of two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Atan2,
    Hypot,
}

/// What a formula is worked out in. Every kink and jump, such as `abs` or `if`, comes down to
/// [`compare`](Self::compare), so a formula is smooth for as long as each comparison keeps its outcome.
pub trait Algebra {
    /// A number, or something that starts as one.
    type Value: Copy + From<f64>;

    /// The number that a value is now.
    fn number(value: Self::Value) -> f64;

    /// Applies a function.
    fn unary(&mut self, function: Unary, a: Self::Value) -> Self::Value;

    /// Applies a function.
    fn binary(&mut self, function: Binary, a: Self::Value, b: Self::Value) -> Self::Value;

    /// `None` if either isn't a number.
    fn compare(&mut self, a: Self::Value, b: Self::Value) -> Option<Ordering>;

    /// Is told how far through its cycles a sine, a remainder or the like has got, in radians.
    fn note_phase(&mut self, _phase: f64) {}
}

/// Plain numbers, with the same bits on every platform.
pub struct Plain;

impl Algebra for Plain {
    type Value = f64;

    fn number(value: f64) -> f64 {
        value
    }

    #[inline]
    fn unary(&mut self, function: Unary, a: f64) -> f64 {
        match function {
            Unary::Negate => -a,
            Unary::Sqrt => a.sqrt(),
            Unary::Exp => libm::exp(a),
            Unary::Ln => libm::log(a),
            Unary::Log10 => libm::log10(a),
            Unary::Sin => libm::sin(a),
            Unary::Cos => libm::cos(a),
            Unary::Tan => libm::tan(a),
            Unary::Asin => libm::asin(a),
            Unary::Acos => libm::acos(a),
            Unary::Atan => libm::atan(a),
            Unary::Sinh => libm::sinh(a),
            Unary::Cosh => libm::cosh(a),
            Unary::Tanh => libm::tanh(a),
            Unary::Radians => a.to_radians(),
            Unary::Degrees => a.to_degrees(),
        }
    }

    #[inline]
    fn binary(&mut self, function: Binary, a: f64, b: f64) -> f64 {
        match function {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide => a / b,
            Binary::Power if b == 2.0 => a * a,
            Binary::Power => libm::pow(a, b),
            Binary::Atan2 => libm::atan2(a, b),
            Binary::Hypot => (a * a + b * b).sqrt(),
        }
    }

    #[inline]
    fn compare(&mut self, a: f64, b: f64) -> Option<Ordering> {
        a.partial_cmp(&b)
    }
}
