//! Functions that give the same bits on every platform, which `f64`'s own `sin`, `exp` and the like
//! don't. Arithmetic, `sqrt`, `abs` and rounding need no stand-in. Angles here are in radians.

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) = $from:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f64),*) -> f64 {
            libm::$from($($argument),*)
        }
    )*};
}

functions! {
    /// The sine.
    sin(x) = sin;
    /// The cosine.
    cos(x) = cos;
    /// The tangent.
    tan(x) = tan;
    /// The angle with this sine.
    asin(x) = asin;
    /// The angle with this cosine.
    acos(x) = acos;
    /// The angle with this tangent.
    atan(x) = atan;
    /// The direction of the point (x, y).
    atan2(y, x) = atan2;
    /// The hyperbolic tangent.
    tanh(x) = tanh;
    /// e to this power.
    exp(x) = exp;
    /// The natural logarithm.
    ln(x) = log;
    /// The logarithm to base 2.
    log2(x) = log2;
    /// The logarithm to base 10.
    log10(x) = log10;
    /// The base to this power.
    pow(base, power) = pow;
    /// The cube root.
    cbrt(x) = cbrt;
}
