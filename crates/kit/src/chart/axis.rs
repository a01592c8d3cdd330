use crate::Caption;
use crate::number::{round_step, ticks};

/// An axis that fits its data spans at least this share of their size, so that a steady value looks steady.
const LEAST_SPAN: f64 = 0.02;

/// What one of a chart's directions shows: `Axis::new().title("Energy").unit("J").range(0.0, 2000.0)`.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Axis {
    title: Caption,
    unit: String,
    pub(super) range: Option<[f64; 2]>,
}

impl Axis {
    /// One with no title, which fits its data.
    pub fn new() -> Self {
        Self::default()
    }

    /// With this title.
    pub fn title(self, title: impl Into<Caption>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// With this unit after its title.
    pub fn unit(self, unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// From one value up to another, whatever the data are. A range with no finite length is ignored.
    pub fn range(self, low: f64, high: f64) -> Self {
        Self { range: (low < high && (high - low).is_finite()).then_some([low, high]), ..self }
    }

    pub(super) fn heading(&self) -> Caption {
        match (self.title.is_empty(), &*self.unit) {
            (true, unit) | (_, unit @ "") => self.title.clone().then(unit),
            (_, unit) => self.title.clone().then(format!(" ({unit})")),
        }
    }

    /// Its range, or else one around the values that ends on round numbers, in about so many steps.
    pub(super) fn scale(&self, values: &mut dyn Iterator<Item = f64>, steps: f64) -> Scale {
        let steps = steps.clamp(2.0, 12.0);
        if let Some([low, high]) = self.range {
            return Scale { low, high, step: round_step((high - low) / steps) };
        }
        let ends = values.filter(|value| value.abs() < 1e300).map(|value| [value; 2]);
        let [low, high] = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let [low, high] = match LEAST_SPAN * low.abs().max(high.abs()) {
            least if least < 1e-300 => [0.0, 1.0],
            least if high - low < least => {
                [-0.5, 0.5].map(|side| (low + high) / 2.0 + side * least)
            }
            _ => [low, high],
        };
        let step = round_step((high - low) / steps);
        // The slack keeps rounding in a value that sits on a mark from adding another.
        Scale {
            low: (low / step + 1e-6).floor() * step,
            high: (high / step - 1e-6).ceil() * step,
            step,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    pub step: f64,
}

impl Scale {
    /// How far along a value is, from 0 at the low end to 1 at the high.
    pub fn share(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        ticks(self.low, self.high, self.step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(values: &[f64]) -> [f64; 2] {
        let scale = Axis::new().scale(&mut values.iter().copied(), 4.0);
        [scale.low, scale.high]
    }

    #[test]
    fn a_scale_fits_its_data_without_zero() {
        assert_eq!(ends(&[103.0, 137.0, f64::NAN, f64::INFINITY]), [100.0, 140.0]);
        assert_eq!(ends(&[]), [0.0, 1.0]);
    }

    #[test]
    fn rounding_in_a_steady_value_is_not_magnified() {
        assert_eq!(ends(&[284.2, 284.2 + 1e-11]), [280.0, 288.0]);
    }
}
