//! Keeps the movers in step with the bodies, as code adds, changes and removes them.

use carom_base::{Rect, Vec2};

use super::mover::{Mode, Mover};
use super::{Exact, NONE};
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::{Hull, SKIN};
use crate::params::WorldParams;
use crate::store::BodyRecord;
use crate::trajectory::Trajectory;
use crate::{BodyId, Collide, Other, Side, Wall};

impl Exact {
    pub fn set_params(&mut self, params: WorldParams) {
        self.params = params;
        for side in Side::ALL {
            let wall = &mut self.movers[side as u32];
            wall.trajectory.position =
                if side.sign() < 0.0 { params.area.min } else { params.area.max };
            wall.hull.wall = -side.outward();
            wall.collides = params.walls.get(side) == Wall::Bounce;
        }
    }

    /// Makes a body's movers, or updates those that it has, and gives the first.
    pub fn insert(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) -> u32 {
        let (first, def) = (record.solver_index, &record.def);
        if def.body_type != BodyType::Static {
            // Only a shape that collides with nothing is boxed here, and then only its size matters.
            let index = first.unwrap_or_else(|| self.new_mover(id));
            self.update(index, def, *trajectory, def.hull(trajectory.angle).1);
            return index;
        }
        // Parts are kept where their number is, so that contacts outlive a change to the laws.
        let count = def.shape.parts(trajectory.angle).count();
        let first = match first {
            Some(first) if self.parts(first).count() == count => first,
            _ => {
                first.into_iter().for_each(|first| self.remove(first));
                (0..count).fold(NONE, |next, _| {
                    let index = self.new_mover(id);
                    self.movers[index].next_part = next;
                    index
                })
            }
        };
        let mut index = first;
        for (offset, hull) in def.shape.parts(trajectory.angle) {
            self.update(
                index,
                def,
                Trajectory { position: trajectory.position + offset, ..*trajectory },
                hull,
            );
            self.movers[index].mass /= count as f64;
            index = self.movers[index].next_part;
        }
        let place = self.forget_solid(first);
        if def.shape.has_inner_edges(trajectory.angle) && !def.one_way {
            let Rect { min, max } = def.shape.bounds(trajectory.angle);
            let bounds = Rect { min: min + trajectory.position, max: max + trajectory.position };
            self.solids.insert(place, (first, bounds));
            self.wake_within(bounds);
        }
        first
    }

    /// Takes a solid off the list, and gives the place where it belongs.
    fn forget_solid(&mut self, first: u32) -> usize {
        let place = self.solids.binary_search_by_key(&first, |solid| solid.0);
        place.inspect(|&place| _ = self.solids.remove(place)).unwrap_or_else(|place| place)
    }

    fn new_mover(&mut self, id: BodyId) -> u32 {
        let index = self.unused.pop().unwrap_or(self.movers.0.len() as u32);
        crate::store::put(&mut self.movers.0, index as usize, Mover::inert(Other::Body(id)));
        index
    }

    fn update(&mut self, index: u32, def: &BodyDef, trajectory: Trajectory, hull: Hull) {
        let (params, fixed) = (self.params, def.body_type == BodyType::Static);
        if fixed && self.movers[index].collides {
            self.wake_within(self.grid.bounds(index));
        }
        let old = &self.movers[index];
        let mover = Mover {
            kicked: old.kicked
                || old.trajectory.velocity_at(trajectory.start) != trajectory.velocity,
            version: old.version,
            next_part: old.next_part,
            crowded: old.crowded,
            fresh: true,
            trajectory,
            hull,
            mode: match def.body_type {
                BodyType::Dynamic => Mode::Free,
                BodyType::Kinematic => Mode::Driven,
                BodyType::Static => Mode::Fixed,
            },
            collides: def.collide == Collide::All,
            walled: def.collide != Collide::None,
            sensor: def.sensor,
            one_way: def.one_way,
            turns: def.turns && def.body_type == BodyType::Dynamic,
            group: 1 << def.group,
            ignored: def.ignored,
            inv_mass: if def.body_type == BodyType::Dynamic { def.mass.recip() } else { 0.0 },
            mass: def.mass,
            bounce: def.bounce.unwrap_or(params.bounce),
            friction: def.friction.unwrap_or(params.friction),
            names: [def.bounce.is_some(), def.friction.is_some()],
            drag: def.drag,
            push: params.steady_acceleration(def),
            ..Mover::inert(old.owner)
        };
        let bounds = hull.bounds(trajectory.position);
        if mover.collides {
            self.grid.set(index, bounds);
        } else {
            self.grid.remove(index);
        }
        (self.movers[index], self.fresh) = (mover, true);
        if def.body_type != BodyType::Dynamic && def.collide == Collide::All {
            self.wake_within(bounds);
        }
    }

