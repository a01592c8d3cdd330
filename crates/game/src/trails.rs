use std::collections::VecDeque;

use carom_base::Vec2;
use carom_canvas::Canvas;
use carom_physics::{BodyId, Other};

use crate::{Look, World};

/// The stretches that a trail fades in.
const FADES: usize = 12;

/// The recent paths of some of a world's bodies. Update it after each step, and draw it under them.
#[derive(Clone, Debug, Default)]
pub struct Trails {
    /// In the order of their ids.
    trails: Vec<(BodyId, Trail)>,
}

#[derive(Clone, Debug)]
struct Trail {
    seconds: f64,
    /// Oldest first.
    marks: VecDeque<Mark>,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    time: f64,
    at: Vec2,
    speed: f64,
}

impl Mark {
    fn of(world: &World, id: BodyId, time: f64) -> Option<Self> {
        let body = world.get(id)?.at(time);
        Some(Self { time, at: body.position(), speed: body.speed() })
    }

    /// Whether the body travelled here from `earlier`, and wasn't wrapped or put here.
    fn follows(&self, earlier: &Self) -> bool {
        (self.at - earlier.at).length()
            <= 2.0 * (self.speed + earlier.speed) * (self.time - earlier.time) + 1.0
    }
}

impl Trails {
    /// Shows the last `seconds` of a body's path from now on, in its colour.
    pub fn follow(&mut self, id: BodyId, seconds: f64) {
        let trail = (id, Trail { seconds, marks: VecDeque::new() });
        match self.place(id) {
            Ok(place) => self.trails[place] = trail,
            Err(place) => self.trails.insert(place, trail),
        }
    }

    fn place(&self, id: BodyId) -> Result<usize, usize> {
        self.trails.binary_search_by_key(&id, |(id, _)| *id)
    }

    /// Adds the latest step, with a corner at each impact, and forgets removed bodies.
    pub fn update(&mut self, world: &World) {
        if self.trails.is_empty() {
            return;
        }
        for contact in world.contacts() {
            for other in [Other::Body(contact.a), contact.b] {
                if let Other::Body(id) = other
                    && let Ok(place) = self.place(id)
                {
                    self.trails[place].1.marks.extend(Mark::of(world, id, contact.time));
                }
            }
        }
        let now = world.time();
        self.trails.retain_mut(|&mut (id, Trail { seconds, ref mut marks })| {
            // While the game is paused, each step ends at the same time.
            marks.pop_back_if(|mark| mark.time == now);
            marks.extend(Mark::of(world, id, now));
            while marks.get(2).is_some_and(|mark| mark.time < now - seconds) {
                marks.pop_front();
            }
            world.get(id).is_some()
        });
    }

    /// Draws each trail up to the frame's time, fading towards its end.
    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        let now = canvas.time().min(world.time());
        for &(id, Trail { seconds, ref marks }) in &self.trails {
            let Some((body, head)) = world.get(id).zip(Mark::of(world, id, now)) else { continue };
            let look = body.data();
            canvas.save();
            canvas.set_stroke(look.fill.or(look.stroke).unwrap_or(Look::COLOR));
            canvas.set_line_width(look.line_width.into());
            let shown = marks.iter().filter(|mark| (now - seconds..now).contains(&mark.time));
            let fade = |mark: &Mark| ((now - mark.time) / seconds * FADES as f64) as usize;
            let mut later = head;
            let mut marks = shown.rev().peekable();
            for stretch in 0..=FADES {
                canvas.begin_path();
                canvas.move_to(later.at);
                while let Some(&mark) = marks.next_if(|mark| fade(mark) <= stretch) {
                    if later.follows(&mark) {
                        canvas.line_to(mark.at);
                    } else {
                        canvas.move_to(mark.at);
                    }
                    later = mark;
                }
                canvas
                    .set_alpha(0.7 * f64::from(look.alpha) * (1.0 - stretch as f64 / FADES as f64));
                canvas.stroke();
            }
            canvas.restore();
        }
    }
}
