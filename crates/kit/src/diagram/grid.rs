use carom_base::{Rect, Vec2};

use super::Diagram;
use super::labels::NUMBER_FONT;
use crate::number::{round_step, tick};
use crate::{Caption, Mix};

/// On the canvas: the room between lines that name no step, the least between any, and the least between numbers.
const USUAL_PITCH: f64 = 32.0;
const LEAST_PITCH: f64 = 5.0;
const NUMBER_PITCH: f64 = 40.0;

/// Squared paper behind a world: `Grid::new().step(5.0).numbers().unit("m")`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Grid {
    step: Option<f64>,
    /// Whether x has numbers, and whether y has.
    numbers: [bool; 2],
    area: Option<Rect>,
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
        Self { step: None, numbers: [false; 2], area: None, unit: String::new(), length: 1.0 }
    }

    /// With a line at each multiple of this, or at fewer where they would run together.
    pub fn step(self, step: f64) -> Self {
        Self { step: Some(step).filter(|step| *step > 0.0), ..self }
    }

    /// With axes through the origin, and numbers along them. Numbers keep to the edge when an axis is out of sight.
    pub fn numbers(self) -> Self {
        Self { numbers: [true; 2], ..self }
    }

    /// With numbers along x, along y, or both or neither.
    pub fn numbers_along(self, x: bool, y: bool) -> Self {
        Self { numbers: [x, y], ..self }
    }

    /// With this after the last number of each axis.
    pub fn unit(self, unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// Counting in a unit that is so many of the world's long, as 100 is for metres in a world of centimetres.
    pub fn unit_length(self, length: f64) -> Self {
        Self { length, ..self }
    }

    /// Over only this area of the world.
    pub fn area(self, area: impl Into<Rect>) -> Self {
        Self { area: Some(area.into()), ..self }
    }

    /// Draws its lines. Its numbers are drawn with the diagram's labels, but for those that something covers.
    pub fn draw(&self, diagram: &mut Diagram) {
        let (camera, theme) = (diagram.camera, diagram.theme);
        let (visible, pixels) = (camera.visible(), camera.zoom * self.length);
        let seen = self.area.map_or(visible, |it| Rect {
            min: visible.nearest(it.min),
            max: visible.nearest(it.max),
        });
        let widened = |step: f64, pitch: f64| step * round_step(pitch / (step * pixels)).max(1.0);
        let step =
            self.step.map_or(round_step(USUAL_PITCH / pixels), |step| widened(step, LEAST_PITCH));
        for (axis, has_numbers) in
            [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].into_iter().zip(self.numbers)
        {
            let across = Vec2::new(axis.y, axis.x);
            let multiples = |step: f64| {
                let [low, high] = [seen.min, seen.max].map(|at| at.dot(axis) / self.length / step);
                ((low - 1e-9).ceil() as i64..=(high + 1e-9).floor() as i64)
                    .take(4096)
                    .map(move |n| n as f64 * step)
            };
            let point = |value: f64, aside: Vec2| {
                camera.to_screen(axis * (value * self.length) + across * aside.dot(across))
            };
            for value in multiples(step) {
                let is_axis = has_numbers && value == 0.0;
                let color = if is_axis { theme.muted } else { theme.faint.mix(theme.paper, 0.25) };
                diagram
                    .canvas
                    .line(point(value, seen.min), point(value, seen.max))
                    .stroke(color)
                    .line_width(1.0);
            }
            if has_numbers {
                let step = widened(step, NUMBER_PITCH);
                let places =
                    multiples(step).map(|value| (value, point(value, seen.nearest(Vec2::ZERO))));
                self.number(diagram, axis.x > 0.0, places.collect(), step);
            }
        }
    }

    /// Adds the values that lie well within the screen, below the x axis or to the left of the y axis.
    fn number(&self, diagram: &mut Diagram, is_x: bool, mut places: Vec<(f64, Vec2)>, step: f64) {
        let screen = diagram.screen();
        let inside =
            if is_x { screen.grown((-22.0, f64::MAX)) } else { screen.grown((f64::MAX, -9.0)) };
        places.retain(|&(value, at)| {
            inside.contains(at) && (is_x || value != 0.0 || !self.numbers[0])
        });
        for (n, &(value, at)) in places.iter().enumerate() {
            let unit = if n + 1 == places.len() { &*self.unit } else { "" };
            let number = Caption::from(format!("{} {unit}", tick(value, step)).trim_end());
            let size = number.measure(diagram.canvas, NUMBER_FONT);
            let shift = if is_x {
                Vec2::new(0.0, size.y / 2.0 + 13.0)
            } else {
                Vec2::new(-size.x / 2.0 - 7.0, 0.0)
            };
            let room = Rect::centered(
                screen.center(),
                (screen.size() - size - Vec2::splat(4.0)).max(Vec2::ZERO),
            );
            diagram.labels.add_number(number, Rect::centered(room.nearest(at + shift), size));
        }
    }
}
