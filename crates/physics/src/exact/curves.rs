//! A lasting contact whose normal turns can't be kept by parabolas. In a world that may be
//! [handed over](crate::handover), the step stops before that happens.

use carom_base::Vec2;

use super::Exact;
use super::body::Mode;
use super::contact::ContactEdge;
use super::island::LARGEST;
use super::pair::TOUCHING;
use crate::trajectory::Trajectory;
use crate::{BodyId, Other};

/// The sine of the least turn that counts.
const TURN: f64 = 1e-9;

#[derive(Clone, Debug, Default)]
pub(super) struct CurveWatch {
    wanted: bool,
    /// When the step stopped, if it did.
    pub stopped: Option<f64>,
    /// The true motions of the bodies that were solved at the latest instant, which their parabolas only stand for.
    before: Vec<(u32, Trajectory)>,
}

impl Exact {
    /// As a step begins.
    pub fn stop_at_curves(&mut self, wanted: bool) {
        self.curves.wanted = wanted;
        self.curves.before.clear();
    }

    /// Before the island's contact forces are solved.
    pub(super) fn note_motion(&mut self) {
        let Self { curves, island, bodies, step, .. } = self;
        if curves.wanted {
            curves.before.retain(|(_, trajectory)| trajectory.start == step.now);
            curves.before.extend(
                island.bodies.iter().map(|&index| (index, bodies[index].trajectory.at(step.now))),
            );
        }
    }

    /// After it is on its parabolas: stops the step if any of it would slide over a curve. That must wait for the next
    /// while any other body is part way along a parabola that is true only at the step's end.
    pub(super) fn check_curves(&mut self) {
        let watches = self.curves.wanted && !self.step.any_deferred;
        if watches && self.island.edges(&self.contacts).any(|edge| self.turns(edge)) {
            let is_true = |index: u32| {
                self.bodies.extra(index).tally.borrowed == 0.0
                    || self.curves.before.iter().any(|noted| noted.0 == index)
            };
            if self.bodies.indices().all(is_true) {
                self.curves.stopped = Some(self.step.now);
            } else {
                self.step.output.approximated += self.island.bodies.len();
            }
        }
    }

    /// Once it has stopped, puts the bodies back on their true motions.
    pub(super) fn restore_motion(&mut self) {
        for &(index, trajectory) in &self.curves.before {
            self.bodies.launch(index, trajectory, &mut self.step.output);
        }
    }

    /// Whether its normal will have turned by the step's end, with no flush face to go on to.
    fn turns(&self, edge: &ContactEdge) -> bool {
        let (pair, normal, end) = (edge.pair(&self.bodies), edge.separation.normal, self.step.end);
        let goes_on = |body: u32| {
            let own = &self.bodies[body];
            let is_flush = |other: u32| {
                let next = self.bodies.pair(body, other);
                let separation = next.separation(end);
                let is_parallel = separation.normal.cross(normal).abs() <= TURN;
                other != body
                    && next.collides()
                    && separation.distance.abs() < TOUCHING
                    && is_parallel
            };
            own.is_dynamic()
                && self.broad_phase.any(
                    own.bounds(end).grown(Vec2::splat(TOUCHING)),
                    own.filter.layer,
                    is_flush,
                )
        };
        edge.loaded
            && !pair.b.is_wall()
            && pair.hull().radius > 0.0
            && pair.separation(end).normal.cross(normal).abs() > TURN
            && !goes_on(edge.a)
            && !goes_on(edge.b)
    }

    /// Whether any island, waking or not, is too large for series.
    pub fn has_crowd(&self) -> bool {
        let (mut seen, mut island) = (vec![false; self.bodies.len()], Vec::new());
        self.bodies.indices().any(|first| {
            let mut is_new = |body: u32| {
                self.bodies[body].is_dynamic() && !std::mem::replace(&mut seen[body as usize], true)
            };
            island.clear();
            island.extend(is_new(first).then_some(first));
            for place in 0..=LARGEST {
                let Some(&body) = island.get(place) else { break };
                let edges = self.contacts.of(body).map(|index| &self.contacts[index]);
                island.extend(
                    edges
                        .filter(|edge| !edge.sensor)
                        .map(|edge| edge.other(body))
                        .filter(|&other| is_new(other)),
                );
            }
            island.len() > LARGEST || self.bodies[first].mode == Mode::Deferred
        })
    }

    /// The lasting contacts that have been reported.
    pub fn reported(&self) -> Vec<(BodyId, Other)> {
        let edges = self.contacts.indices().filter_map(|index| self.contacts.get(index));
        edges
            .filter(|edge| edge.touching)
            .map(|edge| edge.names(&self.bodies))
            .map(|(a, b, _)| (a, b))
            .collect()
    }
}
