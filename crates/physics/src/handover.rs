//! The exact solver has two engines. [Parabolas](crate::exact) are far quicker, and can take a crowd. [Series](
//! crate::smooth) follow any motion. A world is in one of them at a time, and passes between them at any instant:
//!
//! | The world has | It is followed by series |
//! | --- | --- |
//! | joints, axes, fields, quadratic drag, torques, or turned shapes that move | always |
//! | drag, attraction, tracks, or bodies that could meet across a wrapping wall | while it is small, and not in trouble |
//! | none of those | while something slides over a corner or a circle, if it is very small |
//!
//! Where parabolas stand in for series, that is reported.

use carom_base::{Error, Result};

use crate::body_def::{BodyDef, BodyType};
use crate::exact::Exact;
use crate::params::WorldParams;
use crate::preview::Preview;
use crate::scratch::Scratch;
use crate::smooth::{MOST_SOURCES, Smooth, Trouble};
use crate::solver::Engine;
use crate::sort::sort;
use crate::state::State;
use crate::stretches::Stretches;
use crate::trajectory::Trajectory;
use crate::{BodyId, Collide, Other, Parting, Shape, Side, Wall, limits};

/// The most free bodies in a small world, and in a very small one, which may have so many more of other kinds.
const SMALL: usize = 500;
const VERY_SMALL: [usize; 2] = [32, 2000];
/// For how many seconds a world stays with an engine that it might otherwise leave at once.
const PATIENCE: f64 = 1.0;

/// The bodies of each kind that bears on the choice. For one body, each is 0 or 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census<N>([N; 7]);

const NEEDS_SERIES: usize = 0;
const CHARGED: usize = 1;
const DRAGGED: usize = 2;
const TRACKS: usize = 3;
const FREE: usize = 4;
const SOLID: usize = 5;
const JOINTED: usize = 6;

impl Census<bool> {
    /// Of a body in this state, which isn't on its own with the walls.
    pub fn of(def: &BodyDef, trajectory: &Trajectory) -> Self {
        let is_free = def.body_type == BodyType::Dynamic && !def.paused;
        let mut census = [false; 7];
        census[NEEDS_SERIES] = def.needs_series(trajectory) && !def.paused;
        census[JOINTED] = def.joints > 0;
        census[CHARGED] = def.charge != 0.0;
        census[DRAGGED] = is_free && def.drag != 0.0;
        census[TRACKS] = matches!(def.shape, Shape::Track(_)) && def.collide == Collide::All;
        census[FREE] = is_free;
        census[SOLID] = def.collide == Collide::All && !def.paused;
        Self(census)
    }
}

#[derive(Clone, Debug, Default)]
struct Handover {
    census: Census<usize>,
    /// The seconds for which series are still kept for a curve's sake, and still shunned after trouble.
    linger: f64,
    shun: f64,
    /// The lasting contacts that the parabolas have taken over, and have yet to find for themselves.
    carried: Vec<(BodyId, Other)>,
}

impl Handover {
    fn needs_series(&self, params: &WorldParams) -> bool {
        let count = self.census.0;
        count[NEEDS_SERIES] + count[JOINTED] > 0 || count[CHARGED] > 0 && params.has_fields()
    }

    /// The free bodies whose motion parabolas can only approximate, and why.
    fn beyond_parabolas(&self, params: &WorldParams) -> Option<(usize, &'static str)> {
        let count = self.census.0;
        let bodies = match () {
            () if params.attraction != 0.0 && count[FREE] > MOST_SOURCES => {
                return Some((count[FREE], Trouble::Sources.reason()));
            }
            () if params.attraction != 0.0 || count[TRACKS] > 0 => count[FREE],
            () => count[DRAGGED],
        };
        (bodies > 0).then_some((
            bodies,
            "drag, attraction and tracks are followed step by step among so many bodies",
        ))
    }

