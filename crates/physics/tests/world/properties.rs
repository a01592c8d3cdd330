//! What holds in any world. `CAROM_SEEDS=5000` tries more worlds than the usual few.

use super::*;

const SCALES: [f64; 5] = [0.01, 0.1, 1.0, 10.0, 100.0];

/// Runs a check on each seed's own random source and scale, and names the seed if it fails.
fn for_each_seed(check: impl Fn(&mut Random, f64) + std::panic::RefUnwindSafe) {
    let count = std::env::var("CAROM_SEEDS").map_or(40, |count| count.parse().unwrap());
    let fails = |&seed: &usize| {
        let run = || check(&mut Random::new(seed as u64), SCALES[seed % SCALES.len()]);
        std::panic::catch_unwind(run).is_err()
    };
    assert_eq!((0..count).filter(fails).collect::<Vec<_>>(), [], "these seeds fail");
}

/// A world 400 × 300 times the scale, with some kind of bounce and friction.
fn any_world(random: &mut Random, scale: f64) -> World {
    World::new(400.0 * scale, 300.0 * scale)
        .with_bounce(*random.pick(&[0.0, 0.3, 0.8, 1.0]).unwrap())
        .with_friction(*random.pick(&[0.0, 0.0, 0.3, 1.0]).unwrap())
}

/// Every circle may turn, so that [`energy`] knows how.
fn any_body(random: &mut Random, scale: f64) -> Body {
    let [width, height] = [(); 2].map(|()| random.range(6.0..30.0) * scale);
    let shapes = [
        Body::circle(width / 2.0).turns(true),
        Body::circle(width / 2.0),
        Body::rect(width, height),
    ];
    let speed = random.pick(&[0.0, 100.0, 400.0, 3000.0]).unwrap() * scale;
    let body = random.pick(&shapes).unwrap().clone().velocity(any_way(speed, random));
    match random.bits() % 6 {
        0 => body.bounce(random.range(0.0..1.0)),
        1 => body.mass(width * height * 100.0),
        _ => body,
    }
}

fn add_any(world: &mut World, random: &mut Random, scale: f64) {
    let count = *random.pick(&[2, 10, 40, 90]).unwrap();
    scatter(world, count, random, |random| any_body(random, scale));
}

/// Kinetic and potential, with zero at the area's lowest corner.
fn energy(world: &World) -> f64 {
    let each = world.bodies().filter(|body| !body.is_fixed()).map(|body| {
        let rim = body.spin().to_radians() * body.shape().half_size().x;
        body.mass() * (rim * rim / 4.0 + world.gravity().dot(world.area().max - body.position()))
    });
    kinetic(world) + each.sum::<f64>()
}

#[track_caller]
fn assert_contained(world: &World, scale: f64) {
    let room = world.area().grown(Vec2::splat(1e-3 * scale));
    for body in world.bodies().filter(|body| !body.is_fixed()) {
        let Rect { min, max } = body.bounds();
        let size = body.shape().half_size();
        let (min, max) = if body.angle() == Angle::ZERO {
            (min, max)
        } else {
            (body.position() - size, body.position() + size)
        };
        assert!(room.contains(min) && room.contains(max), "{min} to {max} is outside");
        assert!(body.velocity().is_finite() && body.angle().to_degrees().is_finite());
    }
}

