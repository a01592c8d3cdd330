//! Stepping until something happens. Each step is taken, looked through, and if need be taken again as far as that.

use carom_base::{Error, Result, decimal};
use carom_formula::{Plain, Probe, Search};

use super::Input;
use crate::sort::sort;
use crate::{BodyId, Contact, Other, World, limits};

const STEP: f64 = 1.0 / 60.0;
/// The most times that a condition is worked out in a step.
const SAMPLES: usize = 20_000;

/// Its steps that end when something happens. Where the motion is only approximate, as in a crowd or under the
/// rigid solver, they end with the 60th of a second in which it did.
impl<T> World<T> {
    /// Moves on to the true time at which a formula holds, by `seconds` at most, and says whether it came to hold.
    /// Its names are `time` and those that are [defined](Self::define), as in a [force](crate::Body::force).
    ///
    /// ```
    /// # use carom_physics::{Body, World};
    /// let mut world: World = World::new(640.0, 480.0).with_gravity((0, 800));
    /// let ball = world.add(Body::circle(20.0).at((320, 100)))?;
    /// world.define("ball", ball);
    /// assert!(world.step_until(10.0, "ball.y > 200")?);
    /// assert!((world.time() - 0.5).abs() < 1e-10); // √(2 · 100 / 800)
    /// # Ok::<(), carom_physics::Error>(())
    /// ```
    pub fn step_until(&mut self, seconds: f64, condition: &str) -> Result<bool> {
        let formula = self.state.namespace.compile(condition, false)?;
        let holds = |world: &Self, time: f64| match formula.at(&world.state, None, time, &mut Plain)
        {
            value if value.is_nan() => Err(Error::new(format!(
                "the formula `{condition}` has no value at {} s",
                decimal(time)
            ))),
            value => Ok(value != 0.0),
        };
        if holds(self, self.time())? {
            return Ok(true);
        }
        self.set_watched(true);
        let found = self.step_to_first(seconds, &mut |world, from| {
            let read: Vec<BodyId> =
                formula.inputs.iter().flat_map(Input::bodies).copied().collect();
            let times = world.smooth_between(&read, from);
            let evaluate =
                |time: f64, probe: &mut Probe| formula.at(&world.state, None, time, probe);
            match Search::new(&evaluate, SAMPLES).first_rise(&times) {
                (_, [true, _]) => Some(from),
                (time, _) => time,
            }
        })?;
        holds(self, self.time()).map(|_| found)
    }

    /// Moves on to just after the first [contact](Self::contacts) that passes a test, by `seconds` at most, and gives it.
    pub fn step_until_contact(
        &mut self,
        seconds: f64,
        test: impl Fn(&Contact) -> bool,
    ) -> Result<Option<Contact>> {
        let first = |world: &Self| world.contacts().iter().copied().find(&test);
        let found = self.step_to_first(seconds, &mut |world, _| Some(first(world)?.time))?;
        Ok(first(self).filter(|_| found))
    }

    /// Times in order, from one within the latest step to its end, between which the motion of these bodies is smooth and
    /// makes no whole swing. They are where to look for something that happens briefly.
    pub fn smooth_between(&self, bodies: &[BodyId], from: f64) -> Vec<f64> {
        let state = &self.state;
        let starts = bodies.iter().flat_map(|id| state.series.stretches.starts(id.slot()));
        let mut times: Vec<f64> = starts.map(|clock| state.time - (state.now - clock)).collect();
        let is_own = |it: &&Contact| bodies.iter().any(|&id| it.a == id || it.b == Other::Body(id));
        for contact in self.contacts().iter().filter(is_own) {
            times.push(contact.time);
            // A body is surely in a sensor only just after it enters.
            times.extend(contact.lasting.then_some(contact.time + 1e-9));
        }
        times.retain(|&time| time > from + limits::INSTANT && time < state.time);
        times.extend([from, state.time.max(from)]);
        sort(&mut times, f64::total_cmp);
        times
    }

    /// `find` is given the world after a step, with the time at which that began.
    fn step_to_first(
        &mut self,
        seconds: f64,
        find: &mut dyn FnMut(&Self, f64) -> Option<f64>,
    ) -> Result<bool> {
        limits::within("the longest wait", seconds, 0.0..=limits::STEP)?;
        let (last, mut beyond) = (self.time() + seconds, limits::INSTANT);
        while self.time() < last {
            let from = self.time();
            let seconds = if last - from < 1.5 * STEP { last - from } else { STEP };
            self.begin_step(from, seconds)?;
            let before = (!self.state.params.solver.is_rigid()).then(|| self.state.clone());
            self.advance_to(f64::INFINITY)?;
            let Some(time) = find(self, from) else { continue };
            let Some(before) = before.filter(|_| self.approximated() == 0) else { return Ok(true) };
            self.state = before;
            self.advance_to((time + beyond).next_up())?;
            if find(self, from).is_some() {
                return Ok(true);
            }
            // A gentle touch may need longer to show itself.
            beyond *= 2.0;
        }
        Ok(false)
    }
}