    fn prefers_series(&self, params: &WorldParams) -> bool {
        let count = self.census.0;
        let wraps = |sides: &[Side]| sides.iter().all(|&side| params.walls.get(side) == Wall::Wrap);
        let has_seam = count[SOLID] > 1 && count[FREE] > 0 && Side::ALL.chunks(2).any(wraps);
        let most = if params.attraction == 0.0 { SMALL } else { MOST_SOURCES };
        count[FREE] <= most
            && (has_seam || self.linger > 0.0 || self.beyond_parabolas(params).is_some())
    }
}

/// What a world keeps for the sake of motion beyond the parabola.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeriesState {
    handover: Handover,
    pub stretches: Stretches,
    pub preview: Scratch<Preview>,
    /// Whether anything has been changed since the latest step.
    pub edited: bool,
    /// Why that step was approximated, unless it is for one of the reasons that parabolas have.
    pub reason: Option<&'static str>,
}

impl SeriesState {
    pub fn begin_step(&mut self) {
        self.stretches.clear();
        self.preview.forget();
        self.reason = None;
    }

    pub fn note_edit(&mut self) {
        self.preview.forget();
        self.edited = true;
    }
}

impl State {
    /// Counts a body as what it now is, or not at all if it isn't to stay.
    #[inline]
    pub fn recount(&mut self, row: usize, stays: bool) {
        let record = &mut self.store.records[row];
        let counts = stays && (record.solver_index.is_some() || record.def.joints > 0);
        let is = if counts {
            Census::of(&record.def, &self.store.trajectories[row])
        } else {
            Census::default()
        };
        for (count, (was, is)) in
            self.series.handover.census.0.iter_mut().zip(record.census.0.into_iter().zip(is.0))
        {
            *count = *count + usize::from(is) - usize::from(was);
        }
        record.census = is;
        self.series.note_edit();
    }

    /// Has the engines move the bodies from `begin` to now, each for as long as it can.
    pub fn solve_in_turns(&mut self, mut begin: f64) {
        loop {
            let (reported, stopped) = (self.contacts.len(), self.engine.step(begin, self.now));
            self.take_output();
            let Self { engine, series, now, .. } = self;
            match engine {
                Engine::Smooth(smooth) => {
                    series
                        .stretches
                        .extend(smooth.output.stretches.drain(..), stopped.unwrap_or(*now));
                    series.reason = series.reason.or(smooth.output.reason.take());
                }
                Engine::Exact(_) if begin < *now => self.after_parabolas(reported),
                _ => {}
            }
            let Some(time) = stopped else { return };
            self.relieve(time);
            begin = time;
        }
    }

    /// As a step of so many seconds begins: moves the world to the engine that suits it, or refuses the step.
    pub fn choose_engine(&mut self, seconds: f64) -> Result {
        let Self { series: SeriesState { handover, .. }, params, engine, .. } = self;
        (handover.linger, handover.shun) = (handover.linger - seconds, handover.shun - seconds);
        let (count, is_needed) = (handover.census.0, handover.needs_series(params));
        let sources = if params.attraction != 0.0 {
            self.store.len()
        } else {
            count[CHARGED] * usize::from(params.coulomb != 0.0)
        };
        // Parabolas carry the load of a swept body without throwing it, so they take such a step if they can.
        let may = handover.shun <= 0.0 && self.targets.stepper.is_none();
        match engine {
            #[cfg(feature = "rigid")]
            Engine::Rigid(_) => return Ok(()),
            _ if is_needed && sources > limits::SOURCES => {
                let most = limits::SOURCES;
                return Err(Error::new(format!(
                    "with joints or fields, at most {most} bodies may attract or repel each other"
                )));
            }
            Engine::Smooth(smooth) if smooth.is_on_curve() => handover.linger = PATIENCE,
            Engine::Exact(exact) if may && !is_needed => {
                let is_very_small =
                    count[FREE] <= VERY_SMALL[0] && self.store.len() <= VERY_SMALL[1];
                let wanted = handover.prefers_series(params);
                if wanted && exact.has_crowd() {
                    handover.shun = PATIENCE;
                }
                exact.stop_at_curves(is_very_small && handover.shun <= 0.0);
            }
            Engine::Exact(exact) => exact.stop_at_curves(false),
            Engine::Smooth(_) => {}
        }
        let series = is_needed || may && handover.shun <= 0.0 && handover.prefers_series(params);
        if series != matches!(self.engine, Engine::Smooth(_)) {
            self.hand_over(self.now);
        }
        if let Engine::Smooth(smooth) = &mut self.engine {
            smooth.is_needed = is_needed;
        }
        Ok(())
    }

