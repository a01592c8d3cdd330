//! Mirrors in rapier each body that code adds, changes or removes.
//!
//! A body keeps its handle and its colliders for life, even when it is paused or changes its type, so its
//! joints and contacts outlast any change.

use carom_base::{Result, out_of_range};
use rapier2d::prelude::{MassProperties, RigidBodyBuilder, RigidBodyType};

use super::{BodyState, Rigid, SolverBodies, SolverBody, hooks, pose, to_rapier};
use crate::BodyId;
use crate::body_def::{BodyDef, BodyType};
use crate::limits::RIGID_BODIES;
use crate::store::BodyRecord;
use crate::trajectory::Trajectory;

/// How far ahead a body looks for what it will meet in a step, in the world's units of length. Rapier
/// sweeps a faster one against walls and fixed bodies only.
const SOFT_CCD_PREDICTION: f64 = 50.0;
/// An island sleeps when no point of it has moved at twice this, in those units a second, for half a second. At
/// rapier's own 0.05, a box that slides at 2 pixels a second would stop.
const SLEEP_THRESHOLD: f32 = 0.0025;

impl Rigid {
    pub fn check(&mut self, def: &BodyDef) -> Result {
        if self.world.0.bodies.len() == RIGID_BODIES {
            return Err(out_of_range(format!(
                "under `rigid`, a world holds at most {RIGID_BODIES} bodies"
            )));
        }
        self.shapes.get(def).map(drop)
    }

    pub fn insert(&mut self, id: BodyId, record: &BodyRecord, trajectory: &Trajectory) -> u32 {
        self.sync(id, &record.def, trajectory, true);
        id.slot() as u32
    }

    pub fn disable(&mut self, id: BodyId, def: &BodyDef, trajectory: &Trajectory) {
        self.sync(id, def, trajectory, false);
    }

    /// Gives rapier's body these settings and this motion, and creates it if it is new.
    fn sync(&mut self, id: BodyId, def: &BodyDef, trajectory: &Trajectory, enabled: bool) {
        self.bodies.0.resize(self.bodies.0.len().max(id.slot() + 1), None);
        let known = self.bodies.0[id.slot()].take();
        let place = |trajectory: &Trajectory| (trajectory.position, trajectory.angle);
        let moved = known.as_ref().is_none_or(|body| place(&body.trajectory) != place(trajectory));
        let body = known.unwrap_or_else(|| self.create(id, def));
        let body = SolverBody { def: def.clone(), trajectory: *trajectory, enabled, ..body };
        let (world, params) = (&mut self.world.0, &self.params);

        for collider in body.sensor.into_iter().chain([body.collider]) {
            hooks::configure(&mut world.colliders[collider], &body, params);
        }
        let rigid_body = &mut world.bodies[body.handle];
        let body_type = match body.body_type() {
            BodyType::Dynamic => RigidBodyType::Dynamic,
            BodyType::Kinematic => RigidBodyType::KinematicVelocityBased,
            BodyType::Static => RigidBodyType::Fixed,
        };
        rigid_body.set_body_type(body_type, true);
        if moved {
            rigid_body.set_position(pose(trajectory.position, trajectory.angle), true);
            self.placed += 1;
        }
        rigid_body.set_linvel(to_rapier(trajectory.velocity), true);
        rigid_body.set_angvel(trajectory.spin.to_radians() as f32, true);
        rigid_body.set_soft_ccd_prediction((SOFT_CCD_PREDICTION * params.unit()) as f32);
        if body.body_type() == BodyType::Dynamic {
            let (center, spread) = def.shape.balance();
            let (mass, inertia) = (def.mass as f32, (def.mass * spread) as f32);
            let mass_properties = MassProperties::new(to_rapier(center), mass, inertia);
            rigid_body.set_additional_mass_properties(mass_properties, true);
            rigid_body.lock_rotations(!def.turns, true);
            rigid_body.reset_forces(false);
            rigid_body.reset_torques(false);
            rigid_body.add_force(to_rapier(params.steady_acceleration(def) * def.mass), false);
            rigid_body.add_torque((def.torque + def.step_torque) as f32, false);
            rigid_body.wake_up(true);
        }
        self.grid.get_mut().into_iter().for_each(|grid| body.update_proxy(grid));
        if def.body_type == BodyType::Dynamic {
            self.terrain.remove(id.slot() as u32);
        } else {
            body.update_proxy(&mut self.terrain);
        }
        self.bodies.0[id.slot()] = Some(body);
    }

    fn create(&mut self, id: BodyId, def: &BodyDef) -> SolverBody {
        let shape = self.shapes.get(def).expect("the shape was checked as it was added");
        let (world, data) = (&mut self.world.0, SolverBodies::user_data(id.slot()));
        // Rapier would otherwise cap its spin at 45° a step.
        let mut rigid_body = RigidBodyBuilder::dynamic().allow_fast_rotation(true).build();
        rigid_body.activation_mut().normalized_linear_threshold = SLEEP_THRESHOLD;
        let (handle, collider) =
            world.insert(rigid_body, hooks::collider(shape.clone()).user_data(data));
        let sensor = def
            .sensor
            .then(|| world.insert_collider(hooks::sensor(shape).user_data(data), Some(handle)));
        SolverBody {
            id,
            def: def.clone(),
            trajectory: Trajectory::default(),
            previous: BodyState::default(),
            energy_margin: 0.0,
            enabled: true,
            handle,
            collider,
            sensor,
        }
    }

    pub fn remove(&mut self, id: BodyId) {
        if let Some(body) = self.bodies.0[id.slot()].take() {
            // Rapier would say so only after its next step, and it takes none in a step of no time.
            let partings = body.pairs(&self.world.0).filter_map(|pair| self.tracker.part(pair));
            self.output.partings.extend(partings);
            self.world.0.remove_body(body.handle);
            for grid in self.grid.get_mut().into_iter().chain([&mut self.terrain]) {
                grid.remove(id.slot() as u32);
            }
        }
    }
}
