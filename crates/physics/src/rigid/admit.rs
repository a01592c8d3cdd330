//! Keeps rapier's bodies in step with the world's, as code adds, changes and removes them.

use carom_base::{Error, Result};
use rapier2d::prelude::{MassProperties, RigidBodyBuilder, RigidBodyType};

use super::{Part, Parts, Rigid, pose, rules, theirs};
use crate::flight::Flight;
use crate::limits::RIGID_BODIES;
use crate::spec::{Role, Spec};
use crate::store::Record;
use crate::{BodyId, Shape};

/// How far ahead a body looks for what it will meet in a step, in the world's units of length. Rapier
/// sweeps a faster one against walls and fixed bodies only.
const FORESIGHT: f64 = 50.0;

impl Rigid {
    pub fn check(&mut self, spec: &Spec) -> Result {
        if self.sim.0.bodies.len() == RIGID_BODIES {
            return Err(Error::new(format!(
                "under `rigid`, a world holds at most {RIGID_BODIES} bodies"
            )));
        }
        self.shapes.get(spec).map(drop)
    }

    pub fn admit(&mut self, id: BodyId, record: &Record, flight: &Flight) -> u32 {
        self.put(id, &record.spec, flight, true);
        id.slot() as u32
    }

    pub fn put(&mut self, id: BodyId, spec: &Spec, flight: &Flight, in_play: bool) {
        self.parts.0.resize(self.parts.0.len().max(id.slot() + 1), None);
        let known = self.parts.0[id.slot()].take();
        let stands = |flight: &Flight| (flight.position, flight.angle);
        let moved = known.as_ref().is_none_or(|part| stands(&part.flight) != stands(flight));
        let part = known.unwrap_or_else(|| self.insert(id, spec));
        let part = Part { spec: spec.clone(), flight: *flight, in_play, ..part };
        let (sim, laws) = (&mut self.sim.0, &self.laws);

        for collider in part.sensor.into_iter().chain([part.solid]) {
            rules::dress(&mut sim.colliders[collider], &part, laws);
        }
        let body = &mut sim.bodies[part.body];
        let kind = match part.role() {
            Role::Free => RigidBodyType::Dynamic,
            Role::Driven => RigidBodyType::KinematicVelocityBased,
            Role::Fixed => RigidBodyType::Fixed,
        };
        body.set_body_type(kind, true);
        if moved {
            body.set_position(pose(flight.position, flight.angle), true);
            self.placed += 1;
        }
        body.set_linvel(theirs(flight.velocity), true);
        body.set_angvel(flight.spin.to_radians() as f32, true);
        body.set_soft_ccd_prediction((FORESIGHT * laws.unit()) as f32);
        if part.role() == Role::Free {
            let (center, spread) = spec.shape.balance();
            let (mass, inertia) = (spec.mass as f32, (spec.mass * spread) as f32);
            body.set_additional_mass_properties(
                MassProperties::new(theirs(center), mass, inertia),
                true,
            );
            body.lock_rotations(!spec.turns, true);
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(theirs(laws.push(spec) * spec.mass), false);
            body.add_torque((spec.torque + spec.twist) as f32, false);
            body.wake_up(true);
        }
        self.grid.get_mut().into_iter().for_each(|grid| part.file_in(grid));
        self.parts.0[id.slot()] = Some(part);
    }

    fn insert(&mut self, id: BodyId, spec: &Spec) -> Part {
        let shape = self.shapes.get(spec).expect("the shape was checked as it was added");
        let round = matches!(spec.shape, Shape::Circle(_));
        let (sim, tag) = (&mut self.sim.0, Parts::tag(id.slot()));
        let body = RigidBodyBuilder::dynamic().allow_fast_rotation(round);
        let (body, solid) = sim.insert(body, rules::collider(shape.clone()).user_data(tag));
        let sensor = spec
            .sensor
            .then(|| sim.insert_collider(rules::sensor(shape).user_data(tag), Some(body)));
        Part {
            id,
            spec: spec.clone(),
            flight: Flight::default(),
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
