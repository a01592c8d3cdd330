//! Forces from formulas, steps that end when something happens, and changes within a step.

use std::f64::consts::PI;

use super::*;

/// A body of mass 1 in empty space, with this force along x.
fn pushed(x: f64, vx: f64, force: &str) -> (World, BodyId) {
    let mut world = space();
    let [id] = add(&mut world, [ball(x, 0.0).velocity((vx, 0.0)).mass(1.0).force(force, "0")]);
    (world, id)
}

#[test]
fn laws_with_closed_forms_are_followed_at_any_rate() {
    let t: f64 = 7.0;

    #[rustfmt::skip]
    let cases = [
        (0.0, 0.0, "-25 * x + 300 * cos(3 * time)", 300.0 / 16.0 * ((3.0 * t).cos() - (5.0 * t).cos())),
        (0.0, 0.0, "sin(time)", t - t.sin()),
        (0.0, 0.0, "time^25 / 7^25", t * t / 26.0 / 27.0),
        (0.0, 0.0, "sqrt(time)", t.powf(2.5) / 3.75),
        (0.0, 0.0, "exp(-((time - 5) / 0.01)^2)", 0.01 * PI.sqrt() * (t - 5.0)),
        (0.0, 0.0, "tanh(1000 * (time - 5)) + 1", 4.0 + PI * PI / 12e6),
        (0.0, 0.0, "if(time > 5, 10, 0)", 20.0),
        (0.0, 0.0, "floor(time)", (1..7).map(|n| (t - f64::from(n)).powi(2) / 2.0).sum()),
        (0.0, 0.0, "2^time", (2f64.powf(t) - 1.0) / 2f64.ln().powi(2) - t / 2f64.ln()),
        (0.0, 0.0, "ln(1 + time)", 32.0 * 8f64.ln() - 0.75 * t * t - t / 2.0),
        (0.0, 0.0, "atan(time)", 24.0 * t.atan() + t / 2.0 - t / 2.0 * 50f64.ln()),
        (0.0, 0.0, "asin(sin(time / 7)) + acos(cos(0.1 + time / 7)) - atan(tan(time / 7))", t * t * (1.0 / 6.0 + 0.05)),
        (0.0, 0.0, "cosh(time / 7) - sinh(time / 7)", 49.0 / 1f64.exp()),
        (0.0, 0.0, "atan2(sin(time), cos(time))", t.powi(3) / 6.0 - PI * (t - PI).powi(2)),
        (100.0, 0.0, "if(x > 0, -200, 200)", 0.0),
        (0.0, 0.0, "10 - 0.1 * speed * vx", t.cosh().ln() * 10.0),
        (0.0, -10.0, "10 - 0.1 * sqrt(vx^2 + vy^2) * vx", 10.0 * ((t - PI / 4.0).cosh().ln() - 2f64.ln() / 2.0)),
        (0.0, -10.0, "10 - 0.1 * abs(vx) * vx", 10.0 * ((t - PI / 4.0).cosh().ln() - 2f64.ln() / 2.0)),
        (10.0, -10.0, "max(0, -100 * x)", 10.0 * (t - 1.0 - PI / 10.0)),
    ];
    for (x, vx, force, wanted) in cases {
        for rate in [7.0, 60.0] {
            let (mut world, id) = pushed(x, vx, force);
            println!("{force}");
            follow_at(&mut world, t, rate);
            near(world.body(id).position().x, wanted, 1e-8);
        }
    }
}

#[test]
fn a_hertz_contact_gives_back_all_its_energy() {
    let (mut world, id) = pushed(1.0, -10.0, "1e4 * max(0, -x)^1.5");
    follow(&mut world, 1.0);
    near(world.body(id).velocity().x, 10.0, 1e-9);
}

#[test]
fn dry_friction_by_formula_sticks() {
    for friction in ["3 * sign(vx)", "if(vx > 0, 3, -3)", "if(vx > 0, 3, if(0 > vx, -3, 0))"] {
        // Each half swing is 6 shorter, and it sticks once it turns within 3 of the middle.
        let (mut world, id) = pushed(20.0, 0.0, &format!("-x - {friction}"));
        follow(&mut world, 20.0);
        near(world.body(id).position().x, -2.0, 1e-9);
        assert_eq!(world.body(id).speed(), 0.0);
    }
}

