//! Contacts that last: sliding, rolling, stacks, piles and sleep.

use super::*;

/// A world with gravity 1000, in which nothing bounces.
fn yard() -> World {
    room(1000.0).with_bounce(0.0)
}

#[test]
fn friction_stops_a_slide_where_it_should() {
    let mut world = yard().with_friction(0.5);
    let [id] = add(&mut world, [block(50.0, 460.0, 40.0, 40.0).velocity((300, 0))]);
    run(&mut world, 2.0);
    near(world.body(id).position().x, 50.0 + 300.0 * 300.0 / 1000.0, 0.05);
    assert_eq!(world.body(id).velocity(), Vec2::ZERO);
}

/// The body's way down a slope of 3 in 4 in one second, and its angle then.
fn down_the_ramp(body: Body) -> (f64, Angle) {
    let mut world = yard().with_walls(Wall::None);
    let [id, _] = add(&mut world, [body.at((6, -8)), Body::line([(-80, -60), (800, 600)])]);
    run(&mut world, 1.0);
    (world.body(id).position().dot(Vec2::new(0.8, 0.6)), world.body(id).angle())
}

#[test]
fn a_ramp_lets_a_body_slide_stick_or_roll() {
    let disc = Body::circle(10.0);
    near(down_the_ramp(disc.clone()).0, 300.0, 1e-6);
    near(down_the_ramp(disc.clone().friction(0.5)).0, 300.0 - 0.5 * 400.0, 1e-6);
    near(down_the_ramp(disc.clone().friction(0.76)).0, 0.0, 1e-6);
    let (way, angle) = down_the_ramp(disc.friction(1.0).turns(true));
    near(way, 200.0, 1e-6);
    near(angle.to_radians(), 20.0, 1e-6);
}

#[test]
fn a_ball_comes_to_rest_in_a_wedge() {
    let mut world = yard().with_bounce(0.6);
    let wedge = Body::line([(170, 0), (320, 200), (470, 0)]);
    let [id, _] = add(&mut world, [ball(300.0, 20.0), wedge]);
    run(&mut world, 6.0);
    at(world.body(id).position(), (320, 200.0 - 10.0 / 0.6));
    assert!(world.body(id).is_asleep());
}

#[test]
fn tiles_have_no_seams() {
    for speed in [50.0, 142.8, 200.0, 233.3] {
        for shape in [Body::rect(32.0, 32.0), Body::circle(16.0)] {
            let mut world = yard().with_walls(Wall::None);
            let [id] = add(&mut world, [shape.at((40, 284)).velocity((speed, 0))]);
            for tile in 0..30 {
                world.add(block(16.0 + 32.0 * f64::from(tile), 316.0, 32.0, 32.0).fixed()).unwrap();
            }
            for _ in 0..180 {
                world.step(DT).unwrap();
                at(world.body(id).position(), (40.0 + speed * world.time(), 284));
                assert!(world.body(id).ground().is_some());
            }
        }
    }
}

#[test]
fn a_stack_stands_even_with_a_heavy_box_on_top() {
    let mut world = yard().with_bounce(0.3).with_friction(0.5);
    for level in (0..10).map(f64::from) {
        let mass = if level == 9.0 { 1000.0 } else { 1.0 };
        world.add(block(320.0 + level, 450.0 - 42.0 * level, 40.0, 40.0).mass(mass)).unwrap();
    }
    run(&mut world, 6.0);
    for (level, body) in world.bodies().enumerate() {
        near(body.position().y, 460.0 - 40.0 * level as f64, 0.5);
        assert!(body.is_asleep());
    }
}

#[test]
fn a_pile_falls_asleep() {
    for seed in 0..4 {
        let mut world =
            World::new(240.0, 480.0).with_gravity((0, 720)).with_bounce(0.2).with_friction(0.3);
        scatter(&mut world, 600, &mut Random::new(seed), |_| Body::circle(4.0));
        run(&mut world, 6.0);
        assert!(world.bodies().all(|body| body.is_asleep() && body.velocity() == Vec2::ZERO));
        near(deepest_overlap(&world), 0.0, 0.2);
    }
}

