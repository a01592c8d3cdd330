//! What a surface does to what meets it, which both engines of the exact solver must agree on.

use crate::body_def::BodyDef;
use crate::params::WorldParams;

/// A one-way body stops what meets it from at least this far up, as the sine of the angle, and is not
/// already inside it by this share of its own size.
pub(crate) const ONE_WAY_SLOPE: f64 = 0.1;
pub(crate) const ONE_WAY_DEPTH: f64 = 0.01;

/// A body's bounce and friction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Material {
    pub bounce: f64,
    pub friction: f64,
    /// Whether each is the body's own, and not the world's.
    own_bounce: bool,
    own_friction: bool,
    /// A walker has no friction against anything, or it would cling to a rough wall.
    pub walks: bool,
}

impl Material {
    pub fn of(def: &BodyDef, params: &WorldParams) -> Self {
        Self {
            bounce: def.bounce.unwrap_or(if def.gait.is_some() { 0.0 } else { params.bounce }),
            friction: def.friction.unwrap_or(params.friction),
            own_bounce: def.bounce.is_some(),
            own_friction: def.friction.is_some(),
            walks: def.gait.is_some(),
        }
    }

    /// The bounce and the friction of a dynamic body against another. If that is dynamic too, they take the lower
    /// and the higher. Any other imposes what is its own.
    #[inline]
    pub fn mix(&self, other: &Self, is_dynamic: bool) -> (f64, f64) {
        let (bounce, friction) = if is_dynamic {
            (self.bounce.min(other.bounce), self.friction.max(other.friction))
        } else {
            (
                if other.own_bounce { other } else { self }.bounce,
                if other.own_friction { other } else { self }.friction,
            )
        };
        (bounce, if self.walks | other.walks { 0.0 } else { friction })
    }
}
