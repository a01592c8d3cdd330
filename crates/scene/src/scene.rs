use std::cell::Cell;

use carom::{BodyId, Canvas, Game, JointId, Other, Settings, Step, Trails, World};

use crate::control::Control;
use crate::feature::SMOOTH;
use crate::names::{Group, Name};
use crate::place::Area;
use crate::plot::Plot;
use crate::quantity::Moment;
use crate::slider::Slider;
use crate::text::Text;
use crate::view::View;

/// A scene, ready to play.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) settings: Settings,
    pub(crate) feature: Option<&'static str>,
    pub(crate) files: Vec<String>,
    pub(crate) view: View,
    pub(crate) area: Area,
    /// In file order, which is also the order of their ids. None is empty.
    pub(crate) groups: Vec<Group>,
    /// By layer.
    pub(crate) texts: Vec<Text>,
    pub(crate) sliders: Vec<Slider>,
    /// In order, those with damping or limits, which are meant to take energy.
    pub(crate) lossy_joints: Vec<JointId>,
    pub(crate) run: Run,
    /// The steps after which it starts over, and what from.
    pub(crate) repeat: Option<(u64, Run)>,
    /// The latest frame's rate, for plots. Nothing that moves depends on it.
    pub(crate) fps: Cell<f64>,
}

/// All that goes back to its beginning when a scene repeats.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub world: World,
    pub trails: Trails,
    pub controls: Vec<Control>,
    pub plots: Vec<Plot>,
    pub steps: u64,
    pub began: f64,
}

impl Scene {
    /// The scene as a single run, whatever its `repeat`.
    #[must_use]
    pub fn once(self) -> Self {
        Self { repeat: None, ..self }
    }

    /// Whether it is small enough to keep copies of.
    pub fn is_small(&self) -> bool {
        self.run.world.len() <= 10_000
    }

    /// The cargo feature that a build needs to play it, if any: `smooth` or `rigid`.
    pub fn feature(&self) -> Option<&'static str> {
        self.feature
    }

    /// Its world.
    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// Its bodies, in file order.
    pub fn bodies(&self) -> impl Iterator<Item = (Name<'_>, BodyId)> {
        self.groups.iter().flat_map(|group| {
            group.ids.iter().enumerate().map(|(copy, &id)| (group.name_of(copy), id))
        })
    }

    /// The name of one of its bodies.
    pub fn name(&self, id: BodyId) -> Option<Name<'_>> {
        let group =
            self.groups[..self.groups.partition_point(|group| group.ids[0] <= id)].last()?;
        Some(group.name_of(group.ids.binary_search(&id).ok()?))
    }

    /// The name of a body, or for a wall, its side of the picture: `wall.top`.
    pub fn name_of(&self, other: Other) -> String {
        match other {
            Other::Body(id) => self.name(id).map(|name| name.to_string()).unwrap_or_default(),
            Other::Wall(side) => format!("wall.{}", self.view.side(side)),
        }
    }

    /// The pictures and fonts that it reads, by the names that it gives them.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// Draws the bodies and the text, each in its layer, with the joints and forces over the last body.
    fn draw_layers(&self, canvas: &mut Canvas) {
        let (Run { world, trails, began, .. }, view) = (&self.run, self.view);
        let moment = Moment { world, time: canvas.time(), began: *began, fps: canvas.fps() };
        view.show(canvas, |canvas| trails.draw(canvas, world));
        let mut bodies = world.bodies().peekable();
        // A scene that needs no feature has neither, and is spared the search.
        let mut joints_due = SMOOTH && self.feature.is_some();
        for text in self.texts.iter().map(Some).chain([None]) {
            view.show(canvas, |canvas| {
                while let Some(body) =
                    bodies.next_if(|body| text.is_none_or(|text| !text.is_behind(body)))
                {
                    carom::draw_body(canvas, body);
                }
                if bodies.peek().is_none() && std::mem::take(&mut joints_due) {
                    world.joints().for_each(|joint| carom::draw_joint(canvas, joint));
                    #[cfg(feature = "smooth")]
                    carom::draw_forces(canvas, world);
                }
            });
            text.into_iter().for_each(|text| text.draw(canvas, moment, view));
        }
    }
}

impl Game for Scene {
    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        if let Some((_, beginning)) = self.repeat.as_ref().filter(|(n, _)| *n == self.run.steps) {
            self.run = Run { began: step.time, ..beginning.clone() };
            self.sliders.iter_mut().for_each(|slider| slider.apply(&mut self.run.world));
        }
        let Run { world, trails, controls, plots, steps, began } = &mut self.run;
        let area = self.area.within(self.view.span(step.size));
        if area != world.area() {
            world.set_area(area);
        }
        self.sliders.iter_mut().for_each(|slider| slider.update(step, world));
        controls.iter_mut().for_each(|control| control.update(step, world));
        world.update(step)?;
        trails.update(world);
        let moment = Moment { began: *began, fps: self.fps.get(), ..Moment::of(world) };
        plots.iter_mut().for_each(|plot| plot.update(moment, step.size));
        *steps += 1;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.fps.set(canvas.fps());
        self.draw_layers(canvas);
        self.view.show(canvas, |canvas| carom::draw_overlay(canvas, &self.run.world));
        self.run.plots.iter().for_each(|plot| plot.draw(canvas));
        self.sliders.iter().for_each(|slider| slider.draw(canvas));
        self.run.controls.iter().for_each(|control| control.draw(canvas, &self.run.world));
    }

    fn state_hash(&self) -> Option<u64> {
        Some(self.run.world.state_hash())
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        self.is_small().then(|| Box::new(self.clone()) as _)
    }
}
