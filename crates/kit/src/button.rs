use carom_base::{Rect, Vec2};
use carom_canvas::{Canvas, Color, Widget};
use carom_game::Step;
use carom_input::{Drag, Interest};

use crate::slider::THEMED_TEXT;
use crate::{Mix, Theme, theme};

/// The least room beside a label that is fitted.
const MARGIN: f64 = 6.0;
/// The largest font size of such a label, as a share of the button's height.
const TALLEST_TEXT: f64 = 0.65;

/// A labelled button: `if self.again.update(step) { … }`. A keyboard or a screen reader can press it too.
#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    label: String,
    area: Rect,
    color: Option<Color>,
    theme: Option<Theme>,
    drag: Drag,
    hovered: bool,
}

impl Button {
    /// A button over this area of the canvas.
    pub fn new(label: impl Into<String>, area: impl Into<Rect>) -> Self {
        let (label, area) = (label.into(), area.into());
        Self { label, area, color: None, theme: None, drag: Drag::default(), hovered: false }
    }

    /// In this colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// In this theme's accent, unless it is given a colour, with text that shrinks if it must to fit.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Changes its label.
    pub fn set_label(&mut self, label: impl Into<String>) {
        self.label = label.into();
    }

    /// Moves it.
    pub fn set_area(&mut self, area: impl Into<Rect>) {
        self.area = area.into();
    }

    /// Whether it was pressed, and in this step released, with the pointer on it both times.
    pub fn update(&mut self, step: &mut Step) -> bool {
        let grip = self.drag.update(&mut step.input, |at| self.area.contains(at));
        let at = grip.map(|grip| grip.to).or(Interest::hover(&step.input));
        self.hovered = at.is_some_and(|at| self.area.contains(at));
        grip.is_some_and(|grip| grip.released) && self.hovered
    }

    /// Whether it is being pressed.
    pub fn is_held(&self) -> bool {
        self.drag.is_held() && self.hovered
    }

    /// Draws it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let plain = self.color.unwrap_or(self.theme.map_or(theme::ACCENT, |theme| theme.accent));
        let shade = if self.is_held() { Color::BLACK } else { Color::WHITE };
        let color = plain.mix(shade, if self.hovered { 0.15 } else { 0.0 });
        canvas.rounded_rectangle(self.area, theme::CORNER).fill(color);
        let size = self.text_size(canvas);
        canvas.text(&self.label, self.area.center()).size(size).centered().fill(plain.contrast());
        let (label, track) = (self.label.clone(), [self.area.center(); 2]);
        Widget { label, area: self.area, track, slider: None }.describe(canvas);
    }

    fn text_size(&self, canvas: &mut Canvas) -> f64 {
        let room = self.area.size();
        let width = canvas.text(&self.label, Vec2::ZERO).size(1.0).measure().size().x;
        let most = ((room.x - 2.0 * MARGIN) / width).min(TALLEST_TEXT * room.y);
        let usual =
            if self.theme.is_some() { THEMED_TEXT.min(most) } else { (room.y * 0.45).min(24.0) };
        Widget::text_size(canvas, usual, most)
    }
}
