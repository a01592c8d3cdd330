//! Joints under the exact solver.

use std::f64::consts::{PI, TAU};

use super::*;

/// Hangs a body from a hook at the origin.
fn hang(world: &mut World, body: Body, joint: fn(BodyId, BodyId) -> Joint) -> (BodyId, JointId) {
    let [hook, bob] = add(world, [hook(0.0, 0.0), body]);
    (bob, world.join(joint(hook, bob)).unwrap())
}

#[test]
fn a_pendulum_keeps_its_period_at_any_rate_and_in_any_units() {
    for (rate, scale) in [(7.0, 1.0), (60.0, 1.0), (500.0, 1.0), (60.0, 1e-2), (60.0, 1e4)] {
        let (length, gravity) = (150.0 * scale, G * scale);
        let mut world = space().with_gravity((0, gravity));
        let (bob, _) =
            hang(&mut world, Body::circle(10.0 * scale).at(hung(length, 2.5)), Joint::rod);
        follow_at(&mut world, 15.5 * period(length, 2.5, gravity), rate);
        at(world.body(bob).position() / scale, hung(150.0, -2.5));
    }
}

#[test]
fn a_frame_between_steps_is_on_the_true_path() {
    let mut world = sky();
    let (bob, rod) = hang(&mut world, ball(150.0, 0.0).mass(2.0), Joint::rod);
    let quarter = period(150.0, PI / 2.0, G) / 4.0;
    world.step(2.0).unwrap();
    let lowest = world.body(bob).at(quarter);
    at(lowest.position(), (0, 150));
    at(lowest.acceleration(), (0.0, -2.0 * G));
    near(world.joint(rod).unwrap().at(quarter).tension(), 3.0 * 2.0 * G, 1e-6);
}

#[test]
fn forces_are_true_before_the_first_step() {
    let mut world = sky();
    let (bob, rope) =
        hang(&mut world, Body::circle(10.0).at(hung(100.0, 1.0)).mass(3.0), Joint::rope);
    near(world.body(bob).acceleration().length(), G * 1f64.sin(), 1e-9);
    near(world.joint(rope).unwrap().tension(), 3.0 * G * 1f64.cos(), 1e-9);
    at(world.joint(rope).unwrap().forces()[0], hung(3.0 * G * 1f64.cos(), 1.0));
}

#[test]
fn a_rope_goes_slack_when_its_tension_ends() {
    let mut world = sky();
    let (bob, _) =
        hang(&mut world, ball(0.0, 120.0).velocity(((3.5 * G * 120.0).sqrt(), 0)), Joint::rope);
    follow(&mut world, 0.9);
    let (position, velocity) = (world.body(bob).position(), world.body(bob).velocity());
    assert!(position.length() < 119.0);
    near(position.y - velocity.y * velocity.y / (2.0 * G), -11.0 / 16.0 * 120.0, 1e-8);
}

#[test]
fn a_rope_that_snaps_taut_gives_back_its_bounce() {
    for bounce in [0.0, 0.5, 1.0] {
        let mut world = sky();
        let [hook, bob] = add(&mut world, [hook(0.0, 0.0), ball(0.0, 10.0)]);
        world.join(Joint::rope(hook, bob).length(100.0).bounce(bounce)).unwrap();
        follow(&mut world, 0.5 + 0.5 * bounce + 1e-12);
        at(world.body(bob).position(), (0.0, 100.0 - 90.0 * bounce * bounce));
        follow(&mut world, 3.0);
        assert_eq!(world.body(bob).is_asleep(), bounce < 1.0);
    }
}

#[test]
fn a_damped_spring_decays_as_it_should_and_then_sleeps() {
    let mut world = space();
    let [hook, bob] = add(&mut world, [hook(0.0, 0.0), ball(300.0, 0.0).mass(1.0)]);
    let spring =
        world.join(Joint::spring(hook, bob).length(200.0).stiffness(25.0).damping(2.0)).unwrap();
    near(world.joint(spring).unwrap().tension(), 2500.0, 1e-9);
    follow(&mut world, 2.0);
    let slowed = 24f64.sqrt();
    let swing = (2.0 * slowed).cos() + (2.0 * slowed).sin() / slowed;
    at(world.body(bob).position(), (200.0 + 100.0 * (-2f64).exp() * swing, 0.0));
    follow(&mut world, 30.0);
    assert!(world.body(bob).is_asleep() && world.body(bob).speed() == 0.0);
    at(world.body(bob).position(), (200, 0));
}

