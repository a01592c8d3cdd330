//! The paths that bodies leave: a [`Trail`] says how one is shown, a `trace` records it as a `polyline`, and
//! [`Trails`] keeps the traces, also of removed bodies and of earlier runs.

mod polyline;
mod trace;
mod trail;

use std::sync::Arc;

use carom_canvas::Canvas;
use carom_physics::{BodyId, Other};

use self::trace::Trace;
pub use self::trail::Trail;
use crate::World;

/// A run of fewer seconds doesn't count: a slider starts one at each step of a drag, and the hand may dwell on the way.
const SHORTEST_RUN: f64 = 0.75;
/// The most vertices that finished traces may hold together, which is 8 MB.
const MOST_FINISHED: usize = 250_000;
/// How far, in the picture's pixels, a line may stray from its recorded path: among a few trails, and among more than so many.
const TOLERANCES: [f64; 2] = [0.25, 0.6];
const FEW: usize = 100;

/// The recent paths of some of a world's bodies. Update it after each step, and draw it under them.
#[derive(Clone, Debug, Default)]
pub struct Trails {
    /// In the order of their ids.
    followed: Vec<Trace>,
    /// Those of removed bodies and of earlier runs, oldest first, each with the number of its run.
    finished: Vec<(u32, Arc<Trace>)>,
    /// The earlier runs that counted.
    run: u32,
    /// The world's time at the first update and at the latest.
    times: Option<[f64; 2]>,
}

impl Trails {
    /// Shows the last `seconds` of a body's path from now on, in its colour.
    pub fn follow(&mut self, id: BodyId, seconds: f64) {
        self.follow_with(id, Trail::new(seconds));
    }

    /// Shows a body's path from now on, as `trail` says.
    pub fn follow_with(&mut self, id: BodyId, trail: Trail) {
        let trace = Trace::new(id, trail);
        match self.place(id) {
            Ok(place) => self.followed[place] = trace,
            Err(place) => self.followed.insert(place, trace),
        }
    }

    /// Takes over the paths of `before` that have [runs](Trail::runs) left. A game calls it on its fresh
    /// `Trails` as it starts over.
    ///
    /// A run doesn't count, and leaves no paths, if it lasted under three quarters of a second or no body with
    /// `runs` moved in it. Past about an hour of paths in all, the oldest go.
    pub fn keep_earlier(&mut self, before: &Self) {
        let mut kept = before.finished.clone();
        for trace in &before.followed {
            if trace.trail.runs > 0 && trace.has_moved() {
                kept.push((before.run, Arc::new(trace.clone())));
            }
        }
        let counts = before.times.is_some_and(|[first, last]| last - first >= SHORTEST_RUN)
            && kept.iter().any(|(run, trace)| *run == before.run && trace.trail.runs > 0);
        self.run = before.run + u32::from(counts);
        kept.retain(|(run, trace)| (1..=trace.trail.runs).contains(&(self.run - run)));
        // A fresh world may not be on the game's clock until its first step.
        (self.finished, self.times) = (kept, None);
        self.forget_oldest();
    }

    /// Adds the latest step, with a corner at each impact, and stops following removed bodies.
    pub fn update(&mut self, world: &World) {
        let now = world.time();
        self.times = Some([self.times.map_or(now, |[first, _]| first), now]);
        if self.followed.is_empty() {
            return;
        }
        for contact in world.contacts() {
            for other in [Other::Body(contact.a), contact.b] {
                if let Other::Body(id) = other
                    && let Ok(place) = self.place(id)
                {
                    self.followed[place].add_impact(world, contact.time);
                }
            }
        }
        let finished = self.finished.len();
        self.followed.retain_mut(|trace| {
            let lives = trace.add(world, now);
            if !lives && trace.outlasts_body() {
                self.finished.push((self.run, Arc::new(trace.clone())));
            }
            lives
        });
        if self.finished.len() > finished {
            self.forget_oldest();
        }
    }

    /// Draws each trail up to the frame's time, over those of earlier runs.
    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        let now = canvas.time().min(world.time());
        let tolerance = TOLERANCES[usize::from(self.finished.len() + self.followed.len() > FEW)];
        for (run, trace) in &self.finished {
            trace.draw_finished(canvas, now, self.run - run, tolerance);
        }
        for trace in &self.followed {
            trace.draw(canvas, world, now, tolerance);
        }
    }

    fn place(&self, id: BodyId) -> Result<usize, usize> {
        self.followed.binary_search_by_key(&id, |trace| trace.id)
    }

    fn forget_oldest(&mut self) {
        let mut held: usize = self.finished.iter().map(|(_, trace)| trace.size()).sum();
        self.finished.retain(|(_, trace)| {
            let fits = held <= MOST_FINISHED;
            held -= trace.size();
            fits
        });
    }
}
