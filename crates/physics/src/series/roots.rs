//! Where a series falls through zero.
//!
//! A polynomial has no more roots in an interval than its Bernstein coefficients there have changes of sign. So
//! halving the interval isolates every root, however briefly the polynomial dips (Lane and Riesenfeld, 1981). Each
//! is then found to rounding by Newton's method, kept within its bracket.

use super::{ORDER, Series};

/// After so many halvings an interval is as short as rounding, and what it holds counts as one root or none.
const HALVINGS: u32 = 52;

impl Series {
    /// The first time up to `span` at which it falls below zero, and which `counts`.
    pub fn first_fall(&self, span: f64, counts: &mut dyn FnMut(f64) -> bool) -> Option<f64> {
        let travel = self.travel(span);
        if self.terms[0].abs() >= travel || !travel.is_finite() {
            return None;
        }
        self.search(self.bernstein(span), [0.0, span], HALVINGS, counts)
    }

    /// The same for a quantity that rounding may have left at zero or just below it. It must fall `slack` lower
    /// than that, and the time given is when it passes zero, if it starts above.
    pub fn first_fall_past(
        &self,
        slack: f64,
        span: f64,
        counts: &mut dyn FnMut(f64) -> bool,
    ) -> Option<f64> {
        let mut raised = Self { len: self.len.max(1), ..*self };
        raised.terms[0] = self.terms[0].max(0.0) + slack;
        let time = raised.first_fall(span, counts)?;
        let [value, rate, bend] = self.jet(time);
        let back = value / rate;
        let is_simple = back > 0.0 && 2.0 * back < time && (bend * back).abs() < 1e-3 * -rate;
        Some(if is_simple && self.terms[0] >= -slack { time - back } else { time })
    }

    fn bernstein(&self, span: f64) -> [f64; ORDER + 1] {
        let (mut points, degree, mut factor) = (self.terms, self.len - 1, 1.0);
        for (k, point) in points.iter_mut().enumerate().take(self.len).skip(1) {
            factor *= span * k as f64 / (degree + 1 - k) as f64;
            *point = if *point == 0.0 { 0.0 } else { *point * factor };
        }
        for done in 0..degree {
            (done + 1..=degree).rev().for_each(|k| points[k] += points[k - 1]);
        }
        points
    }

    fn search(
        &self,
        mut points: [f64; ORDER + 1],
        [from, to]: [f64; 2],
        halvings: u32,
        counts: &mut dyn FnMut(f64) -> bool,
    ) -> Option<f64> {
        let last = self.len - 1;
        let changes = points[..=last].windows(2).filter(|p| (p[0] < 0.0) != (p[1] < 0.0)).count();
        if changes <= 1 || halvings == 0 {
            let falls = points[0] >= 0.0 && points[last] < 0.0;
            return falls.then(|| self.root_between(from, to)).filter(|&time| counts(time));
        }
        // De Casteljau's algorithm, which leaves the later half's points in place.
        let (mut early, middle) = (points, (from + to) / 2.0);
        for (done, first) in early.iter_mut().enumerate().take(last + 1).skip(1) {
            (0..=last - done).for_each(|k| points[k] = (points[k] + points[k + 1]) / 2.0);
            *first = points[0];
        }
        self.search(early, [from, middle], halvings - 1, counts)
            .or_else(|| self.search(points, [middle, to], halvings - 1, counts))
    }

    fn root_between(&self, mut above: f64, mut below: f64) -> f64 {
        let (mut time, mut stride) = ((above + below) / 2.0, below - above);
        for _ in 0..4 * HALVINGS {
            let [value, rate, _] = self.jet(time);
            *if value < 0.0 { &mut below } else { &mut above } = time;
            let newton = time - value / rate;
            let gains = newton >= above && newton <= below && 2.0 * (newton - time).abs() < stride;
            let next = if gains { newton } else { (above + below) / 2.0 };
            (stride, time) = ((next - time).abs(), next);
            if stride <= 2.0 * f64::EPSILON * time {
                break;
            }
        }
        time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The product of (root − t) over the roots.
    fn with_roots(roots: &[f64]) -> Series {
        roots.iter().fold(Series::new(&[1.0]), |product, &root| {
            let factor = Series::new(&[root, -1.0]);
            Series::new(&(0..=product.len).map(|k| product.product(&factor, k)).collect::<Vec<_>>())
        })
    }

    #[test]
    fn the_briefest_dip_is_found() {
        let time = with_roots(&[0.7, 0.7 + 1e-7, 3.0]).first_fall(2.0, &mut |_| true).unwrap();
        assert!((time - 0.7).abs() < 1e-8);
    }

    #[test]
    fn falls_come_in_order_and_rises_are_passed_over() {
        let mut seen = Vec::new();
        let found = with_roots(&[0.25, 0.5, 1.0, 1.5, 1.75]).first_fall(2.0, &mut |time| {
            seen.push((time * 1e9).round() / 1e9);
            false
        });
        assert_eq!((found, seen), (None, vec![0.25, 1.0, 1.75]));
    }

    #[test]
    fn a_flat_start_that_rises_has_no_fall() {
        let cubic = Series::new(&[-1e-14, 0.0, -1e-13, 5.0]);
        assert_eq!(cubic.first_fall_past(1e-12, 1.0, &mut |_| true), None);
    }
}
