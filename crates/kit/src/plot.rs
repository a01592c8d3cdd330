use std::collections::VecDeque;

use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color};

use crate::{Mix, number, theme};

/// The most samples that a line keeps. Any that come closer together replace the latest.
const SAMPLES: f64 = 2000.0;
/// The size of its text.
const FONT: f64 = 11.0;

/// Values against time, as they happen. It scrolls once it is full, and its scale fits what it shows.
///
/// ```
/// # use carom_canvas::Color;
/// # use carom_kit::Plot;
/// let mut plot = Plot::new((360, 16, 264, 150), 5.0).line("speed", Color::RED);
/// plot.push(0.0, [120.0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    area: Rect,
    seconds: f64,
    lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    label: String,
    color: Color,
    /// Times and values, oldest first.
    samples: VecDeque<Vec2>,
}

impl Plot {
    /// An empty plot over this area of the canvas, which shows the last so many seconds.
    pub fn new(area: impl Into<Rect>, seconds: f64) -> Self {
        Self { area: area.into(), seconds: seconds.max(1e-6), lines: Vec::new() }
    }

    /// With one more line.
    #[must_use]
    pub fn line(mut self, label: impl Into<String>, color: Color) -> Self {
        self.lines.push(Line { label: label.into(), color, samples: VecDeque::new() });
        self
    }

    /// Moves it.
    pub fn set_area(&mut self, area: impl Into<Rect>) {
        self.area = area.into();
    }

    /// Adds a value to each line. One that isn't finite leaves a gap, and an earlier time starts over.
    pub fn push(&mut self, time: f64, values: impl IntoIterator<Item = f64>) {
        for (Line { samples, .. }, value) in self.lines.iter_mut().zip(values) {
            add_sample(samples, Vec2::new(time, value), self.seconds, |sample| sample.x);
        }
    }

    /// Draws it.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.save();
        canvas.set_font_size(FONT);
        canvas.set_line_width(1.0);
        let foreground = theme::card(canvas, self.area);
        let top = self.draw_legend(canvas, foreground);
        let (shown, step) = self.scale();
        let ticks = || {
            number::ticks(shown.min.y, shown.max.y, step).map(|n| (n, number::abridged(n, step)))
        };
        let widest = ticks().map(|(_, text)| canvas.measure_text(&text).width).fold(0.0, f64::max);
        let min = Vec2::new(self.area.min.x + 16.0 + widest, top + 10.0);
        let max = self.area.max - Vec2::new(18.0, 24.0);
        let place = |sample: Vec2| {
            let (from, size) = (sample - shown.min, shown.size());
            Vec2::new(min.x.mix(max.x, from.x / size.x), max.y.mix(min.y, from.y / size.y))
        };

        for (value, text) in ticks() {
            let at = place(Vec2::new(shown.min.x, value));
            canvas.line(at, (max.x, at.y)).stroke(foreground).alpha(if value == 0.0 {
                0.4
            } else {
                0.12
            });
            canvas
                .text(text, (at.x - 6.0, at.y))
                .anchor(Anchor::Right)
                .fill(foreground)
                .alpha(0.65);
        }
        let every = number::round_step(self.seconds / ((max.x - min.x) / 44.0).clamp(1.0, 20.0));
        for time in number::ticks(shown.min.x, shown.max.x, every) {
            let at = place(Vec2::new(time, shown.min.y)) + Vec2::new(0.0, 5.0);
            let text = format_args!("{} s", number::figure(time, every));
            canvas.text(text, at).anchor(Anchor::Top).fill(foreground).alpha(0.65);
        }
        for Line { color, samples, .. } in &self.lines {
            let points: Vec<Vec2> = samples.iter().copied().map(place).collect();
            for stretch in points.split(|point| !point.is_finite()) {
                canvas.polyline(stretch).stroke(*color).line_width(2.0);
            }
        }
        canvas.restore();
    }

    /// Names the lines along the top, in as many rows as it takes, and gives the y below them.
    fn draw_legend(&self, canvas: &mut Canvas, foreground: Color) -> f64 {
        let left = self.area.min.x + 12.0;
        let mut at = Vec2::new(left, self.area.min.y + 15.0);
        for Line { label, color, .. } in &self.lines {
            let width = 12.0 + canvas.measure_text(label).width;
            if at.x > left && at.x + width > self.area.max.x - 6.0 {
                at = Vec2::new(left, at.y + 15.0);
            }
            canvas.circle((at.x + 4.0, at.y), 4.0).fill(*color);
            canvas.text(label, (at.x + 12.0, at.y)).anchor(Anchor::Left).fill(foreground);
            at.x += width + 12.0;
        }
        at.y + 8.0
    }

    /// The times and values to show, and the step between the values that are marked. Zero is
    /// always among them, so that a steady value looks steady.
    fn scale(&self) -> (Rect, f64) {
        let samples = self.lines.iter().flat_map(|line| &line.samples).filter(|it| it.is_finite());
        let (low, high) =
            samples.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), &at| (low.min(at), high.max(at)));
        let span = Some(high.y - low.y).filter(|span| *span > 1e-9).unwrap_or(1.0);
        let step = number::round_step(span / 4.0);
        // The slack keeps rounding in a value that sits on a mark from adding another.
        let bottom = (low.y / step + 1e-6).floor() * step;
        let top = (((low.y + span) / step - 1e-6).ceil() * step).max(bottom + step);
        let end = high.x.max(self.seconds);
        (Rect { min: Vec2::new(end - self.seconds, bottom), max: Vec2::new(end, top) }, step)
    }
}

/// Adds the latest sample to those of the last so many seconds. One from an earlier time starts over.
pub(crate) fn add_sample<T>(
    samples: &mut VecDeque<T>,
    sample: T,
    seconds: f64,
    time_of: impl Fn(&T) -> f64,
) {
    let time = time_of(&sample);
    if samples.back().is_some_and(|last| time_of(last) > time) {
        samples.clear();
    }
    if samples.iter().nth_back(1).is_some_and(|it| time - time_of(it) < seconds / SAMPLES) {
        samples.pop_back();
    }
    samples.extend(time.is_finite().then_some(sample));
    while samples.pop_front_if(|first| time_of(first) < time - seconds).is_some() {}
}
