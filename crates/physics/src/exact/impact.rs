//! The law of impact. Contacts that close at one instant are resolved together, along with the lasting
//! contacts that they push on. What that sets closing is the next impact, at the same instant, so a
//! blow travels along a touching row one body at a time.

use carom_base::Vec2;

use super::Exact;
use super::rows::{Effort, Motion};

/// Impacts are solved to this share of their speed.
const PRECISION: f64 = 1e-14;
const SWEEPS: usize = 400;
/// In a crowd, a contact with no force ends when it opens by this share of the smaller body.
const OPEN: f64 = 0.02;

impl Exact {
    /// Changes the cluster's velocities by its impacts, reports them, and keeps the links that last.
    ///
    /// First the impulses that stop all closing are found. Each impact then gives e times its own again
    /// (Poisson's law), which for one pair is Newton's, and for several keeps energy when e is 1.
    pub(super) fn resolve_impacts(&mut self) {
        self.load_rows();
        let (energy, mut fastest, mut fed) = (self.rows.energy(), 0f64, self.is_driven());
        for place in 0..self.cluster.links.len() {
            let index = self.cluster.links[place];
            let (link, speed) = (self.links[index], -self.rows.speeds(&self.rows.rows[place]).x);
            if link.striking {
                self.links[index].pressed = self.will_last(&link, speed);
                self.movers[link.a].count_impact(link.bounce, self.now);
                self.movers[link.b].count_impact(link.bounce, self.now);
                self.struck.extend([link.a, link.b]);
                (fastest, fed) = (fastest.max(speed), fed || link.bounce > 1.0);
            } else if !self.is_shut(&link) {
                self.rows.rows[place].target = -crate::limits::SPEED * 4.0;
            }
        }
        // One contact is solved exactly by one sweep.
        let sweeps = if self.rows.rows.len() == 1 { 1 } else { SWEEPS };
        let effort = Effort { sweeps, tolerance: PRECISION * fastest };
        self.rows.solve(effort);
        for (place, &index) in self.cluster.links.iter().enumerate() {
            let (link, row) = (&mut self.links[index], &mut self.rows.rows[place]);
            link.compression = row.impulse.x;
            row.floor =
                if link.striking && !link.pressed { link.bounce * row.impulse.x } else { 0.0 };
            let rebound = Vec2::new(row.floor, 0.0);
            row.impulse = rebound;
            self.rows.apply(place, rebound);
        }
        self.rows.solve(effort);
        if !fed && sweeps > 1 {
            // Unequal bounces in a wedge can give back more than was taken.
            self.rows.limit_energy(energy);
        }

        self.retain_links(|solver, place, index| {
            let (link, row) = (solver.links[index], solver.rows.rows[place]);
            let meant_to_last = !link.striking || link.pressed;
            let lasting = meant_to_last && solver.outlasts(&link, solver.rows.speeds(&row).x);
            let impulse = link.compression + row.impulse.x;
            if link.striking && (lasting || impulse > 0.0) {
                solver.report(index, impulse, lasting);
            }
            solver.links[index].striking = false;
            lasting
        });
        for (node, &index) in self.rows.nodes.iter().zip(&self.cluster.movers) {
            let mover = &mut self.movers[index];
            mover.trajectory = mover.trajectory_with(self.now, node.motion, Motion::default());
        }
    }

    /// After a crowd's final velocities are solved: reports the contacts that began and ended, and lets
    /// the new ones rebound, each as a pair by itself. Says whether a bumper fed energy in.
    pub(super) fn finish_crowd_impacts(&mut self) -> bool {
        let mut fed = false;
        for place in 0..self.cluster.links.len() {
            let index = self.cluster.links[place];
            let (link, row) = (self.links[index], self.rows.rows[place]);
            if link.striking || (link.pressed && !link.touching) {
                let rebound = -link.bounce * self.parting_speed(link.a, link.b, link.gap.normal);
                let lasting = self.outlasts(&link, rebound);
                let inv_mass = self.movers[link.a].inv_mass + self.movers[link.b].inv_mass;
                let wanted =
                    if lasting { 0.0 } else { (rebound - self.rows.speeds(&row).x) / inv_mass };
                let impulse = wanted.min(link.bounce * row.impulse.x).max(0.0);
                self.rows.apply(place, Vec2::new(impulse, 0.0));
                if !link.touching {
                    self.report(index, row.impulse.x + impulse, lasting);
                }
                if !lasting {
                    (self.links[index].pressed, self.links[index].impulses) = Default::default();
                }
                self.links[index].striking = false;
                fed |= link.bounce > 1.0;
            } else if link.touching
                && !link.pressed
                && link.gap.distance > OPEN * self.scale(link.a, link.b)
            {
                self.part(index);
            }
        }
        fed
    }
}
