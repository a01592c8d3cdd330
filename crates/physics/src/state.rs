use carom_base::{Angle, Error, Result, Vec2, decimal, digest, out_of_range};

use crate::body_def::{BodyDef, BodyType};
use crate::exact::Exact;
use crate::params::WorldParams;
use crate::query::LazyIndex;
use crate::solver::Engine;
use crate::sort::sort;
use crate::store::{Held, Store};
use crate::sweep::{self, Targets};
use crate::trajectory::Trajectory;
use crate::walking::Walker;
use crate::{BodyId, Contact, Other, Parting, Solver, limits, walking, walls_only};

/// Trajectories are timed on a short clock, set back whenever it passes this many seconds, so that times
/// keep a precision of 10⁻¹⁵ s however long the run.
const EPOCH: f64 = 8.0;

/// The latest step, which may be under way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    /// Its start and length on the users' clock.
    pub start: f64,
    pub seconds: f64,
    /// Its ends on the short clock.
    begin: f64,
    pub end: f64,
    /// The seconds of it that come after the part being taken.
    pub left: f64,
    /// Whether a body has been changed since it began or last moved on.
    is_edited: bool,
    /// How many of its [strides](walking::advance) have been begun.
    pub strides: u32,
}

/// A world without its bodies' data, so that none of the work is generic.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub params: WorldParams,
    pub store: Store,
    pub engine: Engine,
    /// The time that users see, at the end of the latest step.
    pub time: f64,
    /// The same moment on the short clock.
    pub now: f64,
    /// What rounding has left out of that, so that sixty steps of 1/60 make exactly 1.
    carry: f64,
    pub span: Span,
    pub contacts: Vec<Contact>,
    pub partings: Vec<Parting>,
    /// The bodies that have a force on them for the next step.
    pub pushed: Vec<BodyId>,
    pub targets: Targets,
    pub walkers: Vec<Walker>,
    pub index: LazyIndex,
    /// How many bodies ran out of impacts in the latest step.
    pub stalled: usize,
    /// How often a body was solved only approximately in it.
    pub approximated: usize,
    #[cfg(feature = "smooth")]
    pub series: crate::handover::SeriesState,
    #[cfg(feature = "smooth")]
    pub namespace: crate::formula::Namespace,
    /// The first change that was refused since the latest step.
    refusal: Option<Error>,
}

impl State {
    pub fn new() -> Self {
        let params = WorldParams::default();
        Self {
            params,
            store: Store::default(),
            engine: Engine::Exact(Exact::new(params)),
            time: 0.0,
            now: 0.0,
            carry: 0.0,
            span: Span::default(),
            contacts: Vec::new(),
            partings: Vec::new(),
            pushed: Vec::new(),
            targets: Targets::default(),
            walkers: Vec::new(),
            index: LazyIndex::default(),
            stalled: 0,
            approximated: 0,
            #[cfg(feature = "smooth")]
            series: crate::handover::SeriesState::default(),
            #[cfg(feature = "smooth")]
            namespace: Default::default(),
            refusal: None,
        }
    }

    /// Whether a change may go ahead. If not, the next step reports why.
    pub fn allows(&mut self, check: Result) -> bool {
        check.map_err(|error| self.refusal.get_or_insert(error)).is_ok()
    }

    pub fn refused(&mut self) -> Result {
        self.refusal.take().map_or(Ok(()), Err)
    }

    pub fn choose(&mut self, solver: Solver) -> Result {
        if self.store.len() > 0 {
            return Err(Error::new("a world's solver must be chosen before bodies are added"));
        }
        let params = WorldParams { solver, ..self.params };
        (self.engine, self.params) = (Engine::new(params)?, params);
        Ok(())
    }

    pub fn change_params(&mut self, change: impl FnOnce(&mut WorldParams)) {
        let mut params = self.params;
        change(&mut params);
        if self.allows(params.check()) {
            self.params = params;
            self.engine.set_params(params);
            for row in 0..self.store.records.len() {
                if self.store.records[row].id.is_some() {
                    self.place(row, self.motion(row));
                }
            }
        }
    }