    /// Makes sure of the engine that can hold a joint.
    pub fn ready_for_joints(&mut self) {
        if matches!(self.engine, Engine::Exact(_)) {
            self.hand_over(self.now);
        }
    }

    /// Has the other engine take the rest of the step, after one has stopped at `time`.
    fn relieve(&mut self, time: f64) {
        match self.engine {
            Engine::Smooth(_) => {
                (self.series.handover.shun, self.series.handover.linger) = (PATIENCE, 0.0);
            }
            _ => self.series.handover.linger = PATIENCE,
        }
        self.hand_over(time);
        if let Engine::Smooth(smooth) = &mut self.engine {
            smooth.is_needed = false;
        }
    }

    /// The lasting contacts that have been reported, in order.
    pub fn reported(&self) -> Vec<(BodyId, Other)> {
        let mut pairs = self.engine.reported();
        pairs.extend(&self.series.handover.carried);
        sort(&mut pairs, Ord::cmp);
        pairs.dedup();
        pairs.retain(|&(a, b)| {
            self.store.row(a).is_some()
                && !matches!(b, Other::Body(b) if self.store.row(b).is_none())
        });
        pairs
    }

    fn hand_over(&mut self, time: f64) {
        let (touching, partings) =
            (self.reported(), std::mem::take(&mut self.engine.output().partings));
        (self.engine, self.series.handover.carried) = match self.engine {
            Engine::Smooth(_) => (Engine::Exact(Exact::new(self.params)), touching),
            _ => (Engine::Smooth(Box::new(Smooth::new(self.params, time, &touching))), Vec::new()),
        };
        self.engine.output().partings = partings;
        for row in self.store.rows.iter().map(|&row| row as usize) {
            let (record, trajectory) =
                (&mut self.store.records[row], self.store.trajectories[row].at(time));
            match (record.id, record.solver_index.take()) {
                (Some(id), Some(_)) => {
                    record.solver_index = Some(self.engine.insert(id, record, &trajectory));
                }
                (Some(id), None) if record.def.paused => {
                    self.engine.disable(id, record, &trajectory);
                }
                _ => {}
            }
        }
    }

    /// After the parabolas have moved: they don't report again the contacts that they took over, and say what they
    /// have only approximated.
    fn after_parabolas(&mut self, contacts_before: usize) {
        let carried = std::mem::take(&mut self.series.handover.carried);
        if !carried.is_empty() {
            let is_old = |it: &mut crate::Contact| {
                it.lasting && carried.binary_search(&(it.a, it.b)).is_ok()
            };
            self.contacts.extract_if(contacts_before.., is_old).for_each(drop);
            let touching = self.reported();
            let ended = carried.into_iter().filter(|pair| touching.binary_search(pair).is_err());
            let partings: Vec<Parting> = ended
                .map(|(a, b)| Parting { a, b })
                .filter(|it| !self.partings.contains(it))
                .collect();
            self.partings.extend(partings);
        }
        if let Some((bodies, reason)) = self.series.handover.beyond_parabolas(&self.params) {
            self.approximated += bodies;
            self.series.reason.get_or_insert(reason);
        }
    }
}
