use std::ops::{Add, Div, Mul, Neg, Sub};

use super::ORDER;
use super::tape::{Op, Tape};

/// A quantity that may change with time. Among constants, arithmetic is only arithmetic, and needs no tape. So
/// one formula gives both a value at an instant and a series.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr<'t> {
    /// What it starts at.
    pub value: f64,
    tape: Option<&'t Tape>,
    place: u32,
    /// How many terms its series can have.
    len: u8,
    lags: bool,
}

impl From<f64> for Expr<'_> {
    #[inline]
    fn from(value: f64) -> Self {
        Self { value, tape: None, place: 0, len: 1, lags: false }
    }
}

impl<'t> Expr<'t> {
    pub(super) fn on(tape: &'t Tape, place: usize, value: f64, len: usize, lags: bool) -> Self {
        Self { value, tape: Some(tape), place: place as u32, len: len as u8, lags }
    }

    /// The tape that it is on, unless it is a constant.
    #[inline]
    pub fn tape(self) -> Option<&'t Tape> {
        self.tape
    }

    #[inline]
    pub fn place(self) -> Option<usize> {
        self.tape.map(|_| self.place as usize)
    }

    /// Whether it is the constant zero.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.tape.is_none() && self.value == 0.0
    }

    /// It to a constant power. It must be above zero.
    pub fn power(self, power: f64) -> Self {
        let value = match power {
            -1.5 => (self.value * self.value.sqrt()).recip(),
            _ => libm::pow(self.value, power),
        };
        let op = Op::Power(self.place as usize, power);
        self.tape.map_or(value.into(), |tape| tape.push(op, value, ORDER + 1, self.lags))
    }

    /// It to a whole power, by squaring, which is sound at zero too.
    pub fn whole_power(self, power: i32) -> Self {
        match power {
            ..0 => self.whole_power(-power).recip(),
            0 => 1.0.into(),
            1 => self,
            _ if power % 2 == 0 => (self * self).whole_power(power / 2),
            _ => self * self.whole_power(power - 1),
        }
    }

    pub fn recip(self) -> Self {
        Self::from(1.0) / self
    }

    pub fn exp(self) -> Self {
        let value = libm::exp(self.value);
        self.tape.map_or(value.into(), |tape| {
            tape.push(
                Op::Chain(self.place as usize, tape.next_place()),
                value,
                ORDER + 1,
                self.lags,
            )
        })
    }

    /// The function of it that starts at `value` and has this derivative.
    pub fn with_slope(self, value: f64, slope: Self) -> Self {
        if self.tape.is_none() {
            value.into()
        } else {
            self.with(slope, Op::Chain, value, ORDER + 1)
        }
    }

    /// Its sine and cosine, given what they start at: the caller may know that better, as at a right angle.
    pub fn sin_cos(self, (sin, cos): (f64, f64)) -> (Self, Self) {
        let Some(tape) = self.tape else { return (sin.into(), cos.into()) };
        let sine = tape.push(Op::Sine(self.place as usize), sin, ORDER + 1, self.lags);
        (sine, tape.push(Op::Input, cos, ORDER + 1, self.lags))
    }

    /// √(self² + other²).
    pub(super) fn hypot(self, other: Self) -> Self {
        let value = (self.value * self.value + other.value * other.value).sqrt();
        self.with(other, Op::Length, value, ORDER + 1)
    }

    #[inline]
    fn with(self, other: Self, op: fn(usize, usize) -> Op, value: f64, len: usize) -> Self {
        self.tape.or(other.tape).map_or(value.into(), |tape| {
            tape.push(op(tape.place(self), tape.place(other)), value, len, self.lags | other.lags)
        })
    }

    /// What starts at `value`, and changes `factor` times as fast as it does.
    #[inline]
    fn following(self, factor: f64, value: f64) -> Self {
        match self.tape.filter(|_| factor != 0.0) {
            None => value.into(),
            Some(_) if factor == 1.0 && value == self.value => self,
            Some(tape) => {
                tape.push(Op::Scale(self.place as usize, factor), value, self.len.into(), self.lags)
            }
        }
    }
}

impl<'t, T: Into<Expr<'t>>> Add<T> for Expr<'t> {
    type Output = Self;
    #[inline]
    fn add(self, other: T) -> Self {
        let other = other.into();
        let value = self.value + other.value;
        match (self.tape, other.tape) {
            (_, None) => self.following(1.0, value),
            (None, _) => other.following(1.0, value),
            _ => self.with(other, Op::Sum, value, self.len.max(other.len).into()),
        }
    }
}

impl<'t, T: Into<Expr<'t>>> Sub<T> for Expr<'t> {
    type Output = Self;
    #[inline]
    fn sub(self, other: T) -> Self {
        let other = other.into();
        let value = self.value - other.value;
        match (self.tape, other.tape) {
            (_, None) => self.following(1.0, value),
            (None, _) => other.following(-1.0, value),
            _ => self.with(other, Op::Difference, value, self.len.max(other.len).into()),
        }
    }
}

impl<'t, T: Into<Expr<'t>>> Mul<T> for Expr<'t> {
    type Output = Self;
    #[inline]
    fn mul(self, other: T) -> Self {
        let other = other.into();
        let value = self.value * other.value;
        match (self.tape, other.tape) {
            (_, None) => self.following(other.value, value),
            (None, _) => other.following(self.value, value),
            _ => self.with(other, Op::Product, value, (self.len + other.len - 1).into()),
        }
    }
}

impl<'t, T: Into<Expr<'t>>> Div<T> for Expr<'t> {
    type Output = Self;
    #[inline]
    fn div(self, other: T) -> Self {
        let other = other.into();
        let value = self.value / other.value;
        match other.tape {
            None => self.following(other.value.recip(), value),
            Some(_) => self.with(other, Op::Quotient, value, ORDER + 1),
        }
    }
}

impl Neg for Expr<'_> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}
