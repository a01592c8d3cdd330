//! Warnings of where a scene would fail or be only approximate. They come from a trial run with no input.

mod rigid;

use carom::Solver;

use crate::Scene;
use crate::build::build;
use crate::target::Target;

/// How long the trial lasts, in seconds.
const SECONDS: f64 = 10.0;
/// The most steps, times bodies and joints, that it takes. That is a few seconds' work.
const BUDGET: usize = 1_000_000;
/// The rigid solver takes at least so many steps a second, whatever the scene's rate.
const LEAST_RATE: f64 = 60.0;

/// Something that will go wrong as a scene plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// What goes wrong, with the body or the joint named.
    pub problem: String,
    /// What to do about it.
    pub remedy: String,
}

#[doc(hidden)]
impl Scene {
    /// Plays its first seconds, and says where it falls short.
    pub fn warnings(&self) -> Vec<Warning> {
        let (world, rate) = (self.world(), self.script.settings.rate);
        let dt = 1.0 / (rate * (LEAST_RATE / rate).ceil());
        let seconds = self.repeat.map_or(SECONDS, |steps| SECONDS.min(steps as f64 / rate));
        let steps = (seconds / dt).round() as usize;
        let has_formulas = !self.script.rules.is_empty() || self.script.forces().next().is_some();
        let played = match world.solver() {
            Solver::Rigid if self.script.rules.is_empty() => {
                self.try_rigid(steps.min(BUDGET / self.work()), dt)
            }
            _ if has_formulas || world.joints().next().is_some() => {
                self.clone().try_playing(steps, dt)
            }
            _ => Ok(Vec::new()),
        };
        let mut warnings = played.unwrap_or_else(|cause| {
            let problem = "the scene stops with an error".into();
            vec![Warning { problem, remedy: cause.to_string() }]
        });
        warnings.extend(self.try_sliders());
        warnings
    }

    fn work(&self) -> usize {
        (self.world().len() + self.world().joints().count()).max(1)
    }

    /// Joints, forces and rules are chosen for their exactness, so it is worth knowing when they lose it.
    fn try_playing(mut self, steps: usize, dt: f64) -> carom::Result<Vec<Warning>> {
        let mut work = 0;
        for step in 0..steps {
            self.run.advance(
                &self.script,
                [step as f64 * dt, dt],
                self.script.settings.size,
                Vec::new(),
                &[],
            )?;
            if let Some(reason) = self.approximation() {
                let time = self.world().time();
                return Ok(vec![Warning {
                    problem: format!(
                        "at {time:.2} s the motion is only approximate, because {reason}"
                    ),
                    remedy: r#"simplify what meets then, or use solver = "rigid""#.into(),
                }]);
            }
            work += self.work();
            if work >= BUDGET {
                break;
            }
        }
        Ok(Vec::new())
    }

    /// Finds the first slider with an end from which the scene couldn't start.
    fn try_sliders(&self) -> Option<Warning> {
        self.sliders.iter().take(BUDGET / self.work() / 10).find_map(|slider| {
            let Target::Variable(place) = slider.target else { return None };
            slider.ends.into_iter().find_map(|value| {
                let error = self
                    .script
                    .placed(&*build(&self.script.origin, &[(place, value)], None).err()?);
                let problem = format!(
                    "the scene can't start with `{}` slid to {value}",
                    slider.target.name(&self.run.state)
                );
                Some(Warning { problem, remedy: error.to_string() })
            })
        })
    }
}
