use std::cell::OnceCell;

use carom::{Arrow, ArrowScales, BodyId, Camera, Director, Reveal, Strobe, Vec2};

use super::{Chart, Cue, Staging};
use crate::diagnostic::Result;
use crate::scene::Script;
use crate::state::{Moment, State};
use crate::view::View;

/// A time this close to a step's start, in steps, is at that start but for rounding.
const ROUNDING: f64 = 1e-7;

/// What is shown of a run and changes with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Live {
    pub charts: Vec<Chart>,
    pub(super) strobes: Vec<(BodyId, Strobe)>,
    /// One for each cue that fades.
    pub(super) reveals: Vec<Reveal>,
    /// Its real time counts from when the scene last started over.
    director: Option<Director>,
    /// The steps that the world has taken, if shots give it a pace of its own.
    world_steps: Option<u64>,
    /// They are found when they are first needed, since that takes a trial run. They outlast a restart.
    pub scales: OnceCell<ArrowScales>,
}

impl Live {
    pub fn new(staging: &Staging, charts: Vec<Chart>, now: Moment) -> Result<Self> {
        let shots = staging.shots.iter().map(|shot| shot.now(now)).collect::<Result<Vec<_>>>()?;
        let mut live = Self {
            charts,
            director: (!shots.is_empty()).then(|| Director::new(shots)),
            world_steps: staging.changes_pace().then_some(0),
            ..Self::default()
        };
        live.director.iter_mut().for_each(|director| _ = director.update(0.0, 0.0));
        let reveal = |(cue, is_wanted): (&Cue, bool)| {
            if is_wanted { Reveal::new(cue.fade).shown() } else { Reveal::new(cue.fade) }
        };
        live.reveals = staging.cues.iter().zip(live.wanted(staging, now)).map(reveal).collect();
        live.charts.iter_mut().for_each(|chart| chart.update(now));
        Ok(live)
    }

    /// Drops its shots, so that its world keeps the host's time, and spares it the trial run for its arrows.
    pub fn disable(&mut self) {
        (self.director, self.world_steps) = (None, None);
        _ = self.scales.set(ArrowScales::default());
    }

    pub(super) fn shot(&self) -> Option<usize> {
        self.director.as_ref()?.shot()
    }

    /// The world's time at one of the host's within the latest step.
    pub fn world_time(&self, time: f64, state: &State) -> f64 {
        let director = self.director.as_ref().filter(|_| self.world_steps.is_some());
        director.map_or(time, |director| state.began + director.action_time(time - state.began))
    }

    /// Moves the shots on by one of the host's steps, and gives the start and length of the step that the world is to take
    /// in it, if any. A world that is slowed takes the same steps as ever, only less often, so it moves just the same.
    pub fn direct(
        &mut self,
        script: &Script,
        state: &State,
        host: [f64; 2],
    ) -> Result<Option<[f64; 2]>> {
        self.scales(script, state);
        let Some((staging, director)) = script.staging.as_ref().zip(self.director.as_mut()) else {
            return Ok(Some(host));
        };
        for (shot, def) in director.shots_mut().iter_mut().zip(&staging.shots) {
            *shot = def.now(state.now())?;
        }
        director.update(host[0] - state.began, host[1]);
        let Some(steps) = &mut self.world_steps else { return Ok(Some(host)) };
        let (rate, taken) = (script.settings.rate, *steps as f64);
        let is_due = director.action_time(f64::MAX) * rate > taken + ROUNDING;
        *steps += u64::from(is_due);
        Ok(is_due.then(|| [state.began + taken / rate, 1.0 / rate]))
    }

    pub(super) fn scales(&self, script: &Script, state: &State) -> &ArrowScales {
        self.scales.get_or_init(|| ArrowScales::new(&state.world, &with_arrows(script, state)))
    }

    /// After the world has taken a step.
    pub fn record(&mut self, script: &Script, state: &mut State, fps: f64) {
        for (id, elapsed) in std::mem::take(&mut state.strobed) {
            let strobe = script.annotation(id, state).and_then(|it| it.strobe(id, state.now()));
            self.strobes.extend(strobe.map(|strobe| (id, strobe.starting(state.began + elapsed))));
        }
        self.strobes.retain_mut(|(id, strobe)| {
            strobe.update(&state.world);
            state.world.get(*id).is_some()
        });
        if let Some(scales) = self.scales.get_mut() {
            scales.update(&state.world, &with_arrows(script, state));
        }
        self.charts.iter_mut().for_each(|chart| chart.update(Moment { fps, ..state.now() }));
    }

    /// Which of the cues that fade are wanted at a moment.
    pub fn wanted(&self, staging: &Staging, moment: Moment) -> Vec<bool> {
        staging.cues.iter().map(|cue| cue.holds(moment, self.shot())).collect()
    }

    /// Starts those fades that are due, at a time of the host's.
    pub fn reveal(&mut self, time: f64, wanted: Vec<bool>) {
        self.reveals
            .iter_mut()
            .zip(wanted)
            .for_each(|(reveal, is_wanted)| reveal.set(time, is_wanted));
    }

    /// The camera of the stage, on a canvas of this size, at a time of the host's that shows this moment.
    pub(super) fn camera(
        &self,
        staging: &Staging,
        size: Vec2,
        time: f64,
        moment: Moment,
    ) -> Camera {
        let whole = moment.state.view.camera(size, staging.stage(size).size());
        self.director.as_ref().map_or(whole, |it| {
            it.camera(whole, time - moment.state.began, moment.world, moment.time)
        })
    }

    /// The same as a view of the whole canvas.
    pub fn view(&self, staging: &Staging, size: Vec2, time: f64, moment: Moment) -> View {
        moment.state.view.through(staging.stage(size).min, self.camera(staging, size, time, moment))
    }
}

fn with_arrows<'a>(script: &'a Script, state: &State) -> Vec<(BodyId, &'a [Arrow])> {
    let mut bodies = Vec::new();
    for (family, prefab) in
        script.prefabs.iter().enumerate().filter(|it| !it.1.annotation.arrows.is_empty())
    {
        bodies.extend(
            state.roster.copies(family, None).iter().map(|&id| (id, &prefab.annotation.arrows[..])),
        );
    }
    bodies
}
