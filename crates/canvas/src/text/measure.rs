use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use carom_base::Rect;

use super::{Direction, Face};

/// All that shapes a line of text, apart from its size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextStyle {
    /// Its font.
    pub face: Face,
    /// Its direction.
    pub direction: Direction,
    /// The room added after each letter, at a font size of 1.
    pub letter_spacing: f64,
    /// Likewise after each word.
    pub word_spacing: f64,
}

/// The room that a line takes at a font size of 1, from the left end of its baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// How far it advances.
    pub width: f64,
    /// How far its font reaches above the baseline. Fonts that stand in for that one don't count.
    pub ascent: f64,
    /// How far it reaches below.
    pub descent: f64,
    /// How far the top of the font's em square is above the baseline.
    pub em_top: f64,
    /// The box around its marks.
    pub ink: Rect,
    /// Whether it runs from right to left.
    pub is_rtl: bool,
}

/// How a back end tells the canvas the size of the text that it will draw.
pub trait Measure {
    /// The room that one line takes.
    fn measure(&self, line: &str, text_style: &TextStyle) -> Extent;

    /// The paragraph's lines, at least one, when they may be this wide at a font size of 1.
    fn wrap(&self, paragraph: &str, text_style: &TextStyle, width: f64) -> Rc<[Range<usize>]>;
}

/// As on the HTML canvas, tabs and line breaks become spaces. So does whatever else XML can't hold.
pub(super) fn as_one_line(text: &str) -> Cow<'_, str> {
    let blank =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    if text.contains(blank) { text.replace(blank, " ").into() } else { text.into() }
}
