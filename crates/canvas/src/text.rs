use std::fmt::{Display, Write};

use carom_base::Vec2;

use crate::canvas::{is_length, point};
use crate::list::Ink;
use crate::shapes::{Style, style_methods};
use crate::{Canvas, Color};

/// The room that a line of text takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// How far the line advances.
    pub width: f64,
    /// How far the font reaches above the baseline.
    pub ascent: f64,
    /// How far it reaches below.
    pub descent: f64,
}

/// How a back end tells the canvas the size of the text that it will draw.
pub trait Measure {
    /// The width, ascent and descent of one line at a font size of 1.
    fn measure(&self, line: &str) -> [f64; 3];
}

/// Which part of a line of text stands at its x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TextAlign {
    Left,
    Center,
    Right,
}

/// Which part of a line of text stands at its y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TextBaseline {
    Top,
    Middle,
    /// The line that letters stand on.
    Alphabetic,
    Bottom,
}

/// A corner of a box, the middle of a side, or its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// Where it lies in a box of this size, from the top left corner.
    pub fn within(self, size: impl Into<Vec2>) -> Vec2 {
        let (size, column, row) = (size.into(), self as u8 % 3, self as u8 / 3);
        Vec2::new(size.x * f64::from(column), size.y * f64::from(row)) / 2.0
    }
}

/// Text.
impl Canvas {
    /// Draws any value as text, with its top left corner at a point:
    /// `canvas.text(score, at).size(38.0).centered();`. A line break starts a new line.
    pub fn text(&mut self, value: impl Display, at: impl Into<Vec2>) -> Label<'_> {
        self.scratch.clear();
        // Writing to a string fails only if the value's own `Display` gives up; draw what it wrote.
        _ = write!(self.scratch, "{value}");
        let (style, size) = (Style::new(&self.state), self.state.font_size);
        Label { canvas: self, at: at.into(), style, size, anchor: Anchor::TopLeft }
    }

    /// Draws the [frame rate](Self::fps) as text, such as "60 fps".
    pub fn show_fps(&mut self, at: impl Into<Vec2>) -> Label<'_> {
        let fps = self.fps();
        self.text(format_args!("{fps:.0} fps"), at)
    }

    /// Sets the size of text, if it is above zero. It starts at 16.
    pub fn set_font_size(&mut self, size: f64) {
        if is_length(size) {
            self.state.font_size = size;
        }
    }

    /// Sets how [`fill_text`](Self::fill_text) and [`stroke_text`](Self::stroke_text) place x.
    pub fn set_text_align(&mut self, align: TextAlign) {
        self.state.text_align = align;
    }

    /// Sets how [`fill_text`](Self::fill_text) and [`stroke_text`](Self::stroke_text) place y.
    pub fn set_text_baseline(&mut self, baseline: TextBaseline) {
        self.state.text_baseline = baseline;
    }

    /// Fills one line of text.
    pub fn fill_text(&mut self, line: &str, at: impl Into<Vec2>) {
        self.aligned_line(line, at.into(), self.state.fill_ink());
    }

    /// Outlines one line of text.
    pub fn stroke_text(&mut self, line: &str, at: impl Into<Vec2>) {
        self.aligned_line(line, at.into(), self.state.stroke_ink());
    }

    /// Measures one line of text at the current size.
    pub fn measure_text(&self, line: &str) -> TextMetrics {
        self.metrics(line, self.state.font_size)
    }

    fn metrics(&self, line: &str, size: f64) -> TextMetrics {
        let [width, ascent, descent] = self.measure.measure(line).map(|length| length * size);
        TextMetrics { width, ascent, descent }
    }

    fn aligned_line(&mut self, line: &str, at: Vec2, ink: Ink) {
        let TextMetrics { width, ascent, descent } = self.measure_text(line);
        let left = match self.state.text_align {
            TextAlign::Left => 0.0,
            TextAlign::Center => -width / 2.0,
            TextAlign::Right => -width,
        };
        let baseline = match self.state.text_baseline {
            TextBaseline::Top => ascent,
            TextBaseline::Middle => (ascent - descent) / 2.0,
            TextBaseline::Alphabetic => 0.0,
            TextBaseline::Bottom => -descent,
        };
        self.push_line(line, self.state.font_size, at + Vec2::new(left, baseline), ink);
    }

    fn push_line(&mut self, line: &str, size: f64, origin: Vec2, ink: Ink) {
        let transform = self.state.transform.pre_translate(point(origin).to_vec2());
        self.list.push_text(line, size, ink, transform);
    }
}

/// One-call text, drawn at the end of its statement. What it doesn't name, it takes from the canvas.
pub struct Label<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
    style: Style,
    size: f64,
    anchor: Anchor,
}

impl Label<'_> {
    style_methods!();

    /// Its font size.
    pub fn size(mut self, size: f64) -> Self {
        self.size = size;
        self
    }

    /// Which part of it stands at its point. Several lines are aligned to the same side.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.anchor = anchor;
        self
    }

    /// Puts its centre at its point.
    pub fn centered(self) -> Self {
        self.anchor(Anchor::Center)
    }
}

impl Drop for Label<'_> {
    fn drop(&mut self) {
        let Self { canvas, at, style, size, anchor } = self;
        let text = std::mem::take(&mut canvas.scratch);
        let fill = style.fill_color(&canvas.state).map(Ink::Fill);
        let inks = [fill, style.stroke_ink(&canvas.state)];
        let lines = text.lines().count() as f64;
        for (row, line) in text.lines().enumerate().filter(|_| is_length(*size)) {
            let TextMetrics { width, ascent, descent } = canvas.metrics(line, *size);
            let corner = *at - anchor.within((width, (ascent + descent) * lines));
            let origin = corner + Vec2::new(0.0, ascent + (ascent + descent) * row as f64);
            for ink in inks.into_iter().flatten() {
                canvas.push_line(line, *size, origin, ink);
            }
        }
        canvas.scratch = text;
    }
}
