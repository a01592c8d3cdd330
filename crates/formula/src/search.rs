//! When a formula turns from false to true, as the things that it names move.
//!
//! Its truth can change only where one of its comparisons does, which is where that one's *margin*, the left side less
//! the right, passes zero. An interval is sampled at its ends and inside. If each margin keeps its sign there, and is
//! too straight to have dipped through zero between the samples, nothing happens in it. Otherwise it is cut in two, down
//! to rounding. So `abs(x - 300) < 1` is caught however fast x goes by, and `x == 300` as it crosses.

use std::cmp::Ordering;

use crate::{Algebra, Binary, Plain, Unary};

/// Where an interval is cut. It is off the middle, so that nothing periodic looks the same at all three samples.
const CUT: f64 = 0.4817;
/// The most radians of a cycle that three samples can stand for.
const MOST_PHASE: f64 = 2.0;
/// The shortest interval, in seconds.
const INSTANT: f64 = 1e-15;
/// A margin may stray from its chord by this many times what its inner sample does. A parabola does so by 1.
const CAUTION: f64 = 16.0;
/// A bend of this share of a comparison's sides is rounding.
const NOISE: f64 = 1e-13;
/// A margin that changes by this share of its greatest size in an instant has jumped, and didn't pass zero.
const JUMP: f64 = 1e-3;

/// Works in plain numbers, and notes each comparison.
#[derive(Default)]
pub struct Probe {
    /// Each margin, with the size of its sides.
    margins: Vec<[f64; 2]>,
    phases: Vec<f64>,
    /// By comparison, whether to take its sides as equal.
    ties: Vec<bool>,
    is_blind: bool,
}

impl Algebra for Probe {
    type Value = f64;

    fn number(value: f64) -> f64 {
        value
    }

    #[inline]
    fn unary(&mut self, function: Unary, a: f64) -> f64 {
        Plain.unary(function, a)
    }

    #[inline]
    fn binary(&mut self, function: Binary, a: f64, b: f64) -> f64 {
        Plain.binary(function, a, b)
    }

    #[inline]
    fn compare(&mut self, a: f64, b: f64) -> Option<Ordering> {
        let is_tie = self.ties.get(self.margins.len()) == Some(&true);
        if !self.is_blind {
            self.margins.push([a - b, a.abs() + b.abs()]);
        }
        if is_tie { Some(Ordering::Equal) } else { a.partial_cmp(&b) }
    }

    fn note_phase(&mut self, phase: f64) {
        self.phases.extend((!self.is_blind).then_some(phase));
    }
}

struct Sample {
    time: f64,
    value: f64,
    margins: Vec<[f64; 2]>,
    phases: Vec<f64>,
}

impl Sample {
    /// What isn't a number counts as true, so that the caller comes to see it.
    fn holds(&self) -> bool {
        self.value != 0.0
    }
}

/// A search of one formula over time.
pub struct Search<'a> {
    evaluate: &'a dyn Fn(f64, &mut Probe) -> f64,
    /// The samples left for following margins. With none, only a change of truth between samples is traced.
    samples: usize,
    /// By comparison, the greatest margin so far.
    sizes: Vec<f64>,
}

impl<'a> Search<'a> {
    /// `evaluate` works the formula out at a time. After so many `samples`, a brief spell of truth may be missed.
    pub fn new(evaluate: &'a dyn Fn(f64, &mut Probe) -> f64, samples: usize) -> Self {
        Self { evaluate, samples, sizes: Vec::new() }
    }

    /// Whether it has run out of samples.
    pub fn is_spent(&self) -> bool {
        self.samples == 0
    }

    /// The first time after the first of `times` and up to the last, at which the formula turns true or stops being a
    /// number. The others are where the motion has corners, in order. It also says whether the formula holds at the
    /// first of them, and at the time found or else the last.
    pub fn first_rise(&mut self, times: &[f64]) -> (Option<f64>, [bool; 2]) {
        let mut from = self.sample(times[0]);
        let first = from.holds();
        for &time in times {
            if time > from.time {
                let to = self.sample(time);
                if let Some((time, holds)) = self.between(&from, &to) {
                    return (Some(time), [first, holds]);
                }
                from = to;
            }
        }
        (None, [first, from.holds()])
    }

    fn sample(&mut self, time: f64) -> Sample {
        let mut probe = Probe { is_blind: self.is_spent(), ..Probe::default() };
        let value = (self.evaluate)(time, &mut probe);
        self.samples = self.samples.saturating_sub(1);
        self.sizes.resize(self.sizes.len().max(probe.margins.len()), 0.0);
        for (size, [margin, _]) in self.sizes.iter_mut().zip(&probe.margins) {
            *size = size.max(margin.abs());
        }
        Sample { time, value, margins: probe.margins, phases: probe.phases }
    }

    fn between(&mut self, from: &Sample, to: &Sample) -> Option<(f64, bool)> {
        let rises = !from.holds() && to.holds() || !from.value.is_nan() && to.value.is_nan();
        let time = from.time + CUT * (to.time - from.time);
        if to.time - from.time <= INSTANT || time <= from.time || time >= to.time {
            let touches = || !from.holds() && self.holds_in_passing(from, to);
            return (rises || touches()).then_some((to.time, to.holds()));
        }
        if self.is_spent() && !rises {
            return None;
        }
        let inner = self.sample(time);
        let is_clear = || {
            let margins = from.margins.iter().zip(&inner.margins).zip(&to.margins);
            let is_aliased =
                from.phases.iter().zip(&to.phases).any(|(a, b)| (a - b).abs() > MOST_PHASE);
            !is_aliased
                && margins.into_iter().all(|((a, b), c)| keeps_sign([a[0], b[0], c[0]], b[1]))
        };
        if from.holds() == inner.holds() && inner.holds() == to.holds() && !rises && is_clear() {
            return None;
        }
        self.between(from, &inner).or_else(|| self.between(&inner, to))
    }

    /// Whether it holds with each comparison that changes sides in this instant taken as equal.
    fn holds_in_passing(&self, from: &Sample, to: &Sample) -> bool {
        let passes = |((a, b), size): ((&[f64; 2], &[f64; 2]), &f64)| {
            a[0].signum() == -b[0].signum() && (a[0] - b[0]).abs() <= JUMP * size
        };
        let ties: Vec<bool> =
            from.margins.iter().zip(&to.margins).zip(&self.sizes).map(passes).collect();
        ties.contains(&true)
            && (self.evaluate)(to.time, &mut Probe { ties, ..Probe::default() }).abs() > 0.0
    }
}

/// Whether a margin with these three samples stays on one side of zero, or isn't a number at all.
fn keeps_sign([a, b, c]: [f64; 3], sides: f64) -> bool {
    let side = |margin: f64| margin.partial_cmp(&0.0);
    let bend = (b - (a + CUT * (c - a))).abs();
    let room = a.abs().min(c.abs()).max((c - a).abs());
    side(a) == side(b)
        && side(b) == side(c)
        && (!bend.is_finite() || bend <= (room / CAUTION).max(NOISE * sides))
}
