use carom_base::Rect;
use carom_canvas::{Canvas, Color, Widget};
use carom_game::Step;
use carom_input::Drag;

use crate::{Mix, theme};

/// A labelled button: `if self.again.update(step) { … }`. A keyboard or a screen reader can press it too.
#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    label: String,
    area: Rect,
    color: Color,
    drag: Drag,
    hovered: bool,
}

impl Button {
    /// A button over this area of the canvas.
    pub fn new(label: impl Into<String>, area: impl Into<Rect>) -> Self {
        let (label, area) = (label.into(), area.into());
        Self { label, area, color: theme::ACCENT, drag: Drag::default(), hovered: false }
    }

    /// In this colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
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
        let at = grip.map(|grip| grip.to).or(step.input.pointer());
        self.hovered = at.is_some_and(|at| self.area.contains(at));
        grip.is_some_and(|grip| grip.released) && self.hovered
    }

    /// Whether it is being pressed.
    pub fn is_held(&self) -> bool {
        self.drag.is_held() && self.hovered
    }

    /// Draws it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let shade = if self.is_held() { Color::BLACK } else { Color::WHITE };
        let color = self.color.mix(shade, if self.hovered { 0.15 } else { 0.0 });
        canvas.rounded_rectangle(self.area, theme::CORNER).fill(color);
        let size = (self.area.size().y * 0.45).min(24.0);
        canvas
            .text(&self.label, self.area.center())
            .size(size)
            .centered()
            .fill(self.color.contrast());
        let (label, track) = (self.label.clone(), [self.area.center(); 2]);
        Widget { label, area: self.area, track, slider: None }.describe(canvas);
    }
}
