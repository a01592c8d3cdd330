//! What the player chooses, on sliders or through a page, and how a scene keeps that when it starts over.

use carom::{Event, Step};

use crate::build::build;
use crate::feature::SMOOTH;
use crate::quantity::Manner;
use crate::rule::Rule;
use crate::scene::{Scene, Script};
use crate::slider::Slider;
use crate::state::Stage;
use crate::target::Target;

impl Scene {
    /// As a step begins: takes the player's choices, and starts over if they or the scene itself call for that.
    pub(crate) fn heed_player(&mut self, step: &mut Step) -> carom::Result {
        if self.repeat == Some(self.run.steps) || self.run.state.agenda.restarts {
            self.start_over(step.time)?;
        }
        self.run.fit(&self.script, step.size);
        let before: Vec<_> = self.sliders.iter().map(|slider| slider.chosen).collect();
        if self.take_choices(step)? && SMOOTH {
            match self.start_over(step.time) {
                // A knob doesn't go where the scene couldn't start, as to a mass of zero.
                Err(_) if !step.input.events().iter().any(|it| matches!(it, Event::Set { .. })) => {
                    self.sliders
                        .iter_mut()
                        .zip(before)
                        .filter(|it| it.0.restarts)
                        .for_each(|(slider, chosen)| slider.go_back(chosen));
                }
                started => started?,
            }
            self.run.fit(&self.script, step.size);
        }
        Ok(())
    }

    /// What the player has chosen, on sliders and through the page.
    pub(crate) fn choices(&self) -> Vec<(Target, f64)> {
        let sliders = self.sliders.iter().filter_map(|it| Some((it.target.clone(), it.chosen?)));
        sliders.chain(self.given.iter().cloned()).collect()
    }

    fn start_over(&mut self, time: f64) -> carom::Result {
        let choices = self.choices();
        let chosen = variables_among(&choices);
        let meters = SMOOTH.then(|| self.run.state.meters.emptied());
        let run = match &self.beginning {
            None if SMOOTH => {
                let again = build(&self.script.origin, &chosen, None)
                    .map_err(|it| self.script.placed(&it))?;
                self.script = again.script;
                again.run
            }
            beginning => beginning.as_deref().unwrap_or(&self.run).clone(),
        };
        let before = std::mem::replace(&mut self.run, run);
        if SMOOTH {
            self.run.trails.keep_earlier(&before.trails);
            self.run.live.scales = before.live.scales;
            if self.is_measured {
                self.run.live.disable();
            }
        }
        let state = &mut self.run.state;
        self.sliders.iter_mut().for_each(Slider::stop_gliding);
        choices.iter().for_each(|(target, value)| target.set(state, *value, Manner::AtOnce));
        if let Some(meters) = meters {
            state.meters = meters;
            self.script
                .variables
                .work_out(state, Stage::WORLD..=Stage::ALL, &chosen, &[])
                .map_err(|it| self.script.placed(&it))?;
        }
        state.began = time;
        #[cfg(feature = "smooth")]
        state.world.set_time_origin(time);
        Ok(())
    }

    /// Takes what the sliders and the page have to give, and says whether the scene is to start over.
    fn take_choices(&mut self, step: &mut Step) -> carom::Result<bool> {
        let (mut restarts, mut is_changed) = (false, false);
        for event in if SMOOTH { step.input.events() } else { &[] } {
            if let Event::Set { name, value } = event {
                let (target, state) = (self.target(name, *value)?, &mut self.run.state);
                let is_same = |other: &Target| other.name(state) == target.name(state);
                restarts |= self.run.steps == 0
                    || self.sliders.iter().any(|slider| slider.restarts && is_same(&slider.target));
                self.given.retain(|given| !is_same(&given.0));
                self.sliders
                    .iter_mut()
                    .filter(|it| is_same(&it.target))
                    .for_each(|it| it.chosen = Some(*value));
                target.set(state, *value, Manner::AtOnce);
                self.given.push((target, *value));
                is_changed = true;
            }
        }
        let state = &mut self.run.state;
        for slider in &mut self.sliders {
            if slider.update(step, state) && SMOOTH {
                self.given.retain(|given| given.0.name(state) != slider.target.name(state));
                (restarts, is_changed) = (restarts || slider.restarts, true);
            }
        }
        if is_changed && !restarts {
            let chosen = variables_among(&self.choices());
            let Script { variables, rules, .. } = &*self.script;
            let is_ruled = variables.made_from(rules.iter().flat_map(Rule::variables_set));
            variables
                .work_out(&mut self.run.state, Stage::NOTHING..=Stage::NOTHING, &chosen, &is_ruled)
                .map_err(|it| self.script.placed(&it))?;
        }
        Ok(restarts)
    }
}

fn variables_among(choices: &[(Target, f64)]) -> Vec<(usize, f64)> {
    let variable = |(target, value): &(Target, f64)| {
        if let Target::Variable(place) = target { Some((*place, *value)) } else { None }
    };
    choices.iter().filter_map(variable).collect()
}
