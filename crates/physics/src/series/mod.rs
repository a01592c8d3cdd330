//! Taylor series in time, and expressions that expand themselves into one. Nothing here knows about bodies.
//!
//! An [`Expr`] is written as arithmetic is. Its value comes at once, and its operations go on a [`Tape`], which
//! then finds each further coefficient from those before it. That is automatic differentiation, as Jorba and Zou
//! use it (*A software package for the numerical integration of ODEs by means of high-order Taylor methods*, 2005).

mod expr;
mod roots;
mod tape;
mod vector;

pub(crate) use expr::Expr;
pub(crate) use tape::Tape;
pub(crate) use vector::Vector;

/// The highest power of time. For an error of ε, the least work is at −ln(ε) / 2 and a little more.
pub(crate) const ORDER: usize = 20;

/// c₀ + c₁t + c₂t² + …
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Series {
    /// Those past `len` are zero.
    pub terms: [f64; ORDER + 1],
    pub len: usize,
}

impl Series {
    pub fn new(terms: &[f64]) -> Self {
        let mut series = Self { len: terms.len(), ..Self::default() };
        series.terms[..terms.len()].copy_from_slice(terms);
        series.trimmed()
    }

    /// The same, without the zeros at its end.
    pub fn trimmed(mut self) -> Self {
        self.len =
            self.terms[..self.len].iter().rposition(|&term| term != 0.0).map_or(0, |k| k + 1);
        self
    }

    pub fn as_slice(&self) -> &[f64] {
        &self.terms[..self.len]
    }

    pub fn at(&self, t: f64) -> f64 {
        self.as_slice().iter().rev().fold(0.0, |sum, term| sum * t + term)
    }

    /// Its value and its first two derivatives.
    pub fn jet(&self, t: f64) -> [f64; 3] {
        let horner = |[f, d, e]: [f64; 3], term: &f64| [f * t + term, d * t + f, e * t + 2.0 * d];
        self.as_slice().iter().rev().fold([0.0; 3], horner)
    }

    /// The same function, with time counted from `t`.
    pub fn shifted(mut self, t: f64) -> Self {
        for done in 1..if t == 0.0 { 0 } else { self.len } {
            for k in (done..self.len).rev() {
                self.terms[k - 1] += self.terms[k] * t;
            }
        }
        self
    }

    pub fn derivative(&self) -> Self {
        let mut rate = Self { len: self.len.saturating_sub(1), ..Self::default() };
        (1..self.len).for_each(|k| rate.terms[k - 1] = self.terms[k] * k as f64);
        rate
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        self.terms.iter_mut().for_each(|term| *term *= factor);
        self
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.terms.iter_mut().zip(other.terms).for_each(|(term, other)| *term += other);
        Self { len: self.len.max(other.len), ..self }
    }

    /// The term of order `k` in the product of two: Σ aⱼ·bₖ₋ⱼ.
    #[inline]
    pub fn product(&self, other: &Self, k: usize) -> f64 {
        let (from, to) = ((k + 1).saturating_sub(other.len), self.len.min(k + 1));
        if from < to {
            convolve(&self.terms[from..to], &other.terms[k + 1 - to..=k - from])
        } else {
            0.0
        }
    }

    /// A bound on how far it strays from its first value within `t`.
    pub fn travel(&self, t: f64) -> f64 {
        self.as_slice().iter().skip(1).rev().fold(0.0, |sum, term| (sum + term.abs()) * t)
    }

    /// How long a series that was cut off after `order` stays within `error`, judged by its last two terms. Two,
    /// since an odd or even function lacks every other one.
    pub fn horizon(&self, order: usize, error: f64) -> f64 {
        let by_term = |k: usize| match self.terms[k].abs() {
            0.0 => f64::INFINITY,
            term => libm::pow(error / term, 1.0 / k as f64),
        };
        if self.terms[order].is_finite() { by_term(order - 1).min(by_term(order)) } else { 0.0 }
    }
}

/// Σ aⱼ·bₙ₋ⱼ, of two slices of one length. Two sums run side by side, so that neither waits for the other.
#[inline]
fn convolve(a: &[f64], b: &[f64]) -> f64 {
    let ((a_pairs, a_rest), (b_rest, b_pairs)) = (a.as_chunks::<2>(), b.as_rchunks::<2>());
    let mut sums = [a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum(), 0.0];
    for (a, b) in a_pairs.iter().zip(b_pairs.iter().rev()) {
        sums = [sums[0] + a[0] * b[1], sums[1] + a[1] * b[0]];
    }
    sums[0] + sums[1]
}
