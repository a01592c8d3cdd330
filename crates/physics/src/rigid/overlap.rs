//! Which bodies overlap between steps, when rapier's own tree is out of date.
//!
//! The grid that answers is built by the first query after a step, and follows every change until the next.

use carom_base::{Rect, Result, out_of_range};
use rapier2d::parry::query::contact;

use super::{Rigid, SolverBody, pose};
use crate::BodyId;
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::Grid;
use crate::limits::RIGID_OVERLAPS;
use crate::trajectory::Trajectory;

fn bounds(def: &BodyDef, trajectory: &Trajectory) -> Rect {
    let Rect { min, max } = def.shape.bounds(trajectory.angle);
    Rect { min: min + trajectory.position, max: max + trajectory.position }
}

impl SolverBody {
    pub(super) fn update_proxy(&self, grid: &mut Grid) {
        if self.enabled && self.def.is_solid() {
            grid.set(self.id.slot() as u32, 0, bounds(&self.def, &self.trajectory));
        } else {
            grid.remove(self.id.slot() as u32);
        }
    }
}

impl Rigid {
    /// The slots of the solid bodies whose boxes overlap this one's.
    fn around(&self, def: &BodyDef, trajectory: &Trajectory) -> Vec<u32> {
        let grid = self.grid.get_or_init(|| {
            let mut grid = Grid::default();
            self.bodies.iter().for_each(|body| body.update_proxy(&mut grid));
            grid
        });
        let mut found = Vec::new();
        grid.query(bounds(def, trajectory), |_| true, usize::MAX, &mut found);
        found
    }

    pub fn would_overlap(&self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) -> bool {
        let shape = |body: &SolverBody| self.world.0.colliders[body.collider].shape();
        let (own, at) =
            (shape(self.bodies.at(id.slot())), pose(trajectory.position, trajectory.angle));
        let overlaps = |other: &SolverBody| {
            let there = pose(other.trajectory.position, other.trajectory.angle);
            let gap = || contact(&at, own, &there, shape(other), 0.0).ok().flatten();
            let deep = |gap: f32| f64::from(-gap) > self.params.unit() / 200.0;
            other.id != id && def.heeds(&other.def) && gap().is_some_and(|gap| deep(gap.dist))
        };
        def.is_solid()
            && self
                .around(def, trajectory)
                .iter()
                .any(|&slot| overlaps(self.bodies.at(slot as usize)))
    }

    /// Refuses a heap of bodies on one spot, since rapier would keep a contact for every pair.
    pub fn check_crowding(&mut self) -> Result {
        if self.placed * self.world.0.bodies.len() > RIGID_OVERLAPS {
            let mut ends = 0;
            for body in self.bodies.iter().filter(|body| body.body_type() != BodyType::Static) {
                ends += self.around(&body.def, &body.trajectory).len();
                if ends / 2 > RIGID_OVERLAPS {
                    return Err(out_of_range(format!(
                        "under `rigid`, at most {RIGID_OVERLAPS} pairs of bodies may lie on top of each \
                         other; spread them out"
                    )));
                }
            }
        }
        self.placed = 0;
        Ok(())
    }
}
