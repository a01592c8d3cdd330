//! Sliding and rolling on slopes and curves, under the exact solver.

use std::f64::consts::PI;

use super::*;

fn bowl(radius: f64) -> Body {
    Body::arc(radius, Angle::ZERO, Angle::degrees(180.0))
}

#[test]
fn a_ball_slides_or_rolls_in_a_bowl_as_a_pendulum_swings() {
    for (friction, length) in [(0.0, 140.0), (1.0, 210.0)] {
        let mut world = sky().with_friction(friction);
        let [_, ball] =
            add(&mut world, [bowl(150.0), Body::circle(10.0).at(hung(140.0, 0.8)).turns(true)]);
        let contacts = follow(&mut world, 15.5 * period(length, 0.8, G));
        at(world.body(ball).position(), hung(140.0, -0.8));
        assert_eq!(contacts.len(), 1);
    }
}

#[test]
fn friction_stops_a_ball_in_a_bowl_for_good() {
    let mut world = sky().with_friction(0.1);
    let [bowl, ball] = add(&mut world, [bowl(150.0), Body::circle(10.0).at(hung(140.0, 1.2))]);
    follow(&mut world, 12.0);
    let ball = world.body(ball);
    assert!(ball.is_asleep() && ball.speed() == 0.0 && ball.ground() == Some(Other::Body(bowl)));
    assert!((ball.position().x / ball.position().y).abs() <= 0.1);
    at(ball.normal_force() + ball.friction_force(), (0.0, -ball.mass() * G));
}

#[test]
fn a_ball_leaves_a_dome_a_peg_or_a_corner_at_the_true_moment() {
    let domes = [
        (Body::circle(90.0).at((0, 100)).fixed(), 100.0, 0.0),
        (Body::arc(90.0, Angle::degrees(-180.0), Angle::ZERO).at((0, 100)), 100.0, 0.0),
        (block(-100.0, 30.0, 200.0, 40.0).fixed(), 10.0, -33.0),
        (Body::line([(-200, 10), (0, 10)]), 10.0, -33.0),
    ];
    for (dome, reach, x) in domes {
        let mut world = sky().with_bounce(0.0);
        let [_, ball] = add(&mut world, [dome, ball(x, 0.0).velocity((40, 0))]);
        follow(&mut world, 4.0);
        let cosine = (2.0 + 1600.0 / (G * reach)) / 3.0;
        near(world.body(ball).velocity().x, (G * reach * cosine).sqrt() * cosine, 1e-7);
    }
}

#[test]
fn a_ball_goes_round_a_ring_only_if_it_is_fast_enough() {
    for (squared, stays) in [(5.01, true), (4.99, false)] {
        let mut world = sky().with_bounce(0.0);
        let speed = (squared * G * 100.0).sqrt();
        let [_, ball] = add(
            &mut world,
            [Body::arc(110.0, Angle::ZERO, Angle::TURN), ball(0.0, 100.0).velocity((speed, 0))],
        );
        let before = whole_energy(&world);
        follow(&mut world, 3.0);
        assert_eq!((whole_energy(&world) / before - 1.0).abs() < 1e-12, stays);
        assert!(world.body(ball).position().length() < 100.0 + 1e-8);
    }
}

#[test]
fn a_curve_keeps_the_energy_of_what_rides_it() {
    let points =
        [(40, 100), (140, 300), (240, 360), (320, 375), (400, 360), (500, 300), (600, 100)];
    for (rider, friction) in [
        (ball(130.0, 250.0), 0.0),
        (ball(130.0, 250.0).turns(true), 5.0),
        (block(130.0, 240.0, 12.0, 12.0), 0.0),
    ] {
        let mut world = sky().with_bounce(0.0).with_friction(friction);
        let [_, rider] = add(&mut world, [Body::curve(points), rider]);
        follow(&mut world, 15.0);
        let before = whole_energy(&world);
        let mut reach = [f64::INFINITY, 0.0f64];
        for _ in 0..300 {
            follow(&mut world, 0.1);
            let x = world.body(rider).position().x;
            reach = [reach[0].min(x), reach[1].max(x)];
        }
        let is_ball = matches!(world.body(rider).shape(), Shape::Circle(_));
        let gain = whole_energy(&world) / before - 1.0;
        assert!(gain < 1e-10 && (gain > -1e-10 || !is_ball), "{gain}");
        assert!(
            reach[0] > 100.0 && reach[1] < 540.0 && (!is_ball || reach[1] - reach[0] > 200.0),
            "{reach:?}"
        );
    }
}