#[test]
fn a_spring_passes_through_its_anchor() {
    let mut world = space();
    let [hook, bob] = add(&mut world, [hook(0.0, 0.0), ball(150.0, 0.0).mass(1.0)]);
    world.join(Joint::spring(hook, bob).length(50.0).stiffness(4.0)).unwrap();
    // It reaches the anchor after a third of a period, and the far side as long after that.
    follow(&mut world, 3.0 * TAU / 3.0);
    at(world.body(bob).position(), (-150, 0));
}

#[test]
fn a_cradle_on_strings_passes_on_as_many_balls_as_are_lifted() {
    for lifted in 1..=3 {
        let mut world = sky();
        let bobs = [0, 1, 2, 3, 4].map(|n| {
            let (x, angle) = (40.0 * f64::from(n), if n < lifted { -0.6 } else { 0.0 });
            let [hook, bob] = add(
                &mut world,
                [hook(x, 0.0), Body::circle(20.0).at(hung(150.0, angle) + Vec2::new(x, 0.0))],
            );
            world.join(Joint::rope(hook, bob)).unwrap();
            bob
        });
        follow(&mut world, 5.5 * period(150.0, 0.6, G));
        for (n, bob) in (0..).zip(bobs) {
            let angle = if n >= 5 - lifted { 0.6 } else { 0.0 };
            at(
                world.body(bob).position(),
                hung(150.0, angle) + Vec2::new(40.0 * f64::from(n), 0.0),
            );
        }
    }
}

#[test]
fn balls_that_were_nudged_together_still_pass_a_blow_on() {
    let mut world = sky();
    let bobs =
        [(-100.0, 0.0, 0.0), (20.0, 100.0, 1e-7), (40.0, 100.0, 0.0)].map(|(x, y, speed)| {
            let [hook, bob] =
                add(&mut world, [hook(f64::max(x, 0.0), 0.0), ball(x, y).velocity((speed, 0))]);
            world.join(Joint::rope(hook, bob)).unwrap();
            bob
        });
    follow(&mut world, period(100.0, PI / 2.0, G) / 2.0);
    at(world.body(bobs[2]).position(), (140, 0));
}

#[test]
fn a_bob_rebounds_from_a_wall_along_its_arc() {
    let mut world = sky().with_bounce(0.5);
    let (bob, _) = hang(&mut world, ball(100.0, 0.0), Joint::rod);
    add(&mut world, [block(-20.0, 100.0, 20.0, 100.0).fixed()]);
    let quarter = period(100.0, PI / 2.0, G) / 4.0;
    let contacts = follow(&mut world, quarter + 1e-9);
    near(contacts[0].time, quarter, 1e-12);
    near(world.body(bob).velocity().x, 0.5 * (2.0 * G * 100.0).sqrt(), 1e-6);
    follow(&mut world, 40.0);
    assert!(world.body(bob).is_asleep());
}

#[test]
fn a_blow_travels_through_a_rod() {
    let mut world = space();
    let [a, b, c] =
        add(&mut world, [ball(0.0, 0.0).velocity((90, 0)), ball(50.0, 0.0), ball(150.0, 0.0)]);
    world.join(Joint::rod(b, c)).unwrap();
    follow(&mut world, 1.0);
    for (body, speed) in [(a, -30), (b, 60), (c, 60)] {
        at(world.body(body).velocity(), (speed, 0));
    }
}

