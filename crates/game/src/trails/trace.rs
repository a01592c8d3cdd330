//! One body's path, and the drawing of it.

use carom_base::Vec2;
use carom_canvas::{Canvas, Color};
use carom_physics::{BodyId, BodyRef};

use super::Trail;
use super::polyline::{Polyline, Vertex};
use crate::{Look, World};

/// The stretches that a trail fades in.
const FADES: f64 = 12.0;
/// A trail's opacity where it hasn't faded.
const OPACITY: f64 = 0.7;
/// The share of its half size that a solver may push a body by, beyond what its speed explains.
const SLACK: f64 = 0.2;

#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub id: BodyId,
    pub trail: Trail,
    path: Polyline,
    latest: Option<Sample>,
    /// When the body last moved.
    moved_at: f64,
    /// The length of the whole path, without its jumps.
    travelled: f64,
}

/// A body at one time.
#[derive(Clone, Copy, Debug)]
struct Sample {
    time: f64,
    at: Vec2,
    velocity: Vec2,
    /// A distance too small to matter, in the world's units.
    slack: f64,
    color: Color,
    line_width: f32,
    alpha: f32,
}

impl Sample {
    fn of(body: BodyRef<'_, Look>, time: f64) -> Self {
        let (body, half, look) = (body.at(time), body.shape().half_size(), body.data());
        Self {
            time,
            at: body.position(),
            velocity: body.velocity(),
            slack: SLACK * half.x.min(half.y),
            color: look.fill.or(look.stroke).unwrap_or(Look::COLOR),
            line_width: look.line_width,
            alpha: look.alpha,
        }
    }

    /// Whether the body travelled here from `earlier`, and wasn't wrapped or put here.
    fn follows(&self, earlier: &Self) -> bool {
        let speeds = self.velocity.length() + earlier.velocity.length();
        (self.at - earlier.at).length() <= 2.0 * speeds * (self.time - earlier.time) + self.slack
    }
}

impl Trace {
    pub fn new(id: BodyId, trail: Trail) -> Self {
        Self { id, trail, path: Polyline::default(), latest: None, moved_at: 0.0, travelled: 0.0 }
    }

    pub fn has_moved(&self) -> bool {
        self.latest.is_some_and(|latest| self.travelled > latest.slack)
    }

    pub fn outlasts_body(&self) -> bool {
        (!self.trail.fades || self.trail.runs > 0) && self.has_moved()
    }

    /// Its memory, in vertices.
    pub fn size(&self) -> usize {
        self.path.capacity()
    }

    /// Adds where the body was at a time in the latest step, and says whether it is still in the world.
    pub fn add(&mut self, world: &World, time: f64) -> bool {
        world.get(self.id).map(|body| self.push(Sample::of(body, time))).is_some()
    }

    /// The same at an impact. A body that has since been removed is taken to have gone straight to its first.
    pub fn add_impact(&mut self, world: &World, time: f64) {
        if !self.add(world, time)
            && let Some(latest) = self.latest
        {
            let at = latest.at + latest.velocity * (time - latest.time);
            self.push(Sample { time, at, velocity: Vec2::ZERO, ..latest });
        }
    }

    fn push(&mut self, sample: Sample) {
        let earlier = self.latest.replace(sample);
        if earlier.is_some_and(|earlier| earlier.at == sample.at) {
            return;
        }
        let from = earlier.filter(|earlier| sample.follows(earlier));
        if let Some(from) = from {
            self.travelled += (sample.at - from.at).length();
            self.moved_at = sample.time;
        }
        let vertex = Vertex::new(sample.time, sample.at, from.is_none());
        self.path.push(vertex, sample.time - self.trail.seconds);
    }

    /// Draws it up to where its body is at `now`.
    pub fn draw(&self, canvas: &mut Canvas, world: &World, now: f64, tolerance: f64) {
        let (Some(body), Some(latest)) = (world.get(self.id), &self.latest) else { return };
        let head = Sample::of(body, now);
        let next = self.path.count_until(now);
        let jumped = if next < self.path.len() {
            self.path.get(next).jumped
        } else {
            now > latest.time && !head.follows(latest)
        };
        self.stroke(canvas, &head, Vertex::new(now, head.at, jumped), self.trail.fades, tolerance);
    }

    /// Draws it with no body, `age` runs after its own.
    pub fn draw_finished(&self, canvas: &mut Canvas, now: f64, age: u32, tolerance: f64) {
        let Some(latest) = self.latest else { return };
        let fades = self.trail.fades && age == 0;
        let end = if age > 0 {
            self.moved_at
        } else if fades {
            now
        } else {
            latest.time
        };
        let alpha = latest.alpha * 2.0 / (2.0 + age as f32);
        self.stroke(
            canvas,
            &Sample { alpha, ..latest },
            Vertex::new(end, latest.at, true),
            fades,
            tolerance,
        );
    }

    /// Strokes back from `head`, as the body looks in `look`, and to within so many of the picture's pixels.
    fn stroke(
        &self,
        canvas: &mut Canvas,
        look: &Sample,
        head: Vertex,
        fades: bool,
        tolerance: f64,
    ) {
        let [a, b, c, d, ..] = canvas.get_transform();
        let zoom = (a * a + b * b).max(c * c + d * d).sqrt() * canvas.density();
        let tolerance = (tolerance / zoom) as f32;
        let span = if fades { self.trail.seconds / FADES } else { self.trail.seconds };
        canvas.save();
        canvas.set_stroke(self.trail.color.unwrap_or(look.color));
        canvas.set_line_width(look.line_width.into());
        let (mut points, mut later) = (Vec::with_capacity(64), &head);
        let mut left = self.path.count_until(head.time);
        for stretch in 0..if fades { FADES as u32 } else { 1 } {
            canvas.set_alpha(OPACITY * f64::from(look.alpha) * (1.0 - f64::from(stretch) / FADES));
            let since = head.time - span * f64::from(stretch + 1);
            points.push(later.at);
            while left > 0 && self.path.get(left - 1).time >= since {
                left -= 1;
                if later.jumped {
                    draw_line(canvas, &mut points);
                } else if later.rank <= tolerance && points.len() > 1 {
                    points.pop();
                }
                later = self.path.get(left);
                points.push(later.at);
            }
            draw_line(canvas, &mut points);
        }
        canvas.restore();
    }
}

/// Takes the points, and draws a line through them.
fn draw_line(canvas: &mut Canvas, points: &mut Vec<Vec2>) {
    if points.len() > 1 {
        canvas.polyline(points);
    }
    points.clear();
}
