//! Pins, rods, ropes and springs.

use std::f64::consts::TAU;

use super::*;

/// A fixed hook at (320, 100), and a ball at this offset from it.
fn hung(world: &mut World, offset: impl Into<Vec2>) -> [BodyId; 2] {
    let at = Vec2::new(320.0, 100.0) + offset.into();
    add(world, [Body::circle(2.0).at((320, 100)).fixed(), ball(at.x, at.y).mass(2.0)])
}

/// Over ten seconds, the period with which a measure falls through zero, and its peak in the last swing.
fn swings(world: &mut World, measure: impl Fn(&World) -> f64) -> (f64, f64) {
    let values: Vec<f64> = (0..600).map(|_| (run(world, DT), measure(world)).1).collect();
    let falls: Vec<usize> = (1..600).filter(|&n| values[n - 1] > 0.0 && values[n] <= 0.0).collect();
    let steps = (falls[falls.len() - 1] - falls[0]) as f64 / (falls.len() - 1) as f64;
    (steps * DT, values[600 - steps as usize..].iter().fold(0.0, |most, value| value.max(most)))
}

#[test]
fn a_pendulum_keeps_its_period_and_its_swing_on_a_rod_a_rope_or_a_pin() {
    for joint in [Joint::rod, Joint::rope, Joint::pin] {
        let mut world = yard(720.0);
        let [hook, bob] = hung(&mut world, Vec2::polar(200.0, Angle::degrees(60.0)));
        world.join(joint(hook, bob)).unwrap();
        let (period, reach) = swings(&mut world, |world| world.body(bob).position().x - 320.0);
        // At 30°, it is 1.74% slower than in a small swing.
        near(period, 1.0174 * TAU * (200.0_f64 / 720.0).sqrt(), 0.02);
        near(reach, 100.0, 3.0);
    }
}

