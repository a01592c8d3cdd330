use std::collections::VecDeque;
use std::sync::Arc;

use carom_base::{Angle, Vec2};
use carom_game::{World, draw_body};
use carom_physics::BodyId;

use super::vectors::{Arrow, Reading, read};
use super::{ArrowScales, Diagram};

/// Times this close, in seconds, are one moment.
const ROUNDING: f64 = 1e-9;
/// The most corners of a sector's curved side.
const MOST_CORNERS: usize = 512;

/// Ghosts of a body at even times, as under a flashing lamp. Update it after each step, and draw it under the body.
#[derive(Clone, Debug)]
#[must_use]
pub struct Strobe {
    body: BodyId,
    every: f64,
    count: usize,
    arrows: Vec<Arrow>,
    center: Option<BodyId>,
    /// When the first flash was, and how many there have been.
    flashed: Option<(f64, u64)>,
    flashes: VecDeque<Arc<Flash>>,
    /// The body's way since the latest flash.
    way: Vec<Vec2>,
}

#[derive(Debug)]
struct Flash {
    number: u64,
    time: f64,
    at: Vec2,
    angle: Angle,
    readings: Vec<Reading>,
    /// The body's way from the flash before.
    way: Vec<Vec2>,
}

impl Strobe {
    /// One that flashes at its first update and then every so many seconds, and keeps the last 50.
    pub fn new(body: BodyId, every: f64) -> Self {
        let (flashes, way, every) = (VecDeque::new(), Vec::new(), every.max(1e-3));
        Self {
            body,
            every,
            count: 50,
            arrows: Vec::new(),
            center: None,
            flashed: None,
            flashes,
            way,
        }
    }

    /// With its first flash at this time, which is no earlier than the start of the step before its first update.
    pub fn starting(self, time: f64) -> Self {
        Self { flashed: Some((time, 0)), ..self }
    }

    /// Keeping the last so many.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// With these arrows on each ghost, as they were then.
    pub fn arrows(self, arrows: &[Arrow]) -> Self {
        Self { arrows: arrows.to_vec(), ..self }
    }

    /// Shading the sector that is swept around another body from each flash to the next, as for Kepler's second law.
    pub fn around(self, center: BodyId) -> Self {
        Self { center: Some(center), ..self }
    }

    /// Adds the flashes that fall in the latest step, each at its true time. A body that hasn't moved leaves none.
    pub fn update(&mut self, world: &World) {
        let Some(body) = world.get(self.body) else { return };
        let (first, mut number) = self.flashed.unwrap_or((world.time(), 0));
        if world.time() + ROUNDING < first {
            return;
        }
        let due = ((world.time() + ROUNDING - first) / self.every) as u64;
        number = number.max(due.saturating_sub(self.count as u64));
        while number <= due {
            let time = first + number as f64 * self.every;
            let (then, way) = (body.at(time), std::mem::take(&mut self.way));
            let (at, angle) = (then.position(), then.angle());
            if self.flashes.back().is_none_or(|last| (last.at, last.angle) != (at, angle)) {
                let readings = read(world, then, time, &self.arrows);
                self.flashes.push_back(Flash { number, time, at, angle, readings, way }.into());
            }
            self.flashes.drain(..self.flashes.len().saturating_sub(self.count));
            self.way.push(at);
            number += 1;
        }
        self.flashed = Some((first, number));
        if self.center.is_some() && self.way.len() < MOST_CORNERS {
            self.way.push(body.position());
        }
    }

    /// Draws the flashes up to the frame's time.
    pub fn draw(&self, diagram: &mut Diagram, world: &World, scales: &ArrowScales) {
        let (time, alpha) = (diagram.canvas.time(), diagram.alpha);
        let Some(body) = world.get(self.body).map(|body| body.at(time)) else { return };
        let shown = || self.flashes.iter().filter(|flash| flash.time <= time + ROUNDING);
        if let Some(center) = self.center.and_then(|id| Some(world.get(id)?.at(time).position())) {
            let color = body.data().fill_color().unwrap_or(diagram.theme.accent);
            let open = self.flashes.back().filter(|last| last.time <= time).map(|last| {
                (
                    last.number + 1,
                    &self.way[..self.way.len().saturating_sub(1).max(1)],
                    body.position(),
                )
            });
            for (number, way, end) in shown().map(|it| (it.number, &it.way[..], it.at)).chain(open)
            {
                let sector = [&[center], way, &[end]].concat();
                let strength = if number.is_multiple_of(2) { 0.12 } else { 0.34 };
                diagram.show(|canvas| _ = canvas.polygon(&sector).fill(color).alpha(strength));
            }
        }
        for flash in shown() {
            let turn = flash.angle - body.angle();
            diagram.set_alpha(0.3 * alpha);
            diagram.show(|canvas| {
                canvas.translate(flash.at);
                canvas.rotate(turn);
                canvas.translate(-body.position());
                draw_body(canvas, body);
            });
            diagram.set_alpha(0.5 * alpha);
            let covers = |at: Vec2| body.contains(body.position() + (at - flash.at).rotated(-turn));
            diagram.draw_readings(&flash.readings, &self.arrows, scales, &covers, false);
        }
        diagram.set_alpha(alpha);
    }
}
