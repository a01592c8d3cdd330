use std::collections::VecDeque;
use std::sync::Arc;

use carom_base::{Rect, Vec2};
use carom_canvas::{Canvas, Color};

use super::frame::Frame;
use super::{Axis, Series, Theory};
use crate::{Caption, Mix, Theme};

/// The moments that it averages over.
const MOMENTS: f64 = 16.0;

/// How many values of a population lie in each bin, as a density: a bar's area is its share of them, so that a
/// probability distribution can be drawn over it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Histogram {
    x: Axis,
    y: Axis,
    bins: usize,
    seconds: f64,
    /// Times, each with the values then.
    populations: Vec<Series<Moments>>,
}

type Moments = VecDeque<(f64, Arc<[f64]>)>;

impl Histogram {
    /// An empty one, whose axis is cut into so many bins, from 1 to 1,000.
    pub fn new(x: Axis, bins: usize) -> Self {
        Self { x, y: Axis::new(), bins: bins.clamp(1, 1000), seconds: 0.0, populations: Vec::new() }
    }

    /// With this axis for its density.
    pub fn y(self, y: Axis) -> Self {
        Self { y, ..self }
    }

    /// Averaged over the last so many seconds, which steadies it.
    pub fn averaged(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// With one more population.
    pub fn population(mut self, label: impl Into<Caption>, color: Color) -> Self {
        self.populations.push(Series::new(label.into(), color));
        self
    }

    /// Gives each population its values at a time.
    pub fn push(&mut self, time: f64, populations: impl IntoIterator<Item = Vec<f64>>) {
        for (Series { data, .. }, values) in self.populations.iter_mut().zip(populations) {
            data.retain(|(then, _)| *then > time - self.seconds && *then < time);
            if data.iter().nth_back(1).is_some_and(|it| time - it.0 < self.seconds / MOMENTS) {
                data.pop_back();
            }
            data.push_back((time, values.into()));
        }
    }

    /// Draws it.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: impl Into<Rect>,
        theme: &Theme,
        theory: Option<Theory>,
    ) {
        let legend = &mut self.populations.iter().map(|it| (it.label.clone(), it.color));
        let mut frame = Frame::new(canvas, area.into(), theme, self.y.heading(), legend, theory);
        let x = frame.fit_x(&self.x, &mut self.populations.iter().flat_map(|it| values(&it.data)));
        let densities =
            |it: &Series<Moments>| densities(values(&it.data), [x.low, x.high], self.bins);
        let (all, theory): (Vec<_>, _) =
            (self.populations.iter().map(densities).collect(), frame.sample(theory));
        let heights = all.iter().flatten().copied().chain(theory.iter().map(|at| at.y));
        let y = frame.fit_y(&self.y, &mut heights.chain([0.0]));
        frame.number_x();
        let alpha = if all.len() > 1 { 0.55 } else { 0.85 };
        for (population, densities) in self.populations.iter().zip(all) {
            for (bin, density) in densities.into_iter().enumerate() {
                let edge = |n: usize| x.low.mix(x.high, n as f64 / self.bins as f64);
                let min = frame.place(edge(bin), density.clamp(y.low, y.high));
                let max = frame.place(edge(bin + 1), y.low);
                let gap = Vec2::new((0.1 * (max.x - min.x)).min(1.0), 0.0);
                frame
                    .canvas
                    .rectangle(Rect { min, max: max - gap })
                    .fill(population.color)
                    .alpha(alpha);
            }
        }
        frame.trace_theory(&theory);
    }
}

fn values(moments: &Moments) -> impl Iterator<Item = f64> {
    moments.iter().flat_map(|(_, values)| values.iter().copied())
}

/// The share of the values in each bin, over its width. Those outside the range count, but have no bin.
fn densities(values: impl Iterator<Item = f64>, [low, high]: [f64; 2], bins: usize) -> Vec<f64> {
    let (mut counts, mut total, width) = (vec![0.0; bins], 0f64, (high - low) / bins as f64);
    for value in values.filter(|value| value.is_finite()) {
        total += 1.0;
        if (low..=high).contains(&value) {
            counts[(((value - low) / width) as usize).min(bins - 1)] += 1.0;
        }
    }
    counts.into_iter().map(|count| count / (total.max(1.0) * width)).collect()
}

#[test]
fn a_bar_s_area_is_its_share_of_all_the_values() {
    let values = [0.0, 1.0, 1.9, 4.0, 9.0, f64::NAN];
    assert_eq!(densities(values.into_iter(), [0.0, 4.0], 2), [0.6 / 2.0, 0.2 / 2.0]);
}
