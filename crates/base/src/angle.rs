use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// An angle, clockwise from +x on the screen. It isn't wrapped: two turns are 720°.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle {
    // Degrees hold the right angles exactly, which radians can't.
    degrees: f64,
}

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self::degrees(0.0);
    /// One whole turn.
    pub const TURN: Self = Self::degrees(360.0);

    /// An angle of so many degrees.
    #[inline]
    pub const fn degrees(degrees: f64) -> Self {
        Self { degrees }
    }

    /// An angle of so many radians.
    #[inline]
    pub const fn radians(radians: f64) -> Self {
        Self::degrees(radians.to_degrees())
    }

    /// The angle in degrees.
    #[inline]
    pub const fn to_degrees(self) -> f64 {
        self.degrees
    }

    /// The angle in radians.
    #[inline]
    pub const fn to_radians(self) -> f64 {
        self.degrees.to_radians()
    }

    /// The sine and the cosine: exact at right angles, and the same bits on every platform.
    pub fn sin_cos(self) -> (f64, f64) {
        let quarters = (self.degrees / 90.0).round();
        let (sin, cos) = libm::sincos((self.degrees - 90.0 * quarters).to_radians());
        match quarters as i64 & 3 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::degrees(self.degrees + other.degrees)
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::degrees(self.degrees - other.degrees)
    }
}

impl Mul<f64> for Angle {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::degrees(self.degrees * factor)
    }
}

impl Mul<Angle> for f64 {
    type Output = Angle;
    #[inline]
    fn mul(self, angle: Angle) -> Angle {
        angle * self
    }
}

impl Div<f64> for Angle {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::degrees(self.degrees / divisor)
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::degrees(-self.degrees)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(Angle::degrees(90.0).sin_cos(), (1.0, 0.0));
        assert_eq!(Angle::degrees(-180.0).sin_cos(), (0.0, -1.0));
        assert_eq!(Angle::degrees(630.0).sin_cos(), (-1.0, 0.0));
    }

    #[test]
    fn other_angles_agree_with_the_standard_library() {
        for degrees in (-800..800).step_by(7).map(f64::from) {
            let (got, want) = (Angle::degrees(degrees).sin_cos(), degrees.to_radians().sin_cos());
            assert!((got.0 - want.0).abs() < 1e-14 && (got.1 - want.1).abs() < 1e-14, "{degrees}°");
        }
    }
}
