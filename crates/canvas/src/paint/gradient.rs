use std::sync::Arc;

use carom_base::{Angle, Vec2, gates};
use kurbo::Affine;

use crate::Color;
use crate::transform::is_invertible;

/// Colours that change across a shape. It is cheap to clone.
///
/// ```
/// # use carom_canvas::{Color, Gradient};
/// let sky = Gradient::linear((0, 0), (0, 480)).stop(0.0, Color::NAVY).stop(1.0, Color::PINK);
/// ```
///
/// It paints nothing if it has no stop, no length, a negative radius or a number that isn't finite.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Gradient(Arc<Ramp>);

/// A gradient as a back end gets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp {
    /// Where its offsets lie.
    pub kind: GradientKind,
    /// Offsets from 0 to 1 in order, and their colours, which mix without being premultiplied.
    pub stops: Vec<(f64, Color)>,
}

/// Where the offsets of a gradient lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientKind {
    /// From one point to another.
    Linear(Vec2, Vec2),
    /// From one centre and radius to another.
    Radial((Vec2, f64), (Vec2, f64)),
    /// Clockwise from an angle, about a point.
    Conic(Angle, Vec2),
}

impl GradientKind {
    /// The same gradient at the origin and a standard size, since renderers take a small one for none at
    /// all, and the transform that puts it back.
    pub fn standard(self) -> (Self, Affine) {
        const SIZE: f64 = 256.0;
        let frame = |origin: Vec2, x: Vec2| Affine::new([x.x, x.y, -x.y, x.x, origin.x, origin.y]);
        match self {
            Self::Linear(from, to) => {
                (Self::Linear(Vec2::ZERO, Vec2::new(SIZE, 0.0)), frame(from, (to - from) / SIZE))
            }
            Self::Radial((from, first), (to, last)) => {
                let apart = (to - from).abs();
                let unit = apart.x.max(apart.y).max(first).max(last) / SIZE;
                let end = ((to - from) / unit, last / unit);
                (Self::Radial((Vec2::ZERO, first / unit), end), frame(from, Vec2::new(unit, 0.0)))
            }
            Self::Conic(start, center) => {
                (Self::Conic(Angle::ZERO, Vec2::ZERO), frame(center, Vec2::polar(1.0, start)))
            }
        }
    }
}

impl Gradient {
    /// One that runs along a line.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::along(GradientKind::Linear(from.into(), to.into()))
    }

    /// One that runs from a first circle to a second.
    pub fn radial(
        from: impl Into<Vec2>,
        from_radius: f64,
        to: impl Into<Vec2>,
        to_radius: f64,
    ) -> Self {
        Self::along(GradientKind::Radial((from.into(), from_radius), (to.into(), to_radius)))
    }

    /// One that runs once clockwise round a point, from an angle.
    pub fn conic(start: Angle, center: impl Into<Vec2>) -> Self {
        Self::along(GradientKind::Conic(start, center.into()))
    }

    /// With this colour at an offset from 0 to 1; at any other, it is left out. Two at one offset make
    /// a sharp edge.
    pub fn stop(mut self, offset: f64, color: Color) -> Self {
        if (0.0..=1.0).contains(&offset) {
            let stops = &mut Arc::make_mut(&mut self.0).stops;
            stops.insert(stops.partition_point(|(earlier, _)| *earlier <= offset), (offset, color));
        }
        self
    }

    fn along(kind: GradientKind) -> Self {
        Self(Arc::new(Ramp { kind, stops: Vec::new() }))
    }

    pub(super) fn ramp(&self) -> Option<Arc<Ramp>> {
        gates::GRADIENTS.assert_open();
        let (kind, place) = self.0.kind.standard();
        let defined = match kind {
            GradientKind::Radial(from, to) => {
                from != to && from.1 >= 0.0 && to.1 >= 0.0 && to.0.is_finite()
            }
            _ => true,
        };
        (defined && is_invertible(place) && !self.0.stops.is_empty()).then(|| Arc::clone(&self.0))
    }
}
