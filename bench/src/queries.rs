//! Rays and casts among moving bodies.

use std::cell::Cell;

use carom::{Body, Collide, Random, Shape, Vec2, World};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;

use crate::race::{print_rows, race};
use crate::rapier::{Rapier, vector};
use crate::stepping::step;

const RAYS: usize = 200;
const RADIUS: f64 = 6.0;

/// Of each eleven discs, ten are bullets. They are as dense as 2,200 in 1280 × 720.
fn crowd(count: usize, random: &mut Random) -> World {
    let scale = (count as f64 / 2200.0).sqrt();
    let mut world = World::new(1280.0 * scale, 720.0 * scale);
    for n in 0..count {
        let disc = Body::circle(if n % 11 == 0 { 8.0 } else { 2.0 }).collide(Collide::Walls);
        let disc = disc.at(random.point_in(world.area())).velocity(200.0 * random.direction());
        world.add(disc).expect("it fits");
    }
    world
}

pub fn race_rapier() {
    for count in [2200, 220_000] {
        let random = &mut Random::new(1);
        let mut world = crowd(count, random);
        // rapier's broad phase is made in a step, which here moves nothing.
        let mut rapier = Rapier::copy(&world, 10.0, false);
        rapier.world.integration_parameters.dt = 1e-9;
        rapier.world.step();
        let (ours, theirs) =
            (world.query(), rapier.world.query_pipeline_with_filter(QueryFilter::only_dynamic()));
        // The two differ over a body that a ray starts in, so each starts clear of all.
        let mut point = || random.point_in((20, 20, 1240, 680));
        let ends = std::iter::repeat_with(|| (point(), point()));
        let is_clear = |ends: &(Vec2, Vec2)| ours.bodies_near(ends.0, RADIUS).count() == 0;
        let ways: Vec<(Vec2, Vec2)> = ends.filter(is_clear).take(RAYS).collect();
        let compare = |name: &str,
                       ours: &dyn Fn(Vec2, Vec2) -> usize,
                       theirs: &dyn Fn(Ray) -> usize| {
            let hits = [Cell::new(0), Cell::new(0)];
            let times = race(
                500,
                [
                    &mut || {
                        hits[0].set(ways.iter().map(|&(from, to)| ours(from, to)).sum::<usize>())
                    },
                    &mut || {
                        hits[1].set(
                            ways.iter()
                                .map(|&(from, to)| {
                                    theirs(Ray::new(vector(from), vector(to - from)))
                                })
                                .sum(),
                        )
                    },
                ],
            );
            let [a, b] = hits.map(|hits| format!("{} hits", hits.get()));
            print_rows(&format!("{name} among {count}"), times, [("Carom", a), ("rapier", b)]);
        };
        compare("first hits", &|from, to| ours.first_hit(from, to).iter().count(), &|ray| {
            theirs.cast_ray_and_get_normal(&ray, 1.0, true).iter().count()
        });
        compare("all hits", &|from, to| ours.ray(from, to).len(), &|ray| {
            theirs.intersect_ray(ray, 1.0, true).count()
        });
        compare(
            "casts",
            &|from, to| ours.cast(&Shape::Circle(RADIUS), from, to).iter().count(),
            &|ray| {
                let (pose, options) = (
                    Pose::from_translation(ray.origin),
                    ShapeCastOptions::with_max_time_of_impact(1.0),
                );
                theirs.cast_shape(&pose, ray.dir, &Ball::new(RADIUS as f32), options).iter().count()
            },
        );

        let mut unasked = world.clone();
        let mut asked = || {
            step(&mut world);
            world.query().first_hit((0, 0), (1, 1));
        };
        let times = race(120, [&mut asked, &mut || step(&mut unasked)]);
        let runners =
            ["Carom, keeping its index", "Carom, never asked"].map(|it| (it, String::new()));
        print_rows(&format!("a step of {count}"), times, runners);
    }
}
