//! Bodies that strike each other, or a fixed shape.

use super::*;

#[test]
fn a_head_on_impact_follows_newtons_law_for_every_pair_of_shapes() {
    let shapes = [Body::circle(20.0), Body::rect(40.0, 40.0)];
    for (left, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let mut world = space().with_bounce(0.5);
        let left = shapes[left].clone().at((0, 0)).velocity((100, 0)).mass(1.0);
        let right = shapes[right].clone().at((141, 0)).velocity((-50, 0)).mass(2.0);
        let [a, b] = add(&mut world, [left, right]);
        let [contact] = run(&mut world, 2.0)[..] else { panic!("not one impact") };
        near(contact.time, 101.0 / 150.0, 1e-9);
        near(contact.impulse, 150.0, 1e-9);
        at(world.body(a).velocity(), (-50, 0));
        at(world.body(b).velocity(), (25, 0));
    }
}

#[test]
fn an_off_centre_hit_turns_both() {
    let mut world = space();
    let disc = |x, y, speed| Body::circle(20.0).at((x, y)).velocity((speed, 0));
    let [a, b] = add(&mut world, [disc(100, 100, 100), disc(300, 124, -100)]);
    let contact = run(&mut world, 1.0)[0];
    near(contact.time, 0.84, 1e-9);
    at(contact.normal, (0.8, 0.6));
    at(contact.point, (200, 112));
    at(world.body(a).velocity(), (-28, -96));
    at(world.body(b).velocity(), (28, 96));
}

#[test]
fn a_corner_reflects_along_its_own_normal() {
    let mut world = space();
    let corner = block(200.0, 0.0, 100.0, 100.0).fixed();
    let [id, _] = add(&mut world, [ball(0.0, -56.0).velocity((100, 0)), corner]);
    run(&mut world, 3.0);
    at(world.body(id).velocity(), (-28, -96));
}

#[test]
fn a_falling_ball_meets_a_peg_on_its_parabola() {
    let mut world = space().with_gravity((0, 720));
    let (hit, normal) = (Vec2::new(50.0 * 0.61, 360.0 * 0.61 * 0.61), Vec2::new(0.6, 0.8));
    let peg = Body::circle(5.0).at(hit + normal * 15.0).fixed();
    let [id, _] = add(&mut world, [ball(0.0, 0.0).velocity((50, 0)), peg]);
    near(run(&mut world, 1.0)[0].time, 0.61, 1e-9);
    let change = normal * (2.0 * Vec2::new(50.0, 720.0 * 0.61).dot(normal));
    at(world.body(id).velocity(), Vec2::new(50.0, 720.0) - change);
}

#[test]
fn fixed_shapes_reflect_at_any_angle() {
    let turned = block(200.0, 0.0, 300.0, 20.0).angle(Angle::degrees(45.0)).fixed();
    let wedge = Body::polygon([(-50, -50), (50, 50), (50, -50)]).at((200, 0)).fixed();
    for mirror in [Body::line([(100, -100), (300, 100)]), turned, wedge] {
        for mover in [ball(0.0, 0.0), block(0.0, 0.0, 10.0, 10.0)] {
            let mut world = space();
            let [id, _] = add(&mut world, [mover.velocity((100, 0)), mirror.clone()]);
            run(&mut world, 3.0);
            at(world.body(id).velocity(), (0, 100));
        }
    }
}

#[test]
fn one_ball_in_sends_one_ball_out_of_a_cradle() {
    for row in [5, 60] {
        let mut world = space();
        for place in (0..row).rev() {
            world.add(ball(30.0 + 20.0 * f64::from(place), 0.0)).unwrap();
        }
        world.add(ball(0.0, 0.0).velocity((123, 0))).unwrap();
        run(&mut world, 1.0);
        for (place, body) in world.bodies().enumerate() {
            at(body.velocity(), (if place == 0 { 123 } else { 0 }, 0));
        }
    }
}

