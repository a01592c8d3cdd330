//! Draws a scene that has a [`Staging`].

use carom::physics::BodyRef;
use carom::{BodyId, Canvas, Diagram, Look, Vec2};

use super::{Annotation, Live, Staging};
use crate::scene::Scene;
use crate::state::Moment;
use crate::view::View;

/// Labels keep clear of the bodies, unless there are more than this.
const FEW_BODIES: usize = 150;

/// What a frame shows.
pub(crate) struct Sight<'a> {
    pub moment: Moment<'a>,
    pub live: &'a Live,
    /// On the host's clock.
    pub time: f64,
    /// From the world to the stage, and the stage's size.
    pub view: View,
    pub size: Vec2,
}

impl Scene {
    /// Draws the stage, the heading, the charts and the tables.
    pub(crate) fn draw_staged(&self, canvas: &mut Canvas, staging: &Staging, moment: Moment) {
        let (live, time, stage) = (&self.run.live, canvas.time(), staging.stage(canvas.size()));
        let camera = live.camera(staging, canvas.size(), time, moment);
        let sight = Sight {
            moment,
            live,
            time,
            view: moment.state.view.through(Vec2::ZERO, camera),
            size: stage.size(),
        };
        canvas.save();
        if let Some(layout) = &staging.layout {
            layout.draw_heading(canvas, &self.script.settings.title, moment, &staging.theme);
            canvas.begin_path();
            canvas.rect(stage);
            canvas.clip();
        }
        canvas.translate(stage.min);
        canvas.at_time(moment.time, |canvas| {
            let diagram = &mut Diagram::new(canvas, camera, staging.theme);
            let seen = camera.visible();
            let marks = |diagram: &mut Diagram, is_behind: bool| {
                for mark in staging.marks.iter().filter(|mark| mark.is_behind == is_behind) {
                    if appears(diagram, sight.alpha(&mark.cue)) {
                        mark.at(moment, &staging.unit, [seen.min.x, seen.max.x])
                            .inspect(|it| it.draw(diagram));
                    }
                }
                diagram.set_alpha(1.0);
            };
            staging.grid.iter().for_each(|grid| grid.draw(diagram));
            staging.walls.into_iter().for_each(|color| diagram.walls(moment.world, color));
            marks(diagram, true);
            self.draw_bodies(diagram, staging, &sight);
            marks(diagram, false);
            self.annotate(diagram, &sight);
            diagram.show(|canvas| carom::draw_overlay(canvas, moment.world));
        });
        canvas.restore();

        for chart in &live.charts {
            faded(canvas, sight.alpha(&chart.cue), |canvas| {
                chart.draw(canvas, moment, &staging.theme);
            });
        }
        for table in &staging.readouts {
            let area = table.area.within(canvas.size());
            faded(canvas, sight.alpha(&table.cue), |canvas| {
                table.filled(moment).draw(canvas, area, &staging.theme);
            });
        }
    }

    fn body_alpha(&self, id: BodyId, sight: &Sight) -> f64 {
        self.script.annotation(id, sight.moment.state).map_or(0.0, |it| sight.alpha(&it.cue))
    }

