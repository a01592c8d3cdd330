//! What a crowd costs in memory. This is the only test in its program, since it counts the heap.

use std::alloc::System;

use carom::prelude::*;
use carom_game::GameLoop;
use carom_raster::Raster;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_crowd_is_small_and_its_steady_frames_allocate_nothing() {
    let (whole, mut random) = (Region::new(HEAP), Random::new(1));
    let mut world = World::new(1280.0, 720.0);
    for n in 0..100_000 {
        let body = if n % 2 == 0 { Body::circle(3.0) } else { Body::rect(4.0, 6.0) };
        let mut pair = |x, y| (random.range(x), random.range(y));
        let body =
            body.at(pair(0.0..1280.0, 0.0..720.0)).velocity(pair(-180.0..180.0, -180.0..180.0));
        world.add(body.collide(Collide::Walls).layer(random.range(0.0..1.0)).alpha(0.5)).unwrap();
    }
    let (mut game, mut raster) = (GameLoop::new(world).unwrap(), Raster::default());
    let mut play = |frames| {
        for _ in 0..frames {
            game.advance(0.02).unwrap();
            raster.paint(game.frame(1.0), |canvas| game.draw(canvas));
        }
    };
    play(20);
    let bytes = whole.change().bytes_allocated;
    assert!(bytes < 100_000_000, "{bytes} bytes were allocated");

    let steady = Region::new(HEAP);
    play(60);
    assert_eq!((steady.change().allocations, steady.change().reallocations), (0, 0));
}
