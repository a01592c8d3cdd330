use std::collections::VecDeque;

use carom_base::{Rect, Vec2};
use carom_canvas::{Canvas, Color};

use super::frame::Frame;
use super::{Axis, Series, Theory};
use crate::plot::add_sample;
use crate::{Caption, Theme};

/// Values against time, or against another value as in a phase plot. It keeps the last so many seconds.
///
/// ```
/// # use carom_kit::{Axis, LineChart, Theme};
/// let x = Axis::new().title("x").unit("m");
/// let mut phase = LineChart::new(10.0).x(x).y(Axis::new().title("v")).line("", Theme::LIGHT.blue);
/// phase.push_at(0.0, 0.5, [-1.2]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct LineChart {
    seconds: f64,
    /// With none, it is time.
    x: Option<Axis>,
    y: Axis,
    /// Times, each with its point.
    lines: Vec<Series<VecDeque<(f64, Vec2)>>>,
}

impl LineChart {
    /// An empty chart against time, which scrolls after so many seconds.
    pub fn new(seconds: f64) -> Self {
        Self { seconds: seconds.clamp(1e-60, 1e60), x: None, y: Axis::new(), lines: Vec::new() }
    }

    /// Against this, and not against time.
    pub fn x(self, x: Axis) -> Self {
        Self { x: Some(x), ..self }
    }

    /// With this axis for its values.
    pub fn y(self, y: Axis) -> Self {
        Self { y, ..self }
    }

    /// With one more line. One with no label isn't in the legend.
    pub fn line(mut self, label: impl Into<Caption>, color: Color) -> Self {
        self.lines.push(Series::new(label.into(), color));
        self
    }

    /// Adds a value to each line. One that isn't finite leaves a gap, and an earlier time starts over.
    pub fn push(&mut self, time: f64, values: impl IntoIterator<Item = f64>) {
        self.push_at(time, time, values);
    }

    /// The same, at this `x`.
    pub fn push_at(&mut self, time: f64, x: f64, values: impl IntoIterator<Item = f64>) {
        for (line, value) in self.lines.iter_mut().zip(values) {
            add_sample(&mut line.data, (time, Vec2::new(x, value)), self.seconds, |it| it.0);
        }
    }

    /// Draws it, with a dot at the end of each line.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: impl Into<Rect>,
        theme: &Theme,
        theory: Option<Theory>,
    ) {
        let legend = &mut self.lines.iter().map(|line| (line.label.clone(), line.color));
        let mut frame = Frame::new(canvas, area.into(), theme, self.y.heading(), legend, theory);
        let samples = || self.lines.iter().flat_map(|line| &line.data);
        let end = samples().map(|it| it.0).fold(self.seconds, f64::max);
        let time = || Axis::new().title("Time").unit("s").range(end - self.seconds, end);
        frame.fit_x(&self.x.clone().unwrap_or_else(time), &mut samples().map(|it| it.1.x));
        let theory = frame.sample(theory);
        frame.fit_y(&self.y, &mut samples().map(|it| &it.1).chain(&theory).map(|at| at.y));
        frame.number_x();
        frame.trace_theory(&theory);
        for Series { color, data, .. } in &self.lines {
            frame.trace(&mut data.iter().map(|it| it.1), *color, &[]);
            let head = data.back().map(|(_, at)| frame.place(at.x, at.y));
            if let Some(head) = head.filter(|&at| frame.plot.grown((1, 1)).contains(at)) {
                frame.canvas.circle(head, 3.5).fill(*color);
            }
        }
    }
}