    /// Takes away a body's movers, ends their contacts and wakes whatever those held.
    pub fn remove(&mut self, first: u32) {
        let owner = self.movers[first].owner;
        let doomed: Vec<u32> = if self.movers[first].mode == Mode::Fixed {
            let held = |&link: &u32| {
                self.links.get(link).is_some_and(|link| self.movers[link.b].owner == owner)
            };
            self.links.indices().filter(held).collect()
        } else {
            self.links.of(first).collect()
        };
        for link in doomed {
            self.wake(self.links[link].a);
            self.wake(self.links[link].b);
            self.unlink(link);
        }
        self.forget_solid(first);
        let mut index = first;
        while index != NONE {
            self.grid.remove(index);
            self.unused.push(index);
            index = std::mem::replace(&mut self.movers[index], Mover::inert(owner)).next_part;
        }
    }

    pub(super) fn wake(&mut self, index: u32) {
        let mover = &mut self.movers[index];
        if mover.mode == Mode::Asleep {
            mover.mode = Mode::Free;
        }
    }

    /// Has everything near a changed fixed shape look at its contacts again.
    fn wake_within(&mut self, bounds: Rect) {
        let margin = Vec2::splat(1e-3);
        self.grid.query(bounds.grown(margin), usize::MAX, &mut self.found);
        for place in 0..self.found.len() {
            let index = self.found[place];
            self.wake(index);
            (self.movers[index].fresh, self.movers[index].calm) = (true, 0.0);
        }
    }

    /// The solid that holds the mover's centre, if one that it meets does.
    pub(super) fn solid_around(&self, mover: &Mover) -> Option<u32> {
        let at = mover.trajectory.position_at(self.now);
        let holds = |&&(first, bounds): &&(u32, Rect)| {
            bounds.contains(at)
                && mover.meets(&self.movers[first])
                && !mover.sensor
                && mover.owner != self.movers[first].owner
                && crate::shape::encloses(self.parts(first).map(Mover::ends), at)
        };
        self.solids.iter().find(holds).map(|solid| solid.0)
    }

    pub(super) fn parts(&self, first: u32) -> impl Iterator<Item = &Mover> {
        let next = |part: &&Mover| self.movers.0.get(part.next_part as usize);
        std::iter::successors(Some(&self.movers[first]), next)
    }

    /// Whether a body with this trajectory overlaps one that it collides with.
    pub fn would_overlap(&self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) -> bool {
        let (offset, hull) = def.hull(trajectory.angle);
        let probe = Mover {
            trajectory: Trajectory {
                position: trajectory.position + offset,
                ..Trajectory::default()
            },
            hull,
            collides: def.collide == Collide::All,
            sensor: def.sensor,
            group: 1 << def.group,
            ignored: def.ignored,
            inv_mass: 1.0,
            ..Mover::inert(Other::Body(id))
        };
        let mut found = Vec::new();
        self.grid.query(hull.bounds(probe.trajectory.position), usize::MAX, &mut found);
        let overlaps = |other: &Mover| {
            other.owner != probe.owner
                && probe.meets(other)
                && !probe.senses(other)
                && probe.gap(other, self.now).distance < -SKIN
        };
        found.iter().any(|&other| overlaps(&self.movers[other]))
            || self.solid_around(&probe).is_some()
    }
}