/// Three boxes asleep on a platform, and then the platform.
fn sleeping_stack() -> (World, [BodyId; 4]) {
    let mut world = yard();
    let [a, b, c] = [180.0, 140.0, 100.0].map(|y| block(320.0, y, 40.0, 40.0));
    let ids = add(&mut world, [a, b, c, block(320.0, 205.0, 200.0, 10.0).fixed()]);
    run(&mut world, 1.0);
    assert!(ids[..3].iter().all(|&id| world.body(id).is_asleep()));
    (world, ids)
}

#[test]
fn sleepers_fall_when_their_support_goes() {
    let takings: [fn(&mut World, BodyId); 3] = [
        |world, platform| _ = world.remove(platform),
        |world, platform| _ = world.body_mut(platform).set_position((20, 20)),
        |world, platform| _ = world.body_mut(platform).set_paused(true),
    ];
    for take in takings {
        let (mut world, [a, b, c, platform]) = sleeping_stack();
        take(&mut world, platform);
        run(&mut world, 0.2);
        for (id, y) in [(a, 200), (b, 160), (c, 120)] {
            at(world.body(id).position(), (320, y));
            at(world.body(id).velocity(), (0, 200));
        }
    }
}

#[test]
fn sleepers_wake_to_new_gravity_new_walls_and_a_blow() {
    let (mut world, [.., top, _]) = sleeping_stack();
    world.set_gravity((0, -1000));
    run(&mut world, 0.2);
    at(world.body(top).position(), (320, 80));

    let (mut world, [.., top, _]) = sleeping_stack();
    world.add(block(250.0, 99.0, 40.0, 40.0).velocity((600, 0)).acceleration((0, -1000))).unwrap();
    run(&mut world, 0.1);
    at(world.body(top).velocity(), (300, 0));

    let mut world = yard();
    let [id] = add(&mut world, [ball(100.0, 470.0)]);
    run(&mut world, 1.0);
    world.set_area((0, 0, 640, 600));
    run(&mut world, 0.2);
    at(world.body(id).position(), (100, 490));
}

#[test]
fn bodies_on_one_spot_ease_apart_without_speed() {
    for (count, seconds) in [(2, 1.0), (100, 4.0)] {
        let eased = || {
            let mut world = room(0.0);
            (0..count).for_each(|_| _ = add(&mut world, [ball(300.0, 200.0)]));
            run(&mut world, seconds);
            world
        };
        let world = eased();
        near(deepest_overlap(&world), 0.0, 0.5);
        assert_eq!(kinetic(&world), 0.0);
        assert_eq!(world.state_hash(), eased().state_hash());
    }
}

#[test]
fn a_body_that_starts_inside_a_fixed_shape_is_put_outside() {
    let solid = Body::polygon([(-100, -50), (100, -50), (100, 50), (-100, 50)]).at((320, 240));
    for solid in [solid, block(320.0, 240.0, 200.0, 100.0)] {
        let mut world = room(0.0);
        let [id, _] = add(&mut world, [ball(320.0, 220.0), solid.fixed()]);
        run(&mut world, 1.0);
        at(world.body(id).position(), (320, 180));
        assert_eq!(kinetic(&world), 0.0);
    }
}

#[test]
fn a_lasting_contact_is_reported_as_it_begins_and_as_it_ends() {
    let mut world = yard().with_walls(Wall::None);
    let slider = block(0.0, -30.0, 20.0, 20.0).velocity((100, 0));
    let [id, table] = add(&mut world, [slider, block(0.0, 10.0, 100.0, 20.0).fixed()]);
    let (mut contacts, mut partings) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        contacts.extend(run(&mut world, DT));
        partings.extend(world.partings().iter().map(|parting| (world.time(), *parting)));
    }
    let ([contact], [(time, parting)]) = (&contacts[..], &partings[..]) else {
        panic!("{contacts:?}, {partings:?}")
    };
    near(contact.time, 0.2, 1e-9);
    near(*time, 0.6, 2.1 * DT);
    assert!(contact.lasting);
    assert_eq!([contact.partner_of(id), parting.partner_of(id)], [Some(Other::Body(table)); 2]);
}
