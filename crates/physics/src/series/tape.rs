//! The operations of expressions, in the order that they were made, and the recurrence of each.
//!
//! Expansion goes in two passes for each order. Whatever depends on positions alone *leads*: its term k + 1 is
//! known as soon as the velocities' term k is. What depends on velocities *lags*, since their term k + 1 comes
//! from the forces' term k, by way of the leading terms.

use std::cell::{RefCell, RefMut};

use super::expr::Expr;
use super::{ORDER, Series, convolve};

/// A vector that passes through zero within this many seconds starts from there.
const INSTANT: f64 = 1e-9;

/// How a node comes from earlier ones, which are named by their places.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    /// Its terms are given, or are filled in from outside.
    Input,
    Sum(usize, usize),
    Difference(usize, usize),
    /// A multiple, give or take a constant.
    Scale(usize, f64),
    Product(usize, usize),
    Quotient(usize, usize),
    Power(usize, f64),
    /// The length of the vector of two nodes.
    Length(usize, usize),
    /// The sine of a node. The next node is its cosine.
    Sine(usize),
    /// A function of the first node, whose slope is the second. That may be this node itself.
    Chain(usize, usize),
    /// The integral of a node, which may come later.
    Integral(usize),
}

#[derive(Debug, Default)]
pub(crate) struct Tape(RefCell<Nodes>);

#[derive(Debug, Default)]
struct Nodes {
    series: Vec<Series>,
    /// The leading operations and the lagging ones, each with its node.
    passes: [Vec<(usize, Op)>; 2],
}

impl Tape {
    /// Forgets every expression, none of which may be used again.
    pub fn clear(&self) {
        let mut nodes = self.0.borrow_mut();
        nodes.series.clear();
        nodes.passes.iter_mut().for_each(Vec::clear);
    }

    /// Every node's series, by its place.
    pub fn series(&self) -> RefMut<'_, [Series]> {
        RefMut::map(self.0.borrow_mut(), |nodes| &mut nodes.series[..])
    }

    /// A function of time that is known in full.
    pub fn given(&self, series: Series) -> Expr<'_> {
        if series.len <= 1 {
            return series.terms[0].into();
        }
        let expr = self.push(Op::Input, series.terms[0], series.len, false);
        self.0.borrow_mut().series[self.place(expr)] = series;
        expr
    }

    /// A velocity that starts at this value, and whose further terms will be filled in.
    pub fn unknown(&self, value: f64) -> Expr<'_> {
        self.push(Op::Input, value, ORDER + 1, true)
    }

    /// What starts at `value` and grows at a rate, which may depend on it.
    pub fn integral<'t>(&'t self, value: f64, rate: impl FnOnce(Expr<'t>) -> Expr<'t>) -> Expr<'t> {
        let entry = self.0.borrow().passes[0].len();
        let integral = self.push(Op::Integral(0), value, ORDER + 1, false);
        let rate = self.place(rate(integral));
        self.0.borrow_mut().passes[0][entry].1 = Op::Integral(rate);
        integral
    }

    /// An expression's node. A constant gets one now.
    pub fn place(&self, expr: Expr<'_>) -> usize {
        expr.place().unwrap_or_else(|| {
            let series = &mut self.0.borrow_mut().series;
            series.push(Series::new(&[expr.value]));
            series.len() - 1
        })
    }

    /// The place that the next node will have.
    pub(super) fn next_place(&self) -> usize {
        self.0.borrow().series.len()
    }

    pub(super) fn push(&self, op: Op, value: f64, len: usize, lags: bool) -> Expr<'_> {
        let mut nodes = self.0.borrow_mut();
        let (place, len) = (nodes.series.len(), len.min(ORDER + 1));
        nodes.series.push(Series { len, ..Series::default() });
        nodes.series[place].terms[0] = value;
        if !matches!(op, Op::Input) {
            nodes.passes[usize::from(lags)].push((place, op));
        }
        Expr::on(self, place, value, len, lags)
    }

    /// Finds the term of order `k` for all that leads.
    pub fn lead(&self, k: usize) {
        self.0.borrow_mut().run(0, k);
    }

    /// Finds it for all that lags.
    pub fn lag(&self, k: usize) {
        self.0.borrow_mut().run(1, k);
    }

    /// An expression's series up to `order`, on a tape with no unknowns.
    pub fn expand(&self, expr: Expr<'_>, order: usize) -> Series {
        let (place, nodes) = (self.place(expr), &mut *self.0.borrow_mut());
        let len = nodes.series[place].len.min(order + 1);
        (1..len).for_each(|k| (0..2).for_each(|pass| nodes.run(pass, k)));
        Series { len, ..nodes.series[place] }
    }
}

