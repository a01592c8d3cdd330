use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use carom::{BodyId, Canvas, Game, JointId, Settings, Step, World};

use crate::body::Prefab;
use crate::build::Origin;
use crate::diagnostic::Diagnostic;
use crate::feature::SMOOTH;
use crate::force::Force;
use crate::place::Area;
use crate::rule::{Button, Rule};
use crate::run::Run;
use crate::show::{Annotation, Sight, Staging};
use crate::slider::Slider;
use crate::state::{Moment, State};
use crate::target::Target;
use crate::text::Text;
use crate::variables::Definitions;

/// A scene, ready to play.
#[derive(Clone)]
pub struct Scene {
    pub(crate) script: Rc<Script>,
    pub(crate) run: Run,
    /// The steps after which it starts over.
    pub(crate) repeat: Option<u64>,
    /// What it then starts from, unless it has to be built again.
    pub(crate) beginning: Option<Rc<Run>>,
    pub(crate) sliders: Vec<Slider>,
    buttons: Vec<Button>,
    /// What its page has set, which it keeps when it starts over, as it does its sliders' values.
    pub(crate) given: Vec<(Target, f64)>,
    /// Whether nobody will see it, so that nothing that is only shown need keep up.
    pub(crate) is_measured: bool,
    /// The latest frame's rate, for plots. Nothing that moves depends on it.
    fps: Cell<f64>,
}

/// All that stays as it was read.
pub(crate) struct Script {
    pub origin: Rc<Origin>,
    pub settings: Settings,
    pub feature: Option<&'static str>,
    pub files: Vec<String>,
    pub area: Area,
    pub prefabs: Vec<Prefab>,
    pub variables: Definitions,
    pub rules: Vec<Rule>,
    /// By layer.
    pub texts: Vec<Text>,
    /// In order, those with damping or limits, which are meant to take energy.
    pub lossy_joints: Vec<JointId>,
    pub staging: Option<Staging>,
    pub resolution: f64,
}

impl Script {
    /// A mistake that shows as the scene plays, with its line.
    pub fn placed(&self, diagnostic: &Diagnostic) -> carom::Error {
        diagnostic.clone().placed_in(&self.origin.source)
    }

    /// Tells the world what the names in its forces now stand for.
    pub fn define_forces(&self, state: &mut State) {
        self.forces().for_each(|force| force.define(state));
    }

    /// What is shown of a body, if it is in play.
    pub fn annotation(&self, id: BodyId, state: &State) -> Option<&Annotation> {
        Some(&self.prefabs[state.roster.member(id)?.family as usize].annotation)
    }

    pub fn forces(&self) -> impl Iterator<Item = &Force> {
        self.prefabs.iter().filter_map(|prefab| prefab.force.as_ref())
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Scene").field("settings", &self.script.settings).finish_non_exhaustive()
    }
}

#[doc(hidden)]
impl Scene {
    pub(crate) fn new(
        script: Script,
        run: Run,
        repeat: Option<u64>,
        sliders: Vec<Slider>,
        buttons: Vec<Button>,
    ) -> Self {
        let is_constant = run.state.variables.values.is_empty();
        let beginning = (repeat.is_some() && is_constant).then(|| Rc::new(run.clone()));
        Self {
            script: script.into(),
            run,
            repeat,
            beginning,
            sliders,
            buttons,
            given: Vec::new(),
            is_measured: false,
            fps: 0.0.into(),
        }
    }

    /// The scene as a single run to be measured, whatever its `repeat` and its shots.
    #[must_use]
    pub fn once(mut self) -> Self {
        self.run.live.disable();
        Self { repeat: None, beginning: None, is_measured: true, ..self }
    }

    /// Whether it is small enough to keep copies of.
    pub fn is_small(&self) -> bool {
        self.world().len() <= 10_000
    }

