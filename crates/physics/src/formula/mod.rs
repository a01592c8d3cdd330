//! Formulas about a world's bodies: the force laws that users write, and the conditions that it can
//! [step until](until). [`names`] says what their words stand for.

mod names;
mod until;

use std::sync::Arc;

use carom_base::{Error, Result, Vec2, decimal};

pub use self::names::Meaning;
pub(crate) use self::names::{Field, Formula, Input, Namespace};
use crate::smooth::Cause;
use crate::state::State;
use crate::{Body, BodyId, BodyMut, BodyRef, World, limits};

/// A force along x and y. Bodies that were given the same text share one.
#[derive(Debug)]
pub(crate) struct ForceLaw(pub [Formula; 2]);

impl ForceLaw {
    fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.0.iter().flat_map(|part| &part.inputs)
    }

    /// The other bodies that it depends on.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.inputs().flat_map(Input::bodies).copied()
    }

    /// Whether it may change while nothing moves.
    pub fn is_timed(&self) -> bool {
        self.inputs().any(|input| matches!(input, Input::Time))
    }

    /// Refuses a value of one part that a body of this mass can't follow.
    pub fn check(&self, axis: usize, force: f64, mass: f64, time: f64) -> Result {
        if (force / mass).abs() <= limits::ACCELERATION {
            return Ok(());
        }
        let problem =
            if force.is_finite() { "is too strong to follow" } else { "has no finite value" };
        let (text, time) = (self.0[axis].program.text(), decimal((time * 1e3).round() / 1e3));
        Err(Error::new(format!("the force `{text}` {problem} at {time} s")))
    }
}

impl State {
    /// Compiles a law, unless it is the one that was compiled last.
    pub fn force_law(&mut self, texts: [&str; 2]) -> Result<Arc<ForceLaw>> {
        let is_same = |law: &&Arc<ForceLaw>| law.0.each_ref().map(|it| it.program.text()) == texts;
        if let Some(law) = self.namespace.latest.as_ref().filter(is_same) {
            return Ok(law.clone());
        }
        let [x, y] = texts.map(|text| self.namespace.compile(text, true));
        let law = Arc::new(ForceLaw([x?, y?]));
        if law.bodies().count() > limits::FORCE_INPUTS {
            let most = limits::FORCE_INPUTS;
            return Err(Error::new(format!(
                "a force may read at most {most} values of other bodies"
            )));
        }
        // The solver must hold whatever a law reads, even if that meets only the walls.
        for row in law.bodies().filter_map(|id| self.store.row(id)).collect::<Vec<_>>() {
            if !std::mem::replace(&mut self.store.records[row].def.is_read, true) {
                self.place(row, self.motion(row));
            }
        }
        (self.namespace.latest, self.namespace.has_laws) = (Some(law.clone()), true);
        Ok(law)
    }

    /// Compiles again each law that mentions a name.
    fn rebind(&mut self, name: &str) -> Result {
        for row in 0..self.store.records.len() {
            let record = &self.store.records[row];
            let mentions =
                |law: &Arc<ForceLaw>| law.0.iter().any(|it| it.program.text().contains(name));
            if let Some(law) = record.id.and(record.def.law.clone()).filter(mentions) {
                let law = self.force_law(law.0.each_ref().map(|part| part.program.text()))?;
                self.store.records[row].def.law = Some(law);
                self.place(row, self.motion(row));
            }
        }
        Ok(())
    }

    /// Under the rigid solver, each law gives one force for a whole step.
    #[cfg(feature = "rigid")]
    pub fn push_by_laws(&mut self, time: f64) -> Result {
        for row in 0..self.store.records.len() {
            let record = &self.store.records[row];
            let (Some(id), Some(law), false) = (record.id, &record.def.law, record.def.paused)
            else {
                continue;
            };
            let mut force = Vec2::ZERO;
            for axis in 0..2 {
                force[axis] = law.0[axis].at(self, Some(id), time, &mut carom_formula::Plain);
                law.check(axis, force[axis], record.def.mass, time - self.namespace.origin)?;
            }
            self.store.records[row].def.force += force;
            self.pushed.push(id);
            self.place(row, self.motion(row));
        }
        Ok(())
    }
}

/// Its formulas.
impl<T> World<T> {
    /// Gives a name to a number, a body or a list of bodies, for [forces](Body::force) and
    /// [conditions](Self::step_until) to use. To define it again changes the forces that use it.
    pub fn define(&mut self, name: &str, meaning: impl Into<Meaning>) {
        if self.state.namespace.define(name, meaning.into()) && self.state.namespace.has_laws {
            let rebound = self.state.rebind(name);
            self.state.allows(rebound);
        }
    }

    /// Makes `time` in formulas count from this time of the world's, and not from zero.
    pub fn set_time_origin(&mut self, origin: f64) {
        if self.state.allows(limits::within("the time's origin", origin, -1e15..=1e15)) {
            self.state.namespace.origin = origin;
            self.state.series.note_edit();
        }
    }
}

impl<T> Body<T> {
    /// Gives it a force of its own, as formulas for the parts along x and y. The exact solver follows them as closely
    /// as it does gravity, through every kink of an `if`, `abs`, `min` or `max`.
    ///
    /// They may use `time`, the body's own `x`, `y`, `vx`, `vy`, `speed`, `angle`, `spin`, `mass` and `charge`, the
    /// numbers that the world has [defined](World::define), and the same of its defined bodies, as in `sun.x`.
    ///
    /// ```
    /// # use carom_physics::{Body, Wall, World};
    /// let mut world: World = World::new(640.0, 480.0).with_walls(Wall::None);
    /// world.define("k", 25.0);
    /// let bob = world.add(Body::circle(1.0).at((10, 0)).mass(1.0).force("-k * x", "0"))?;
    /// world.step(1.0)?;
    /// assert!((world.body(bob).position().x - 10.0 * 5f64.cos()).abs() < 1e-12);
    /// # Ok::<(), carom_physics::Error>(())
    /// ```
    pub fn force(mut self, x: &str, y: &str) -> Self {
        self.force = Some(Box::new([x.into(), y.into()]));
        self
    }
}

impl<T> BodyMut<'_, T> {
    /// Sets its [force](Body::force). Two zeros take it away.
    pub fn set_force(&mut self, x: &str, y: &str) -> &mut Self {
        match ([x, y] != ["0"; 2]).then(|| self.state.force_law([x, y])).transpose() {
            Ok(law) => return self.edit(|def, _| def.law.clone_from(&law)),
            Err(error) => self.state.allows(Err(error)),
        };
        self
    }
}

impl<T> BodyRef<'_, T> {
    /// What its own [force](Body::force) comes to. It is zero under the rigid solver.
    pub fn own_force(&self) -> Vec2 {
        if self.def().law.is_some() { self.force(Cause::Law) } else { Vec2::ZERO }
    }
}
