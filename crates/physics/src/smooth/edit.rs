//! Keeps the solver in step with the world, as code adds, changes and removes bodies and joints between steps. A
//! changed body gets a stand-in for its motion, and it and all that it acts on are marked to be solved again.

use std::sync::Arc;

use carom_base::{Angle, Vec2};

use super::Smooth;
use super::body::SmoothBody;
use super::carrying::carry;
use super::motion::{BodyState, Motion};
use super::space::index_of;
use crate::body_def::{BodyDef, BodyType};
use crate::joint::JointDef;
use crate::params::WorldParams;
use crate::trajectory::Trajectory;
use crate::{BodyId, Collide, JointId, Shape, limits};

impl Smooth {
    pub fn set_params(&mut self, params: WorldParams) {
        self.space.set_params(params);
    }

    /// Rounding in it is ignored, so that `time` runs on evenly from step to step.
    pub fn set_time_offset(&mut self, offset: f64) {
        if (offset - self.space.time_offset).abs() > 1e-9 {
            self.space.time_offset = offset;
            for index in 1..self.space.bodies.len() as u32 {
                if self.space.body(index).is_timed() {
                    self.mark_if_dynamic(index);
                }
            }
        }
    }

    /// Takes a body on, or takes note of a change to it. One that is paused stands as if it were fixed.
    pub fn insert(&mut self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) -> u32 {
        let index = index_of(id);
        if index as usize >= self.space.bodies.len() {
            self.space.bodies.resize(index as usize + 1, SmoothBody::default());
        }
        self.now = trajectory.start;
        let (params, is_new) = (self.space.params, self.space.body(index).id != Some(id));
        if !is_new {
            self.disturb(index);
        }
        let mut def = def.clone();
        if def.paused {
            (def.body_type, def.collide) = (BodyType::Static, Collide::None);
        }
        let is_dynamic = def.body_type == BodyType::Dynamic;
        let inertia = if is_dynamic && def.turns { def.inertia() } else { 0.0 };
        let pivot = if inertia > 0.0 { def.shape.balance().0 } else { Vec2::ZERO };
        let Trajectory { position, velocity, angle, spin, .. } = *trajectory;
        let state = BodyState { position: position + pivot.rotated(angle), angle, velocity, spin };

        if def.swept || self.space.body(index).def.swept {
            carry(&mut self.space, index, state, self.now, &mut self.output);
        }

        let body = self.space.body_mut(index);
        let (is_remade, ceases) =
            (is_new || pivot != body.motion.pivot, def.collide != body.def.collide);
        if is_new {
            let breadth = def.shape.bounds(Angle::ZERO).size();
            body.size = (breadth.x.min(breadth.y) / 2.0).max(limits::SMALLEST);
            body.origin = state.position;
        }
        body.origin += (pivot - body.motion.pivot).rotated(angle) * f64::from(!is_new);
        body.reach = match def.shape {
            Shape::Circle(radius) => radius,
            _ => def.shape.half_size().length() + pivot.length(),
        };
        let inv_mass = if is_dynamic { def.mass.recip() } else { 0.0 };
        body.inverse = [inv_mass, inv_mass, if inertia > 0.0 { inertia.recip() } else { 0.0 }];
        self.has_sensors |= def.sensor;
        if def.law.as_ref().is_some_and(|law| law.bodies().next().is_some())
            && let Err(place) = self.space.readers.binary_search(&index)
        {
            self.space.readers.insert(place, index);
        }
        let body = self.space.body_mut(index);
        (body.id, body.def, body.peak) = (Some(id), def, [0.0; 2]);
        (body.curved, body.doubt) = (false, None);
        body.motion = Arc::new(Motion { pivot, ..Motion::default() });
        body.restart(state, self.now, &params);
        if !is_new && (is_remade || ceases) {
            self.release(id);
        }
        if is_remade {
            self.space.make_parts(index);
        }
        self.space.file(index, [self.now; 2], 0.0);
        self.disturb(index);
        index
    }

    /// Leaves a body out of play. One that may come back keeps its axis, and holds its joints where it stands.
    pub fn disable(&mut self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) {
        if def.paused || def.joints > 0 {
            self.insert(id, &BodyDef { paused: true, ..def.clone() }, &trajectory.halted());
        } else {
            self.remove(id);
        }
    }

    pub fn remove(&mut self, id: BodyId) {
        let index = index_of(id);
        if self.space.bodies.get(index as usize).is_some_and(|body| body.id == Some(id)) {
            self.disturb(index);
            self.release(id);
            self.space.drop_parts(index);
            *self.space.body_mut(index) = SmoothBody::default();
        }
    }

    /// Ends a body's contacts.
    fn release(&mut self, id: BodyId) {
        let index = index_of(id);
        self.reports.forget(id, &mut self.output);
        self.space.body_mut(index).held.clear();
        for &other in &self.dirty {
            self.space.body_mut(other).held.retain(|contact| !contact.bodies.contains(&index));
        }
    }

    /// Makes a joint, or changes one.
    pub fn join(&mut self, id: JointId, def: &JointDef) {
        match self.space.joints.binary_search_by_key(&id, |joint| joint.0) {
            Ok(place) => self.space.joints[place].1 = *def,
            Err(place) => {
                self.space.joints.insert(place, (id, *def));
                def.bodies
                    .into_iter()
                    .for_each(|body| self.space.body_mut(index_of(body)).joints.push(id));
            }
        }
        def.bodies.into_iter().for_each(|body| self.mark_if_dynamic(index_of(body)));
    }

    pub fn unjoin(&mut self, id: JointId) {
        if let Ok(place) = self.space.joints.binary_search_by_key(&id, |joint| joint.0) {
            for index in self.space.joints.remove(place).1.bodies.map(index_of) {
                self.space.body_mut(index).joints.retain(|&own| own != id);
                self.mark_if_dynamic(index);
            }
        }
    }

    pub(super) fn mark_if_dynamic(&mut self, index: u32) {
        if self.space.body(index).is_dynamic() {
            self.mark(index);
        }
    }

    fn mark(&mut self, index: u32) {
        if !std::mem::replace(&mut self.space.body_mut(index).dirty, true) {
            self.dirty.push(index);
        }
    }

    /// Marks a body, and all whose motion depends on it where it stands.
    pub(super) fn disturb(&mut self, index: u32) {
        let (space, body) = (&self.space, self.space.body(index));
        let joined = body.joints.iter().flat_map(|&id| space.joint(id).bodies.map(index_of));
        let mut others: Vec<u32> =
            joined.chain(body.held.iter().flat_map(|contact| contact.bodies)).collect();
        // An island is solved whole, so one more of it is enough to stand for the rest.
        others.extend(body.island.iter().take(2));
        if !body.is_dynamic() {
            others.extend(space.near(index).into_iter().flat_map(|pair| space.bodies_of(pair)));
        }
        if body.def.is_read {
            others.extend(
                space.readers.iter().filter(|&&it| space.read_by(it).any(|read| read == index)),
            );
        }
        if body.is_source(&space.params) {
            let is_pulled = |&other: &u32| {
                space.body(other).is_dynamic() && space.body(other).is_source(&space.params)
            };
            others.extend(space.indices().find(is_pulled));
        }
        self.mark(index);
        others.into_iter().for_each(|other| self.mark_if_dynamic(other));
    }
}