#[test]
fn a_hanging_weight_drags_a_block_unless_friction_holds_it() {
    for (friction, acceleration) in [(0.25, G * (1.0 - 0.25 * 2.0) / 3.0), (0.6, 0.0)] {
        let mut world = sky().with_friction(friction).with_bounce(0.0);
        let [_, crate_, weight] = add(
            &mut world,
            [
                block(0.0, 20.0, 600.0, 20.0).fixed(),
                block(0.0, 0.0, 20.0, 20.0).mass(2.0),
                block(330.0, 100.0, 20.0, 20.0).mass(1.0),
            ],
        );
        let rope = world.join(Joint::pulley(crate_, weight).over((320, 0), (330, 10))).unwrap();
        follow(&mut world, 1.0);
        at(world.body(crate_).position(), (acceleration / 2.0, 0.0));
        at(world.body(weight).position(), (330.0, 100.0 + acceleration / 2.0));
        at(world.body(crate_).normal_force(), (0.0, -2.0 * G));
        at(world.body(crate_).friction_force(), (-(2.0 * friction).min(1.0) * G, 0.0));
        near(world.joint(rope).unwrap().tension(), G - acceleration, 1e-6);
        assert_eq!(world.body(weight).is_asleep(), acceleration == 0.0);
    }
}

#[test]
fn the_lighter_weight_stops_at_the_pulley() {
    let mut world = sky();
    let [heavy, light] = add(
        &mut world,
        [block(0.0, 100.0, 20.0, 20.0).mass(2.0), block(80.0, 100.0, 20.0, 20.0).mass(1.0)],
    );
    world.join(Joint::pulley(heavy, light).over((0, 0), (80, 0))).unwrap();
    follow(&mut world, 3.0);
    at(world.body(light).position(), (80, 10));
    at(world.body(heavy).position(), (0, 190));
}

#[test]
fn a_mass_on_a_spring_lands_on_the_floor_and_stays() {
    let mut world = room(G).with_bounce(0.0);
    let [hook, bob] = add(&mut world, [hook(100.0, 270.0), ball(100.0, 370.0).mass(1.0)]);
    world.join(Joint::spring(hook, bob).stiffness(4.0)).unwrap();
    // It would swing about 180 px lower, and the floor is 100 px down.
    let contacts = follow(&mut world, 2.0);
    near(contacts[0].time, (1.0 - 100.0 / 180.0f64).acos() / 2.0, 1e-12);
    at(world.body(bob).normal_force(), (0.0, 400.0 - G));
    assert!(contacts.len() == 1 && contacts[0].lasting && world.body(bob).is_asleep());
}

#[test]
fn a_pinned_bar_swings_without_being_told_to_turn() {
    let mut world = sky();
    let (bar, _) =
        hang(&mut world, block(80.0, 0.0, 160.0, 10.0), |a, b| Joint::pin(a, b).at((0, 0)));
    let length = ((160.0 * 160.0 + 100.0) / 12.0 + 80.0 * 80.0) / 80.0;
    follow(&mut world, 4.5 * period(length, PI / 2.0, G));
    at(world.body(bar).position(), (-80, 0));
    near(world.body(bar).angle().to_degrees(), 180.0, 1e-8);
}

#[test]
fn a_pin_stops_at_its_limit() {
    for motor in [None, Some(Angle::degrees(90.0))] {
        let mut world = sky();
        let (bar, pin) = hang(&mut world, block(50.0, 0.0, 100.0, 10.0), |a, b| {
            Joint::pin(a, b).at((0, 0)).limits(Angle::degrees(-10.0), Angle::degrees(30.0))
        });
        world.joint_mut(pin).unwrap().set_motor(motor);
        follow(&mut world, 1.0);
        near(world.body(bar).angle().to_degrees(), 30.0, 1e-8);
        assert!(world.body(bar).is_asleep());
    }
}

#[test]
fn limits_may_be_a_turn_apart_or_more() {
    for (spin, end) in [(-900.0, -180.0), (900.0, 720.0)] {
        let mut world = space();
        let (wheel, pin) = hang(&mut world, ball(0.0, 0.0), |a, b| {
            Joint::pin(a, b).limits(Angle::degrees(-180.0), Angle::degrees(720.0))
        });
        world.joint_mut(pin).unwrap().set_motor(Angle::degrees(spin));
        follow(&mut world, 1.0);
        near(world.body(wheel).angle().to_degrees(), end, 1e-8);
    }
}

#[test]
fn a_motor_gains_speed_by_its_torque_and_then_keeps_it() {
    let mut world = space();
    // The inertia is 50, so it gains 2 radians a second each second.
    let (wheel, _) = hang(&mut world, ball(0.0, 0.0).mass(1.0), |a, b| {
        Joint::pin(a, b).motor(Angle::radians(3.0)).torque(100.0)
    });
    follow(&mut world, 2.0);
    near(world.body(wheel).angle().to_radians(), 2.25 + 1.5, 1e-10);
}