#[test]
fn nothing_escapes_or_crosses_and_energy_never_grows() {
    for_each_seed(|random, scale| {
        let gravity = *random.pick(&[(0.0, 0.0), (0.0, 720.0), (300.0, 500.0)]).unwrap();
        let mut world = any_world(random, scale).with_gravity(Vec2::from(gravity) * scale);
        // A bent fence from top to bottom, and three solids.
        let fence = [-10.0, 150.0, 310.0].map(|y| Vec2::new(random.range(120.0..280.0), y) * scale);
        let corners = [(-30, 20), (0, -25), (35, 20), (0, 5)].map(|at| Vec2::from(at) * scale);
        let turned =
            Body::rect(60.0 * scale, 15.0 * scale).angle(Angle::degrees(random.range(0.0..180.0)));
        let solids = [Body::circle(15.0 * scale), turned, Body::polygon(corners)].map(|solid| {
            solid.fixed().at(Vec2::new(random.range(0.0..400.0), random.range(0.0..300.0)) * scale)
        });
        let solids = add(&mut world, solids);
        add(&mut world, [Body::line(fence)]);
        add_any(&mut world, random, scale);

        let sides = |world: &World| -> Vec<bool> {
            let left = |at: Vec2| {
                let part = &fence[usize::from(at.y > fence[1].y)..];
                (part[1] - part[0]).cross(at - part[0]) > 0.0
            };
            world.bodies().map(|body| left(body.position())).collect()
        };
        let (first_sides, first) = (sides(&world), energy(&world));
        for _ in 0..180 {
            world.step(DT).unwrap();
            assert_contained(&world, scale);
            assert_eq!(sides(&world), first_sides, "something crossed the fence");
            for body in world.bodies().filter(|body| !body.is_fixed()) {
                assert!(!solids.iter().any(|&solid| world.body(solid).contains(body.position())));
            }
            let now = energy(&world);
            assert!(
                now <= first * (1.0 + 1e-9),
                "energy grew by {:e} at {}",
                now / first - 1.0,
                world.time()
            );
        }
    });
}

#[test]
fn momentum_is_kept_without_walls() {
    for_each_seed(|random, scale| {
        let mut world = any_world(random, scale);
        add_any(&mut world, random, scale);
        world.set_walls(Wall::None);
        let (center, ids): (_, Vec<_>) =
            (world.area().center(), world.bodies().map(|body| body.id()).collect());
        for id in ids {
            let inwards = (center - world.body(id).position()) * 2.0;
            world.body_mut(id).set_velocity(inwards + any_way(30.0 * scale, random));
        }
        let momenta = |world: &World| {
            world.bodies().map(|body| body.velocity() * body.mass()).collect::<Vec<_>>()
        };
        let total =
            |world: &World| momenta(world).into_iter().fold(Vec2::ZERO, |sum, each| sum + each);
        let (before, size) =
            (total(&world), momenta(&world).iter().map(|each| each.length()).sum::<f64>());
        let energy_before = energy(&world);
        run(&mut world, 2.0);
        near((total(&world) - before).length() / size, 0.0, 1e-9);
        assert!(energy(&world) <= energy_before * (1.0 + 1e-9));
    });
}

#[test]
fn every_step_ends_in_an_overfull_box() {
    for_each_seed(|random, scale| {
        let mut world = any_world(random, scale).with_area((0, 0, 60.0 * scale, 60.0 * scale));
        world.set_gravity((0, random.pick(&[0.0, 720.0]).unwrap() * scale));
        for _ in 0..*random.pick(&[12, 40]).unwrap() {
            let spot = Vec2::new(random.range(0.0..60.0), random.range(0.0..60.0)) * scale;
            world.add(any_body(random, scale).at(spot)).unwrap();
        }
        for _ in 0..30 {
            world.step(DT).unwrap();
            assert_contained(&world, scale);
        }
    });
}

#[test]
fn every_step_ends_as_walls_or_a_piston_close_in() {
    for_each_seed(|random, scale| {
        let mut world = any_world(random, scale).with_area((0, 0, 200.0 * scale, 100.0 * scale));
        let piston = block(195.0 * scale, 50.0 * scale, 10.0 * scale, 100.0 * scale);
        let speed = *random.pick(&[0.0, -200.0 * scale]).unwrap();
        add(&mut world, [piston.driven().velocity((speed, 0))]);
        scatter(&mut world, 12, random, |random| any_body(random, scale));
        for step in (0..60).map(f64::from) {
            if speed == 0.0 {
                world.set_area((0, 0, (200.0 - 2.8 * step) * scale, 100.0 * scale));
            }
            world.step(DT).unwrap();
            assert_contained(&world, scale);
        }
    });
}
