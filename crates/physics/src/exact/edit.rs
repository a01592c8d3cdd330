//! Keeps the solver in step with the world, as code adds, changes and removes bodies between steps.
//!
//! A body keeps its indices through a change, so its contacts outlive that. It is marked
//! [dirty](super::body::Dirty) instead, and whatever it held up is woken.

use carom_base::{Rect, Vec2, gates};

use super::Exact;
use super::body::{Dirty, Filter, Mode, SolverBody};
use super::body_set::BodyExtra;
use super::broad_phase::Layer;
use super::pair::Pair;
use crate::body_def::{BodyDef, BodyType};
use crate::geometry::{Hull, SKIN};
use crate::material::Material;
use crate::params::WorldParams;
use crate::store::BodyRecord;
use crate::trajectory::Trajectory;
use crate::{BodyId, Collide, Other};

/// How far around a changed shape bodies are woken, in pixels.
const WAKING: f64 = 1e-3;

impl Exact {
    pub fn set_params(&mut self, params: WorldParams) {
        self.step.params = params;
        self.bodies.set_walls(&params);
    }

    /// Makes a body's parts, or updates those that it has, and gives the first.
    pub fn insert(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) -> u32 {
        let (known, def, angle) = (record.solver_index, &record.def, trajectory.angle);
        if def.body_type != BodyType::Static {
            // Only a shape that collides with nothing is boxed here, and then only its size matters.
            let index = known.unwrap_or_else(|| self.bodies.allocate(id, 1));
            self.update(index, def, *trajectory, def.hull(angle).1);
            return index;
        }
        gates::FIXED.assert_open();
        // A track may be too small to have edges, and one inert part then stands for it.
        let count = def.shape.parts(angle).count().max(1);
        let first =
            known.filter(|&first| self.bodies.parts(first).count() == count).unwrap_or_else(|| {
                known.into_iter().for_each(|first| self.remove(first));
                self.bodies.allocate(id, count)
            });
        let mut index = first;
        for (offset, hull) in def.shape.parts(angle) {
            let position = trajectory.position + offset;
            self.update(index, def, Trajectory { position, ..*trajectory }, hull);
            let extra = self.bodies.extra_mut(index);
            extra.mass /= count as f64;
            index = extra.next_part;
        }
        let inside = (def.shape.has_inner_edges(angle) && !def.one_way).then(|| {
            let Rect { min, max } = def.shape.bounds(angle);
            Rect { min: min + trajectory.position, max: max + trajectory.position }
        });
        self.bodies.set_solid(first, inside);
        inside.into_iter().for_each(|bounds| self.wake_within(bounds, Layer::of(def)));
        first
    }

    fn update(&mut self, index: u32, def: &BodyDef, trajectory: Trajectory, hull: Hull) {
        let (params, dynamic) = (self.step.params, def.body_type == BodyType::Dynamic);
        if def.body_type == BodyType::Static && self.bodies[index].filter.bodies {
            self.wake_within(self.broad_phase.bounds(index), Layer::of(def));
        }
        let old = &self.bodies[index];
        let velocity = old.dirty.velocity
            || old.trajectory.velocity_at(trajectory.start) != trajectory.velocity;
        self.bodies[index] = SolverBody {
            mode: match def.body_type {
                BodyType::Dynamic => Mode::Dynamic,
                BodyType::Kinematic => Mode::Kinematic,
                BodyType::Static => Mode::Static,
            },
            dirty: Dirty { velocity, ..old.dirty },
            version: old.version,
            inv_mass: if dynamic { def.mass.recip() } else { 0.0 },
            drag: def.drag,
            steady: params.steady_acceleration(def),
            trajectory,
            hull,
            filter: Filter::of(def),
            group: 1 << def.group,
            ignored: def.ignored,
            turns: def.turns && dynamic,
            swept: def.swept,
            ..SolverBody::inert(old.owner)
        };
        let extra = self.bodies.extra_mut(index);
        let material = Material::of(def, &params);
        *extra = BodyExtra {
            material,
            mass: def.mass,
            next_part: extra.next_part,
            ..BodyExtra::default()
        };
        self.bodies.mark_placed(index);

        let bounds = hull.bounds(trajectory.position);
        if def.collide != Collide::All {
            return self.broad_phase.remove(index);
        }
        self.broad_phase.set(index, &self.bodies[index], bounds);
        self.swept.extend(def.swept.then_some(index));
        if !dynamic {
            self.wake_within(bounds, Layer::of(def));
        }
    }

    /// Takes away a body's parts, ends their contacts and wakes whatever those held.
    pub fn remove(&mut self, first: u32) {
        let Self { bodies, contacts, broad_phase, step, .. } = self;
        for index in contacts.of_any(first, bodies).collect::<Vec<_>>() {
            bodies[contacts[index].a].wake();
            bodies[contacts[index].b].wake();
            contacts.remove(index, bodies, step);
        }
        bodies.parts(first).for_each(|part| broad_phase.remove(part));
        bodies.release(first);
    }

    /// As a step begins, files the swept parts by their whole way, and wakes what lies on that.
    pub(super) fn begin_sweeps(&mut self) {
        while let Some(index) = self.swept.pop() {
            gates::SWEEPS.assert_open();
            let body = &self.bodies[index];
            let (bounds, layer) =
                (body.swept_bounds(self.step.now, self.step.end), body.filter.layer);
            self.broad_phase.set(index, body, bounds);
            self.wake_within(bounds, layer);
        }
    }

    /// Has everything near a changed shape look at its contacts again.
    fn wake_within(&mut self, bounds: Rect, layer: Layer) {
        for &index in self.broad_phase.query(bounds.grown(Vec2::splat(WAKING)), layer, usize::MAX) {
            self.bodies[index].wake();
            self.bodies.mark_placed(index);
            self.bodies.extra_mut(index).sleep.restart();
        }
    }

    /// Whether a body with this trajectory overlaps one that it collides with.
    pub fn would_overlap(&self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) -> bool {
        let (offset, hull) = def.hull(trajectory.angle);
        let position = trajectory.position + offset;
        let probe = SolverBody {
            trajectory: Trajectory { position, ..Trajectory::default() },
            hull,
            filter: Filter::of(def),
            group: 1 << def.group,
            ignored: def.ignored,
            inv_mass: 1.0,
            ..SolverBody::inert(Other::Body(id))
        };
        let overlaps = |other: u32| {
            let pair = Pair { a: &probe, b: &self.bodies[other] };
            pair.b.owner != probe.owner
                && pair.collides()
                && pair.separation(self.step.now).distance < -SKIN
        };
        self.broad_phase.any(hull.bounds(position), Layer::DYNAMIC, overlaps)
            || self.bodies.solid_around(&probe, position).is_some()
    }
}
