//! What an hour's play costs in memory. This is the only test in its program, since it counts the heap.

use std::alloc::System;
use std::collections::VecDeque;

use carom::prelude::*;
use carom_game::{GameLoop, Timeline};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Adds five balls a second, and keeps the latest eight.
#[derive(Clone)]
struct Fountain(World, Trails, VecDeque<BodyId>);

impl Game for Fountain {
    fn update(&mut self, step: &mut Step) -> carom::Result {
        let Self(world, trails, balls) = self;
        if step.random.chance(5.0 * step.dt) {
            let ball = Body::circle(9.0).velocity(step.random.direction() * 300.0);
            balls.push_back(world.add(ball.layer(step.random.range(0.0..1.0)))?);
            trails.follow(balls[balls.len() - 1], 0.5);
        }
        balls.drain(..balls.len().saturating_sub(8)).for_each(|ball| drop(world.remove(ball)));
        world.update(step).map(|()| trails.update(world))
    }

    fn draw(&self, _: &mut Canvas) {}

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

#[test]
fn an_hour_of_bodies_coming_and_going_keeps_memory_flat() {
    for solver in [Solver::Exact, Solver::Rigid] {
        let world = World::new(320.0, 240.0).with_solver(solver).with_gravity((0, 720));
        let game = Fountain(world.with_bounce(0.5), Trails::default(), VecDeque::new());
        let mut timeline = Timeline::new(GameLoop::new(Box::new(game) as _).unwrap());
        let held = [5, 55].map(|minutes| {
            (0..minutes * 60 * 4).for_each(|_| timeline.advance(0.25, &mut |_| {}).unwrap());
            HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated
        });
        assert_eq!(timeline.shown().steps(), 60 * 60 * 60);
        assert!(held[1] < held[0] + held[0] / 4, "{solver:?} held {held:?} bytes");
    }
}