#[test]
fn a_crank_drives_a_piston_along_its_axis() {
    let mut world = sky();
    let (crank, _) = hang(&mut world, Body::circle(40.0).at((0, 0)), |a, b| {
        Joint::pin(a, b).motor(Angle::radians(2.0))
    });
    let [piston] = add(&mut world, [block(130.0, 0.0, 20.0, 20.0).axis(Angle::ZERO)]);
    world.join(Joint::rod(crank, piston).anchors((30, 0), (0, 0))).unwrap();
    follow(&mut world, 10.0);
    let (sin, cos) = 20f64.sin_cos();
    at(world.body(piston).position(), (30.0 * cos + (1e4 - 900.0 * sin * sin).sqrt(), 0.0));
}

#[test]
fn a_braced_square_swings_as_one_body() {
    let mut world = sky();
    let hook = world.add(hook(0.0, 0.0)).unwrap();
    let [b, c, d] = add(&mut world, [ball(100.0, 0.0), ball(100.0, 100.0), ball(0.0, 100.0)]);
    for (first, second) in [(hook, b), (b, c), (c, d), (d, hook), (hook, c), (b, d), (b, d)] {
        world.join(Joint::rod(first, second)).unwrap();
    }
    let length = 4e4 / (200.0 * 2f64.sqrt());
    follow(&mut world, 3.5 * period(length, PI / 4.0, G));
    at(world.body(c).position(), (-100, 100));
}

#[test]
fn a_bob_on_two_strings_hangs_from_both() {
    let mut world = sky();
    let [left, right, bob] =
        add(&mut world, [hook(-30.0, 0.0), hook(30.0, 0.0), ball(0.0, 40.0).mass(1.0)]);
    let ropes = [left, right].map(|hook| world.join(Joint::rope(hook, bob)).unwrap());
    follow(&mut world, 0.1);
    ropes
        .into_iter()
        .for_each(|rope| near(world.joint(rope).unwrap().tension(), G / 2.0 / 0.8, 1e-9));
    assert!(world.body(bob).is_asleep());
}

#[test]
fn a_heavy_chain_keeps_its_energy_and_its_length() {
    let mut world = sky();
    let mut last = world.add(hook(0.0, 0.0)).unwrap();
    for n in 1..=20 {
        let link = ball(15.0 * f64::from(n), 0.0)
            .mass(if n == 20 { 100.0 } else { 1.0 })
            .collide(Collide::None);
        let link = world.add(link).unwrap();
        world.join(Joint::rod(std::mem::replace(&mut last, link), link)).unwrap();
    }
    let before = whole_energy(&world);
    follow(&mut world, 2.0);
    near(whole_energy(&world) / before, 1.0, 1e-9);
    world.joints().for_each(|rod| near(rod.span(), 15.0, 1e-8));
}

#[test]
fn a_change_of_length_or_place_is_taken_up_at_once() {
    let mut world = sky();
    let (bob, rod) = hang(&mut world, ball(0.0, 100.0), Joint::rod);
    follow(&mut world, 0.1);
    world.joint_mut(rod).unwrap().set_length(50.0);
    follow(&mut world, 0.1);
    at(world.body(bob).position(), (0, 50));
    world.body_mut(bob).set_position((400, 0));
    follow(&mut world, period(50.0, PI / 2.0, G) / 2.0);
    at(world.body(bob).position(), (-50, 0));
    world.unjoin(rod);
    follow(&mut world, 1.0);
    at(world.body(bob).position(), (-50.0, G / 2.0));
}