#[test]
fn a_break_is_symmetric() {
    let mut world = space();
    let cue = ball(0.0, 0.0).velocity((100, 0));
    let [upper, cue, lower] = add(&mut world, [ball(80.0, -10.0), cue, ball(80.0, 10.0)]);
    run(&mut world, 1.0);
    at(world.body(cue).velocity(), (-20, 0));
    at(world.body(upper).velocity(), (60, -20.0 * 3f64.sqrt()));
    at(world.body(lower).velocity(), (60, 20.0 * 3f64.sqrt()));
}

#[test]
fn a_bullet_never_passes_a_thin_wall_or_its_target() {
    let mut world = room(0.0);
    let bullet = Body::circle(5.0).at((100, 100)).velocity((6000, 0));
    let [id, _] = add(&mut world, [bullet.clone(), block(401.0, 240.0, 2.0, 480.0).fixed()]);
    for _ in 0..6 {
        world.step(DT).unwrap();
        assert!(world.body(id).position().x <= 395.0);
    }
    at(world.body(id).position(), (90, 100));
    at(world.body(id).velocity(), (-6000, 0));

    let mut world = space();
    let [id, target] = add(&mut world, [bullet, Body::circle(5.0).at((333, 100))]);
    run(&mut world, 1.0);
    at(world.body(id).position(), (323, 100));
    at(world.body(target).velocity(), (6000, 0));
}

#[test]
fn an_elastic_gas_keeps_its_energy() {
    let mut world = World::new(800.0, 600.0);
    scatter(&mut world, 20, &mut Random::new(1), |random| {
        Body::circle(10.0).velocity(any_way(200.0, random))
    });
    let before = kinetic(&world);
    let between_bodies = |contact: &&Contact| matches!(contact.b, Other::Body(_));
    assert!(run(&mut world, 60.0).iter().filter(between_bodies).count() > 100);
    near(kinetic(&world) / before, 1.0, 1e-9);
    near(deepest_overlap(&world), 0.0, 1e-6);
}

/// Galperin (2003): beside a wall, masses of 1 and 100ⁿ meet as often as the first digits of π say.
#[test]
fn thousands_of_impacts_in_a_step_count_pi() {
    for (mass, count) in [(1.0, 3), (1e4, 314), (1e8, 31_415)] {
        let mut world = World::new(1e5, 100.0);
        let heavy = block(200.0, 50.0, 40.0, 40.0).velocity((-50, 0)).mass(mass);
        add(&mut world, [block(100.0, 50.0, 20.0, 20.0).mass(1.0), heavy]);
        assert_eq!(run(&mut world, 60.0).len(), count);
    }
}

#[test]
fn friction_in_an_impact_takes_at_most_its_share_of_the_blow() {
    // The blow along the normal is 200, so friction 0.1 takes 20 and friction 1 stops the slip.
    for (friction, left) in [(0.1, 80.0), (1.0, 0.0)] {
        let mut world = room(0.0).with_friction(friction);
        let [id] = add(&mut world, [ball(100.0, 450.0).velocity((100, 100))]);
        run(&mut world, 0.5);
        at(world.body(id).velocity(), (left, -100));
    }
}

#[test]
fn a_bumper_overrides_the_balls_bounce() {
    let mut world = space();
    let bumper = ball(100.0, 0.0).fixed().bounce(1.5);
    let [id, _] = add(&mut world, [ball(0.0, 0.0).velocity((100, 0)).bounce(0.2), bumper]);
    run(&mut world, 1.0);
    at(world.body(id).velocity(), (-150, 0));
}

#[test]
fn bodies_of_any_size_meet_anywhere_in_a_vast_world() {
    let mut world = space();
    let speck = Body::circle(0.01).at((1e8, -1e8)).velocity((100, 0));
    let giant = Body::circle(1e6).at((1e8 + 1e6 + 50.0, -1e8)).fixed();
    let [id, ..] = add(&mut world, [speck, giant, ball(-1e8, 1e8)]);
    near(run(&mut world, 1.0)[0].time, 0.4999, 1e-8);
    at(world.body(id).velocity(), (-100, 0));
}
