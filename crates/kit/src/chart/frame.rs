//! What every chart has around its data.
//!
//! ```text
//! Speed (m/s)  ● red  ● blue     the heading, and the legend
//!  2 ┼──────────────────
//!  0 ┼──────────────────         the plot
//!    0      1      2
//!          x (m)
//! ```

use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color, LineJoin};

use super::axis::Scale;
use super::{Axis, Theory};
use crate::number::tick;
use crate::{Caption, Mix, Theme};

pub(super) const FONT: f64 = 14.0;
const MARGIN: f64 = 12.0;
/// The height of a line of text.
const ROW: f64 = 18.0;
/// The least room from one number of an axis to the next.
const PITCH: Vec2 = Vec2::new(58.0, 24.0);
/// The straight pieces that a theory is drawn in.
const PIECES: u32 = 160;

pub(super) struct Frame<'a> {
    pub canvas: &'a mut Canvas,
    theme: &'a Theme,
    /// What is left for the data.
    pub plot: Rect,
    x: Scale,
    y: Scale,
}

impl<'a> Frame<'a> {
    /// Draws the card, and along its top in as many rows as it takes, the heading and the legend.
    pub fn new(
        canvas: &'a mut Canvas,
        area: Rect,
        theme: &'a Theme,
        heading: Caption,
        legend: &mut dyn Iterator<Item = (Caption, Color)>,
        theory: Option<Theory>,
    ) -> Self {
        theme.card(canvas, area);
        let inside = area.grown((-MARGIN, -MARGIN / 2.0));
        let mut at = inside.min + Vec2::new(0.0, ROW / 2.0 + 2.0);
        let keys = legend.map(|(label, color)| (label, Some([color; 2])));
        let dashed = theory.map(|(name, _)| (name.into(), Some([theme.ink, Color::TRANSPARENT])));
        for (label, key) in [(heading, None)].into_iter().chain(keys).chain(dashed) {
            if label.is_empty() {
                continue;
            }
            let indent = if key.is_some() { 18.0 } else { 0.0 };
            let width = indent + label.measure(canvas, FONT).x;
            if at.x > inside.min.x && at.x + width > inside.max.x {
                at = Vec2::new(inside.min.x, at.y + ROW);
            }
            if let Some([ends, middle]) = key {
                for (left, color) in [(0.0, ends), (8.0, ends), (4.0, middle)] {
                    canvas.rectangle((at.x + left, at.y - 1.5, 5.0, 3.0)).fill(color);
                }
            }
            let color = if key.is_some() { theme.muted } else { theme.ink };
            label.draw(canvas, (at.x + indent, at.y), Anchor::Left, FONT, color);
            at.x += width + MARGIN;
        }
        let top = if at.x > inside.min.x { at.y + ROW } else { at.y };
        let plot =
            Rect { min: Vec2::new(inside.min.x, top), max: inside.max - Vec2::new(6.0, ROW + 2.0) };
        let unit = Scale { low: 0.0, high: 1.0, step: 1.0 };
        Self { canvas, theme, plot, x: unit, y: unit }
    }

    /// Scales the x axis to these values, and draws its title. It comes before [`fit_y`](Self::fit_y).
    pub fn fit_x(&mut self, axis: &Axis, values: &mut dyn Iterator<Item = f64>) -> Scale {
        let heading = axis.heading();
        if !heading.is_empty() {
            let at = (self.plot.center().x + MARGIN, self.plot.max.y + ROW + 2.0);
            heading.draw(self.canvas, at, Anchor::Bottom, FONT, self.theme.ink);
            self.plot.max.y -= ROW - 2.0;
        }
        self.x = axis.scale(values, (self.plot.size().x - 2.0 * MARGIN) / PITCH.x);
        self.x
    }

    /// Scales the y axis to these values, and draws its numbers and lines.
    pub fn fit_y(&mut self, axis: &Axis, values: &mut dyn Iterator<Item = f64>) -> Scale {
        self.y = axis.scale(values, self.plot.size().y / PITCH.y);
        let Scale { step, .. } = self.y;
        let numbers: Vec<_> =
            self.y.ticks().map(|it| (it, Caption::from(tick(it, step)))).collect();
        let widths = numbers.iter().map(|(_, number)| number.measure(self.canvas, FONT).x);
        self.plot.min.x += widths.fold(FONT, f64::max) + 6.0;
        for (value, number) in numbers {
            let at = self.place(self.x.low, value);
            self.rule(at, Vec2::new(self.plot.max.x, at.y), value);
            number.draw(self.canvas, (at.x - 6.0, at.y), Anchor::Right, FONT, self.theme.muted);
        }
        self.y
    }

    /// Draws the x axis's numbers and lines.
    pub fn number_x(&mut self) {
        for value in self.x.ticks() {
            let at = self.place(value, self.y.low);
            self.rule(at, Vec2::new(at.x, self.plot.min.y), value);
            self.write_below(at.x, &tick(value, self.x.step).into(), PITCH.x);
        }
    }

    /// Writes under the plot, smaller if it would be wider than `room`.
    pub fn write_below(&mut self, x: f64, words: &Caption, room: f64) {
        let size = FONT.min(room / words.measure(self.canvas, 1.0).x);
        words.draw(
            self.canvas,
            (x, self.plot.max.y + 3.0 + ROW / 2.0),
            Anchor::Center,
            size,
            self.theme.muted,
        );
    }

    fn rule(&mut self, from: Vec2, to: Vec2, value: f64) {
        let color = if value == 0.0 { self.theme.muted.faded(0.7) } else { self.theme.faint };
        self.canvas.line(from, to).stroke(color).line_width(1.0);
    }

    /// Where a point is on the canvas. One that is far outside the plot is brought nearer, in the same direction.
    pub fn place(&self, x: f64, y: f64) -> Vec2 {
        let [x, y] = [self.x.share(x), self.y.share(y)]
            .map(|it| if it.is_finite() { it.clamp(-1e3, 1e3) } else { it });
        Vec2::new(self.plot.min.x.mix(self.plot.max.x, x), self.plot.max.y.mix(self.plot.min.y, y))
    }

    /// Draws a line through the points as far as they lie in the plot, with a gap at each that isn't finite.
    pub fn trace(&mut self, points: &mut dyn Iterator<Item = Vec2>, color: Color, dashes: &[f64]) {
        let points: Vec<Vec2> = points.map(|at| self.place(at.x, at.y)).collect();
        let canvas = &mut *self.canvas;
        canvas.save();
        if !points.iter().all(|&at| self.plot.grown((1, 1)).contains(at)) {
            canvas.begin_path();
            canvas.rect(self.plot.grown((1, 1)));
            canvas.clip();
        }
        canvas.set_line_join(LineJoin::Bevel);
        canvas.set_line_dash(dashes);
        for stretch in points.split(|point| !point.is_finite()) {
            canvas.polyline(stretch).stroke(color).line_width(if dashes.is_empty() {
                2.2
            } else {
                1.5
            });
        }
        canvas.restore();
    }

    /// Points along a theory, across the x axis.
    pub fn sample(&self, theory: Option<Theory>) -> Vec<Vec2> {
        let xs =
            (0..=PIECES).map(|n| self.x.low.mix(self.x.high, f64::from(n) / f64::from(PIECES)));
        theory.map_or(Vec::new(), |(_, function)| xs.map(|x| Vec2::new(x, function(x))).collect())
    }

    pub fn trace_theory(&mut self, points: &[Vec2]) {
        self.trace(&mut points.iter().copied(), self.theme.ink, &[5.0, 4.0]);
    }
}
