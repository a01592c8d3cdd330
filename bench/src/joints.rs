//! The workloads that time motion beyond the parabola.

use std::time::Instant;

use carom::prelude::*;
use carom_scene::Scene;

use crate::python;
use crate::race::print_rows;
use crate::stepping::step;

/// Each figure is the least of so many runs.
const RUNS: usize = 3;

pub fn pendulum(scene: Scene) {
    let (mut times, mut changes) = ([f64::INFINITY; 2], [0.0; 2]);
    for _ in 0..RUNS {
        for (runner, (time, change)) in
            [play(scene.world(), 1000.0), heyoka(1000.0)].into_iter().enumerate()
        {
            (times[runner], changes[runner]) = (time.min(times[runner]), change);
        }
    }
    let [ours, theirs] = [changes[0] / (720.0 * 100.0), changes[1]]
        .map(|it| format!("energy changes by {it:.0e} m·g·L"));
    print_rows("pendulum", times, [("Carom", ours), ("heyoka", theirs)]);
}

/// How the time for a second of play grows with the number of islands, and with a chain's length.
pub fn linkages() {
    let each = |(count, links): (u32, u32)| {
        let mut world = World::new(800.0, 600.0).with_gravity((0, 720)).with_walls(Wall::None);
        for x in (0..count).map(|n| 500.0 * f64::from(n)) {
            let mut last = world.add(Body::circle(1.0).at((x, 0)).fixed()).expect("it is valid");
            // A double pendulum starts bent, and a chain straight out to one side.
            let spot = |n: u32| {
                if links == 2 {
                    (x + 100.0, 100.0 - 100.0 * f64::from(n))
                } else {
                    (400.0 * f64::from(n) / f64::from(links), 0.0)
                }
            };
            for n in 1..=links {
                let link = world
                    .add(Body::circle(1.0).at(spot(n)).collide(Collide::None))
                    .expect("it is valid");
                world
                    .join(Joint::rod(std::mem::replace(&mut last, link), link))
                    .expect("it is valid");
            }
        }
        (0..RUNS).map(|_| play(&world, 5.0).0 / 5.0).fold(f64::INFINITY, f64::min)
    };
    let per_second = |name| (name, "for a second of play".to_owned());
    print_rows(
        "linkages",
        [(30, 2), (300, 2)].map(each),
        ["30 double pendulums", "300"].map(per_second),
    );
    print_rows(
        "linkages",
        [(1, 25), (1, 50), (1, 100)].map(each),
        ["a chain of 25 rods", "of 50", "of 100"].map(per_second),
    );
}

/// The milliseconds that it takes to play so many seconds, and the change in energy.
fn play(world: &World, seconds: f64) -> (f64, f64) {
    let energy = |world: &World| {
        world
            .bodies()
            .map(|it| it.kinetic_energy() - it.mass() * world.gravity().dot(it.position()))
            .sum::<f64>()
    };
    let (mut played, start) = (world.clone(), Instant::now());
    for _ in 0..(seconds * 60.0) as usize {
        step(&mut played);
        assert_eq!(played.approximation(), None);
    }
    (start.elapsed().as_secs_f64() * 1e3, (energy(&played) - energy(world)).abs())
}

/// The same for heyoka.
fn heyoka(seconds: f64) -> (f64, f64) {
    python::figures(python::script("double_pendulum.py", "heyoka").arg(seconds.to_string()))
}