    pub fn add(&mut self, def: BodyDef, trajectory: Trajectory) -> Result<(BodyId, usize)> {
        self.refused()?;
        trajectory.check(self.params.solver)?;
        def.shape.check_for_host()?;
        self.engine.check(&def)?;
        def.check(&trajectory, self.params.solver)?;
        let room = self.params.room(&def, trajectory.angle);
        if room.play(0) < 0.0 || room.play(1) < 0.0 {
            let (body, area) = (def.shape.bounds(trajectory.angle).size(), self.params.area.size());
            let [x, y, width, height] = [body.x, body.y, area.x, area.y].map(decimal);
            let problem =
                format!("a body of {x} × {y} doesn't fit between walls {width} × {height} apart");
            return Err(out_of_range(problem));
        }
        if self.store.len() == limits::BODIES {
            return Err(out_of_range(format!("a world holds at most {} bodies", limits::BODIES)));
        }
        let trajectory = Trajectory { start: self.now, ..trajectory };
        let (id, row) = self.store.insert(def, trajectory);
        #[cfg(feature = "smooth")]
        self.series.stretches.forget(id.slot());
        self.place(row, trajectory);
        if self.store.records[row].def.gait.is_some() {
            walking::add(self, id);
        }
        Ok((id, row))
    }

    /// The body's motion now, with whatever is held aside.
    pub fn motion(&self, row: usize) -> Trajectory {
        let (trajectory, held) =
            (self.store.trajectories[row].at(self.now), self.store.records[row].held);
        Trajectory {
            velocity: trajectory.velocity + held.velocity,
            spin: trajectory.spin + held.spin,
            ..trajectory
        }
    }

    /// Gives the body this motion from now on, as far as the walls and its own settings allow.
    pub fn place(&mut self, row: usize, mut trajectory: Trajectory) {
        let (id, record) = (self.store.id(row), &mut self.store.records[row]);
        let (def, room) = (&record.def, self.params.room(&record.def, trajectory.angle));
        let still = def.paused || def.body_type == BodyType::Static && !def.swept;
        trajectory.position = room.contain(trajectory.position);
        (trajectory.acceleration, trajectory.spin_up) =
            (self.params.steady_acceleration(def), Angle::ZERO);
        record.held = Held::default();
        for axis in 0..2 {
            if still || room.play(axis) <= 0.0 {
                record.held.velocity[axis] = std::mem::take(&mut trajectory.velocity[axis]);
                trajectory.acceleration[axis] = 0.0;
            }
        }
        if still {
            record.held.spin = std::mem::take(&mut trajectory.spin);
        }
        // A body too large for the walls could touch nothing without being pushed through them.
        let fits = room.play(0) >= 0.0 && room.play(1) >= 0.0;
        if def.paused || !fits || self.params.is_walls_only(def, &trajectory) {
            self.engine.disable(id, record, &trajectory);
            record.solver_index = None;
            self.store.due[row] = walls_only::UNPLANNED;
        } else {
            record.solver_index = Some(self.engine.insert(id, record, &trajectory));
            self.leave_walls(row);
        }
        self.store.launch(row, trajectory);
        self.reindex(row);
        self.span.is_edited = true;
        #[cfg(feature = "smooth")]
        self.recount(row, true);
    }

    pub fn remove(&mut self, row: usize) {
        self.engine.remove(self.store.id(row), &self.store.records[row]);
        #[cfg(feature = "smooth")]
        self.recount(row, false);
        self.leave_walls(row);
        #[cfg(feature = "smooth")]
        self.part_carried(self.store.id(row));
        self.unindex(row);
        if self.store.records[row].def.gait.is_some() {
            walking::remove(self, self.store.id(row));
        }
        self.store.remove(row);
    }

    /// Takes a body off the walls-only path.
    fn leave_walls(&mut self, row: usize) {
        let (a, resting) =
            (self.store.id(row), std::mem::take(&mut self.store.records[row].resting));
        let partings =
            resting.into_iter().flatten().map(|side| Parting { a, b: Other::Wall(side) });
        self.engine.output().partings.extend(partings);
        self.store.due[row] = f64::INFINITY;
    }

    /// `swap` exchanges two rows of the bodies' data.
    pub fn begin_step(
        &mut self,
        start: f64,
        seconds: f64,
        swap: &mut dyn FnMut(usize, usize),
    ) -> Result {
        self.refused()?;
        limits::within("the step's start", start, -1e15..=1e15)?;
        limits::within("the step's length", seconds, 0.0..=limits::STEP)?;
        self.get_ready(seconds)?;
        if self.now >= EPOCH {
            self.set_clock_back();
        }
        let begin = self.now;
        self.store.history.begin(begin);
        self.store.tidy(swap);
        #[cfg(feature = "smooth")]
        self.series.begin_step();
        self.contacts.clear();
        self.partings.clear();
        (self.stalled, self.approximated, self.time) = (0, 0, start);
        self.span = Span { start, begin, seconds, end: begin, ..Span::default() };
        if seconds > 0.0 {
            let owed = seconds + self.carry;
            self.span.end = (begin + owed).max(begin);
            self.carry = owed - (self.span.end - begin);
        }
        #[cfg(feature = "rigid")]
        if self.params.solver.is_rigid() && self.namespace.has_laws && seconds > 0.0 {
            self.push_by_laws(start + seconds / 2.0)?;
        }
        Ok(())
    }