impl Nodes {
    fn run(&mut self, pass: usize, k: usize) {
        let series = &mut self.series[..];
        for &(place, op) in &self.passes[pass] {
            let own = &series[place];
            if k >= own.len {
                continue;
            }
            series[place].terms[k] = match op {
                Op::Input => continue,
                Op::Sum(a, b) => series[a].terms[k] + series[b].terms[k],
                Op::Difference(a, b) => series[a].terms[k] - series[b].terms[k],
                Op::Scale(a, factor) => series[a].terms[k] * factor,
                Op::Product(a, b) => series[a].product(&series[b], k),
                // From q·b = a.
                Op::Quotient(a, b) => {
                    let known = convolve(&own.terms[..k], &series[b].terms[1..=k]);
                    (series[a].terms[k] - known) / series[b].terms[0]
                }
                // From y′·a = p·a′·y.
                Op::Power(a, p) => {
                    let (a, weight) = (&series[a].terms, |j: usize| p * (k - j) as f64 - j as f64);
                    let sum: f64 = (0..k).map(|j| weight(j) * a[k - j] * own.terms[j]).sum();
                    sum / (k as f64 * a[0])
                }
                Op::Length(x, y) => length_term(own, &series[x], &series[y], k),
                // From sin′ = a′·cos and cos′ = −a′·sin.
                Op::Sine(a) => {
                    let times_rate = |other: &Series| {
                        let term = |j: usize| j as f64 * series[a].terms[j] * other.terms[k - j];
                        (1..series[a].len.min(k + 1)).map(term).sum::<f64>() / k as f64
                    };
                    let (sine, cosine) = (times_rate(&series[place + 1]), -times_rate(own));
                    series[place + 1].terms[k] = cosine;
                    sine
                }
                // From y′ = slope·a′.
                Op::Chain(a, slope) => {
                    let term =
                        |j: usize| j as f64 * series[a].terms[j] * series[slope].terms[k - j];
                    (1..=k).map(term).sum::<f64>() / k as f64
                }
                Op::Integral(rate) => series[rate].terms[k - 1] / k as f64,
            };
        }
    }
}

/// From s² = x² + y². A vector that starts from zero as tᵐ has the length tᵐ·|vector / tᵐ|.
fn length_term(own: &Series, x: &Series, y: &Series, k: usize) -> f64 {
    let size = |k: usize| x.terms[k].abs() + y.terms[k].abs();
    let m = (0..k).find(|&m| size(m) > if m == 0 { INSTANT * size(1) } else { 0.0 }).unwrap_or(k);
    if m == k {
        return (x.terms[k] * x.terms[k] + y.terms[k] * y.terms[k]).sqrt();
    }
    let square = |terms: &[f64]| convolve(terms, terms);
    let whole = square(&x.terms[m..=k]) + square(&y.terms[m..=k]);
    (whole - square(&own.terms[m + 1..k])) / (2.0 * own.terms[m])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::Vector;

    #[test]
    fn an_expression_expands_to_the_function_that_it_is() {
        let tape = Tape::default();
        let t = tape.given(Series::new(&[0.5, 1.0]));
        let (sine, cosine) = t.sin_cos(libm::sincos(0.5));
        let expr = sine / (t * t + 4.0).power(1.5) - Vector::new(cosine, t + 2.0).length();
        let truth = |t: f64| t.sin() / (t * t + 4.0).powf(1.5) - t.cos().hypot(t + 2.0);
        assert!((tape.expand(expr, ORDER).at(0.2) - truth(0.7)).abs() < 1e-14);
    }

    #[test]
    fn a_vector_that_starts_from_zero_has_a_length() {
        let tape = Tape::default();
        let t = tape.given(Series::new(&[0.0, 1.0]));
        let length = tape.expand(Vector::new(t * -3.0, t * t).length(), ORDER);
        assert!((length.at(0.3) - 0.3 * (9.0f64 + 0.09).sqrt()).abs() < 1e-15);
    }
}
