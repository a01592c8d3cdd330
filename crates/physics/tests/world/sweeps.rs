//! Fixed and driven bodies that are sent to a new place or angle.

use super::*;

/// The same shape, fixed and driven.
fn fixed_and_driven(body: Body) -> [Body; 2] {
    [body.clone().fixed(), body.driven()]
}

#[test]
fn a_swept_body_arrives_in_one_step_and_then_goes_on_as_before() {
    let mut world = room(0.0);
    let plank = block(100.0, 100.0, 40.0, 10.0);
    let [fixed, driven, free] = add(
        &mut world,
        [plank.clone().fixed(), plank.driven().velocity((0, 60)), ball(500.0, 400.0)],
    );
    world.body_mut(fixed).move_to((0, 0)).turn_to(Angle::degrees(30.0)).move_to((160, 100));
    world.body_mut(driven).move_to((-500, 200));
    world.body_mut(free).move_to((400, 400));
    assert_eq!([fixed, free].map(|id| world.body(id).position().x), [100.0, 400.0]);
    world.step(DT).unwrap();
    at(world.body(fixed).at(DT / 3.0).position(), (120, 100));
    near(world.body(fixed).at(DT / 3.0).angle().to_degrees(), 10.0, 1e-9);
    assert_eq!(world.body(driven).position(), Vec2::new(20.0, 200.0));
    run(&mut world, 1.0);
    assert_eq!(world.body(fixed).position(), Vec2::new(160.0, 100.0));
    assert_eq!((world.body(fixed).angle(), world.body(fixed).speed()), (Angle::degrees(30.0), 0.0));
    at(world.body(driven).position(), (20, 260));
}

#[test]
fn a_target_out_of_range_is_refused_and_one_for_a_removed_body_is_dropped() {
    let mut world = room(0.0);
    let [id] = add(&mut world, [ball(100.0, 100.0).fixed()]);
    world.body_mut(id).move_to((f64::NAN, 0));
    assert!(world.step(DT).unwrap_err().to_string().contains("position"));
    world.body_mut(id).move_to((200, 100));
    world.remove(id);
    world.step(DT).unwrap();
}

#[test]
fn a_swept_bat_strikes_as_a_moving_wall() {
    let line = Body::line([(0, -50), (0, 50)]).at((10, 0));
    for bat in fixed_and_driven(block(0.0, 0.0, 20.0, 100.0)).into_iter().chain([line]) {
        let mut world = space();
        let [bat, id] = add(&mut world, [bat, ball(25.0, 0.0)]);
        let target = world.body(bat).position() + Vec2::new(10.0, 0.0);
        world.body_mut(bat).move_to(target);
        let [contact] = run(&mut world, DT)[..] else { panic!("not one impact") };
        near(contact.time, DT / 2.0, 1e-9);
        at(world.body(id).velocity(), (1200, 0));
    }
}

#[test]
fn a_slow_piston_heats_a_gas_adiabatically_and_a_sudden_one_leaks_none() {
    for piston in fixed_and_driven(block(610.0, 100.0, 20.0, 200.0)) {
        for steps in [600, 1] {
            let mut world = World::new(600.0, 200.0);
            scatter(&mut world, 200, &mut Random::new(4), |random| {
                Body::circle(1.0).velocity(any_way(400.0, random))
            });
            world.set_area((0, 0, 640, 200));
            let ([piston], first) = (add(&mut world, [piston.clone()]), kinetic(&world));
            for step in 1..=steps {
                world
                    .body_mut(piston)
                    .move_to((610.0 - 300.0 * f64::from(step) / f64::from(steps), 100));
                world.step(DT).unwrap();
            }
            assert!(world.bodies().all(|body| body.id() == piston || body.position().x < 300.0));
            if steps > 1 {
                // In two dimensions the energy times the area is kept.
                near(kinetic(&world) / first, 2.0, 0.15);
            }
        }
    }
}

