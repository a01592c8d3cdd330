use std::fmt::{Display, Write};

use carom_base::{Rect, Vec2, gates};

use super::{Anchor, Direction, Extent, Font, TextAlign, TextState, TextStyle, as_one_line};
use crate::Canvas;
use crate::canvas::{is_length, point};
use crate::style::{Style, style_methods};

/// One-call text, drawn at the end of its statement. What it doesn't name, it takes from the canvas,
/// but for the alignment and baseline.
pub struct Label<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
    style: Style<'a>,
    text: TextState,
    anchor: Anchor,
    width: Option<f64>,
    line_height: Option<f64>,
    shown: bool,
}

/// One-call text.
impl Canvas {
    /// Draws any value as text, with its top left corner at a point:
    /// `canvas.text(score, at).size(38.0).centered();`. A line break starts a new line.
    pub fn text(&mut self, value: impl Display, at: impl Into<Vec2>) -> Label<'_> {
        self.scratch.clear();
        // Writing to a string fails only if the value's own `Display` gives up; draw what it wrote.
        _ = write!(self.scratch, "{value}");
        let (at, style, anchor) = (at.into(), Style::new(&self.state), Anchor::TopLeft);
        let text = TextState { align: None, ..self.state.text.clone() };
        Label { canvas: self, at, style, text, anchor, width: None, line_height: None, shown: true }
    }

    /// Draws the [frame rate](Self::fps) as text, such as "60 fps".
    pub fn show_fps(&mut self, at: impl Into<Vec2>) -> Label<'_> {
        let fps = self.fps();
        self.text(format_args!("{} fps", fps.round() as u32), at)
    }
}

impl<'a> Label<'a> {
    style_methods!('a);

    /// Its font size.
    pub fn size(mut self, size: f64) -> Self {
        self.text.size = size;
        self
    }

    /// Its font.
    pub fn font(mut self, font: &Font) -> Self {
        self.text.font = font.clone();
        self
    }

    /// Which part of it stands at its point.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.anchor = anchor;
        self
    }

    /// Puts its centre at its point.
    pub fn centered(self) -> Self {
        self.anchor(Anchor::Center)
    }

    /// Wraps its lines to this width, by the rules of each script. A longer word is broken.
    pub fn width(mut self, width: f64) -> Self {
        gates::WRAPPING_TEXT.open();
        self.width = Some(width);
        self
    }

    /// How its lines stand to each other. Otherwise they keep to its anchor's side, and under an
    /// anchor on the left, to the side that each is read from.
    pub fn align(mut self, align: TextAlign) -> Self {
        self.text.align = Some(align);
        self
    }

    /// The distance from one line to the next, in font sizes. Otherwise it is the font's own.
    pub fn line_height(mut self, height: f64) -> Self {
        self.line_height = Some(height);
        self
    }

    /// The box that its lines take. It isn't drawn.
    pub fn measure(mut self) -> Rect {
        self.shown = false;
        self.bounds()
    }

    fn bounds(&self) -> Rect {
        let mut size = Vec2::ZERO;
        self.each_line(&self.canvas.scratch, &*self.canvas.measure, &mut |_, _, extent| {
            size = Vec2::new(size.x.max(extent.width), size.y + self.pitch(&extent));
        });
        let min = self.at - self.anchor.within(size * self.text.size);
        Rect { min, max: min + size * self.text.size }
    }

    fn pitch(&self, extent: &Extent) -> f64 {
        self.line_height.unwrap_or(extent.ascent + extent.descent)
    }

    fn each_line(
        &self,
        text: &str,
        measure: &dyn super::Measure,
        visit: &mut dyn FnMut(&str, &TextStyle, Extent),
    ) {
        let valid = is_length(self.text.size) && self.width.is_none_or(|width| width >= 0.0);
        let text_style = self.text.text_style();
        for paragraph in text.lines().filter(|_| valid).map(as_one_line) {
            let extent = measure.measure(&paragraph, &text_style);
            let room = self.width.map(|width| width / self.text.size);
            let Some(room) = room.filter(|room| extent.width > *room) else {
                visit(&paragraph, &text_style, extent);
                continue;
            };
            gates::WRAPPING_TEXT.assert_open();
            // Every line runs the paragraph's way, whatever letter it starts with.
            let direction =
                if extent.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
            let text_style = TextStyle { direction, ..text_style.clone() };
            for range in measure.wrap(&paragraph, &text_style, room).iter() {
                let line = paragraph.get(range.clone()).unwrap_or_default().trim_end();
                visit(line, &text_style, measure.measure(line, &text_style));
            }
        }
    }
}

impl Drop for Label<'_> {
    fn drop(&mut self) {
        if !self.shown {
            return;
        }
        let (bounds, size) = (self.bounds(), self.text.size);
        let sides = [TextAlign::Start, TextAlign::Center, TextAlign::Right];
        let align = self.text.align.unwrap_or(sides[self.anchor as usize % 3]);
        let (mut list, mut top) = (std::mem::take(&mut self.canvas.list), bounds.min.y);
        let Canvas { state, scratch, measure, .. } = &*self.canvas;
        let inks = [self.style.fill_paint(state), self.style.stroke_paint(state)];
        self.each_line(scratch, &**measure, &mut |line, text_style, extent| {
            let spare = bounds.size().x - extent.width * size;
            let left = bounds.min.x + spare * align.share(extent.is_rtl);
            let pitch = self.pitch(&extent);
            let baseline = top + (pitch + extent.ascent - extent.descent) / 2.0 * size;
            let transform = state.transform.pre_translate(point((left, baseline)).to_vec2());
            for paint in inks.iter().flatten() {
                list.push_text(line, (size, text_style), paint.clone(), transform);
            }
            top += pitch * size;
        });
        self.canvas.list = list;
    }
}
