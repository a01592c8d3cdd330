//! Logistic mixing, as in the PAQ family of compressors.
//!
//! At a decision, each byte of a context's history votes for a side, unless an earlier decision ruled
//! it out. A table learns the logit x that each pattern of votes stands for, and the chance of a one
//! is p = σ(Σ wx). After a bit y, w += rate (y − p) x, and x += rate (y − p).

use alloc::boxed::Box;
use core::array::from_fn;

use wide::f32x4;

use crate::coder::Coder;
use crate::context::{CONTEXTS, Context, FIELDS};
use crate::filled;
use crate::history::Table;
use crate::tree::Tree;

/// A pattern has a digit in base 3 for each of five votes: none, for a zero, or for a one.
const PATTERNS: usize = 256;
const BIAS: f32 = 0.3;
const FIRST_WEIGHT: f32 = 0.3;
const WEIGHT_RATE: f32 = 0.003;
const PATTERN_RATE: f32 = 0.03;
const OPCODE_RATE: f32 = 0.12;
/// The logistic function is tabulated for logits within ±10, in steps of 1/200.
const MOST_STEPS: i32 = 2000;
const STEPS_PER_UNIT: f32 = 200.0;

pub struct Model {
    histories: Table,
    /// By field, context and pattern.
    logits: Box<[[[f32; PATTERNS]; CONTEXTS]; FIELDS]>,
    /// By `Context::place` and decision.
    opcode_logits: Box<[[f32; 256]; 1024]>,
    /// For the contexts, the opcode and the bias. By field, and by which contexts have a vote.
    weights: Box<[[[f32x4; 2]; 1 << CONTEXTS]; FIELDS]>,
    /// Each number's low five bits, read in base 3.
    ternary: [u8; 256],
    logistic: [f32; 2 * MOST_STEPS as usize + 1],
}

impl Model {
    pub fn new() -> Self {
        // The odds grow from e^-10 by products, since `exp` might differ between the two ends.
        let mut odds = 4.54e-5_f32;
        let logistic = from_fn(|_| {
            odds *= 1.005_012_5;
            odds / (1.0 + odds)
        });
        Self {
            histories: Table::new(),
            logits: filled([from_fn(first_logit); CONTEXTS]),
            opcode_logits: filled([0.0; 256]),
            weights: filled([[f32x4::splat(FIRST_WEIGHT); 2]; 1 << CONTEXTS]),
            ternary: from_fn(|bits| (0..5).rfold(0, |sum, n| 3 * sum + (bits as u8 >> n & 1))),
            logistic,
        }
    }

    /// Writes `byte`, or ignores it and reads one.
    // A browser swaps in optimised code only between calls.
    #[inline(never)]
    pub fn code(&mut self, coder: &mut impl Coder, context: &Context, tree: &Tree, byte: u8) -> u8 {
        let (field, histories) = (context.field() as usize, self.histories.get(context.hashes()));
        let (logits, weights) = (&mut self.logits[field], &mut self.weights[field]);
        let opcode_logits = &mut self.opcode_logits[context.place()];
        let (mut least, mut most, mut decision) = (0, u8::MAX, 0);
        let mut voters = histories.present();
        while least < most {
            let pivot = tree[decision];
            let ones = voters & histories.at_least(pivot);
            let digits = |mask: u64, n: usize| self.ternary[usize::from((mask >> (8 * n)) as u8)];
            let patterns: [_; CONTEXTS] =
                from_fn(|n| usize::from(digits(voters, n) + digits(ones, n)));
            let x: [_; CONTEXTS] = from_fn(|n| logits[n][patterns[n]]);
            let inputs = [[x[0], x[1], x[2], x[3]], [x[4], x[5], opcode_logits[decision], BIAS]];
            let inputs = inputs.map(f32x4::from_array);
            let weights = &mut weights[nonzero_bytes(voters) % (1 << CONTEXTS)];
            // The order of this sum is ours, so that it is the same on every processor.
            let [a, b, c, d] = (weights[0] * inputs[0] + weights[1] * inputs[1]).to_array();
            let step = round(((a + c) + (b + d)) * STEPS_PER_UNIT).clamp(-MOST_STEPS, MOST_STEPS);
            let chance = self.logistic[(step + MOST_STEPS) as usize];

            let bit = coder.code(byte >= pivot, round(chance * 65536.0) as u16);

            let error = if bit { 1.0 - chance } else { -chance };
            *weights = from_fn(|n| weights[n] + inputs[n] * (WEIGHT_RATE * error));
            opcode_logits[decision] += OPCODE_RATE * error;
            for n in 0..CONTEXTS {
                logits[n][patterns[n]] = x[n] + PATTERN_RATE * error;
            }
            if bit {
                (decision, least, voters) = (decision + usize::from(pivot - least), pivot, ones);
            } else {
                (decision, most, voters) = (decision + 1, pivot - 1, voters ^ ones);
            }
        }
        self.histories.add(&histories, least);
        least
    }
}

/// A guess, before any learning. A newer vote counts for more.
fn first_logit(mut pattern: usize) -> f32 {
    let (mut lead, mut total, mut weight) = (0.0, 0.0, 1.0);
    while pattern > 0 {
        let vote = [0.0, -weight, weight][pattern % 3];
        (lead, total) = (lead + vote, total + f32::abs(vote));
        (pattern, weight) = (pattern / 3, 0.8 * weight);
    }
    lead / (0.2 * total + 0.5)
}

/// A bit for each byte that isn't zero, of bytes under 128. The product gathers their top bits.
fn nonzero_bytes(bytes: u64) -> usize {
    let tops = (bytes + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
    (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize
}

/// Rounds a number within ±2^22, by pushing its fraction out of the mantissa. `as` is slow in wasm.
fn round(number: f32) -> i32 {
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
