//! Free-body diagrams.

use carom_base::{Rect, Vec2};
use carom_canvas::Color;
use carom_game::{Look, World};
use carom_physics::BodyRef;

use super::{ArrowScales, Diagram, Quantity};
use crate::{Caption, Theme};

const WIDTH: f64 = 3.0;
/// On the canvas: a shorter arrow isn't drawn, and two that point the same way stand so far apart.
const SHORTEST: f64 = 2.0;
const SPACING: f64 = 12.0;
/// Two arrows start to make room for each other when the sine of their angle is under this.
const ALONGSIDE: f64 = 0.4;

/// One of the arrows on a body: `Arrow::new(Quantity::Net).label("F").scale(0.05)`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Arrow {
    pub(super) quantity: Quantity,
    label: Caption,
    color: Option<Color>,
    pub(super) scale: Option<f64>,
    has_parts: bool,
}

impl Arrow {
    /// One with its quantity's usual letter and colour, which [`ArrowScales`] sizes.
    pub fn new(quantity: Quantity) -> Self {
        let label = ["v", "a", "mg", "N", "f", "T", "D", "F", "ΣF"][quantity as usize].into();
        Self { quantity, label, color: None, scale: None, has_parts: false }
    }

    /// With this label, which may be empty.
    pub fn label(self, label: impl Into<Caption>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// In this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// So many of the world's units long for each of its quantity's.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// With its x and y parts.
    pub fn parts(self) -> Self {
        Self { has_parts: true, ..self }
    }

    fn color_in(&self, theme: &Theme) -> Color {
        let Theme { green, orange, purple, cyan, red, blue, muted, ink, .. } = *theme;
        self.color.unwrap_or(
            [green, orange, purple, cyan, red, blue, muted, orange, ink][self.quantity as usize],
        )
    }
}

/// One arrow's value, and the point that it acts at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// The arrow's place among the body's.
    pub arrow: usize,
    pub at: Vec2,
    pub value: Vec2,
}

/// What these arrows show of a body, at its moment, which is at `time`.
pub(super) fn read(
    world: &World,
    body: BodyRef<'_, Look>,
    time: f64,
    arrows: &[Arrow],
) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (arrow, Arrow { quantity, .. }) in arrows.iter().enumerate() {
        let values = quantity.values(world, body, time).into_iter();
        readings.extend(values.filter(|it| it.1.is_finite()).map(|(at, value)| Reading {
            arrow,
            at,
            value,
        }));
    }
    readings
}

impl Diagram<'_> {
    /// Draws a body's arrows, with the solver's own forces. Each starts at its outline, and those that point the same way
    /// stand side by side.
    pub fn arrows(
        &mut self,
        world: &World,
        body: BodyRef<'_, Look>,
        arrows: &[Arrow],
        scales: &ArrowScales,
    ) {
        let time = self.canvas.time();
        let readings = read(world, body.at(time), time, arrows);
        self.draw_readings(&readings, arrows, scales, &|at| body.at(time).contains(at), true);
    }

    /// `covers` says whether the body covers a point of the world.
    pub(super) fn draw_readings(
        &mut self,
        readings: &[Reading],
        arrows: &[Arrow],
        scales: &ArrowScales,
        covers: &dyn Fn(Vec2) -> bool,
        is_labelled: bool,
    ) {
        let camera = self.camera;
        let on_canvas = |it: &Reading| {
            (
                it.arrow,
                camera.to_screen(it.at),
                self.direction(it.value) * scales.of(&arrows[it.arrow], &camera),
            )
        };
        let shown: Vec<_> =
            readings.iter().map(on_canvas).filter(|it| it.2.length() >= SHORTEST).collect();
        for (n, &(arrow, at, vector)) in shown.iter().enumerate() {
            let (along, arrow) = (vector.unit(), &arrows[arrow]);
            let push = |(m, other): (usize, &(usize, Vec2, Vec2))| {
                let (sine, is_beside) =
                    (other.2.unit().cross(along), (other.1 - at).cross(along).abs() < SPACING);
                let crowding = if is_beside && m != n && other.2.dot(along) > 0.0 {
                    1.0 - sine.abs() / ALONGSIDE
                } else {
                    0.0
                };
                let side = if sine.abs() > 1e-6 { sine } else { n as f64 - m as f64 };
                crowding.max(0.0).copysign(side) * SPACING / 2.0
            };
            let start =
                at + along.perpendicular() * shown.iter().enumerate().map(push).sum::<f64>();
            let tail = start + along * exit(&|way| covers(camera.to_world(at + along * way)));
            let (head, color) = (tail + vector, arrow.color_in(&self.theme));
            if arrow.has_parts && vector.x.abs().min(vector.y.abs()) > SHORTEST {
                for corner in [Vec2::new(head.x, tail.y), Vec2::new(tail.x, head.y)] {
                    self.canvas.line(corner, head).stroke(color).line_width(1.0).alpha(0.3);
                    self.canvas.arrow(tail, corner).stroke(color).line_width(1.5).alpha(0.75);
                    self.labels.avoid_line(tail, corner);
                }
            }
            self.canvas.arrow(tail, head).stroke(color).line_width(if is_labelled {
                WIDTH
            } else {
                2.0
            });
            if is_labelled {
                self.labels.avoid_line(tail, head);
                let end =
                    if self.screen().contains(tail) { self.screen().nearest(head) } else { head };
                self.annotate(arrow.label.clone(), Rect { min: end, max: end }, along, color);
            }
        }
    }
}

/// How far along a ray on the canvas a body ends, by bisection. It is 0 if the body doesn't cover the ray's start.
fn exit(covers: &dyn Fn(f64) -> bool) -> f64 {
    let outside = (0..14).map(|n| f64::from(1 << n) / 2.0).find(|&way| !covers(way)).unwrap_or(0.0);
    let halve = |[inside, outside]: [f64; 2], _| {
        let middle = (inside + outside) / 2.0;
        if covers(middle) { [middle, outside] } else { [inside, middle] }
    };
    (0..10).fold([outside / 2.0, outside], halve)[1]
}