#[test]
fn a_belt_carries_a_body_until_its_spring_is_too_strong() {
    let (mut world, id) = pushed(0.0, 2.0, "-x - 3 * sign(vx - 2)");
    follow(&mut world, 1.0);
    near(world.body(id).own_force().x, 0.0, 1e-9);
    follow(&mut world, 1.5);
    near(world.body(id).position().x, 3.0 + 2.0 * 1f64.sin(), 1e-9);
}

#[test]
fn a_law_reads_other_bodies_through_their_impacts() {
    let mut world = room(0.0);
    let [lead] = add(&mut world, [ball(530.0, 100.0).velocity((100, 0)).collide(Collide::Walls)]);
    world.define("red ball", lead);
    let [chaser] = add(&mut world, [ball(100.0, 300.0).mass(1.0).force("red ball.vx", "0")]);
    follow(&mut world, 1.5);
    at(world.body(chaser).velocity(), (50, 0));
    world.body_mut(lead).set_velocity((0, 0));
    follow(&mut world, 0.5);
    at(world.body(chaser).velocity(), (50, 0));
    world.remove(lead);
    assert!(world.step(DT).unwrap_err().to_string().contains("`red ball.vx` has no finite value"));
}

#[test]
fn bodies_drawn_to_their_mean_swing_about_it() {
    let mut world = space();
    let flock =
        add(&mut world, [0.0, 30.0, 90.0].map(|x| ball(x, 0.0).mass(1.0).collide(Collide::None)));
    world.define("flock", &flock[..]);
    flock.iter().for_each(|&id| _ = world.body_mut(id).set_force("sum(flock.x) / 3 - x", "0"));
    follow(&mut world, 2.0);
    near(world.body(flock[2]).position().x, 40.0 + 50.0 * 2f64.cos(), 1e-10);
}

#[test]
fn a_name_that_is_defined_again_changes_the_force() {
    let mut world = space();
    world.define("push", 2.0);
    let [id] = add(&mut world, [ball(0.0, 0.0).mass(1.0).force("push", "time")]);
    follow(&mut world, 1.0);
    world.define("push", -2.0);
    world.set_time_origin(1.0);
    follow(&mut world, 1.0);
    at(world.body(id).velocity(), (0, 1));
}

#[test]
fn a_growing_law_tears_a_crate_loose_at_its_true_time() {
    let mut world = room(G).with_friction(0.5);
    let [id] =
        add(&mut world, [Body::rect(20.0, 20.0).at((100, 470)).mass(1.0).force("180 * time", "0")]);
    follow(&mut world, 3.0);
    near(world.body(id).position().x, 130.0, 1e-7);
    let forces = world.body(id).contact_forces();
    assert!(forces.iter().all(|force| force.0 == Other::Wall(Side::Bottom)));
    at(forces.iter().fold(Vec2::ZERO, |sum, force| sum + force.1 + force.2), (-G / 2.0, -G));
}

#[test]
fn a_mistake_in_a_law_is_named() {
    let refusal = |body: Body| space().add(body).unwrap_err().to_string();
    assert!(refusal(ball(0.0, 0.0).force("-mas * x", "0")).contains("did you mean `mass`"));
    assert!(refusal(ball(0.0, 0.0).force("2 x", "0")).contains("`*`"));
    assert!(refusal(ball(0.0, 0.0).fixed().force("1", "0")).contains("neither fixed nor driven"));
    let (mut world, _) = pushed(0.0, 0.0, "sqrt(1 - time)");
    let error = (0..120).find_map(|_| world.step(DT).err()).unwrap().to_string();
    assert_eq!(error, "the force `sqrt(1 - time)` has no finite value at 1 s");
}

#[test]
fn the_rigid_solver_takes_a_law_step_by_step() {
    let mut world = World::new(640.0, 480.0).with_solver(Solver::Rigid);
    let [id] = add(&mut world, [ball(100.0, 100.0).mass(1.0).force("20 * time", "0")]);
    run(&mut world, 2.0);
    near(world.body(id).velocity().x, 40.0, 0.01);
}

