//! The start of a step: which contacts still hold, which bodies are in a crowd, and every body's path.

use carom_base::{Angle, Vec2};

use super::Exact;
use super::cluster::LARGEST;
use super::handover::STILL;
use super::mover::{Mode, Mover};
use super::rows::Motion;
use crate::Side;
use crate::geometry::{SKIN, Separation};
use crate::trajectory::Trajectory;

/// A body looks at so many neighbours at most, and takes up so many new ones in a step. This bounds
/// the cost of thousands that start on one spot.
pub(super) const NEIGHBOURS: usize = 128;
const NEW_LINKS: usize = 8;

impl Exact {
    pub(super) fn plan(&mut self) {
        self.review_links();
        for index in self.struck.drain(..) {
            let mover = &mut self.movers[index];
            (mover.impacts, mover.loss, mover.last_impact) = (0, 0.0, f64::NEG_INFINITY);
        }
        self.renumber();
        for index in if std::mem::take(&mut self.fresh) { self.movers.bodies() } else { 0..0 } {
            let mover = &mut self.movers[index];
            if mover.is_awake() && std::mem::take(&mut mover.fresh) && mover.is_dynamic() {
                self.find_overlaps(index);
            }
        }
        self.for_each_island(|solver| {
            if solver.is_crowd() {
                solver.rail_cluster();
            }
        });
        for index in if self.railed { self.movers.bodies() } else { 0..0 } {
            if self.movers[index].mode == Mode::Railed {
                self.link_neighbours(index);
            }
        }
        self.for_each_island(Self::plan_island);
        self.queue.clear();
        let mut awake = 0;
        for index in self.movers.bodies() {
            let mover = &mut self.movers[index];
            let flies = mover.mode == Mode::Free && self.links.first(index).is_none();
            // A write, even of the same values, would send every mover back to memory.
            if mover.kicked | mover.crowded {
                (mover.kicked, mover.crowded) = (false, mover.crowded && !flies);
            }
            if flies {
                self.fly(index);
            }
            if self.movers[index].is_awake() {
                self.chart(index);
                awake += 1;
            }
        }
        self.predict_all(awake);
    }

    /// Measures each waking link again, and ends those that no longer could hold.
    fn review_links(&mut self) {
        for index in self.links.indices() {
            let Some(&link) = self.links.get(index) else { continue };
            let (a, b) = (&self.movers[link.a], &self.movers[link.b]);
            if !a.is_awake() && !b.is_awake() {
                continue;
            }
            let (gap, valid) = (a.gap(b, self.now), a.meets(b) && a.senses(b) == link.sensing);
            let (materials, changed) = (a.materials(b), b.mode == Mode::Driven || b.fresh);
            let at_corner = b.mode == Mode::Fixed && link.pressed && gap.normal != link.gap.normal;
            let entry = &mut self.links[index];
            (entry.gap, (entry.bounce, entry.friction)) = (gap, materials);
            let near = link.sensing
                || link.pressed && self.is_shut(&self.links[index])
                || self.is_near(link.a, link.b, gap);
            let holds = valid && near && (link.sensing || !self.passes(link.a, link.b, gap));
            if !link.sensing && (changed || !holds) {
                self.wake(link.a);
                self.wake(link.b);
            }
            if !holds {
                self.unlink(index);
            }
            if at_corner {
                self.cross_seam(link.a);
            }
        }
    }

    /// Rests a mover that has reached a corner on whatever fixed shape goes on from there.
    fn cross_seam(&mut self, index: u32) {
        let mover = &self.movers[index];
        let bounds = mover.hull.bounds(mover.trajectory.position_at(self.now));
        self.grid.query(bounds.grown(Vec2::splat(SKIN)), NEIGHBOURS, &mut self.found);
        for place in 0..self.found.len() {
            let other = self.found[place];
            let (first, second) = (&self.movers[index], &self.movers[other]);
            if second.mode != Mode::Fixed || !first.meets(second) || first.senses(second) {
                continue;
            }
            let gap = first.gap(second, self.now);
            if gap.distance.abs() < SKIN
                && self.parting_speed(index, other, gap.normal).abs() < STILL
                && (first.push + first.attraction).dot(gap.normal) < 0.0
                && !self.passes(index, other, gap)
                && self.links.between(index, other).is_none()
            {
                let link = self.link(index, other);
                self.links[link].pressed = true;
                self.report(link, 0.0, true);
            }
        }
    }

    /// Links a mover that code has placed to whatever it overlaps, to be eased out of that.
    fn find_overlaps(&mut self, index: u32) {
        if let Some(solid) = self.solid_around(&self.movers[index]) {
            self.put_outside(index, solid);
        }
        if !self.movers[index].collides {
            return;
        }
        let at = self.movers[index].trajectory.position_at(self.now);
        self.grid.query(self.movers[index].hull.bounds(at), NEIGHBOURS, &mut self.found);
        let shares_spot = |&other: &u32| {
            other != index && self.movers[other].trajectory.position_at(self.now) == at
        };
        if self.found.iter().any(shares_spot) {
            // Bodies on one spot have no direction to part in, so each is nudged its own way.
            let nudge = Vec2::polar(
                1e-6 * self.movers[index].size(),
                Angle::degrees(137.5 * f64::from(index)),
            );
            self.shift(index, nudge);
        }
        self.link_found(index, |solver, other, gap| solver.overlaps(index, other, gap));
    }

