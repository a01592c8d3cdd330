use std::ops::Range;

/// A seeded source of random numbers: SplitMix64, whose sequence is the same on every platform and
/// in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The source that this seed starts.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// An independent source named by `label`, so that drawing from one stream never shifts another.
    pub fn stream(&self, label: impl AsRef<[u8]>) -> Self {
        let mix = |state: u64, &byte: &u8| Self::new(state ^ u64::from(byte)).bits();
        Self::new(label.as_ref().iter().fold(self.clone().bits(), mix))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number drawn evenly from the range.
    #[inline]
    pub fn range(&mut self, range: Range<f64>) -> f64 {
        let share = (self.bits() >> 11) as f64 / (1u64 << 53) as f64;
        range.start + share * (range.end - range.start)
    }

    /// One of the choices, each as likely as the next; `None` if there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(((u128::from(self.bits()) * choices.len() as u128) >> 64) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_splitmix64() {
        let mut random = Random::new(1_234_567);
        assert_eq!([random.bits(), random.bits()], [6457827717110365317, 3203168211198807973]);
    }

    #[test]
    fn neighbouring_streams_are_even_and_unrelated() {
        let first = |n: u32| Random::new(0).stream(n.to_le_bytes()).range(-1.0..1.0);
        let mean = (0..10_000).map(first).sum::<f64>() / 1e4;
        let correlation = (0..10_000).map(|n| first(n) * first(n + 1)).sum::<f64>() / 1e4 * 3.0;
        assert!(mean.abs() < 0.03 && correlation.abs() < 0.04, "{mean}, {correlation}");
    }
}