#[test]
fn a_step_ends_when_a_condition_comes_to_hold() {
    let mut world = sky();
    let [_, bob] = add(&mut world, [hook(0.0, 0.0), ball(3000.0, 0.0).velocity((-9000, 0))]);
    world.define("bob", bob);
    assert!(world.step_until(5.0, "abs(bob.x + 1000) < 1").unwrap());
    near(world.time(), 3999.0 / 9000.0, 1e-10);
    assert!(!world.step_until(1.25, "bob.vx > 0").unwrap());
    near(world.time(), 3999.0 / 9000.0 + 1.25, 1e-10);
    assert!(world.step_until(5.0, "bob.y == 1440").unwrap());
    near(world.time(), 2.0, 1e-10);
    assert!(
        world
            .step_until(5.0, "sqrt(3 - time) > 9")
            .unwrap_err()
            .to_string()
            .contains("has no value")
    );
}

#[test]
fn a_step_ends_at_a_contact() {
    let mut world = room(G);
    let [ball] = add(&mut world, [ball(100.0, 110.0)]);
    for time in [1.0, 3.0] {
        let contact = world.step_until_contact(9.0, |it| it.a == ball).unwrap().unwrap();
        near(contact.time, time, 1e-10);
        at(world.body(ball).velocity(), (0.0, -G));
    }
    assert_eq!(world.step_until_contact(1.0, |_| true).unwrap(), None);
}

#[test]
fn a_step_taken_in_parts_is_the_same_step() {
    for_each_seed(|random, _| {
        let mut whole = room(G).with_bounce(0.8).with_friction(0.2);
        let paddle = Body::rect(20.0, 20.0).at((20, 20)).driven();
        let [a, b, paddle] = add(&mut whole, [ball(100.0, 400.0), ball(200.0, 410.0), paddle]);
        whole.body_mut(a).set_velocity((random.range(100.0..900.0), 0.0));
        let mut cut = whole.clone();
        for step in 0..120 {
            for world in [&mut whole, &mut cut] {
                world.body_mut(b).apply_force((0, -1e4));
                world.body_mut(paddle).move_to((21 + step, 20));
            }
            whole.step(DT).unwrap();
            let (start, part) = (cut.time(), random.range(0.0..DT));
            cut.begin_step(start, DT).unwrap();
            for time in [part, part + 2e-11, DT] {
                cut.advance_to(start + time).unwrap();
                near(
                    cut.body(paddle).position().x,
                    whole.body(paddle).at(start + time).position().x,
                    1e-9,
                );
            }
            near(
                (cut.body(a).at(start + part / 2.0).position()
                    - whole.body(a).at(start + part / 2.0).position())
                .length(),
                0.0,
                1e-4,
            );
        }
        near((cut.body(b).position() - whole.body(b).position()).length(), 0.0, 1e-4);
    });
}

#[test]
fn shapes_overlap_when_they_cross_or_one_holds_the_other() {
    let mut world = space();
    let bar = |x: f64, angle: f64| block(x, 0.0, 100.0, 2.0).angle(Angle::degrees(angle));
    let shapes = [
        bar(0.0, 45.0),
        bar(0.0, -45.0),
        bar(9.0, 45.0),
        ball(30.0, 40.0),
        block(0.0, 0.0, 900.0, 900.0).angle(Angle::degrees(9.0)),
    ];
    let [first, others @ ..] = add(&mut world, shapes.map(|it| it.collide(Collide::None)));
    assert_eq!(
        others.map(|id| world.body(first).overlaps(&world.body(id))),
        [true, false, true, true]
    );
}

#[test]
fn every_wait_for_a_contact_in_a_churning_heap_ends() {
    let mut world =
        World::new(200.0, 480.0).with_gravity((0, G)).with_bounce(0.2).with_friction(0.3);
    let mut random = Random::new(1);
    for n in 0..90 {
        let x =
            15.0 + 21.0 * f64::from(n % 8) + random.range(0.0..1.0) + 9.0 * f64::from(n / 8 % 2);
        world.add(ball(x, 460.0 - 35.0 * f64::from(n / 8))).unwrap();
    }
    let mut waits = 0;
    while world.step_until_contact(1.0, |_| true).unwrap().is_some() && world.time() < 2.0 {
        waits += 1;
    }
    assert!(waits > 20 && waits < 10_000, "{waits}");
}
