//! What a query costs in memory. This is the only test in its program, since it counts the heap.

use std::alloc::System;

use carom::Shape;
use carom::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_first_hit_and_a_cast_allocate_nothing_as_the_world_moves_and_changes() -> carom::Result {
    let (mut world, mut random) = (World::new(1280.0, 720.0), Random::new(1));
    world.add(Body::polygon([(0, 0), (300, 0), (0, 300)]).fixed())?;
    let mut ids = Vec::new();
    for _ in 0..2000 {
        let body = Body::circle(3.0).at(random.point_in(world.area())).collide(Collide::Walls);
        ids.push(world.add(body.velocity(200.0 * random.direction()))?);
    }
    assert!(world.query().first_hit((0, 400), (1280, 400)).is_some());
    let (mut hits, mut allocations) = (0, 0);
    for &id in &ids[..100] {
        world.step(1.0 / 60.0)?;
        world.body_mut(id).set_position(random.point_in((0, 0, 1280, 720)));
        let (region, to) = (Region::new(HEAP), random.point_in(world.area()));
        hits += usize::from(world.query().first_hit(world.body(id).position(), to).is_some());
        hits += usize::from(world.query().cast(&Shape::Circle(9.0), (0, 0), to).is_some());
        allocations += region.change().allocations + region.change().reallocations;
    }
    assert!(hits > 150 && allocations == 0, "{hits}, {allocations}");
    Ok(())
}
