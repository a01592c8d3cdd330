use std::ops::{Add, Div, Mul, Neg, Sub};

use carom_base::Vec2;

use super::Expr;

/// A [`Vec2`] that may change with time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vector<'t> {
    pub x: Expr<'t>,
    pub y: Expr<'t>,
}

impl From<Vec2> for Vector<'_> {
    #[inline]
    fn from(constant: Vec2) -> Self {
        Self::new(constant.x.into(), constant.y.into())
    }
}

impl<'t> Vector<'t> {
    #[inline]
    pub fn new(x: Expr<'t>, y: Expr<'t>) -> Self {
        Self { x, y }
    }

    /// What it starts at.
    #[inline]
    pub fn value(self) -> Vec2 {
        Vec2::new(self.x.value, self.y.value)
    }

    #[inline]
    pub fn is_constant(self) -> bool {
        self.x.tape().or(self.y.tape()).is_none()
    }

    pub fn dot(self, other: Self) -> Expr<'t> {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> Expr<'t> {
        self.x * other.y - self.y * other.x
    }

    /// It turned a right angle clockwise.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// It turned by the angle whose cosine and sine are `rotation`.
    pub fn rotated(self, rotation: Self) -> Self {
        let Self { x: cos, y: sin } = rotation;
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The series of this runs on into negative values where the vector passes through zero, which is an event.
    pub fn length(self) -> Expr<'t> {
        self.x.hypot(self.y)
    }
}

impl Add for Vector<'_> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector<'_> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<'t, T: Into<Expr<'t>>> Mul<T> for Vector<'t> {
    type Output = Self;
    fn mul(self, factor: T) -> Self {
        let factor = factor.into();
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<'t, T: Into<Expr<'t>>> Div<T> for Vector<'t> {
    type Output = Self;
    fn div(self, divisor: T) -> Self {
        let divisor = divisor.into();
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vector<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}
