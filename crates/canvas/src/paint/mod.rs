//! What shapes are filled and stroked with.

mod gradient;
mod pattern;

use std::sync::Arc;

pub use gradient::{Gradient, GradientKind, Ramp};
pub use pattern::{Pattern, Repeat, Tiling};

use carom_base::gates;

use crate::Color;

/// A [`Color`], a `&`[`Gradient`] or a `&`[`Pattern`]. The last two stand in the coordinates that are
/// in force when something is drawn with them.
#[derive(Clone, Copy, Debug)]
pub struct Paint<'a>(PaintKind<'a>);

#[derive(Clone, Copy, Debug)]
enum PaintKind<'a> {
    Color(Color),
    Gradient(&'a Gradient),
    Pattern(&'a Pattern),
}

/// A paint as a back end gets it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Brush {
    Color(Color),
    Gradient(Arc<Ramp>),
    Pattern(Arc<Tiling>),
}

impl Paint<'_> {
    #[inline]
    pub(crate) fn color(self) -> Option<Color> {
        if let PaintKind::Color(color) = self.0 { Some(color) } else { None }
    }

    /// A gradient or pattern that defines no colour is transparent.
    #[inline]
    pub(crate) fn brush(self) -> Brush {
        let brush = match self.0 {
            PaintKind::Color(color) => Some(Brush::Color(color)),
            PaintKind::Gradient(gradient) => gradient.ramp().map(Brush::Gradient),
            PaintKind::Pattern(pattern) => pattern.tiling().map(Brush::Pattern),
        };
        brush.unwrap_or(Brush::Color(Color::TRANSPARENT))
    }
}

impl Brush {
    /// Its colour, if it has only one.
    #[inline]
    pub fn color(&self) -> Option<Color> {
        if let Self::Color(color) = self { Some(*color) } else { None }
    }
}

impl<'a, T: Into<Paint<'a>>> From<T> for Brush {
    fn from(paint: T) -> Self {
        paint.into().brush()
    }
}

impl From<Color> for Paint<'_> {
    #[inline]
    fn from(color: Color) -> Self {
        Self(PaintKind::Color(color))
    }
}

impl<'a> From<&'a Gradient> for Paint<'a> {
    fn from(gradient: &'a Gradient) -> Self {
        gates::GRADIENTS.open();
        Self(PaintKind::Gradient(gradient))
    }
}

impl<'a> From<&'a Pattern> for Paint<'a> {
    fn from(pattern: &'a Pattern) -> Self {
        Self(PaintKind::Pattern(pattern))
    }
}
