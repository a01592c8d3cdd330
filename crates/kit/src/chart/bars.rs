use carom_base::Rect;
use carom_canvas::{Canvas, Color};

use super::frame::Frame;
use super::{Axis, Series};
use crate::{Caption, Theme};

/// The widest that a bar is drawn.
const WIDEST: f64 = 44.0;

/// A bar from zero for each of a few values. Its axis grows to hold all that it has shown, unless it has a range.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct BarChart {
    axis: Axis,
    bars: Vec<Series<f64>>,
    /// The least and the greatest value so far.
    extremes: [f64; 2],
}

impl BarChart {
    /// One with no bars.
    pub fn new(axis: Axis) -> Self {
        Self { axis, bars: Vec::new(), extremes: [0.0; 2] }
    }

    /// With one more bar.
    pub fn bar(mut self, label: impl Into<Caption>, color: Color) -> Self {
        self.bars.push(Series::new(label.into(), color));
        self
    }

    /// Gives each bar its value. One that isn't finite has no bar.
    pub fn set(&mut self, values: impl IntoIterator<Item = f64>) {
        for (bar, value) in self.bars.iter_mut().zip(values) {
            bar.data = if value.is_finite() { value } else { 0.0 };
            self.extremes = [self.extremes[0].min(bar.data), self.extremes[1].max(bar.data)];
        }
    }

    /// Draws it. A bar that passes the end of the axis ends in a point.
    pub fn draw(&self, canvas: &mut Canvas, area: impl Into<Rect>, theme: &Theme) {
        let legend = &mut std::iter::empty();
        let mut frame = Frame::new(canvas, area.into(), theme, self.axis.heading(), legend, None);
        let scale = frame.fit_y(&self.axis, &mut self.extremes.into_iter());
        let pitch = frame.plot.size().x / self.bars.len() as f64;
        let half = (0.62 * pitch).min(WIDEST) / 2.0;
        for (n, Series { label, color, data }) in self.bars.iter().enumerate() {
            let x = frame.plot.min.x + (n as f64 + 0.5) * pitch;
            let [foot, end] =
                [0.0, *data].map(|it| frame.place(0.0, it.clamp(scale.low, scale.high)).y);
            let beyond = frame.place(0.0, *data).y - end;
            let tip = end + if beyond.abs() > 0.5 { 7f64.copysign(beyond) } else { 0.0 };
            let outline =
                [(x - half, foot), (x - half, end), (x, tip), (x + half, end), (x + half, foot)];
            frame.canvas.polygon(&outline.map(Into::into)).fill(*color);
            frame.write_below(x, label, pitch - 4.0);
        }
    }
}