    fn put_outside(&mut self, index: u32, solid: u32) {
        let (at, hull) =
            (self.movers[index].trajectory.position_at(self.now), self.movers[index].hull);
        let gaps = self.parts(solid).map(|part| {
            let [from, to] = part.ends();
            crate::shape::nearest_on_segment(from, to, at) - at
        });
        if let Some(way) = gaps.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
            self.shift(index, way + way.unit() * (hull.extent(way.unit()) + hull.radius));
        }
    }

    fn shift(&mut self, index: u32, by: Vec2) {
        let (mover, trajectory) = (&self.movers[index], self.movers[index].trajectory.at(self.now));
        let position = self.contain(mover, trajectory.position + by);
        self.grid.set(index, mover.hull.bounds(position));
        self.launch(index, Trajectory { position, ..trajectory });
    }

    /// Links a mover in a crowd to all that it may press on in this step, but for bodies in free flight.
    fn link_neighbours(&mut self, index: u32) {
        let mover = &self.movers[index];
        let reach = mover.rail.kept.velocity.abs() * self.dt + Vec2::splat(0.2 * mover.size());
        let bounds = mover.hull.bounds(mover.trajectory.position_at(self.now)).grown(reach);
        self.found.clear();
        if mover.collides {
            self.grid.query(bounds, NEIGHBOURS, &mut self.found);
            self.found.retain(|&other| self.movers[other].mode != Mode::Free);
        }
        if !(self.params.area.contains(bounds.min) && self.params.area.contains(bounds.max)) {
            self.found.extend(Side::ALL.map(|side| side as u32));
            self.found.rotate_right(Side::ALL.len());
        }
        self.link_found(index, |solver, other, gap| solver.is_near(index, other, gap));
    }

    fn link_found(&mut self, index: u32, wanted: impl Fn(&Self, u32, Separation) -> bool) {
        let mut left = NEW_LINKS.min((4 * NEW_LINKS).saturating_sub(self.links.of(index).count()));
        for place in 0..self.found.len() {
            let other = self.found[place];
            let (first, second) = (&self.movers[index], &self.movers[other]);
            let allowed = left > 0 || second.mode == Mode::Fixed;
            if allowed && other != index && first.meets(second) && !first.senses(second) {
                let gap = first.gap(second, self.now);
                if wanted(self, other, gap)
                    && !self.passes(index, other, gap)
                    && self.links.between(index, other).is_none()
                {
                    self.link(index, other);
                    left = left.saturating_sub(1);
                }
            }
        }
    }

    /// Gathers each waking island of linked bodies in turn.
    fn for_each_island(&mut self, visit: impl Fn(&mut Self)) {
        let before = self.cluster.mark;
        for index in self.movers.bodies() {
            let Some(_) = self.links.first(index) else { continue };
            let mover: &Mover = &self.movers[index];
            if mover.is_awake() && mover.is_dynamic() && mover.mark <= before {
                self.gather_all(index);
                visit(self);
            }
        }
    }

    fn is_crowd(&self) -> bool {
        let mut links = self.cluster.links.iter().map(|&link| &self.links[link]);
        self.cluster.movers.len() > LARGEST
            || links.any(|link| self.overlaps(link.a, link.b, link.gap))
    }

    fn rail_cluster(&mut self) {
        self.railed = true;
        for &index in &self.cluster.movers {
            let mover = &mut self.movers[index];
            mover.rail(mover.motion(self.now));
        }
    }

    fn plan_island(&mut self) {
        if self.cluster.movers.iter().any(|&mover| self.movers[mover].mode == Mode::Railed) {
            self.rail_cluster();
            return self.support_crowd();
        }
        self.retain_links(|solver, _, index| {
            let link = solver.links[index];
            let (a, b) = (&solver.movers[link.a], &solver.movers[link.b]);
            let jolted = a.kicked || b.kicked || a.crowded;
            let speed =
                if jolted { solver.parting_speed(link.a, link.b, link.gap.normal) } else { 0.0 };
            solver.links[index].striking = speed < -STILL;
            (link.pressed || link.striking)
                && solver.is_shut(&link)
                && solver.outlasts(&link, speed)
        });
        for &index in &self.cluster.movers {
            self.movers[index].crowded = false;
        }
        if self.cluster.links.iter().any(|&link| self.links[link].striking) {
            self.resolve_impacts();
        }
        self.support(true);
    }

    /// Keeps a mover with no contacts on its parabola, or starts a new one if the forces have changed.
    fn fly(&mut self, index: u32) {
        let mover = &self.movers[index];
        let velocity = mover.trajectory.velocity_at(self.now);
        let pull = mover.pull(velocity, self.params.wind, self.dt);
        if pull != mover.trajectory.acceleration || mover.trajectory.spin_up != Angle::ZERO {
            let trajectory = mover.trajectory_with(
                self.now,
                mover.motion(self.now),
                Motion { velocity: pull, rim: 0.0 },
            );
            self.launch(index, trajectory);
        }
    }

    /// The nearest place that the walls allow the mover.
    pub(super) fn contain(&self, mover: &Mover, position: Vec2) -> Vec2 {
        let room = crate::walls::Room::new(
            self.params.area,
            self.params.walls,
            mover.hull.bounds(Vec2::ZERO),
        );
        if mover.walled { room.contain(position) } else { position }
    }
}
