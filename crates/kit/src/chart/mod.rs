//! Charts in a [`Theme`](crate::Theme)'s colours. Each holds its data, and is given an area as it is drawn.

mod axis;
mod bars;
mod frame;
mod histogram;
mod lines;

use carom_canvas::Color;

pub use self::axis::Axis;
pub use self::bars::BarChart;
pub use self::histogram::Histogram;
pub use self::lines::LineChart;
use crate::Caption;

/// A function to draw over a chart's data as a dashed line, and its name.
pub type Theory<'a> = (&'a str, &'a dyn Fn(f64) -> f64);

/// One line, bar or population.
#[derive(Clone, Debug, PartialEq)]
struct Series<T> {
    label: Caption,
    color: Color,
    data: T,
}

impl<T: Default> Series<T> {
    fn new(label: Caption, color: Color) -> Self {
        Self { label, color, data: T::default() }
    }
}