/// The least that a measure is in the last five seconds of a minute.
fn least_after_a_minute(world: &mut World, measure: impl Fn(&World) -> f64) -> f64 {
    run(world, 55.0);
    (0..300).map(|_| (run(world, DT), measure(world)).1).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_pendulum_let_go_level_with_its_hook_swings_nearly_as_high_after_a_minute() {
    for (joint, loss) in [(Joint::rod as fn(_, _) -> _, 0.2), (Joint::rope, 9.0), (Joint::pin, 9.0)]
    {
        let mut world = yard(720.0);
        let [hook, bob] = hung(&mut world, (200, 0));
        world.join(joint(hook, bob)).unwrap();
        near(least_after_a_minute(&mut world, |world| world.body(bob).position().y), 100.0, loss);
    }
}

#[test]
fn an_undamped_spring_swings_as_far_after_a_minute_be_it_fast_or_slow() {
    for (hertz, stretch) in [(3.1, 100.0), (0.1, 2.0)] {
        let mut world = yard(0.0);
        let [hook, bob] = hung(&mut world, (0.0, 200.0 + stretch));
        let stiffness = 2.0 * (TAU * hertz).powi(2);
        world.join(Joint::spring(hook, bob).length(200.0).stiffness(stiffness)).unwrap();
        let least = least_after_a_minute(&mut world, |world| world.body(bob).position().y);
        near(300.0 - least, stretch, stretch / 50.0);
    }
}

#[test]
fn a_chain_keeps_its_reach_under_a_heavy_end_and_gains_no_energy() {
    for joint in [Joint::rod, Joint::rope, Joint::pin] {
        for (links, weight) in [(20, 100.0), (20, 1000.0), (100, 100.0)] {
            let mut world = yard(720.0).with_walls(Wall::None);
            let [mut end] = add(&mut world, [ball(0.0, 0.0).fixed()]);
            let length = 300.0 / f64::from(links);
            for n in 1..=links {
                let link = Body::circle(length / 5.0)
                    .at((length * f64::from(n), 0))
                    .collide(Collide::None);
                let [link] = add(&mut world, [link.mass(if n == links { weight } else { 1.0 })]);
                world.join(joint(std::mem::replace(&mut end, link), link)).unwrap();
            }
            let mut reach = 0.0;
            for _ in 0..300 {
                run(&mut world, DT);
                reach = world.body(end).position().length().max(reach);
                let fall: f64 = world.bodies().map(|body| body.mass() * body.position().y).sum();
                assert!(kinetic(&world) < 720.0 * (fall + weight));
            }
            near(reach, 300.0, 6.0);
        }
    }
}

#[test]
fn a_very_short_step_doesnt_jolt_a_rod() {
    let mut world = yard(720.0);
    let [hook, bob] = hung(&mut world, (200, 0));
    world.join(Joint::rod(hook, bob)).unwrap();
    for _ in 0..120 {
        run(&mut world, DT);
        let before = world.body(bob).velocity();
        world.step(1e-6).unwrap();
        near((world.body(bob).velocity() - before).length(), 0.0, 5.0);
    }
}

#[test]
fn a_chain_that_hangs_still_sleeps() {
    let mut world = yard(720.0);
    let [hook, bob] = hung(&mut world, (0, 50));
    let [end] = add(&mut world, [ball(320.0, 200.0)]);
    world.join(Joint::rod(hook, bob)).unwrap();
    world.join(Joint::rope(bob, end)).unwrap();
    run(&mut world, 2.0);
    assert!(world.body(end).is_asleep());
    world.body_mut(hook).set_position((320, 90));
    run(&mut world, DT);
    near(world.body(bob).position().y, 140.0, 0.1);
}

#[test]
fn a_restored_snapshot_of_joints_and_a_crush_runs_the_same_to_the_bit() {
    let mut world = yard(720.0);
    let [hook, bob] = hung(&mut world, (150, 0));
    let paddle = block(560.0, 460.0, 40.0, 30.0).driven().velocity((100, 0));
    let [end, ..] = add(&mut world, [ball(500.0, 100.0), ball(610.0, 470.0), paddle]);
    world.join(Joint::rod(hook, bob)).unwrap();
    world.join(Joint::spring(bob, end)).unwrap();
    for _ in 0..20 {
        let snapshot = world.snapshot();
        let first = (run(&mut world, 0.5), world.state_hash());
        world.restore(&snapshot);
        assert!((run(&mut world, 0.5), world.state_hash()) == first);
        world.restore(&snapshot);
        run(&mut world, 0.05);
    }
}

#[test]
fn a_rod_props_a_body_up_and_a_rope_lets_it_fall() {
    for (joint, y) in [(Joint::rod as fn(_, _) -> _, 20.0), (Joint::rope, 180.0)] {
        let mut world = yard(720.0);
        let [hook, bob] = hung(&mut world, (0, -80));
        world.join(joint(hook, bob).collide(false)).unwrap();
        run(&mut world, 2.0);
        near(world.body(bob).position().y, y, 0.1);
    }
}

#[test]
fn a_spring_follows_hookes_law() {
    let mut world = yard(720.0);
    let [hook, bob] = hung(&mut world, (0, 200));
    let spring = world.join(Joint::spring(hook, bob).length(100.0).stiffness(24.0)).unwrap();
    near(world.joint(spring).unwrap().potential_energy(), 120_000.0, 1e-6);
    // The weight stretches it by 60, so it swings 40 each way.
    let (period, reach) = swings(&mut world, |world| world.body(bob).position().y - 260.0);
    near(period, TAU * (2.0_f64 / 24.0).sqrt(), 0.01);
    near(reach, 40.0, 2.0);
}

#[test]
fn a_damped_spring_dies_away_and_a_very_stiff_one_holds() {
    let mut world = yard(0.0);
    let [hook, bob] = hung(&mut world, (0, 200));
    world.join(Joint::spring(hook, bob).length(100.0).stiffness(200.0).damping(2.0)).unwrap();
    run(&mut world, 2.0 * TAU / 99.75_f64.sqrt());
    // Two swings leave exp(−c t / 2m) of it.
    near(world.body(bob).position().y, 200.0 + 100.0 * (-0.629_f64).exp(), 2.0);
    world.join(Joint::spring(hook, bob).length(120.0).stiffness(1e12)).unwrap();
    run(&mut world, 1.0);
    near(world.body(bob).position().y, 220.0, 0.1);
}

#[test]
fn a_motor_turns_a_pin_as_its_torque_allows_up_to_the_limits() {
    let mut world = yard(0.0);
    let arm = block(320.0, 100.0, 30.0, 40.0).mass(12.0).angle(Angle::degrees(45.0));
    let [post, arm] = add(&mut world, [ball(320.0, 100.0).fixed(), arm]);
    let pin = Joint::pin(post, arm).limits(Angle::degrees(-10.0), Angle::degrees(270.0));
    let pin = world.join(pin.motor(Angle::radians(2.0)).torque(2500.0)).unwrap();
    for spin in [1.0, 2.0] {
        run(&mut world, 1.0);
        near(world.body(arm).spin().to_radians(), spin, 0.02);
    }
    run(&mut world, 3.0);
    near(world.body(arm).angle().to_degrees(), 315.0, 0.5);
    world.joint_mut(pin).unwrap().set_motor(Angle::radians(-2.0));
    run(&mut world, 6.0);
    near(world.body(arm).angle().to_degrees(), 35.0, 0.5);
}

#[test]
fn limits_hold_a_fast_wheel_however_far_apart_they_are() {
    for [min, max] in [[-180.0, 180.0], [-179.0, 180.0], [0.0, 360.0], [-100.0, 1000.0]] {
        let mut world = yard(0.0);
        let [post, wheel] = add(&mut world, [ball(320.0, 100.0).fixed(), ball(320.0, 100.0)]);
        let pin = Joint::pin(post, wheel).limits(Angle::degrees(min), Angle::degrees(max));
        world.join(pin).unwrap();
        for (spin, end) in [(1500.0, max), (-1500.0, min)] {
            world.body_mut(wheel).set_spin(Angle::degrees(spin));
            run(&mut world, 1.5);
            near(world.body(wheel).angle().to_degrees(), end, 3.0);
        }
    }
}

#[test]
fn a_box_hangs_by_its_anchor_with_its_centre_below() {
    let mut world = yard(720.0);
    let [hook, id] =
        add(&mut world, [ball(320.0, 100.0).fixed(), block(340.0, 220.0, 40.0, 40.0).drag(3.0)]);
    let rope = world.join(Joint::rope(hook, id).anchors((0, 0), (-20, -20))).unwrap();
    world.joint_mut(rope).unwrap().set_length(80.0);
    run(&mut world, 30.0);
    near((world.joint(rope).unwrap().ends()[1] - Vec2::new(320.0, 180.0)).length(), 0.0, 1.0);
    near(world.body(id).angle().to_degrees(), 45.0, 3.0);
}

#[test]
fn a_joint_outlasts_a_pause_and_goes_with_its_body() {
    let mut world = yard(720.0);
    let [top, bob] = add(&mut world, [ball(320.0, 100.0).paused(true), ball(320.0, 200.0)]);
    let rod = world.join(Joint::rod(top, bob)).unwrap();
    run(&mut world, 2.0);
    near(world.body(bob).position().y, 200.0, 0.1);
    world.remove(top);
    assert!(world.joint(rod).is_none() && world.unjoin(rod).is_none());
    run(&mut world, 2.0);
    near(world.body(bob).position().y, 470.0, 0.1);
}

#[test]
fn a_wrong_joint_is_refused_with_its_cause() {
    let mut world = yard(0.0);
    let [a, b] = hung(&mut world, (0, 50));
    let [gone] = add(&mut world, [ball(9.0, 9.0)]);
    world.remove(gone);
    for (joint, word) in [
        (Joint::rod(a, a), "different"),
        (Joint::rod(a, gone), "removed"),
        (Joint::rope(a, b).length(f64::NAN), "length"),
        (Joint::rope(a, b).motor(Angle::TURN), "only a pin"),
        (Joint::pin(a, b).stiffness(1.0), "only a spring"),
        (Joint::pin(a, b).limits(Angle::degrees(9.0), Angle::ZERO), "upper limit"),
    ] {
        let error = world.join(joint).unwrap_err().to_string();
        assert!(error.contains(word), "{error}");
    }
}
