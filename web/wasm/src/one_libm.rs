//! The standard library has its own copy of `libm`, which the parsers of colours and paths call.
//! These take the place of its weak symbols, so that a player has one copy.

macro_rules! forward {
    ($($name:ident($($argument:ident),+): $float:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),+) -> $float {
            libm::$name($($argument),+)
        }
    )*};
}

forward! {
    sin(x): f64;
    cos(x): f64;
    tan(x): f64;
    atan2(y, x): f64;
    pow(x, y): f64;
    sinf(x): f32;
    cosf(x): f32;
}
