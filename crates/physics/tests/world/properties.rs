//! What holds in any world.

use super::*;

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

/// How far this energy may be off: a part in 10⁹, and all bodies' rise or fall by a millionth of a pixel.
fn rounding(world: &World, energy: f64) -> f64 {
    let mass: f64 = world.bodies().filter(|body| !body.is_fixed()).map(|body| body.mass()).sum();
    1e-9 * energy + 1e-6 * mass * world.gravity().length()
}

/// Takes a step, in which the energy must not grow. A crowd may be lifted as its overlaps are eased, but then gains
/// no more speed than its falling bodies could give it.
#[track_caller]
fn step_without_gain(world: &mut World) {
    let heights = |world: &World| -> Vec<f64> {
        let height =
            |body: BodyRef| body.mass() * world.gravity().dot(world.area().max - body.position());
        world.bodies().map(height).collect()
    };
    let (before, start) = (energy(world), heights(world));
    world.step(DT).unwrap();
    let lifted: f64 =
        heights(world).iter().zip(start).map(|(end, start)| (end - start).max(0.0)).sum();
    let gain = energy(world) - before - if world.approximated() > 0 { lifted } else { 0.0 };
    assert!(
        gain <= rounding(world, before),
        "energy grew by {:e} at {}",
        gain / before,
        world.time()
    );
}

/// Columns of bodies on a grid, as people write them: most at rest and touching, with round sizes, speeds,
/// bounces and masses.
fn add_on_grid(world: &mut World, random: &mut Random, scale: f64, bounces: &[f64]) {
    let (columns, rows) = *random.pick(&[(1, 2), (1, 6), (4, 1), (3, 3), (5, 4), (8, 6)]).unwrap();
    let (left, side) = (*random.pick(&[10.0, 110.0]).unwrap(), 20.0 * scale);
    let masses =
        *random.pick(&[[1.0; 3], [1.0, 2.0, 10.0], [1.0, 1.0, 1e3], [1.0, 1e3, 1e6]]).unwrap();
    for column in (0..columns).map(f64::from) {
        let mut y = 310.0;
        for _ in 0..rows {
            y -= random.pick(&[20.0, 20.0, 20.0, 20.0, 22.0, 40.0]).unwrap();
            let shapes = [
                Body::circle(side / 2.0).turns(true),
                Body::circle(side / 2.0),
                Body::rect(side, side),
            ];
            let velocity = if random.chance(0.85) {
                (0, 0)
            } else {
                *random.pick(&[(100, 0), (-100, 0), (0, 200), (60, -60)]).unwrap()
            };
            let body = random
                .pick(&shapes)
                .unwrap()
                .clone()
                .at(Vec2::new(left + 20.0 * column, y) * scale);
            let body =
                body.velocity(Vec2::from(velocity) * scale).mass(*random.pick(&masses).unwrap());
            add(world, [body.bounce(*random.pick(bounces).unwrap())]);
        }
    }
}

#[test]
fn bodies_that_start_touching_gain_no_energy_and_keep_time() {
    for_each_seed(|random, scale| {
        let mut world = any_world(random, scale);
        world.set_gravity((0, random.pick(&[0.0, 720.0, 1000.0]).unwrap() * scale));
        add_on_grid(&mut world, random, scale, &[0.0, 0.5, 0.9, 1.0, 1.0]);
        for _ in 0..180 {
            step_without_gain(&mut world);
            assert_contained(&world, scale);
            assert_eq!(world.stalled(), 0);
        }
    });
}

#[test]
fn elastic_bodies_that_start_touching_keep_their_energy_or_say_why_not() {
    for_each_seed(|random, scale| {
        let mut world = World::new(400.0 * scale, 300.0 * scale);
        world.set_gravity((0, random.pick(&[0.0, 720.0, 1000.0]).unwrap() * scale));
        add_on_grid(&mut world, random, scale, &[1.0]);
        for _ in 0..60 {
            let before = energy(&world);
            step_without_gain(&mut world);
            let loss = before - energy(&world);
            assert!(
                loss <= rounding(&world, before) || world.approximated() > 0,
                "lost {:e} at {}",
                loss / before,
                world.time()
            );
        }
    });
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
            step_without_gain(&mut world);
            assert_contained(&world, scale);
            assert!(energy(&world) <= first * (1.0 + 1e-9));
            assert_eq!(sides(&world), first_sides, "something crossed the fence");
            for body in world.bodies().filter(|body| !body.is_fixed()) {
                assert!(!solids.iter().any(|&solid| world.body(solid).contains(body.position())));
            }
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