#[test]
fn a_lift_carries_its_load_and_does_not_throw_it() {
    for lift in fixed_and_driven(block(320.0, 402.0, 100.0, 4.0)) {
        for (rise, steps) in [(300.0, 1), (5.0, 60)] {
            let mut world = room(720.0);
            let load = [390.0, 370.0].map(|y| block(320.0, y, 20.0, 20.0));
            let ([lift], load) = (add(&mut world, [lift.clone()]), add(&mut world, load));
            run(&mut world, 1.0);
            for step in 1..=steps {
                world.body_mut(lift).move_to((320, 402.0 - rise * f64::from(step)));
                world.step(DT).unwrap();
            }
            for _ in 0..30 {
                for (id, y) in load.into_iter().zip([90.0, 70.0]) {
                    near(world.body(id).position().y, y, 0.1);
                    near(world.body(id).speed(), 0.0, 1.0);
                }
                world.step(DT).unwrap();
            }
        }
    }
}

#[test]
fn a_tilted_ramp_keeps_its_load() {
    let ramps =
        [Body::line([(-200, 0), (200, 0)]).at((320, 300)), block(320.0, 302.0, 400.0, 4.0).fixed()];
    for (ramp, load) in ramps
        .iter()
        .flat_map(|ramp| [(ramp, ball(200.0, 290.0)), (ramp, block(200.0, 296.0, 8.0, 8.0))])
    {
        for (degrees, steps) in [(30.0, 1), (30.0, 40), (-30.0, 1), (-30.0, 40)] {
            let mut world = room(720.0).with_bounce(0.0).with_friction(1.0);
            let [ramp, load] = add(&mut world, [ramp.clone(), load.clone()]);
            run(&mut world, 1.0);
            for step in 1..=steps {
                world
                    .body_mut(ramp)
                    .turn_to(Angle::degrees(degrees * f64::from(step) / f64::from(steps)));
                world.step(DT).unwrap();
            }
            run(&mut world, 2.0);
            assert_eq!(world.body(load).ground(), Some(Other::Body(ramp)), "{degrees} in {steps}");
            assert!(world.body(load).is_asleep() && !world.body(load).is_overlapping());
        }
    }
}

#[test]
fn a_swept_bucket_keeps_a_pile() {
    let mut world = room(720.0).with_bounce(0.2).with_friction(0.3);
    let [bucket] =
        add(&mut world, [Body::line([(-50, -300), (-50, 0), (50, 0), (50, -300)]).at((100, 470))]);
    for n in 0..100 {
        add(
            &mut world,
            [Body::circle(4.0)
                .at((57.0 + 9.0 * f64::from(n % 10) + f64::from(n / 10 % 2), 460 - 9 * (n / 10)))],
        );
    }
    run(&mut world, 3.0);
    for step in (1..=30).map(f64::from) {
        world
            .body_mut(bucket)
            .move_to((100.0 + 10.0 * step, 470.0 - 3.0 * step))
            .turn_to(Angle::degrees(step));
        world.step(DT).unwrap();
    }
    run(&mut world, 3.0);
    for body in world.bodies().filter(|body| !body.is_fixed()) {
        let within = (body.position() - Vec2::new(400.0, 380.0)).rotated(Angle::degrees(-30.0));
        assert!(within.x.abs() < 50.0 && within.y < 0.0, "one is at {within}");
    }
}

#[test]
fn rigid_lifts_and_ramps_keep_their_loads() {
    for lift in fixed_and_driven(block(320.0, 402.0, 300.0, 4.0)) {
        let mut world = yard(720.0);
        let [lift, load] = add(&mut world, [lift, block(250.0, 390.0, 20.0, 20.0)]);
        run(&mut world, 2.0);
        for step in (1..=60).map(f64::from) {
            world
                .body_mut(lift)
                .move_to((320, 402.0 - 2.0 * step))
                .turn_to(Angle::degrees(step / 6.0));
            world.step(DT).unwrap();
        }
        run(&mut world, 2.0);
        assert_eq!(world.body(lift).position(), Vec2::new(320.0, 282.0));
        assert_eq!(world.body(load).ground(), Some(Other::Body(lift)));
    }
}