#[test]
fn a_fast_ball_flies_off_a_hump_and_ends_in_one_place_at_any_rate() {
    let points =
        [(40, 100), (140, 300), (240, 360), (320, 345), (400, 360), (500, 300), (600, 100)];
    let [slow, fast] = [7.0, 500.0].map(|rate| {
        let mut world = sky().with_bounce(0.0);
        let [_, ball] = add(&mut world, [Body::curve(points), ball(130.0, 250.0)]);
        assert!(follow_at(&mut world, 10.0, rate).len() > 3);
        world.body(ball).position()
    });
    at(slow, fast);
}

#[test]
fn a_rider_passes_through_the_crossing_of_a_loop() {
    let points = [
        (-400, -300),
        (-250, -60),
        (-100, 0),
        (20, -5),
        (80, -70),
        (40, -135),
        (0, -145),
        (-40, -135),
        (-80, -70),
        (-20, -5),
        (100, 0),
        (250, -60),
        (400, -300),
    ];
    let mut world = sky().with_bounce(0.0);
    let [_, ball] = add(&mut world, [Body::curve(points), Body::circle(5.0).at((-385, -290))]);
    let mut furthest = 0.0f64;
    for _ in 0..60 {
        follow(&mut world, 0.05);
        furthest = furthest.max(world.body(ball).position().x);
    }
    assert!(furthest > 350.0, "{furthest}");
}

#[test]
fn a_ball_runs_from_a_line_onto_an_arc_without_a_jolt() {
    let mut world = sky();
    let quarter = Body::arc(100.0, Angle::ZERO, Angle::degrees(90.0));
    let [.., ball] = add(
        &mut world,
        [
            Body::line([(-300, 100), (-100, 100), (0, 100)]),
            quarter,
            ball(-200.0, 90.0).velocity((200, 0)),
        ],
    );
    let swing = (1.0 - 200.0 * 200.0 / (2.0 * G * 90.0)).acos();
    follow(&mut world, 2.0 + period(90.0, swing, G) / 2.0);
    at(world.body(ball).position(), (-200, 90));
    at(world.body(ball).velocity(), (-200, 0));
}

fn incline(friction: f64, size: Vec2) -> (World, BodyId) {
    let mut world = sky().with_bounce(0.0).with_friction(friction);
    let slope = Angle::degrees(30.0);
    let block = Body::rect(size.x, size.y)
        .at(Vec2::new(100.0, -size.y / 2.0).rotated(slope))
        .angle(slope)
        .mass(1.0);
    let [_, block] = add(&mut world, [Body::line([Vec2::ZERO, Vec2::polar(900.0, slope)]), block]);
    (world, block)
}

#[test]
fn a_block_slides_down_an_incline_unless_friction_holds_it() {
    let cos = 0.75f64.sqrt();
    for (friction, acceleration) in [(0.2, G * (0.5 - 0.2 * cos)), (0.6, 0.0)] {
        let (mut world, block) = incline(friction, Vec2::new(40.0, 20.0));
        near(world.body(block).acceleration().length(), acceleration, 1e-9);
        follow(&mut world, 1.0);
        let block = world.body(block);
        near(block.speed(), acceleration, 1e-9);
        near(block.normal_force().length(), G * cos, 1e-9);
        assert_eq!((block.angle().to_degrees(), block.is_asleep()), (30.0, acceleration == 0.0));
    }
}

#[test]
fn a_block_sent_up_an_incline_comes_back_slower() {
    let (mut world, block) = incline(0.2, Vec2::new(40.0, 20.0));
    world.body_mut(block).set_velocity(Vec2::polar(-100.0, Angle::degrees(30.0)));
    let [up, down] = [1.0, -1.0].map(|sign| G * (0.5 + sign * 0.2 * 0.75f64.sqrt()));
    follow(&mut world, 100.0 / up + 0.5);
    near(world.body(block).speed(), down / 2.0, 1e-9);
}

#[test]
fn a_block_that_would_topple_is_reported() {
    let (mut world, block) = incline(0.9, Vec2::new(10.0, 60.0));
    run(&mut world, 0.5);
    assert!(world.approximation().unwrap().contains("tumble"));
    world.body_mut(block).set_paused(true);
    assert_eq!(approximations(&mut world, 0.1), 0);
}

