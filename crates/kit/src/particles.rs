use std::collections::VecDeque;
use std::ops::Range;

use carom_base::{Angle, Random, Rect, Vec2, math};
use carom_canvas::{Canvas, Color, Image};
use carom_game::Step;

use crate::Mix;

/// The most at once. Past that, the oldest go.
const MOST: usize = 100_000;

#[derive(Clone, Copy, Debug)]
struct Particle {
    born: f64,
    life: f64,
    position: Vec2,
    velocity: Vec2,
}

/// Sparks, dust or smoke. They meet nothing, and each follows a closed form, so they need no updating. Their chance is
/// their own, so adding them changes nothing else in a run.
///
/// ```
/// # use carom_kit::Particles;
/// # use carom_canvas::Color;
/// let sparks = Particles::new().speed(50.0..200.0).color(Color::GOLD, Color::TRANSPARENT);
/// // In `update`: sparks.burst(step, place, 20). In `draw`: sparks.draw(canvas).
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Particles {
    speed: Range<f64>,
    life: Range<f64>,
    direction: Angle,
    spread: Angle,
    gravity: Vec2,
    drag: f64,
    radii: [f64; 2],
    colors: [Color; 2],
    image: Option<Image>,
    /// Oldest first.
    particles: VecDeque<Particle>,
    random: Random,
    /// The share of a particle that a stream is yet to give.
    owed: f64,
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}

/// What they are like.
impl Particles {
    /// None yet. They will be orange discs that fly every way, and shrink to nothing in about half a second.
    pub fn new() -> Self {
        Self {
            speed: 40.0..160.0,
            life: 0.3..0.7,
            direction: Angle::ZERO,
            spread: Angle::degrees(360.0),
            gravity: Vec2::ZERO,
            drag: 0.0,
            radii: [3.0, 0.0],
            colors: [Color::ORANGE; 2],
            image: None,
            particles: VecDeque::new(),
            random: Random::new(0),
            owed: 0.0,
        }
    }

    /// The range of their first speeds.
    pub fn speed(self, speed: Range<f64>) -> Self {
        Self { speed, ..self }
    }

    /// The range of their lives, in seconds.
    pub fn life(self, life: Range<f64>) -> Self {
        Self { life, ..self }
    }

    /// They leave in a fan of this width about a direction.
    pub fn fan(self, direction: Angle, spread: Angle) -> Self {
        Self { direction, spread, ..self }
    }

    /// Their acceleration.
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Their drag, as a body's: dv/dt gains −drag · v.
    pub fn drag(self, drag: f64) -> Self {
        Self { drag, ..self }
    }

    /// Their radius at birth, and at death.
    pub fn radius(self, first: f64, last: f64) -> Self {
        Self { radii: [first, last], ..self }
    }

    /// Their colour at birth, and at death. An image takes only its alpha.
    pub fn color(self, first: Color, last: Color) -> Self {
        Self { colors: [first, last], ..self }
    }

    /// They are drawn as this image, as wide as their discs would be.
    pub fn image(self, image: Image) -> Self {
        Self { image: Some(image), ..self }
    }
}

/// Making and drawing them.
impl Particles {
    /// Turns the [fan](Self::fan), for those still to come.
    pub fn aim(&mut self, direction: Angle) -> &mut Self {
        self.direction = direction;
        self
    }

    /// Makes so many at once, as this step starts. There are at most 100,000, and past that the oldest go.
    pub fn burst(&mut self, step: &Step, at: impl Into<Vec2>, count: usize) {
        self.add(step.time, at.into(), &mut std::iter::repeat_n(step.time, count.min(MOST)));
    }

    /// Makes so many a second, evenly through this step. Call it in each step for which the stream runs.
    pub fn stream(&mut self, step: &Step, at: impl Into<Vec2>, rate: f64) {
        let (before, due) = (self.owed, (rate * step.dt).max(0.0).min(MOST as f64));
        let count = (before + due).floor();
        self.owed = before + due - count;
        let born = |n: u32| step.time + step.dt * (f64::from(n) - before) / due;
        self.add(step.time, at.into(), &mut (1..=count as u32).map(born));
    }

    fn add(&mut self, now: f64, position: Vec2, births: &mut dyn Iterator<Item = f64>) {
        while self.particles.pop_front_if(|it| it.born + it.life <= now).is_some() {}
        for born in births {
            let random = &mut self.random;
            let direction = self.direction + self.spread * random.range(-0.5..0.5);
            let velocity = Vec2::polar(random.range(self.speed.clone()), direction);
            let life = random.range(self.life.clone());
            if self.particles.len() == MOST {
                self.particles.pop_front();
            }
            self.particles.push_back(Particle { born, life, position, velocity });
        }
    }

    /// Where those that are alive at a moment are, each with the share of its life that has gone.
    pub fn at(&self, time: f64) -> impl Iterator<Item = (Vec2, f64)> {
        self.particles.iter().filter_map(move |it| {
            let age = time - it.born;
            (0.0..it.life).contains(&age).then(|| (self.position(it, age), age / it.life))
        })
    }

    /// x = x₀ + v·s + g·(t − s)/k, where s = (1 − e⁻ᵏᵗ)/k.
    fn position(&self, particle: &Particle, age: f64) -> Vec2 {
        let (coast, fall) = match self.drag * age {
            ..1e-6 => (age, age * age / 2.0),
            decay => {
                let coast = (1.0 - math::exp(-decay)) / self.drag;
                (coast, (age - coast) / self.drag)
            }
        };
        particle.position + particle.velocity * coast + self.gravity * fall
    }

    /// Draws them as they are at the frame's moment.
    pub fn draw(&self, canvas: &mut Canvas) {
        for (at, share) in self.at(canvas.time()) {
            let radius = self.radii[0].mix(self.radii[1], share);
            let color = self.colors[0].mix(self.colors[1], share);
            if let Some(image) = &self.image {
                let area = Rect::centered(at, image.size() * (2.0 * radius / image.size().x));
                canvas.image(image, area).alpha(f64::from(color.to_rgba()[3]) / 255.0);
            } else {
                canvas.circle(at, radius).fill(color);
            }
        }
    }
}
