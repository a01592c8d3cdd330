use crate::canvas::is_length;
use crate::list::{PaintStyle, StrokeStyle};
use crate::state::State;
use crate::{Color, Paint};

/// The styles that a one-call shape or label names for itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style<'a> {
    pub fill: Option<Paint<'a>>,
    pub stroke: Option<Paint<'a>>,
    pub line_width: f64,
    pub alpha: f64,
}

impl Style<'_> {
    #[inline]
    pub fn new(state: &State) -> Self {
        Self { fill: None, stroke: None, line_width: state.stroke_style.width, alpha: 1.0 }
    }

    /// The fill, if it is a plain colour.
    #[inline]
    pub fn fill_color(&self, state: &State) -> Option<Color> {
        let color = match (self.fill, self.stroke) {
            (Some(fill), _) => fill.color(),
            (None, None) => state.fill.color(),
            (None, Some(_)) => None,
        };
        Some(color?.faded(self.alpha.clamp(0.0, 1.0) * state.alpha))
    }

    /// The fill, which is the canvas's if neither a fill nor a stroke was named.
    pub fn fill_paint(&self, state: &State) -> Option<PaintStyle> {
        let unnamed = || self.stroke.is_none().then(|| state.fill.clone());
        Some(state.paint(self.fill.map(Paint::brush).or_else(unnamed)?, self.alpha, None))
    }

    /// The stroke that was named.
    pub fn stroke_paint(&self, state: &State) -> Option<PaintStyle> {
        Some(state.paint(self.stroke?.brush(), self.alpha, Some(self.stroke_style(state)?)))
    }

    /// The paint of a line, which has no inside: its stroke, or else its fill, or else the canvas's stroke.
    pub fn line_paint(&self, state: &State) -> Option<PaintStyle> {
        let brush = self.stroke.or(self.fill).map_or_else(|| state.stroke.clone(), Paint::brush);
        Some(state.paint(brush, self.alpha, Some(self.stroke_style(state)?)))
    }

    fn stroke_style(&self, state: &State) -> Option<StrokeStyle> {
        is_length(self.line_width)
            .then(|| StrokeStyle { width: self.line_width, ..state.stroke_style.clone() })
    }
}

/// Gives a type with a `style` field its builder methods.
macro_rules! style_methods {
    ($life:lifetime) => {
        /// Fills it with this colour, gradient or pattern.
        #[inline]
        pub fn fill(mut self, paint: impl Into<$crate::Paint<$life>>) -> Self {
            self.style.fill = Some(paint.into());
            self
        }

        /// Outlines it. It is then filled only if a fill is named too.
        #[inline]
        pub fn stroke(mut self, paint: impl Into<$crate::Paint<$life>>) -> Self {
            self.style.stroke = Some(paint.into());
            self
        }

        /// The width of its line.
        #[inline]
        pub fn line_width(mut self, width: f64) -> Self {
            self.style.line_width = width;
            self
        }

        /// Its opacity, from 0 to 1, which multiplies the canvas's.
        #[inline]
        pub fn alpha(mut self, alpha: f64) -> Self {
            self.style.alpha = alpha;
            self
        }
    };
}
pub(crate) use style_methods;
