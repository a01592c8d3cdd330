//! Keeps rapier's bodies in step with the world's, as code adds, changes and removes them.

use carom_base::{Error, Result};
use rapier2d::prelude::{MassProperties, RigidBodyBuilder, RigidBodyType};

use super::{Part, Parts, Rigid, pose, rules, theirs};
use crate::body_def::{BodyDef, BodyType};
use crate::limits::RIGID_BODIES;
use crate::store::BodyRecord;
use crate::trajectory::Trajectory;
use crate::{BodyId, Shape};

/// How far ahead a body looks for what it will meet in a step, in the world's units of length. Rapier
/// sweeps a faster one against walls and fixed bodies only.
const FORESIGHT: f64 = 50.0;

impl Rigid {
    pub fn check(&mut self, def: &BodyDef) -> Result {
        if self.sim.0.bodies.len() == RIGID_BODIES {
            return Err(Error::new(format!(
                "under `rigid`, a world holds at most {RIGID_BODIES} bodies"
            )));
        }
        self.shapes.get(def).map(drop)
    }

    pub fn insert(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) -> u32 {
        self.put(id, &record.def, trajectory, true);
        id.slot() as u32
    }

    pub fn put(&mut self, id: BodyId, def: &BodyDef, trajectory: &Trajectory, in_play: bool) {
        self.parts.0.resize(self.parts.0.len().max(id.slot() + 1), None);
        let known = self.parts.0[id.slot()].take();
        let stands = |trajectory: &Trajectory| (trajectory.position, trajectory.angle);
        let moved =
            known.as_ref().is_none_or(|part| stands(&part.trajectory) != stands(trajectory));
        let part = known.unwrap_or_else(|| self.create(id, def));
        let part = Part { def: def.clone(), trajectory: *trajectory, in_play, ..part };
        let (sim, params) = (&mut self.sim.0, &self.params);

        for collider in part.sensor.into_iter().chain([part.solid]) {
            rules::dress(&mut sim.colliders[collider], &part, params);
        }
        let body = &mut sim.bodies[part.body];
        let kind = match part.body_type() {
            BodyType::Dynamic => RigidBodyType::Dynamic,
            BodyType::Kinematic => RigidBodyType::KinematicVelocityBased,
            BodyType::Static => RigidBodyType::Fixed,
        };
        body.set_body_type(kind, true);
        if moved {
            body.set_position(pose(trajectory.position, trajectory.angle), true);
            self.placed += 1;
        }
        body.set_linvel(theirs(trajectory.velocity), true);
        body.set_angvel(trajectory.spin.to_radians() as f32, true);
        body.set_soft_ccd_prediction((FORESIGHT * params.unit()) as f32);
        if part.body_type() == BodyType::Dynamic {
            let (center, spread) = def.shape.balance();
            let (mass, inertia) = (def.mass as f32, (def.mass * spread) as f32);
            body.set_additional_mass_properties(
                MassProperties::new(theirs(center), mass, inertia),
                true,
            );
            body.lock_rotations(!def.turns, true);
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(theirs(params.steady_acceleration(def) * def.mass), false);
            body.add_torque((def.torque + def.step_torque) as f32, false);
            body.wake_up(true);
        }
        self.grid.get_mut().into_iter().for_each(|grid| part.file_in(grid));
        self.parts.0[id.slot()] = Some(part);
    }

    fn create(&mut self, id: BodyId, def: &BodyDef) -> Part {
        let shape = self.shapes.get(def).expect("the shape was checked as it was added");
        let round = matches!(def.shape, Shape::Circle(_));
        let (sim, tag) = (&mut self.sim.0, Parts::tag(id.slot()));
        let body = RigidBodyBuilder::dynamic().allow_fast_rotation(round);
        let (body, solid) = sim.insert(body, rules::collider(shape.clone()).user_data(tag));
        let sensor = def
            .sensor
            .then(|| sim.insert_collider(rules::sensor(shape).user_data(tag), Some(body)));
        Part {
            id,
            def: def.clone(),
            trajectory: Trajectory::default(),
            in_play: true,
            body,
            solid,
            sensor,
        }
    }

    pub fn remove(&mut self, id: BodyId) {
        if let Some(part) = self.parts.0[id.slot()].take() {
            self.sim.0.remove_body(part.body);
            self.grid.get_mut().into_iter().for_each(|grid| grid.remove(id.slot() as u32));
        }
    }
}