    /// Draws the bodies and the text, each in its layer. In a themed scene, trails lie just under the first body that can
    /// move, and joints just under the first that they hold. In any other, trails are under all and joints over all.
    fn draw_bodies(&self, diagram: &mut Diagram, staging: &Staging, sight: &Sight) {
        let (moment, world) = (sight.moment, sight.moment.world);
        let mut held: Vec<_> =
            world.joints().flat_map(|joint| joint.bodies().map(|body| body.id())).collect();
        held.sort_unstable();
        let (mut trails_due, mut joints_due) = (true, true);
        let is_plain = |it: &Annotation| it.cue.is_none() && !it.is_hatched;
        let is_crowd = world.len() > FEW_BODIES
            && self.script.prefabs.iter().all(|it| is_plain(&it.annotation));
        let mut bodies = world.bodies().peekable();
        for text in self.script.texts.iter().map(Some).chain([None]) {
            let is_due = |body: &BodyRef<'_, Look>| text.is_none_or(|text| !text.is_behind(body));
            while let Some(body) = bodies.next_if(is_due) {
                if trails_due && !(staging.is_themed && body.is_fixed()) {
                    trails_due = false;
                    self.draw_past(diagram, sight);
                }
                if joints_due && staging.is_themed && held.binary_search(&body.id()).is_ok() {
                    joints_due = false;
                    self.draw_joints(diagram, sight);
                }
                let annotation = self.script.annotation(body.id(), moment.state);
                if appears(diagram, annotation.map_or(1.0, |it| sight.alpha(&it.cue))) {
                    diagram.show(|canvas| carom::draw_body(canvas, body));
                    annotation.filter(|it| it.is_hatched).inspect(|_| diagram.hatch(body));
                    if world.len() <= FEW_BODIES {
                        diagram.avoid_body(body);
                    }
                }
                diagram.set_alpha(1.0);
                if is_crowd && !trails_due && (!joints_due || held.is_empty()) {
                    let rest = std::iter::from_fn(|| bodies.next_if(is_due));
                    diagram.show(|canvas| rest.for_each(|body| carom::draw_body(canvas, body)));
                }
            }
            if bodies.peek().is_none() && std::mem::take(&mut trails_due) {
                self.draw_past(diagram, sight);
            }
            if bodies.peek().is_none() && std::mem::take(&mut joints_due) {
                diagram.show(|canvas| crate::scene::draw_plain_joints(canvas, world));
            }
            if let Some(area) = text.and_then(|text| text.draw(diagram.canvas(), sight)) {
                diagram.avoid(area);
            }
        }
    }

    /// Draws each joint as faintly as the fainter of its bodies.
    fn draw_joints(&self, diagram: &mut Diagram, sight: &Sight) {
        for joint in sight.moment.world.joints() {
            let alpha = |body: BodyRef<'_, Look>| self.body_alpha(body.id(), sight);
            if appears(diagram, joint.bodies().map(alpha).into_iter().fold(1.0, f64::min)) {
                diagram.joint(joint);
            }
        }
        diagram.set_alpha(1.0);
    }

    /// Draws the trails and the strobes.
    fn draw_past(&self, diagram: &mut Diagram, sight: &Sight) {
        let Moment { world, state, .. } = sight.moment;
        diagram.show(|canvas| self.run.trails.draw(canvas, world));
        for (id, strobe) in &sight.live.strobes {
            if appears(diagram, self.body_alpha(*id, sight)) {
                strobe.draw(diagram, world, sight.live.scales(&self.script, state));
            }
        }
        diagram.set_alpha(1.0);
    }

    /// Draws the bodies' arrows and labels.
    fn annotate(&self, diagram: &mut Diagram, sight: &Sight) {
        let Moment { world, state, .. } = sight.moment;
        for (family, prefab) in self.script.prefabs.iter().enumerate() {
            let Annotation { label, arrows, cue, .. } = &prefab.annotation;
            if (label.is_some() || !arrows.is_empty()) && appears(diagram, sight.alpha(cue)) {
                let label = label.as_ref().map(|label| label.filled(sight.moment));
                for body in state.roster.copies(family, None).iter().map(|&id| world.body(id)) {
                    diagram.arrows(world, body, arrows, sight.live.scales(&self.script, state));
                    label.iter().for_each(|label| diagram.label(body, label.clone()));
                }
            }
        }
        diagram.set_alpha(1.0);
    }
}

/// Sets the opacity, and says whether anything would show.
fn appears(diagram: &mut Diagram, alpha: f64) -> bool {
    diagram.set_alpha(alpha);
    alpha > 0.0
}

fn faded(canvas: &mut Canvas, alpha: f64, draw: impl FnOnce(&mut Canvas)) {
    if alpha > 0.0 {
        canvas.set_alpha(alpha);
        draw(canvas);
        canvas.set_alpha(1.0);
    }
}
