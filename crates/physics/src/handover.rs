//! The exact solver has two engines. [Parabolas](crate::exact) are far quicker, and can take a crowd. [Series](
//! crate::smooth) follow any motion. A world is in one of them at a time, and passes between them at any instant:
//!
//! | The world has | It is followed by series |
//! | --- | --- |
//! | joints, axes, fields, force laws, quadratic drag, torques, or turned shapes that move | always |
//! | drag, attraction, tracks, or bodies that could meet across a wrapping wall | while it is small, and not in trouble |
//! | friction, and is [watched](World::set_watched) | while it is very small, and not in trouble |
//! | none of those | while something slides over a corner or a circle, if it is very small |
//!
//! Where parabolas stand in for series, that is reported.

use carom_base::{Result, out_of_range};

use crate::census::{Census, Kinds};
use crate::exact::Exact;
use crate::preview::Preview;
use crate::scratch::Scratch;
use crate::smooth::{Need, Smooth, Trouble};
use crate::solver::Engine;
use crate::sort::sort;
use crate::state::State;
use crate::store::BodyRecord;
use crate::stretches::Stretches;
use crate::{BodyId, Contact, Other, Parting, World, limits};

/// For how many seconds a world stays with series once nothing is on a curve.
const LINGER: f64 = 1.0;
/// For how many it shuns them after trouble: the first at first, and twice as long each time in a row, up to the second.
const SHUN: [f64; 2] = [0.25, 8.0];

#[derive(Clone, Debug, Default)]
struct Handover {
    census: Census,
    /// The seconds that are left of each of those.
    linger: f64,
    shun: f64,
    /// The latest trouble and the seconds that it cost, unless series have since gone on for long.
    setback: Option<(Trouble, f64)>,
    /// The lasting contacts that the parabolas have taken over, and have yet to find for themselves.
    carried: Vec<(BodyId, Other)>,
    is_watched: bool,
}

