//! When impacts give way to a lasting contact, and when that gives way to trajectory again.
//!
//! No rule here is a bare threshold of speed, which is what makes slow balls stick in other engines.

use carom_base::Vec2;

use super::Exact;
use super::links::Link;
use super::mover::Mover;
use crate::geometry::{SKIN, Separation};
use crate::trajectory::settles;

/// A speed, in pixels a second, that can't be told from rounding.
pub(super) const STILL: f64 = 1e-7;
/// When both of a pair have lost this much in one step, as the sum of 1 − e over their impacts, they
/// are in a cluster that is collapsing, and would meet infinitely often.
const COLLAPSE: f64 = 4.0;
/// What each impact adds to that if no time has passed since the last, so that an elastic row which is
/// jammed between walls ends too.
const JAM: f64 = 0.004;
/// The overlap that is left alone between two moving bodies, as a share of the smaller.
const SLOP: f64 = 0.004;
/// In a crowd, bodies closer than this share of the smaller are solved together.
const MARGIN: f64 = 0.2;
/// A one-way body stops what meets it from at least this far up, as the sine of the angle.
const UPWARD: f64 = 0.1;

impl Mover {
    /// Counts an impact towards a collapse.
    pub fn count_impact(&mut self, bounce: f64, time: f64) {
        let jammed = if time - self.last_impact < 1e-10 { JAM } else { 0.0 };
        self.loss += (1.0 - bounce).max(0.0) + jammed;
        self.last_impact = time;
    }

    fn is_collapsing(&self) -> bool {
        !self.is_dynamic() || self.loss > COLLAPSE
    }
}

impl Exact {
    /// The size that a pair's tolerances are shares of.
    #[inline]
    pub(super) fn scale(&self, a: u32, b: u32) -> f64 {
        let (first, second) = (&self.movers[a], &self.movers[b]);
        if second.is_dynamic() { first.size().min(second.size()) } else { first.size() }
    }

    /// The overlap that isn't eased. Against a fixed shape there is none, or a seam could catch it.
    #[inline]
    pub(super) fn slop(&self, a: u32, b: u32) -> f64 {
        if self.movers[b].is_dynamic() { SLOP * self.scale(a, b) } else { 0.0 }
    }

    /// Whether a pair overlaps by so much that it must be eased apart.
    #[inline]
    pub(super) fn overlaps(&self, a: u32, b: u32, gap: Separation) -> bool {
        gap.distance < -2.0 * self.slop(a, b) - 20.0 * SKIN
    }

    /// Whether a pair is close enough to be solved together in a crowd.
    #[inline]
    pub(super) fn is_near(&self, a: u32, b: u32, gap: Separation) -> bool {
        gap.distance + self.parting_speed(a, b, gap.normal) * self.dt < MARGIN * self.scale(a, b)
    }

    /// Whether a one-way mover lets the other through, as they stand.
    #[inline]
    pub(super) fn passes(&self, a: u32, b: u32, gap: Separation) -> bool {
        self.movers[b].one_way
            && (gap.normal.dot(self.params.up()) < UPWARD
                || gap.distance < -0.01 * self.scale(a, b))
    }

    #[inline]
    pub(super) fn parting_speed(&self, a: u32, b: u32, normal: Vec2) -> f64 {
        (self.movers[a].motion(self.now).velocity - self.movers[b].motion(self.now).velocity)
            .dot(normal)
    }

    /// The most that can press a lasting contact shut.
    pub(super) fn weight(&self, link: &Link) -> f64 {
        let pull =
            |mover: u32| (self.movers[mover].push + self.movers[mover].attraction).length_squared();
        pull(link.a).max(pull(link.b)).sqrt()
    }

    /// Whether a lasting contact is still shut. Sliding over a curve opens it by up to a step's fall.
    pub(super) fn is_shut(&self, link: &Link) -> bool {
        link.gap.distance <= self.weight(link) * self.dt * self.dt + 20.0 * SKIN
    }

    /// Whether an impact at this speed ends in a lasting contact, and not a rebound.
    pub(super) fn will_last(&self, link: &Link, speed: f64) -> bool {
        let (a, b) = (&self.movers[link.a], &self.movers[link.b]);
        let [along_paths, by_forces] =
            [b.trajectory.acceleration - a.trajectory.acceleration, b.push - a.push]
                .map(|closing| closing.dot(link.gap.normal));
        let closing = if b.is_dynamic() { along_paths } else { along_paths.max(by_forces) };
        let pressing = if link.touching { self.weight(link) } else { closing };
        speed < STILL
            || settles(link.bounce * speed, pressing, link.bounce)
            || (a.is_collapsing() && b.is_collapsing())
    }

    /// Whether a lasting contact that is jolted apart at this speed would soon be shut again.
    pub(super) fn outlasts(&self, link: &Link, speed: f64) -> bool {
        speed < STILL || settles(speed, self.weight(link), link.bounce)
    }
}
