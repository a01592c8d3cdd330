use std::ops::{Range, RangeInclusive};

use crate::{Angle, Rect, Vec2};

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
        choices.get(self.below(choices.len() as u128) as usize)
    }

    /// A whole number drawn evenly from the range, ends included; its start if it is empty.
    pub fn integer(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (start, end) = (i128::from(*range.start()), i128::from(*range.end()));
        (start + self.below((end + 1 - start).max(1) as u128) as i128) as i64
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.range(0.0..1.0) < probability
    }

    /// −1 or 1.
    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { -1.0 } else { 1.0 }
    }

    /// A point drawn evenly from the area.
    pub fn point_in(&mut self, area: impl Into<Rect>) -> Vec2 {
        let Rect { min, max } = area.into();
        Vec2::new(self.range(min.x..max.x), self.range(min.y..max.y))
    }

    /// A vector of length 1, in any direction.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::polar(1.0, Angle::degrees(self.range(0.0..360.0)))
    }

    /// A vector of length 1, along one of the four diagonals.
    pub fn diagonal(&mut self) -> Vec2 {
        Vec2::new(self.sign(), self.sign()).unit()
    }

    /// Puts the items in any order, each as likely as the next.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u128 + 1) as usize);
        }
    }

    fn below(&mut self, count: u128) -> u128 {
        (u128::from(self.bits()) * count) >> 64
    }
}

/// A hash of the words that is the same on every platform and in every release.
pub fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| Random::new(hash ^ word).bits())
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
    fn dice_and_shuffles_are_fair() {
        let (mut random, mut faces, mut firsts) = (Random::new(3), [0_i32; 6], [0; 6]);
        for _ in 0..6000 {
            faces[random.integer(1..=6) as usize - 1] += 1;
            let mut cards = [0, 1, 2, 3, 4, 5];
            random.shuffle(&mut cards);
            firsts[cards[0]] += 1;
        }
        assert!(faces.iter().chain(&firsts).all(|count| (count - 1000).abs() < 120));
        assert_ne!(random.integer(i64::MIN..=i64::MAX), random.integer(i64::MIN..=i64::MAX));
    }

    #[test]
    fn neighbouring_streams_are_even_and_unrelated() {
        let first = |n: u32| Random::new(0).stream(n.to_le_bytes()).range(-1.0..1.0);
        let mean = (0..10_000).map(first).sum::<f64>() / 1e4;
        let correlation = (0..10_000).map(|n| first(n) * first(n + 1)).sum::<f64>() / 1e4 * 3.0;
        assert!(mean.abs() < 0.03 && correlation.abs() < 0.04, "{mean}, {correlation}");
    }
}
