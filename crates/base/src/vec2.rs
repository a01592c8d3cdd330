use std::fmt;
use std::ops::{
    Add, AddAssign, Div, DivAssign, Index, IndexMut, Mul, MulAssign, Neg, Sub, SubAssign,
};

use crate::Angle;

/// A point, a size or a direction. x runs right and y runs down.
///
/// Whatever takes a vector also takes a pair or an array of numbers: `(320, 40.5)`, `[0.0, 720.0]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// The part to the right.
    pub x: f64,
    /// The part downwards.
    pub y: f64,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector with these parts.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The vector with both parts equal to `value`.
    #[inline]
    pub const fn splat(value: f64) -> Self {
        Self::new(value, value)
    }

    /// The vector with this length and direction.
    pub fn polar(length: f64, angle: Angle) -> Self {
        Self::new(length, 0.0).rotated(angle)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// How far another point is from this one.
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> f64 {
        (other.into() - self).length()
    }

    /// The direction, from −180° to 180°.
    pub fn angle(self) -> Angle {
        Angle::radians(libm::atan2(self.y, self.x))
    }

    /// The vector of length 1 in this direction. Zero stays zero.
    #[inline]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The vector, shortened to this length if it is longer.
    pub fn limited(self, length: f64) -> Self {
        if self.length() > length { self.unit() * length } else { self }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` is clockwise from this.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The vector turned a right angle clockwise.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The vector turned clockwise.
    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        self * cos + self.perpendicular() * sin
    }

    /// The lower of each part.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The higher of each part.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// Each part without its sign.
    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// Each part at the nearest whole number, with halves away from zero.
    #[inline]
    pub fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// Each part at the whole number below it.
    #[inline]
    pub fn floor(self) -> Self {
        Self::new(self.x.floor(), self.y.floor())
    }

    /// Whether neither part is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f64 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl DivAssign<f64> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f64) {
        *self = *self / divisor;
    }
}

/// Axis 0 is x and axis 1 is y.
impl Index<usize> for Vec2 {
    type Output = f64;
    #[inline]
    fn index(&self, axis: usize) -> &f64 {
        [&self.x, &self.y][axis]
    }
}

impl IndexMut<usize> for Vec2 {
    #[inline]
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        [&mut self.x, &mut self.y][axis]
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match out.precision() {
            Some(digits) => write!(out, "({:.digits$}, {:.digits$})", self.x, self.y),
            None => write!(out, "({}, {})", self.x, self.y),
        }
    }
}

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for Vec2 {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<T: Into<f64>> From<[T; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [T; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Vec2> for (f64, f64) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

impl From<Vec2> for [f64; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

#[cfg(feature = "mint")]
impl<T: Into<f64>> From<mint::Vector2<T>> for Vec2 {
    fn from(vector: mint::Vector2<T>) -> Self {
        (vector.x, vector.y).into()
    }
}

#[cfg(feature = "mint")]
impl From<Vec2> for mint::Vector2<f64> {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}