impl Handover {
    fn set_back(&mut self, trouble: Trouble) {
        self.shun = self.setback.map_or(SHUN[0], |(_, last)| (2.0 * last).min(SHUN[1]));
        (self.setback, self.linger) = (Some((trouble, self.shun)), 0.0);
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

impl<T> World<T> {
    /// Says whether a condition is being looked for within its steps, as [`step_until`](Self::step_until) does. A very
    /// small world with friction is then followed by series, which cost more, so that a slide stops at its true time.
    pub fn set_watched(&mut self, is_watched: bool) {
        self.state.series.handover.is_watched = is_watched;
    }
}

impl State {
    /// Counts a body as what it now is, or not at all if it isn't to stay.
    #[inline]
    pub fn recount(&mut self, row: usize, stays: bool) {
        let record = &mut self.store.records[row];
        let counts = stays && (record.solver_index.is_some() || record.def.joints > 0);
        let is = if counts {
            Kinds::of(&record.def, &self.store.trajectories[row])
        } else {
            Kinds::default()
        };
        self.series.handover.census.recount(std::mem::replace(&mut record.kinds, is), is);
        self.series.note_edit();
    }

    /// Has the engines move the bodies from `begin` to now, each for as long as it can.
    pub fn solve_in_turns(&mut self, mut begin: f64) {
        loop {
            let offset = self.time_offset();
            if let Engine::Smooth(smooth) = &mut self.engine {
                smooth.set_time_offset(offset);
            }
            let (reported, stopped) =
                (self.contacts.len(), self.engine.step(begin, self.now, self.span.left));
            self.take_output();
            let fault = self.engine.output().fault.take();
            self.allows(fault.map_or(Ok(()), Err));
            let Self { engine, series, now, .. } = self;
            match engine {
                Engine::Smooth(smooth) => {
                    series
                        .stretches
                        .extend(smooth.output.stretches.drain(..), stopped.unwrap_or(*now));
                    series.reason = series.reason.or(smooth.output.reason.take());
                    match smooth.trouble.filter(|_| stopped.is_some()) {
                        Some(trouble) => series.handover.set_back(trouble),
                        // Only a good while without trouble shows that it is over.
                        None => {
                            _ = series
                                .handover
                                .setback
                                .take_if(|_| series.handover.shun < -SHUN[1]);
                        }
                    }
                }
                Engine::Exact(_) if begin < *now => {
                    series.handover.linger = if stopped.is_some() { LINGER } else { 0.0 };
                    self.after_parabolas(reported);
                }
                _ => {}
            }
            let Some(time) = stopped else { return };
            self.hand_over(time);
            if let Engine::Smooth(smooth) = &mut self.engine {
                smooth.need = Need::Passing;
            }
            begin = time;
        }
    }

    /// As a step of so many seconds begins: moves the world to the engine that suits it, or refuses the step.
    pub fn choose_engine(&mut self, seconds: f64) -> Result {
        let Self { series: SeriesState { handover, .. }, params, engine, store, .. } = self;
        if params.solver.is_rigid() {
            return Ok(());
        }
        (handover.linger, handover.shun) = (handover.linger - seconds, handover.shun - seconds);
        let is_rough =
            |it: &BodyRecord| it.id.is_some() && it.def.friction.unwrap_or(params.friction) > 0.0;
        let need = match handover.census.need(params, store.len()) {
            Some(Need::Passing) if handover.is_watched && store.records.iter().any(is_rough) => {
                Some(Need::Preferred)
            }
            need => need,
        };
        if need == Some(Need::Essential)
            && handover.census.sources(params, store.len()) > limits::SOURCES
        {
            let most = limits::SOURCES;
            return Err(out_of_range(format!(
                "with joints or fields, at most {most} bodies may attract or repel each other"
            )));
        }
        // A swept body's turning pushes others aside only among parabolas, so those take such a step if they can.
        let watches =
            need == Some(Need::Passing) && handover.shun <= 0.0 && self.targets.is_empty();
        match engine {
            Engine::Smooth(smooth) if smooth.is_on_curve() => handover.linger = LINGER,
            Engine::Exact(exact) => {
                exact.stop_at_curves(watches);
                if need == Some(Need::Preferred) && handover.shun <= 0.0 && exact.has_crowd() {
                    handover.set_back(Trouble::Crowd);
                }
            }
            _ => {}
        }
        let need = need.filter(|need| match need {
            Need::Passing => watches && handover.linger > 0.0,
            Need::Preferred => handover.shun <= 0.0,
            Need::Essential => true,
        });
        if need.is_some() != matches!(self.engine, Engine::Smooth(_)) {
            self.hand_over(self.now);
        }
        if let (Engine::Smooth(smooth), Some(need)) = (&mut self.engine, need) {
            smooth.need = need;
        }
        Ok(())
    }

    /// Makes sure of the engine that can hold a joint.
    pub fn ready_for_joints(&mut self) {
        if matches!(self.engine, Engine::Exact(_)) {
            self.hand_over(self.now);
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

    /// Ends those of a body's contacts that the parabolas have taken over, but know nothing of until they move.
    pub fn part_carried(&mut self, id: BodyId) {
        let is_own = |&mut (a, b): &mut (BodyId, Other)| a == id || b == Other::Body(id);
        let partings = &mut self.engine.output().partings;
        for (a, b) in self.series.handover.carried.extract_if(.., is_own) {
            if !partings.contains(&Parting { a, b }) {
                partings.push(Parting { a, b });
            }
        }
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
            let is_old =
                |it: &mut Contact| it.lasting && carried.binary_search(&(it.a, it.b)).is_ok();
            self.contacts.extract_if(contacts_before.., is_old).for_each(drop);
            let touching = self.reported();
            let ended = carried.into_iter().filter(|pair| touching.binary_search(pair).is_err());
            let partings: Vec<Parting> = ended
                .map(|(a, b)| Parting { a, b })
                .filter(|it| !self.partings.contains(it))
                .collect();
            self.partings.extend(partings);
        }
        let Handover { census, setback, .. } = &self.series.handover;
        let bodies = census.beyond_parabolas(&self.params);
        let trouble = census.trouble(&self.params).or(setback.map(|(trouble, _)| trouble));
        self.approximated += bodies;
        self.series.reason =
            self.series.reason.or(trouble.filter(|_| bodies > 0).map(Trouble::reason));
    }
}
