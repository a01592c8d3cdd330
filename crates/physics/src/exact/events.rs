//! The way through a step, from one meeting to the next.

use carom_base::Vec2;

use super::Exact;
use super::mover::Mode;
use super::predict::Event;
use crate::geometry::SKIN;
use crate::walls::Room;
use crate::{Side, Wall, limits};

/// Meetings closer than this, in seconds, are at one instant.
const INSTANT: f64 = 1e-11;
/// So many rows swept count against the budget as much as one impact.
const SWEPT_ROWS: usize = 64;

impl Exact {
    pub(super) fn follow_events(&mut self) {
        self.budget = limits::SHARED_IMPACTS;
        while let Some(first) = self.next_event(self.end) {
            self.now = self.now.max(first.time);
            self.strikes.clear();
            self.occur(first);
            while let Some(event) = self.next_event(first.time + INSTANT) {
                self.occur(event);
            }
            for place in 0..self.strikes.len() {
                let link = self.links.get(self.strikes[place]);
                if let Some(a) = link.filter(|link| link.is_new_impact()).map(|link| link.a) {
                    self.replan(a);
                }
            }
        }
    }

    fn next_event(&mut self, until: f64) -> Option<Event> {
        while self.queue.peek()?.time <= until {
            let event = self.queue.pop()?;
            if [event.a, event.b].map(|mover| self.movers[mover].version) == event.versions {
                return Some(event);
            }
        }
        None
    }

    fn occur(&mut self, Event { a, b, normal, .. }: Event) {
        let (side, linked) = (self.movers[b].side(), self.links.between(a, b));
        match (side, linked) {
            (Some(side), _) if self.params.walls.get(side) == Wall::Wrap => self.wrap(a, side),
            (Some(side), _) if self.movers[a].mode == Mode::Driven => self.turn_back(a, side),
            _ if self.movers[a].is_railed_with(&self.movers[b]) => self.brake(a, b, normal),
            (_, Some(link))
                if self.links[link].is_new_impact()
                    || self.links[link].sensing
                    || self.movers[b].mode != Mode::Fixed => {}
            (_, Some(_)) => {
                self.ride(a, b);
                self.predict_one(a);
            }
            (_, None) => {
                let link = self.link(a, b);
                self.links[link].gap.normal = normal;
                if self.links[link].sensing {
                    self.report(link, 0.0, true);
                } else {
                    self.links[link].striking = true;
                    self.strikes.push(link);
                }
            }
        }
    }

    /// Resolves the impacts in a mover's cluster, if it can, and finds its paths from there.
    fn replan(&mut self, start: u32) {
        let small = self.gather_small(start);
        if small && self.may_work(start) {
            for &index in &self.cluster.links {
                let link = &mut self.links[index];
                if !link.striking {
                    link.gap = self.movers[link.a].gap(&self.movers[link.b], self.now);
                }
            }
            self.rows.work = 0;
            self.resolve_impacts();
            self.support(false);
            self.budget = self.budget.saturating_sub(self.rows.work / SWEPT_ROWS);
        } else {
            self.defer(small);
        }
        self.predict_cluster();
    }

    /// Counts an impact against the budget, and says whether there was any left.
    fn may_work(&mut self, index: u32) -> bool {
        self.movers[index].impacts += 1;
        self.struck.push(index);
        let own = self.movers[index].impacts as usize <= limits::OWN_IMPACTS;
        let allowed = own || self.budget > 0;
        self.budget = self.budget.saturating_sub(usize::from(!own));
        allowed
    }

    fn wrap(&mut self, index: u32, side: Side) {
        if !self.may_work(index) {
            return self.give_up(index);
        }
        let mover = &mut self.movers[index];
        let mut trajectory = mover.trajectory.at(self.now);
        let room = Room::new(self.params.area, self.params.walls, mover.hull.bounds(Vec2::ZERO));
        trajectory.position[side.axis()] = room.edge(side.opposite());
        // Nothing looks across the seam, so it may arrive on top of something.
        (mover.fresh, self.fresh) = (true, true);
        self.launch(index, trajectory);
        self.break_away(index, |other| other.side().is_none());
    }

    /// A driven body at a wall.
    fn turn_back(&mut self, index: u32, side: Side) {
        if !self.may_work(index) {
            return self.give_up(index);
        }
        let mover = &self.movers[index];
        let mut trajectory = mover.trajectory.at(self.now);
        let impulse = mover.mass * (1.0 + mover.bounce) * trajectory.velocity[side.axis()].abs();
        trajectory.velocity[side.axis()] *= -mover.bounce.min(1.0);
        let link = self.link(index, side as u32);
        self.report(link, impulse, false);
        self.unlink(link);
        self.launch(index, trajectory);
        self.break_away(index, |_| true);
    }

    fn give_up(&mut self, index: u32) {
        if self.movers[index].mode == Mode::Driven {
            self.launch(index, self.movers[index].trajectory.at(self.now).halted());
        } else {
            self.halt(index);
        }
        self.output.stalled += 1;
        self.predict_one(index);
    }

    /// Ends a mover's contacts with those that pass the test, after its trajectory has jumped.
    fn break_away(&mut self, index: u32, from: impl Fn(&super::Mover) -> bool) {
        let breaks = |solver: &Self, link: u32| {
            let link = &solver.links[link];
            !link.sensing && !link.is_new_impact() && from(&solver.movers[link.other(index)])
        };
        let mut broke = false;
        while let Some(link) = { self.links.of(index).find(|&link| breaks(self, link)) } {
            let other = self.links[link].other(index);
            self.unlink(link);
            self.wake(other);
            if self.movers[other].mode == Mode::Free {
                self.replan(other);
            }
            broke = true;
        }
        if broke && self.movers[index].mode == Mode::Free {
            self.replan(index);
        } else {
            self.predict_one(index);
        }
    }

    pub(super) fn predict_one(&mut self, index: u32) {
        self.chart(index);
        self.predict(index, |_, _| false);
    }

    pub(super) fn leave_sensors(&mut self) {
        for index in self.links.indices() {
            if let Some(link) = self.links.get(index).filter(|link| link.sensing)
                && self.movers[link.a].gap(&self.movers[link.b], self.now).distance > SKIN
            {
                self.unlink(index);
            }
        }
    }
}