    /// The web player that it needs, if the lightest won't do: `smooth`, or `rigid`, which has every feature.
    pub fn feature(&self) -> Option<&'static str> {
        self.script.feature
    }

    /// The pictures, fonts and sounds that it reads, by the names that it gives them.
    pub fn files(&self) -> &[String] {
        &self.script.files
    }

    /// Whether it has a theme.
    pub fn is_themed(&self) -> bool {
        self.script.staging.as_ref().is_some_and(|staging| staging.is_themed)
    }

    /// The pixels of its films and pictures to each of its own.
    pub fn resolution(&self) -> f64 {
        self.script.resolution
    }

    /// The TeX of the formulas that it shows, but for those with live values.
    pub fn formulas(&self) -> Vec<String> {
        self.script.origin.assets.formulas()
    }

    /// Whether it shows a typeset formula with a live value in it.
    pub fn has_live_math(&self) -> bool {
        self.script.origin.assets.has_live_math.get()
    }

    /// Whether it may ever show text.
    pub fn has_text(&self) -> bool {
        let widgets = self.sliders.len() + self.buttons.len() + self.run.plots.len();
        widgets + self.script.texts.len() > 0 || self.script.staging.is_some()
    }

    /// Draws the bodies and the text, each in its layer, with the joints and forces over the last body.
    fn draw_layers(&self, canvas: &mut Canvas, moment: Moment) {
        let (world, view) = (moment.world, moment.state.view);
        view.show(canvas, |canvas| self.run.trails.draw(canvas, world));
        let sight =
            Sight { moment, live: &self.run.live, time: canvas.time(), view, size: canvas.size() };
        let mut bodies = world.bodies().peekable();
        // A scene that needs no feature has neither, and is spared the search.
        let mut joints_due = SMOOTH && self.script.feature.is_some();
        for text in self.script.texts.iter().map(Some).chain([None]) {
            view.show(canvas, |canvas| {
                while let Some(body) =
                    bodies.next_if(|body| text.is_none_or(|text| !text.is_behind(body)))
                {
                    carom::draw_body(canvas, body);
                }
                if bodies.peek().is_none() && std::mem::take(&mut joints_due) {
                    draw_plain_joints(canvas, world);
                }
            });
            text.and_then(|text| text.draw(canvas, &sight));
        }
    }
}

/// Draws the joints, and over them the forces that bodies' looks ask for.
pub(crate) fn draw_plain_joints(canvas: &mut Canvas, world: &World) {
    world.joints().for_each(|joint| carom::draw_joint(canvas, joint));
    #[cfg(feature = "smooth")]
    carom::draw_forces(canvas, world);
}

impl Game for Scene {
    fn settings(&self) -> Settings {
        self.script.settings.clone()
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        self.heed_player(step)?;
        let pressed: Vec<bool> =
            self.buttons.iter_mut().map(|button| SMOOTH && button.update(step)).collect();
        let choices = if self.script.rules.is_empty() { Vec::new() } else { self.choices() };
        self.run.step(&self.script, step, &pressed, &choices)?;
        if self.is_measured {
            self.run.skip_showing();
        } else {
            self.run.show(&self.script, step, self.fps.get());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.fps.set(canvas.fps());
        let moment = Moment { fps: canvas.fps(), ..self.run.at(canvas.time()) };
        let mut view = moment.state.view;
        if let Some(staging) = self.script.staging.as_ref().filter(|_| SMOOTH) {
            self.draw_staged(canvas, staging, moment);
            view = self.run.live.view(staging, canvas.size(), canvas.time(), moment);
        } else {
            self.draw_layers(canvas, moment);
            view.show(canvas, |canvas| carom::draw_overlay(canvas, moment.world));
        }
        self.run.plots.iter().for_each(|plot| plot.draw(canvas));
        self.sliders.iter().for_each(|slider| slider.draw(canvas));
        self.buttons.iter().filter(|_| SMOOTH).for_each(|button| button.draw(canvas));
        canvas.at_time(moment.time, |canvas| {
            self.run.controls.iter().for_each(|control| control.draw(canvas, moment.state, view));
        });
    }

    fn state_hash(&self) -> Option<u64> {
        let mix = |hash: u64, value: &f64| {
            (hash ^ (value + 0.0).to_bits()).wrapping_mul(0x100_0000_01b3).rotate_left(29)
        };
        Some(self.run.state.variables.values.iter().fold(self.world().state_hash(), mix))
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        self.is_small().then(|| Box::new(self.clone()) as _)
    }
}
