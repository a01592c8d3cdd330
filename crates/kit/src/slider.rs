use std::ops::RangeInclusive;

use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color, SliderState, Widget};
use carom_game::Step;
use carom_input::Drag;

use crate::{Mix, Theme, number, theme};

/// The room between the track's ends and the card's sides.
const MARGIN: f64 = 14.0;
/// The least room between the label and the value.
const GAP: f64 = 8.0;
/// The font size of a widget that has a theme.
pub(crate) const THEMED_TEXT: f64 = 15.0;
/// The largest font size that clears the knob, as a share of the card's height.
const TALLEST_TEXT: f64 = 0.44;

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
    /// With the space before it.
    unit: String,
    theme: Option<Theme>,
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
        let (unit, drag) = Default::default();
        Self { label, area, min, max, step, value: min, unit, theme: None, drag }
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

    /// With this unit after its value, such as `"m/s"`. A space comes between them, except before `°` and `%`.
    #[must_use]
    pub fn unit(self, unit: impl Into<String>) -> Self {
        let unit = unit.into();
        let space = if matches!(&*unit, "" | "°" | "%") { "" } else { " " };
        Self { unit: [space, &unit].concat(), ..self }
    }

    /// In this theme's colours, with larger text that shrinks if it must to fit.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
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
        let (ink, accent) = match &self.theme {
            Some(theme) => {
                theme.card(canvas, self.area);
                (theme.ink, theme.accent)
            }
            None => (theme::card(canvas, self.area), theme::ACCENT),
        };
        let (muted, alpha) = self.theme.map_or((ink, 0.75), |theme| (theme.muted, 1.0));
        let (text, (left, right)) = (self.text(self.value), self.track());
        let row = self.area.min.y + 0.32 * self.area.size().y;
        let [label_size, value_size] = self.text_sizes(canvas, &text);
        canvas
            .text(&self.label, (left.x, row))
            .size(label_size)
            .anchor(Anchor::Left)
            .fill(muted)
            .alpha(alpha);
        canvas.text(&text, (right.x, row)).size(value_size).anchor(Anchor::Right).fill(ink);

        let knob = left.mix(right, held_share((self.value - self.min) / (self.max - self.min)));
        let bar = |max: Vec2| Rect { min: left, max }.grown((2, 2));
        canvas.rounded_rectangle(bar(right), 2.0).fill(ink).alpha(0.18);
        canvas.rounded_rectangle(bar(knob), 2.0).fill(accent);
        let radius = if self.drag.is_held() { 7.5 } else { 6.0 };
        canvas.circle(knob, radius).fill(Color::WHITE).stroke(accent).line_width(2.5);

        let Self { area, min, max, step, value, .. } = *self;
        let slider = Some(SliderState { min, max, step, value, text });
        Widget { label: self.label.clone(), area, track: [left, right], slider }.describe(canvas);
    }

    fn text(&self, value: f64) -> String {
        let figure = number::figure(value, self.step);
        (if self.theme.is_some() { number::with_minus(&figure) } else { figure }) + &self.unit
    }

    /// The font sizes of its label and its value. Room is kept for the value at either end, so that they
    /// hold still as it moves.
    fn text_sizes(&self, canvas: &mut Canvas, text: &str) -> [f64; 2] {
        let usual = if self.theme.is_some() { THEMED_TEXT } else { 13.0 };
        let wanted = Widget::text_size(canvas, usual, TALLEST_TEXT * self.area.size().y);
        if self.theme.is_none() && wanted == usual {
            return [usual; 2];
        }
        let mut width = |text: &str| canvas.text(text, Vec2::ZERO).size(1.0).measure().size().x;
        let value = width(text).max(width(&self.text(self.min))).max(width(&self.text(self.max)));
        let (label, room) = (width(&self.label), self.area.size().x - 2.0 * MARGIN - GAP);
        let shared = (room / (label + value)).min(wanted);
        if shared >= usual || self.theme.is_none() {
            return [shared.max(usual); 2];
        }
        // The label gives way first, until the value has half the room.
        let value_size = (0.5 * room / value).max(shared).min(usual);
        [((room - value * value_size) / label).min(value_size), value_size]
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