#[test]
fn lifts_sensors_and_one_way_shelves_work_among_joints() {
    let mut world = room(G).with_bounce(0.0);
    let (bob, _) = hang(&mut world, ball(20.0, 60.0), Joint::rod);
    let [lift, low, high, shelf, gate, jumper] = add(
        &mut world,
        [
            block(320.0, 402.0, 100.0, 4.0).fixed(),
            block(320.0, 390.0, 20.0, 20.0).bounce(1.0),
            block(320.0, 370.0, 20.0, 20.0),
            block(500.0, 402.0, 100.0, 4.0).fixed().one_way(),
            Body::circle(5.0).at((500, 435)).fixed().sensor(),
            ball(500.0, 470.0).velocity((0, -400)),
        ],
    );
    let contacts = follow(&mut world, 2.0);
    let entry = contacts.iter().find(|contact| contact.b == Other::Body(gate)).unwrap();
    near(entry.time, (400.0 - (400.0f64 * 400.0 - 2.0 * G * 20.0).sqrt()) / G, 1e-12);
    assert_eq!(world.body(jumper).touching().collect::<Vec<_>>(), [Other::Body(shelf)]);
    for step in 1..=30 {
        world.body_mut(lift).move_to((320, 402 - 10 * step));
        world.body_mut(bob).set_paused(step % 2 == 0);
        world.step(DT).unwrap();
        at(world.body(high).velocity(), (0, 0));
    }
    follow(&mut world, 0.2);
    at(world.body(low).position(), (320, 90));
    at(world.body(high).position(), (320, 70));
}

#[test]
fn joints_that_cannot_all_hold_are_reported() {
    let mut world = sky();
    let [left, right, bob] = add(&mut world, [hook(0.0, 0.0), hook(200.0, 0.0), ball(100.0, 10.0)]);
    for hook in [left, right] {
        world.join(Joint::rod(hook, bob).length(60.0)).unwrap();
    }
    run(&mut world, 1.0);
    assert_eq!(world.approximation(), Some("the joints and contacts can't all hold"));
    assert!((world.body(bob).position() - Vec2::new(100.0, 0.0)).length() < 45.0);
}

#[test]
fn a_rod_that_a_driven_body_breaks_is_reported() {
    let mut world = sky();
    hang(&mut world, ball(100.0, 0.0).driven().velocity((9, 0)), Joint::rod);
    assert_eq!(approximations(&mut world, 0.5), 30);
}

#[test]
fn what_has_no_direction_or_no_bound_stays_finite() {
    let mut world = room(G).with_magnetic(1e15).with_electric((1e15, 0));
    let [a, b, _] = add(
        &mut world,
        [ball(100.0, 100.0), ball(200.0, 100.0), ball(300.0, 300.0).mass(1e-12).charge(1e15)],
    );
    world.join(Joint::pulley(a, b).over((100, 100), (200, 100))).unwrap();
    for _ in 0..200 {
        world.step(DT).unwrap();
        assert!(world.approximated() > 0);
        assert!(world.bodies().all(|body| world.area().contains(body.position())));
    }
}

#[test]
fn a_spring_too_stiff_to_follow_is_reported_and_stays_stable() {
    let mut world = sky();
    let (bob, spring) = hang(&mut world, ball(100.0, 0.0).mass(1.0), Joint::spring);
    world.joint_mut(spring).unwrap().set_stiffness(1e16);
    run(&mut world, 0.5);
    assert!(world.approximation().unwrap().contains("stiff"));
    near(world.body(bob).position().length(), 100.0, 0.1);
}

#[test]
fn cloth_is_reported_and_holds_together() {
    let mut world = sky();
    let knot = |n: usize| {
        let (x, y) = ((n % 30) as f64 * 10.0, (n / 30) as f64 * 10.0);
        if n < 30 { hook(x, y) } else { ball(x, y).velocity((y, 0)).collide(Collide::None) }
    };
    let knots: Vec<BodyId> = (0..900).map(|n| world.add(knot(n)).unwrap()).collect();
    for n in 30..900 {
        world.join(Joint::rope(knots[n - 30], knots[n])).unwrap();
        if n % 30 > 0 {
            world.join(Joint::rod(knots[n - 1], knots[n])).unwrap();
        }
    }
    assert!(approximations(&mut world, 0.5) > 0);
    assert!(world.joints().all(|joint| joint.span() < 10.5));
}

#[test]
fn a_spring_tows_a_body_from_rest() {
    let mut world = space();
    let [load, tug] =
        add(&mut world, [ball(0.0, 0.0).mass(1.0), ball(100.0, 0.0).velocity((90, 0)).driven()]);
    world.join(Joint::spring(load, tug).stiffness(25.0)).unwrap();
    follow(&mut world, 2.0);
    at(world.body(load).position(), (180.0 - 18.0 * 10f64.sin(), 0.0));
}
