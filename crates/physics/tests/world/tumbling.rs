//! What only the rigid solver does with bodies.

use super::*;

#[test]
fn a_box_topples_only_once_its_centre_is_past_its_corner() {
    // Its diagonal leans by atan(20 / 120), or 9.5°.
    for (lean, angle, y) in [(8.0, 0.0, 420.0), (11.0, 90.0, 470.0)] {
        let mut world = yard(720.0);
        let [id] = add(&mut world, [block(320.0, 480.0, 20.0, 120.0).angle(Angle::degrees(lean))]);
        run(&mut world, 12.0);
        near(world.body(id).angle().to_degrees(), angle, 0.2);
        near(world.body(id).position().y, y, 0.1);
    }
}

#[test]
fn a_pyramid_of_twenty_rows_stands_for_a_minute() {
    let mut world = yard(720.0);
    let places = (0..20)
        .flat_map(|row| (0..20 - row).map(move |n| (130 + 10 * row + 20 * n, 470 - 20 * row)));
    let boxes: Vec<_> =
        places.map(|at| (world.add(Body::rect(20.0, 20.0).at(at)).unwrap(), at)).collect();
    run(&mut world, 60.0);
    for (id, at) in boxes {
        near((world.body(id).position() - Vec2::from(at)).length(), 0.0, 1.0);
        assert!(world.body(id).is_asleep());
    }
}

#[test]
fn a_concave_cup_holds_a_ball_whichever_way_its_corners_run() {
    let cup = [
        (-50, -30),
        (-40, -30),
        (-40, 20),
        (0, 20),
        (40, 20),
        (40, -30),
        (50, -30),
        (50, 30),
        (-50, 30),
    ];
    for corners in [cup.to_vec(), cup.into_iter().rev().collect()] {
        let mut world = yard(720.0);
        let [cup, id] =
            add(&mut world, [Body::polygon(corners).at((320, 400)), ball(320.0, 300.0)]);
        run(&mut world, 3.0);
        near(world.body(id).position().y, 460.0, 0.2);
        assert_eq!(world.body(id).ground(), Some(Other::Body(cup)));
    }
}

#[test]
fn a_polygon_spins_about_its_centre_of_mass() {
    let mut world = yard(0.0);
    let wedge =
        Body::polygon([(0, 0), (90, 0), (0, 30)]).at((300, 200)).mass(18.0).spin(Angle::TURN);
    let [id] = add(&mut world, [wedge]);
    run(&mut world, 2.5);
    let body = world.body(id);
    near((body.center_of_mass() - Vec2::new(330.0, 210.0)).length(), 0.0, 0.01);
    near(body.angle().to_degrees(), 900.0, 0.5);
    // A right triangle's is m (a² + b²) / 18.
    near(body.inertia(), 9000.0, 1e-6);
}

#[test]
fn torque_and_a_blow_off_centre_spin_a_box_by_its_inertia() {
    let mut world = yard(0.0);
    // Its inertia is 12 · (30² + 40²) / 12.
    let [id] = add(&mut world, [block(320.0, 240.0, 30.0, 40.0).mass(12.0).torque(2500.0)]);
    run(&mut world, 2.0);
    near(world.body(id).spin().to_radians(), 2.0, 1e-3);
    world
        .body_mut(id)
        .set_torque(0.0)
        .apply_torque(-2500.0 / DT)
        .apply_impulse_at((0, 120), (345, 240));
    run(&mut world, 1.0);
    near(world.body(id).spin().to_radians(), 1.0 + 1.2, 1e-3);
    near(world.body(id).kinetic_energy(), (12.0 * 100.0 + 2500.0 * 2.2 * 2.2) / 2.0, 5.0);
}

#[test]
fn a_fallen_box_stays_where_it_lies_when_it_is_changed() {
    let mut world = yard(720.0);
    let [id] = add(&mut world, [block(320.0, 470.0, 20.0, 120.0).angle(Angle::degrees(90.0))]);
    run(&mut world, 1.0);
    let before = world.body(id).position();
    world.body_mut(id).set_mass(5.0);
    assert_eq!(world.body(id).position(), before);
}

#[test]
fn what_the_exact_solver_cannot_do_names_the_rigid_one() {
    let mut world = room(0.0);
    add(&mut world, [ball(100.0, 100.0)]);
    let dart = Body::polygon([(0, 0), (9, 0), (2, 2), (0, 9)]);
    let sensor = Body::polygon([(0, 0), (9, 0), (0, 9)]).fixed().sensor();
    for error in [dart, sensor].map(|body| world.add(body).unwrap_err()) {
        assert!(error.to_string().contains(r#"needs solver = "rigid""#), "{error}");
    }
    let late = world.with_solver(Solver::Rigid).step(DT).unwrap_err();
    assert!(late.to_string().contains("before bodies are added"));
}

#[test]
fn what_rapier_cannot_hold_is_refused() {
    let bow_tie = Body::polygon([(0, 0), (40, 30), (40, 0), (0, 20)]);
    let flat = Body::polygon([(0, 0), (10, 0), (20, 0)]);
    for (body, word) in
        [(bow_tie.clone(), "cross"), (flat, "inside"), (ball(9.0, 9.0).mass(1e20), "mass")]
    {
        let error = yard(0.0).add(body).unwrap_err().to_string();
        assert!(error.contains(word), "{error}");
    }
    let mut world = yard(0.0);
    add(&mut world, [bow_tie.fixed()]);
    (0..2000).for_each(|_| _ = add(&mut world, [ball(99.0, 99.0)]));
    assert!(world.step(DT).unwrap_err().to_string().contains("on top of each other"));
}

#[test]
fn wild_worlds_stay_finite() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mut power = |low: f64, high: f64| 10_f64.powf(random.range(low..high));
        let mut world =
            yard(power(0.0, 9.0)).with_bounce(power(-3.0, 0.0)).with_friction(power(-2.0, 2.0));
        let mut before = None;
        for n in 0..12 {
            let size = power(-4.0, 2.0);
            let shapes = [
                Body::circle(size),
                Body::rect(size, power(-4.0, 2.0)),
                Body::polygon([(0.0, 0.0), (size + 1.0, 0.0), (1.0, 0.5), (0.0, 9.0)]),
            ];
            let body = shapes[n % 3]
                .clone()
                .at((power(0.0, 2.8), power(0.0, 2.6)))
                .mass(power(-9.0, 15.0));
            let id = world
                .add(body.velocity((power(0.0, 7.0), 0)).spin(Angle::degrees(power(0.0, 7.0))))
                .unwrap();
            let joint = [Joint::pin, Joint::rod, Joint::rope, Joint::spring][n % 4];
            before
                .replace(id)
                .into_iter()
                .for_each(|other| _ = world.join(joint(id, other)).unwrap());
        }
        run(&mut world, 1.0);
        for body in world.bodies() {
            let sum =
                body.position().length() + body.velocity().length() + body.angle().to_degrees();
            assert!(sum.is_finite(), "seed {seed}");
        }
    }
}
