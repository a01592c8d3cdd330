//! The solvers' limits and tolerances suit pixels and seconds. A scene of atoms or of planets is therefore converted to
//! those as it is read, and back as it is measured. Any other scene is left as it is, to the bit.

use std::ops::RangeInclusive;

use crate::feature::SMOOTH;

/// The scales, in pixels to a unit, at which lengths need no converting.
pub(crate) const ORDINARY: RangeInclusive<f64> = 1e-4..=1e4;

/// The powers of length and of time. Mass goes as length², as it does for a body that names none, and charge so that
/// Coulomb's constant is unchanged.
type Dimension = (f64, f64);

const LENGTH: Dimension = (1.0, 0.0);
const SPEED: Dimension = (1.0, -1.0);
const ACCELERATION: Dimension = (1.0, -2.0);
const RATE: Dimension = (0.0, -1.0);
const FORCE: Dimension = (3.0, -2.0);
const ENERGY: Dimension = (4.0, -2.0);

/// The keys and quantities of the world, of bodies, of joints and of controls.
const DIMENSIONS: &[(&str, Dimension)] = &[
    (
        "x y position offset area circle rect line polygon curve radius roll length at over anchors ruler arrow",
        LENGTH,
    ),
    ("vx vy speed velocity wind", SPEED),
    ("ax ay acceleration gravity thrust", ACCELERATION),
    ("spin motor turn drag", RATE),
    ("force normal grip net tension", FORCE),
    ("kinetic potential energy heat torque", ENERGY),
    ("time", (0.0, 1.0)),
    ("mass", (2.0, 0.0)),
    ("momentum impulse", (3.0, -1.0)),
    ("stiffness pressure", (2.0, -2.0)),
    ("damping", (2.0, -1.0)),
    ("quadratic_drag", (-1.0, 0.0)),
    ("attraction", ACCELERATION),
    ("charge", (2.5, -1.0)),
    ("electric", (0.5, -1.0)),
    ("magnetic", (-0.5, 0.0)),
];

/// How many of the solver's units there are to one of the scene's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Units {
    pub length: f64,
    pub time: f64,
}

impl Units {
    pub const SAME: Self = Self { length: 1.0, time: 1.0 };

    /// The same for a key or a quantity.
    #[inline]
    pub fn of(self, word: &str) -> f64 {
        if !SMOOTH || self == Self::SAME {
            return 1.0;
        }
        let found =
            DIMENSIONS.iter().find(|(words, _)| words.split(' ').any(|known| known == word));
        found.map_or(1.0, |&(_, (length, time))| {
            carom::math::pow(self.length, length) * carom::math::pow(self.time, time)
        })
    }
}
