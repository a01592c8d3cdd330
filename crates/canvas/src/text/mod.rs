//! Text: the HTML canvas's calls here, and one-call labels in `label`.

mod anchor;
mod font;
mod label;
mod measure;

pub use anchor::Anchor;
use carom_base::{Rect, Vec2};
pub use font::{Face, Family, Font, FontFile, KeptFont};
use kurbo::Affine;
pub use label::Label;
use measure::as_one_line;
pub use measure::{Extent, Measure, TextStyle};

use crate::Canvas;
use crate::canvas::is_length;
use crate::list::PaintStyle;

/// The most room that may be added after a letter or word, in font sizes.
const WIDEST_SPACING: f64 = 1e4;

/// The room that a line of text takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// How far the line advances.
    pub width: f64,
    /// How far the font reaches above the point that the line is drawn at.
    pub ascent: f64,
    /// How far it reaches below.
    pub descent: f64,
    /// The box around the line's marks, from that point.
    pub bounds: Rect,
}

/// Which part of a line of text stands at its x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TextAlign {
    Left,
    Center,
    Right,
    /// The end that it is read from.
    Start,
    /// The other end.
    End,
}

/// Which part of a line of text stands at its y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextBaseline {
    /// The top of a square as high as the font size.
    Top,
    /// The line that Devanagari hangs from.
    Hanging,
    /// The middle of that square.
    Middle,
    /// The line that Latin letters stand on.
    Alphabetic,
    /// The line under Chinese characters.
    Ideographic,
    /// The bottom of that square.
    Bottom,
}

/// Which way a line runs as a whole. Each word runs its own script's way, whichever this is.
// Shared with the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    /// The way of its first letter.
    #[default]
    Auto,
    LeftToRight,
    RightToLeft,
}

impl TextAlign {
    /// How much of a line lies to the left of its x.
    fn share(self, is_rtl: bool) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
            Self::Start => f64::from(is_rtl),
            Self::End => f64::from(!is_rtl),
        }
    }
}

/// The styles of text that [`Canvas::save`] keeps.
#[derive(Clone, Debug)]
pub(crate) struct TextState {
    font: Font,
    size: f64,
    align: Option<TextAlign>,
    baseline: TextBaseline,
    direction: Direction,
    letter_spacing: f64,
    word_spacing: f64,
}

impl Default for TextState {
    fn default() -> Self {
        Self {
            font: Font::default(),
            size: 16.0,
            align: None,
            baseline: TextBaseline::Alphabetic,
            direction: Direction::default(),
            letter_spacing: 0.0,
            word_spacing: 0.0,
        }
    }
}

impl TextState {
    fn text_style(&self) -> TextStyle {
        let [letter_spacing, word_spacing] = [self.letter_spacing, self.word_spacing]
            .map(|room| (room / self.size).clamp(-WIDEST_SPACING, WIDEST_SPACING));
        let (face, direction) = (self.font.0.clone(), self.direction);
        TextStyle { face, direction, letter_spacing, word_spacing }
    }

    /// From the point that a line is drawn at to the left end of its baseline.
    fn origin(&self, extent: &Extent) -> Vec2 {
        let unset = f64::from(self.direction == Direction::RightToLeft);
        let left = self.align.map_or(unset, |align| align.share(extent.is_rtl));
        let down = match self.baseline {
            TextBaseline::Top => extent.em_top,
            // Browsers put it here, since few fonts say where it is.
            TextBaseline::Hanging => 0.8 * extent.ascent,
            TextBaseline::Middle => extent.em_top - 0.5,
            TextBaseline::Alphabetic => 0.0,
            TextBaseline::Ideographic => -extent.descent,
            TextBaseline::Bottom => extent.em_top - 1.0,
        };
        Vec2::new(-left * extent.width, down) * self.size
    }
}

/// Text, a line at a time.
impl Canvas {
    /// Sets the font.
    pub fn set_font(&mut self, font: &Font) {
        self.state.text.font = font.clone();
    }

    /// Sets the size of text, above zero. It starts at 16.
    pub fn set_font_size(&mut self, size: f64) {
        if is_length(size) {
            self.state.text.size = size;
        }
    }

    /// Sets how [`fill_text`](Self::fill_text) and its kin place x. Until then it is the left end, or
    /// the right once the direction is set to run from there.
    pub fn set_text_align(&mut self, align: TextAlign) {
        self.state.text.align = Some(align);
    }

    /// Sets how they place y. It starts alphabetic.
    pub fn set_text_baseline(&mut self, baseline: TextBaseline) {
        self.state.text.baseline = baseline;
    }

    /// Sets which way lines run.
    pub fn set_direction(&mut self, direction: Direction) {
        self.state.text.direction = direction;
    }

    /// Sets the room added after each letter.
    pub fn set_letter_spacing(&mut self, room: f64) {
        if room.is_finite() {
            self.state.text.letter_spacing = room;
        }
    }

    /// Sets the room added to each space.
    pub fn set_word_spacing(&mut self, room: f64) {
        if room.is_finite() {
            self.state.text.word_spacing = room;
        }
    }

    /// Fills one line of text.
    pub fn fill_text(&mut self, line: &str, at: impl Into<Vec2>) {
        self.fill_text_within(line, at, f64::MAX);
    }

    /// Outlines one line of text.
    pub fn stroke_text(&mut self, line: &str, at: impl Into<Vec2>) {
        self.stroke_text_within(line, at, f64::MAX);
    }

    /// Fills one line of text, squeezed if it is wider than `max_width`.
    pub fn fill_text_within(&mut self, line: &str, at: impl Into<Vec2>, max_width: f64) {
        self.draw_line(line, at.into(), max_width, self.state.fill_paint());
    }

    /// Outlines one line of text, squeezed if it is wider than `max_width`.
    pub fn stroke_text_within(&mut self, line: &str, at: impl Into<Vec2>, max_width: f64) {
        self.draw_line(line, at.into(), max_width, self.state.stroke_paint());
    }

    /// Measures one line of text, as [`fill_text`](Self::fill_text) would draw it.
    pub fn measure_text(&self, line: &str) -> TextMetrics {
        let text = &self.state.text;
        let extent = self.measure.measure(&as_one_line(line), &text.text_style());
        let (origin, size) = (text.origin(&extent), text.size);
        TextMetrics {
            width: extent.width * size,
            ascent: extent.ascent * size - origin.y,
            descent: extent.descent * size + origin.y,
            bounds: Rect {
                min: origin + extent.ink.min * size,
                max: origin + extent.ink.max * size,
            },
        }
    }

    fn draw_line(&mut self, line: &str, at: Vec2, max_width: f64, paint: PaintStyle) {
        let (line, text) = (as_one_line(line), &self.state.text);
        let text_style = text.text_style();
        let extent = self.measure.measure(&line, &text_style);
        let squeeze = (max_width / (extent.width * text.size).abs()).min(1.0);
        let origin = text.origin(&extent);
        let place = Affine::new([squeeze, 0.0, 0.0, 1.0, at.x, at.y]);
        let transform = self.state.transform * place.pre_translate((origin.x, origin.y).into());
        if is_length(max_width) {
            self.list.push_text(&line, (text.size, &text_style), paint, transform);
        }
    }
}
