use carom_base::{Vec2, gates};
use kurbo::Affine;

use crate::canvas::is_length;
use crate::list::{Brush, PaintStyle, Shadow, StrokeStyle};
use crate::text::TextState;
use crate::{Blend, Canvas, Color, FillRule, LineCap, LineJoin, Paint};

/// What [`Canvas::save`] keeps, apart from the clip.
#[derive(Clone, Debug)]
pub(crate) struct State {
    /// From the user's coordinates to pixels.
    pub transform: Affine,
    pub fill: Brush,
    pub stroke: Brush,
    pub rule: FillRule,
    pub stroke_style: StrokeStyle,
    pub alpha: f64,
    pub blend: Blend,
    /// In the canvas's units.
    pub shadow: Shadow,
    pub smooth: bool,
    pub text: TextState,
}

impl Default for State {
    fn default() -> Self {
        Self {
            transform: Affine::IDENTITY,
            fill: Brush::Color(Color::BLACK),
            stroke: Brush::Color(Color::BLACK),
            rule: FillRule::default(),
            stroke_style: StrokeStyle::default(),
            alpha: 1.0,
            blend: Blend::default(),
            shadow: Shadow::default(),
            smooth: true,
            text: TextState::default(),
        }
    }
}

impl State {
    pub fn fill_paint(&self) -> PaintStyle {
        self.paint(self.fill.clone(), 1.0, None)
    }

    pub fn stroke_paint(&self) -> PaintStyle {
        self.paint(self.stroke.clone(), 1.0, Some(self.stroke_style.clone()))
    }

    pub fn paint(&self, brush: Brush, alpha: f64, stroke: Option<StrokeStyle>) -> PaintStyle {
        let alpha = share(alpha) * self.alpha;
        PaintStyle { brush, alpha, placement: self.transform, smooth: self.smooth, stroke }
    }
}

/// The value held from 0 to 1, with 0 for NaN.
pub(crate) fn share(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// Styles. As in a browser, a value that is out of range leaves the style as it was.
impl Canvas {
    /// Sets the colour, gradient or pattern that fills. It starts black.
    pub fn set_fill<'a>(&mut self, paint: impl Into<Paint<'a>>) {
        self.state.fill = paint.into().brush();
    }

    /// Sets the colour, gradient or pattern of lines. It starts black.
    pub fn set_stroke<'a>(&mut self, paint: impl Into<Paint<'a>>) {
        self.state.stroke = paint.into().brush();
    }

    /// Sets what counts as inside a path, for filling, clipping and hit tests. It starts non-zero.
    pub fn set_fill_rule(&mut self, rule: FillRule) {
        self.state.rule = rule;
    }

    /// Sets the width of lines, above zero. It starts at 1.
    pub fn set_line_width(&mut self, width: f64) {
        if is_length(width) {
            self.state.stroke_style.width = width;
        }
    }

    /// Sets how lines end. It starts butt.
    pub fn set_line_cap(&mut self, cap: LineCap) {
        self.state.stroke_style.cap = cap;
    }

    /// Sets how lines turn corners. It starts mitred.
    pub fn set_line_join(&mut self, join: LineJoin) {
        self.state.stroke_style.join = join;
    }

    /// Sets how many line widths long a mitre may be before it is bevelled, above zero. It starts at 10.
    pub fn set_miter_limit(&mut self, limit: f64) {
        if is_length(limit) {
            self.state.stroke_style.miter_limit = limit;
        }
    }

    /// Sets the lengths of dashes and of the gaps after them, by turns. With none, lines are solid.
    pub fn set_line_dash(&mut self, lengths: &[f64]) {
        let total: f64 = lengths.iter().sum();
        if lengths.iter().all(|length| *length >= 0.0) && (2.0 * total).is_finite() {
            let even = || lengths.repeat(1 + lengths.len() % 2).into();
            self.state.stroke_style.dashes = (total > 0.0).then(even);
        }
    }

    /// Sets how far into the dashes a line starts.
    pub fn set_line_dash_offset(&mut self, offset: f64) {
        if offset.is_finite() {
            self.state.stroke_style.dash_offset = offset;
        }
    }

    /// Sets the alpha that multiplies everything drawn, from 0 to 1. It starts at 1.
    pub fn set_alpha(&mut self, alpha: f64) {
        if (0.0..=1.0).contains(&alpha) {
            self.state.alpha = alpha;
        }
    }

    /// Sets how what is drawn combines with what is there, the background included.
    pub fn set_blend(&mut self, blend: Blend) {
        gates::EFFECTS.open();
        self.state.blend = blend;
        self.list.push_effects(self.effects());
    }

    /// Sets the colour of shadows. It starts transparent. A shadow also needs a blur or an offset.
    pub fn set_shadow_color(&mut self, color: Color) {
        self.use_shadow(Shadow { color, ..self.state.shadow });
    }

    /// Sets how far shadows are blurred, from 0: twice the standard deviation, whatever the transform.
    pub fn set_shadow_blur(&mut self, blur: f64) {
        self.use_shadow(Shadow { blur, ..self.state.shadow });
    }

    /// Sets how far shadows lie from what casts them, whatever the transform.
    pub fn set_shadow_offset(&mut self, offset: impl Into<Vec2>) {
        self.use_shadow(Shadow { offset: offset.into(), ..self.state.shadow });
    }

    /// How far shadows lie from what casts them.
    pub fn shadow_offset(&self) -> Vec2 {
        self.state.shadow.offset
    }

    /// Sets whether the pixels of images and patterns are blended, as they start, or sharp squares.
    pub fn set_image_smoothing(&mut self, smooth: bool) {
        self.state.smooth = smooth;
    }

    fn use_shadow(&mut self, shadow: Shadow) {
        gates::EFFECTS.open();
        if (0.0..f64::INFINITY).contains(&shadow.blur) && shadow.offset.is_finite() {
            self.state.shadow = shadow;
            self.list.push_effects(self.effects());
        }
    }
}
