//! A scene from its start until it starts over.

use carom::{Step, Trails, Vec2};

use crate::control::Control;
use crate::feature::SMOOTH;
use crate::meter;
use crate::plot::Plot;
use crate::rule::{self, Firing, Stepper};
use crate::scene::Script;
use crate::state::{Moment, ROUNDING, State};
use crate::target::Target;

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub state: State,
    /// As it was until each time in the latest step at which a rule changed the world.
    pub earlier: Vec<(f64, State)>,
    pub trails: Trails,
    pub controls: Vec<Control>,
    pub plots: Vec<Plot>,
    pub steps: u64,
}

impl Run {
    pub fn new(
        state: State,
        mut trails: Trails,
        controls: Vec<Control>,
        plots: Vec<Plot>,
        size: Vec2,
    ) -> Self {
        trails.update(&state.world);
        let mut run = Self { state, earlier: Vec::new(), trails, controls, plots, steps: 0 };
        run.plot(0.0, size);
        run
    }

    /// It at a time within its latest step. Once it has stopped, its time stands still.
    pub fn at(&self, time: f64) -> Moment<'_> {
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
        let Self { state, controls, .. } = self;
        let inputs =
            if SMOOTH { rule::inputs(&script.rules, step, state, buttons) } else { Vec::new() };
        if !state.agenda.is_halted() {
            controls.iter_mut().for_each(|control| control.update(step, state));
        }
        if SMOOTH {
            self.advance(script, [step.time, step.dt], step.size, inputs, choices)?;
            rule::play_sounds(&script.rules, &self.state, step);
        } else {
            state.world.step_from(step.time, step.dt)?;
        }
        self.trails.update(&self.state.world);
        self.steps += 1;
        Ok(())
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

    pub fn plot(&mut self, fps: f64, size: Vec2) {
        let moment = Moment { fps, ..self.state.now() };
        self.plots.iter_mut().for_each(|plot| plot.update(moment, size));
    }
}