#[test]
fn a_block_on_a_free_wedge_pushes_it_back() {
    let mut world = room(G);
    let slope = Angle::degrees(45.0);
    let wedge = Body::polygon([(0, 0), (200, 0), (0, -200)]).at((200, 480)).mass(3.0);
    let place = Vec2::new(200.0, 280.0) + Vec2::new(50.0, -10.0).rotated(slope);
    let [wedge, _] =
        add(&mut world, [wedge, Body::rect(20.0, 20.0).at(place).angle(slope).mass(1.0)]);
    follow(&mut world, 0.3);
    at(world.body(wedge).acceleration(), (-G * 0.5 / 3.5, 0.0));
}

#[test]
fn a_box_that_turns_topples_from_its_corner_with_its_energy() {
    let mut world = room(G).with_bounce(0.0);
    let tilt = Angle::degrees(40.0);
    let height = Vec2::new(20.0, 20.0).rotated(tilt).y;
    let [block] =
        add(&mut world, [block(300.0, 480.0 - height, 40.0, 40.0).angle(tilt).turns(true)]);
    let before = whole_energy(&world);
    follow(&mut world, 0.3);
    near(whole_energy(&world) / before, 1.0, 1e-10);
    follow(&mut world, 2.0);
    at(world.body(block).position(), (300, 460));
    assert!(world.body(block).is_asleep());
}

#[test]
fn a_cart_on_a_spring_slides_over_tiles_as_over_one_slab() {
    let mut world = sky();
    (-5..5).for_each(|n| {
        _ = add(&mut world, [block(f64::from(n) * 40.0 + 20.0, 30.0, 40.0, 40.0).fixed()]);
    });
    for cart in [block(120.0, 0.0, 40.0, 20.0), ball(120.0, 0.0)] {
        let [hook, cart] = add(&mut world, [hook(0.0, 0.0), cart.mass(1.0)]);
        world.join(Joint::spring(hook, cart).length(0.0).stiffness(4.0)).unwrap();
        follow(&mut world, 4.5 * PI);
        at(world.body(cart).position(), (-120, 0));
        world.remove(cart);
    }
}

#[test]
fn bodies_meet_across_a_wrapping_wall() {
    let mut world = room(0.0).with_walls(Wall::Wrap);
    let [a, b] = add(
        &mut world,
        [ball(600.0, 200.0).velocity((100, 0)), ball(40.0, 200.0).velocity((-100, 0))],
    );
    let contacts = follow(&mut world, 1.0);
    near(contacts[0].time, 0.3, 1e-12);
    at(world.body(a).position(), (560, 200));
    at(world.body(b).position(), (80, 200));
}

#[test]
fn a_heap_in_a_bowl_is_reported_and_stays_in() {
    for is_jointed in [false, true] {
        let mut world = sky().with_bounce(0.0).with_friction(0.3);
        add(&mut world, [bowl(150.0)]);
        let spot = |n: i32| {
            (f64::from(n % 10) * 17.0 - 80.0 + f64::from(n / 10), 100.0 - f64::from(n / 10) * 17.0)
        };
        let balls: Vec<BodyId> =
            (0..80).map(|n| world.add(Body::circle(8.0).at(spot(n))).unwrap()).collect();
        if is_jointed {
            world.join(Joint::rod(balls[0], balls[1])).unwrap();
        }
        assert!(approximations(&mut world, 1.5) > 0);
        assert!(balls.iter().all(|&ball| world.body(ball).position().length() < 143.0));
    }
}

#[test]
fn a_curve_that_doubles_back_is_still_solid() {
    let mut world = sky().with_bounce(0.0);
    let [_, ball] =
        add(&mut world, [Body::curve([(100, 300), (400, 300), (100, 300)]), ball(390.0, 100.0)]);
    follow(&mut world, 1.0);
    at(world.body(ball).position(), (390, 290));
}

#[test]
fn a_track_says_what_is_wrong_with_it() {
    let wrong = [
        (Body::arc(-1.0, Angle::ZERO, Angle::TURN), "radius"),
        (Body::arc(9.0, Angle::ZERO, Angle::ZERO), "between an arc's ends"),
        (Body::arc(9.0, Angle::degrees(f64::NAN), Angle::ZERO), "start"),
        (Body::curve([(1, 1), (1, 1)]), "different points"),
        (Body::curve([(0.0, 0.0), (f64::NAN, 1.0)]), "a point"),
        (Body::curve([(0, 0), (1, 1)]).driven(), "always fixed"),
    ];
    for (body, words) in wrong {
        let message = sky().add(body).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
