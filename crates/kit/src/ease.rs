use std::f64::consts::{FRAC_PI_2, TAU};

use carom_base::math;

/// How a change gathers and loses speed: `Ease::Out(Curve::Bounce)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// With the curve at its start.
    In(Curve),
    /// With the curve at its end.
    Out(Curve),
    /// With the curve at both.
    InOut(Curve),
}

/// The usual easing curves, by their usual names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Curve {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    /// It overshoots by a tenth.
    Back,
    Elastic,
    Bounce,
}

impl Ease {
    /// How far the change has come when this share of its time has gone. The ends are exactly 0 and 1.
    pub fn apply(self, share: f64) -> f64 {
        let t = if share > 0.0 { share.min(1.0) } else { 0.0 };
        match self {
            _ if t == 0.0 || t == 1.0 => t,
            Self::Linear => t,
            Self::In(curve) => curve.ease_in(t),
            Self::Out(curve) => 1.0 - curve.ease_in(1.0 - t),
            Self::InOut(curve) if t < 0.5 => curve.ease_in(2.0 * t) / 2.0,
            Self::InOut(curve) => 1.0 - curve.ease_in(2.0 - 2.0 * t) / 2.0,
        }
    }
}

impl Curve {
    fn ease_in(self, t: f64) -> f64 {
        let growth = || math::pow(2.0, 10.0 * (t - 1.0));
        match self {
            Self::Sine => 1.0 - math::cos(FRAC_PI_2 * t),
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Expo => growth(),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * (t + 1.70158 * (t - 1.0)),
            Self::Elastic => growth() * math::cos(TAU * (t - 1.0) / 0.3),
            // A ball that falls for a time of 1, and hops three times with half the speed each.
            Self::Bounce => {
                let time = 2.75 * (1.0 - t);
                let hops = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
                let height = |(top, half): (f64, f64)| half * half - (time - top) * (time - top);
                hops.map(height).into_iter().fold(0.0, f64::max)
            }
        }
    }
}
