use std::ops::RangeInclusive;

use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color, SliderState, Widget};
use carom_game::Step;
use carom_input::Drag;

use crate::{Mix, number, theme};

/// The room between the track's ends and the card's sides.
const MARGIN: f64 = 14.0;

/// A number that the player drags, or moves by keyboard or screen reader. An area of about 200 × 48 suits it.
///
/// ```
/// # use carom_kit::Slider;
/// let bounce = Slider::new("Bounce", (16, 16, 200, 48), 0.0..=0.9).step(0.1).starting(0.3);
/// assert_eq!(bounce.value(), 0.3);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    label: String,
    area: Rect,
    min: f64,
    max: f64,
    step: f64,
    value: f64,
    drag: Drag,
}

impl Slider {
    /// A slider at the start of its range, with a round step that gives it 100 to 250 places.
    pub fn new(
        label: impl Into<String>,
        area: impl Into<Rect>,
        range: RangeInclusive<f64>,
    ) -> Self {
        let (label, area, (min, max)) = (label.into(), area.into(), range.into_inner());
        let step = number::round_step((max - min).abs() / 200.0);
        Self { label, area, min, max, step, value: min, drag: Drag::default() }
    }

    /// It moves in steps of this size from the start of its range, if that is above zero.
    #[must_use]
    pub fn step(self, step: f64) -> Self {
        Self { step: if step > 0.0 { step } else { self.step }, ..self }
    }

    /// With this value at first.
    #[must_use]
    pub fn starting(self, value: f64) -> Self {
        Self { value, ..self }
    }

    /// Its value.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Sets its value. If that is out of range, the knob stays at the nearer end.
    pub fn set_value(&mut self, value: f64) {
        self.value = value;
    }

    /// Moves it.
    pub fn set_area(&mut self, area: impl Into<Rect>) {
        self.area = area.into();
    }

    /// Follows the pointer, and says whether the value changed.
    pub fn update(&mut self, step: &mut Step) -> bool {
        let before = self.value;
        if let Some(grip) = self.drag.update(&mut step.input, |at| self.area.contains(at)) {
            let (left, right) = self.track();
            self.value = self.snapped((grip.to.x - left.x) / (right.x - left.x));
        }
        self.value != before
    }

    /// Draws it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (foreground, (left, right)) = (theme::card(canvas, self.area), self.track());
        let row = self.area.min.y + 0.32 * self.area.size().y;
        canvas
            .text(&self.label, (left.x, row))
            .size(13.0)
            .anchor(Anchor::Left)
            .fill(foreground)
            .alpha(0.75);
        let text = number::figure(self.value, self.step);
        canvas.text(&text, (right.x, row)).size(13.0).anchor(Anchor::Right).fill(foreground);

        let knob = left.mix(right, held_share((self.value - self.min) / (self.max - self.min)));
        let bar = |max: Vec2| Rect { min: left, max }.grown((2, 2));
        canvas.rounded_rectangle(bar(right), 2.0).fill(foreground).alpha(0.18);
        canvas.rounded_rectangle(bar(knob), 2.0).fill(theme::ACCENT);
        let radius = if self.drag.is_held() { 7.5 } else { 6.0 };
        canvas.circle(knob, radius).fill(Color::WHITE).stroke(theme::ACCENT).line_width(2.5);

        let Self { area, min, max, step, value, .. } = *self;
        let slider = Some(SliderState { min, max, step, value, text });
        Widget { label: self.label.clone(), area, track: [left, right], slider }.describe(canvas);
    }

    fn track(&self) -> (Vec2, Vec2) {
        let (Rect { min, max }, y) = (self.area, self.area.min.y + 0.7 * self.area.size().y);
        (Vec2::new(min.x + MARGIN, y), Vec2::new(max.x - MARGIN, y))
    }

    /// The value at this share of the track, as it is in decimals: 0.3, and not 0.30000000000000004.
    fn snapped(&self, share: f64) -> f64 {
        let share = held_share(share);
        let value = self.min + ((self.max - self.min) * share / self.step).round() * self.step;
        let decimal = (value * 1e9).round() / 1e9;
        let value = if (decimal - value).abs() < 1e-9 * self.step { decimal + 0.0 } else { value };
        let value = value.max(self.min.min(self.max)).min(self.min.max(self.max));
        if share == 1.0 { self.max } else { value }
    }
}

/// A share from 0 to 1, even of a range with no length.
fn held_share(share: f64) -> f64 {
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}