    #[cfg_attr(not(feature = "smooth"), allow(unused_variables))]
    fn get_ready(&mut self, seconds: f64) -> Result {
        #[cfg(feature = "smooth")]
        self.choose_engine(seconds)?;
        self.engine.ready()
    }

    pub fn advance_to(&mut self, time: f64) -> Result {
        if self.walkers.is_empty() { self.move_on(time) } else { walking::advance(self, time) }
    }

    /// The same, with nothing done for walkers.
    pub fn move_on(&mut self, time: f64) -> Result {
        self.refused()?;
        let (Span { start, begin, seconds, end, .. }, from) = (self.span, self.now);
        // Whatever has been changed part way through may need the other engine.
        if std::mem::take(&mut self.span.is_edited) || from > begin {
            self.get_ready(0.0)?;
        }
        self.time = time.max(self.time).min(start + seconds);
        let is_last = self.time == start + seconds;
        self.now = if is_last { end } else { (begin + (self.time - start)).max(from).min(end) };

        self.span.left = end - self.now;

        let known = self.contacts.len();
        walls_only::advance(self);
        if self.now > from && !self.targets.is_empty() {
            sweep::advance(self, from);
        } else {
            self.solve(from);
        }
        #[cfg(feature = "smooth")]
        {
            self.series.edited &= self.now == from;
            self.series.preview.forget();
        }
        self.reindex_all();
        if is_last {
            self.end_forces();
        }

        for contact in &mut self.contacts[known..] {
            contact.time = start + (contact.time - begin);
        }
        // The key is total, so the order is the same whichever way the library sorts.
        sort(&mut self.contacts[known..], |p, q| {
            let pair = || (p.a, p.b).cmp(&(q.a, q.b));
            p.time.total_cmp(&q.time).then_with(pair).then(q.impulse.total_cmp(&p.impulse))
        });
        // A force may have had no value.
        self.refused()
    }

    /// Has the solver move its bodies from `begin` to now, and takes what it has to tell.
    pub fn solve(&mut self, begin: f64) {
        #[cfg(feature = "smooth")]
        return self.solve_in_turns(begin);
        #[cfg(not(feature = "smooth"))]
        {
            self.engine.step(begin, self.now, self.span.left);
            self.take_output();
        }
    }

    pub fn take_output(&mut self) {
        let output = self.engine.output();
        for (slot, trajectory) in output.trajectories.drain(..) {
            self.store.launch(self.store.rows[slot] as usize, trajectory);
        }
        for (slot, index) in output.indices.drain(..) {
            self.store.records[self.store.rows[slot] as usize].solver_index = Some(index);
        }
        self.contacts.append(&mut output.contacts);
        self.partings.append(&mut output.partings);
        self.stalled += std::mem::take(&mut output.stalled);
        self.approximated += std::mem::take(&mut output.approximated);
    }

    /// What to add to the short clock for a formula's `time`.
    #[cfg(feature = "smooth")]
    pub fn time_offset(&self) -> f64 {
        (self.span.start - self.namespace.origin) - self.span.begin
    }

    fn end_forces(&mut self) {
        while let Some(id) = self.pushed.pop() {
            if let Some(row) = self.store.row(id) {
                let def = &mut self.store.records[row].def;
                (def.force, def.step_torque) = (Vec2::ZERO, 0.0);
                self.place(row, self.motion(row));
            }
        }
    }

    /// A digest of every body's id and motion.
    pub fn hash(&self) -> u64 {
        let bodies = self.store.rows.iter().map(|&row| row as usize).filter_map(|row| {
            let Trajectory { position, velocity, angle, spin, .. } = self.motion(row);
            let numbers = [
                position.x,
                position.y,
                velocity.x,
                velocity.y,
                angle.to_degrees(),
                spin.to_degrees(),
            ];
            Some(
                [self.store.records[row].id?.bits()]
                    .into_iter()
                    .chain(numbers.map(|number| (number + 0.0).to_bits())),
            )
        });
        digest([self.time.to_bits()].into_iter().chain(bodies.flatten()))
    }

    fn set_clock_back(&mut self) {
        let back = self.now.floor();
        self.now -= back;
        self.engine.set_clock_back(back);
        self.store.due.iter_mut().for_each(|due| *due -= back);
        self.store.trajectories.iter_mut().for_each(|trajectory| trajectory.start -= back);
    }
}
