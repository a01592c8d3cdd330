use carom_base::{Rect, Vec2};
use carom_canvas::Anchor;

use super::Diagram;
use crate::number::{round_step, tick};
use crate::{Caption, Mix};

const FONT: f64 = 14.0;
/// On the canvas: the room between lines that name no step, the least between any, and the least between numbers.
const USUAL_PITCH: f64 = 32.0;
const LEAST_PITCH: f64 = 5.0;
const NUMBER_PITCH: f64 = 44.0;

/// Squared paper behind a world: `Grid::new().step(5.0).numbers().unit("m")`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Grid {
    step: Option<f64>,
    has_numbers: bool,
    unit: String,
    /// The world's units to one of its own.
    length: f64,
}

impl Default for Grid {
    fn default() -> Self {
        Self::new()
    }
}

impl Grid {
    /// One with a round step that suits the camera's zoom.
    pub fn new() -> Self {
        Self { step: None, has_numbers: false, unit: String::new(), length: 1.0 }
    }

    /// With a line at each multiple of this, or at fewer where they would run together.
    pub fn step(self, step: f64) -> Self {
        Self { step: Some(step).filter(|step| *step > 0.0), ..self }
    }

    /// With axes through the origin, and numbers along them. Numbers keep to the edge when an axis is out of sight.
    pub fn numbers(self) -> Self {
        Self { has_numbers: true, ..self }
    }

    /// With this after the last number of each axis.
    pub fn unit(self, unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// Counting in a unit that is so many of the world's long, as 100 is for metres in a world of centimetres.
    pub fn unit_length(self, length: f64) -> Self {
        Self { length, ..self }
    }

    /// Draws it over all that the camera shows.
    pub fn draw(&self, diagram: &mut Diagram) {
        let (camera, theme) = (diagram.camera, diagram.theme);
        let (seen, pixels) = (camera.visible(), camera.zoom * self.length);
        let widened = |step: f64, pitch: f64| step * round_step(pitch / (step * pixels)).max(1.0);
        let step =
            self.step.map_or(round_step(USUAL_PITCH / pixels), |step| widened(step, LEAST_PITCH));
        let numbered = if self.step.is_some() { widened(step, NUMBER_PITCH) } else { step * 2.0 };
        for axis in [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)] {
            let across = Vec2::new(axis.y, axis.x);
            let multiples = |step: f64| {
                let [low, high] = [seen.min, seen.max].map(|at| at.dot(axis) / self.length / step);
                (low.ceil() as i64..=high.floor() as i64).take(4096).map(move |n| n as f64 * step)
            };
            let point = |value: f64, aside: Vec2| {
                camera.to_screen(axis * (value * self.length) + across * aside.dot(across))
            };
            for value in multiples(step) {
                let is_axis = self.has_numbers && value == 0.0;
                let color = if is_axis { theme.muted } else { theme.faint.mix(theme.paper, 0.25) };
                diagram
                    .canvas
                    .line(point(value, seen.min), point(value, seen.max))
                    .stroke(color)
                    .line_width(1.0);
            }
            if self.has_numbers {
                let places = multiples(numbered).map(|value| (value, point(value, Vec2::ZERO)));
                self.number(diagram, axis, places.collect(), numbered);
            }
        }
    }

    /// Writes the values that lie well within the screen, below the x axis or to the left of the y axis.
    fn number(&self, diagram: &mut Diagram, axis: Vec2, mut places: Vec<(f64, Vec2)>, step: f64) {
        let (screen, is_x) = (diagram.screen(), axis.x > 0.0);
        let inside =
            if is_x { screen.grown((-22.0, f64::MAX)) } else { screen.grown((f64::MAX, -12.0)) };
        places.retain(|&(value, at)| inside.contains(at) && (is_x || value != 0.0));
        for (n, &(value, at)) in places.iter().enumerate() {
            let unit = if n + 1 == places.len() { &*self.unit } else { "" };
            let number = Caption::from(format!("{} {unit}", tick(value, step)).trim_end());
            let size = number.measure(diagram.canvas, FONT);
            let shift = if is_x {
                Vec2::new(0.0, size.y / 2.0 + 13.0)
            } else {
                Vec2::new(-size.x / 2.0 - 7.0, 0.0)
            };
            let room = Rect::centered(
                screen.center(),
                (screen.size() - size - Vec2::splat(4.0)).max(Vec2::ZERO),
            );
            let place = Rect::centered(room.nearest(at + shift), size);
            diagram.canvas.rectangle(place.grown((1, 0))).fill(diagram.theme.paper).alpha(0.8);
            number.draw(diagram.canvas, place.min, Anchor::TopLeft, FONT, diagram.theme.muted);
            diagram.avoid(place);
        }
    }
}
