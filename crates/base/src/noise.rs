//! Perlin's gradient noise, with his quintic blend, summed over octaves.

use crate::Random;

/// The most octaves. Each halves the size of the detail, so later ones couldn't be seen.
const MOST_OCTAVES: u32 = 16;

/// A smooth random field, from −1 to 1, whose hills are about 1 apart. A seed gives the same one on every platform
/// and in every release.
///
/// ```
/// # use carom_base::Noise;
/// let hills = Noise::new(7).octaves(3);
/// let (here, beside) = (hills.at([2.0, 3.0]), hills.at([2.001, 3.0]));
/// assert!(here.abs() <= 1.0 && (here - beside).abs() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Noise {
    seed: u64,
    octaves: u32,
}

impl Noise {
    /// The field of this seed, with one octave.
    pub const fn new(seed: u64) -> Self {
        Self { seed, octaves: 1 }
    }

    /// With so many octaves, held to the range from 1 to 16. Each adds detail of half the size and half the height.
    pub fn octaves(self, octaves: u32) -> Self {
        Self { octaves: octaves.clamp(1, MOST_OCTAVES), ..self }
    }

    /// Its value at a point of one to three numbers: `[x]`, `[x, y]` or `[x, y, time]`. Those left out are 0. It is 0
    /// where a number isn't finite.
    pub fn at<const N: usize>(&self, point: [f64; N]) -> f64 {
        const { assert!(1 <= N && N <= 3, "noise has one, two or three dimensions") };
        let mut whole = [0.0; 3];
        whole[..N].copy_from_slice(&point);
        self.sum(whole)
    }

    fn sum(&self, point: [f64; 3]) -> f64 {
        let (mut random, mut sum, mut total) = (Random::new(self.seed), 0.0, 0.0);
        for octave in 0..self.octaves {
            let frequency = f64::from(1u32 << octave);
            // The noise is zero on its lattice, so that is moved off the whole numbers.
            let moved = point.map(|part| part * frequency + random.range(0.2..0.8));
            sum += gradient_noise(random.bits(), moved) / frequency;
            total += frequency.recip();
        }
        if sum.is_finite() { (sum / total).clamp(-1.0, 1.0) } else { 0.0 }
    }
}

/// Each corner of the lattice's cell has a slope, towards the middle of one of a cube's twelve edges.
fn gradient_noise(seed: u64, point: [f64; 3]) -> f64 {
    let cell = point.map(f64::floor);
    let mut sum = 0.0;
    for corner in 0..8 {
        let (mut hash, mut weight, mut offset) = (seed, 1.0, [0.0; 3]);
        for axis in 0..3 {
            let at = cell[axis] + f64::from(corner >> axis & 1);
            hash = Random::new(hash ^ at as i64 as u64).bits();
            offset[axis] = point[axis] - at;
            let t = 1.0 - offset[axis].abs();
            weight *= t * t * t * (t * (6.0 * t - 15.0) + 10.0);
        }
        let first = (hash >> 2) as u32 as usize % 3;
        let [u, v] = [offset[first], offset[(first + 1) % 3]];
        sum += weight * (if hash & 1 == 0 { u } else { -u } + if hash & 2 == 0 { v } else { -v });
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_even_smooth_and_unrelated_at_a_distance() {
        let (noise, mut random) = (Noise::new(5), Random::new(1));
        let (mut mean, mut square, mut far, mut other, mut steepest) = (0.0, 0.0, 0.0, 0.0, 0.0f64);
        for _ in 0..10_000 {
            let [x, y, z] = [(); 3].map(|()| random.range(-500.0..500.0));
            let value = noise.at([x, y, z]);
            mean += value / 1e4;
            square += value * value / 1e4;
            far += value * noise.at([x + 3.0, y, z]) / 1e4;
            other += value * Noise::new(6).at([x, y, z]) / 1e4;
            steepest = steepest.max((noise.at([x + 1e-3, y, z]) - value).abs() / 1e-3);
        }
        assert!(mean.abs() < 0.01 && (0.05..0.1).contains(&square), "{mean}, {square}");
        assert!(far.abs().max(other.abs()) < 0.05 * square && steepest < 3.0, "{far}, {steepest}");
    }

    /// Users' levels may be made of it. `web/tests/kit.test.js` holds wasm to the same number.
    #[test]
    fn a_seed_keeps_its_field() {
        assert_eq!(Noise::new(7).octaves(3).at([2.0, 3.0]), 0.16442117849434953);
    }

    #[test]
    fn whole_numbers_are_not_flat_and_no_point_gives_nan() {
        let noise = Noise::new(0).octaves(99);
        assert!((0..20).filter(|&n| noise.at([f64::from(n)]).abs() > 0.02).count() > 14);
        assert_eq!(noise.at([1.5]), noise.at([1.5, 0.0, 0.0]));
        for far in [f64::NAN, f64::INFINITY, f64::MAX, -1e300, 2e19] {
            assert!(noise.at([far, 1.0]).abs() <= 1.0);
        }
    }
}
