//! A scene from its start until it starts over.

use carom::{Event, Sound, Step, Trails, Vec2};

use crate::control::Control;
use crate::feature::SMOOTH;
use crate::meter;
use crate::plot::Plot;
use crate::rule::{self, Firing, Stepper};
use crate::scene::Script;
use crate::show::Live;
use crate::state::{Moment, ROUNDING, State};
use crate::target::Target;

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub state: State,
    /// As it was until each time in the latest step at which a rule changed the world, or a slowed world began its own step.
    pub earlier: Vec<(f64, State)>,
    pub trails: Trails,
    pub controls: Vec<Control>,
    pub plots: Vec<Plot>,
    pub live: Live,
    /// The host's steps. A world that a shot slows takes fewer.
    pub steps: u64,
    /// Whether the world sat out the latest, and the rules that the player has set off since it last moved.
    pub is_idle: bool,
    waiting: Vec<Firing>,
    /// Those that a slowed world has made and that are still ahead of what is shown, each with its time.
    sounds: Vec<(f64, Sound)>,
}

impl Run {
    pub fn new(
        state: State,
        mut trails: Trails,
        controls: Vec<Control>,
        plots: Vec<Plot>,
        live: Live,
        size: Vec2,
    ) -> Self {
        trails.update(&state.world);
        let mut run = Self {
            state,
            earlier: Vec::new(),
            trails,
            controls,
            plots,
            live,
            steps: 0,
            is_idle: false,
            waiting: Vec::new(),
            sounds: Vec::new(),
        };
        run.plot(0.0, size);
        run
    }

    /// It at a time within the host's latest step. Once it has stopped, its time stands still.
    pub fn at(&self, time: f64) -> Moment<'_> {
        let time = if SMOOTH { self.live.world_time(time, &self.state) } else { time };
        let earlier = self.earlier.iter().find(|(until, _)| time + ROUNDING < *until);
        let state = earlier.map_or(&self.state, |(_, state)| state);
        state.at(if state.agenda.is_halted() { time.min(state.world.time()) } else { time })
    }

    /// Moves the walls to suit a canvas of this size.
    pub fn fit(&mut self, script: &Script, size: Vec2) {
        let area = script.area.within(self.state.view.span(size));
        if area != self.state.world.area() {
            self.state.world.set_area(area);
        }
    }

    /// Takes a step in which these buttons are pressed, and before which the player has made these choices.
    pub fn step(
        &mut self,
        script: &Script,
        step: &mut Step,
        buttons: &[bool],
        choices: &[(Target, f64)],
    ) -> carom::Result {
        self.steps += 1;
        if !SMOOTH {
            self.steer(step);
            self.state.world.step_from(step.time, step.dt)?;
            self.trails.update(&self.state.world);
            return Ok(());
        }
        let host = [step.time, step.dt];
        if let Some(staging) = &script.staging {
            self.state.view = self.live.view(staging, step.size, step.time, self.at(step.time));
        }
        let due = self.live.direct(script, &self.state, host).map_err(|it| script.placed(&it))?;
        self.waiting.extend(rule::inputs(&script.rules, step, &self.state, buttons));
        self.is_idle = due.is_none();
        let Some(times) = due else {
            // A control mustn't miss a press for want of a step.
            if step.input.events().iter().any(|it| !matches!(it, Event::PointerMove { .. })) {
                self.steer(step);
            }
            return Ok(());
        };
        // Frames early in the host's step may still fall in the world's step before.
        let lags = self.live.world_time(host[0], &self.state) + ROUNDING < times[0];
        let mut before = if lags { std::mem::take(&mut self.earlier) } else { Vec::new() };
        before.retain(|(until, _)| *until > times[0] - times[1] + ROUNDING);
        before.extend(lags.then(|| (times[0], self.state.clone())));
        self.steer(step);
        let inputs = std::mem::take(&mut self.waiting);
        self.advance(script, times, step.size, inputs, choices)?;
        self.earlier.splice(..0, before);
        self.sounds.extend(rule::sounded(&script.rules, &self.state));
        self.trails.update(&self.state.world);
        Ok(())
    }

    fn steer(&mut self, step: &mut Step) {
        if !self.state.agenda.is_halted() {
            self.controls.iter_mut().for_each(|control| control.update(step, &mut self.state));
        }
    }

    /// Moves the world and fires the rules, from a time and for so many seconds, on a canvas of this size.
    pub fn advance(
        &mut self,
        script: &Script,
        times: [f64; 2],
        size: Vec2,
        inputs: Vec<Firing>,
        choices: &[(Target, f64)],
    ) -> carom::Result {
        let Self { state, earlier, trails, .. } = self;
        let [start, seconds] =
            if state.agenda.is_halted() { [state.world.time(), 0.0] } else { times };
        earlier.clear();
        state.begin_step();
        script.define_forces(state);
        let stepped =
            state.world.begin_step(start, seconds).and_then(|()| match script.rules[..] {
                [] => meter::advance(state, f64::INFINITY),
                _ => Stepper { script, state, earlier, trails, choices, size }
                    .step(start + seconds, inputs),
            });
        stepped.map_err(|error| {
            script.forces().find_map(|it| it.explain(&error)).map_or(error, |it| script.placed(&it))
        })
    }

    /// Brings what is shown and heard up to the end of a step.
    pub fn show(&mut self, script: &Script, step: &mut Step, fps: f64) {
        self.plot(fps, step.size);
        let end = step.time + step.dt;
        if SMOOTH {
            let shown = self.live.world_time(end, &self.state) + ROUNDING;
            let due = |(time, _): &mut (f64, Sound)| *time <= shown || self.state.agenda.restarts;
            self.sounds.extract_if(.., due).for_each(|(_, sound)| step.play(&sound));
        }
        if let Some(staging) = script.staging.as_ref().filter(|_| SMOOTH) {
            if !self.is_idle {
                self.live.record(script, &mut self.state, fps);
            }
            self.live.reveal(end, self.live.wanted(staging, Moment { fps, ..self.at(end) }));
        }
    }

    /// Drops what was waiting to be shown or heard.
    pub fn skip_showing(&mut self) {
        self.sounds.clear();
        self.state.strobed.clear();
    }

    fn plot(&mut self, fps: f64, size: Vec2) {
        let moment = Moment { fps, ..self.state.now() };
        self.plots.iter_mut().for_each(|plot| plot.update(moment, size));
    }
}
