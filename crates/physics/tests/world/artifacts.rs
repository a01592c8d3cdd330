//! What rapier gets wrong by itself: ghost collisions, energy from nowhere, crushing, slow turns and early sleep.

use super::*;

/// Floors whose top is at y = 400, each made of pieces 32 wide.
fn floors() -> [Vec<Body>; 4] {
    let seams = || (0..40).map(|n| 32.0 * f64::from(n));
    let tile = |x| block(x, 416.0, 32.0, 32.0);
    [
        vec![Body::line(seams().map(|x| (x, 400.0))).at((0, 0))],
        seams().map(|x| Body::line([(0, 0), (32, 0)]).at((x, 400.0))).collect(),
        seams().map(|x| tile(x).fixed()).collect(),
        seams().map(|x| tile(x).driven()).collect(),
    ]
}

/// A world with no walls, no friction and no bounce, that holds these bodies.
fn holding(gravity: f64, bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = yard(gravity).with_friction(0.0).with_walls(Wall::None);
    bodies.into_iter().for_each(|body| _ = add(&mut world, [body]));
    world
}

/// A line of so many sides along a circle of radius 220 about (320, 240), clockwise from its right.
fn arc(degrees: f64, sides: u32) -> Body {
    let corner = |n| Vec2::polar(220.0, Angle::degrees(degrees * f64::from(n) / f64::from(sides)));
    Body::line((0..=sides).map(corner)).at((320, 240))
}

#[test]
fn a_ball_or_a_box_slides_and_lands_on_a_flat_seam_as_anywhere_else() {
    for floor in floors() {
        for (speed, drop) in
            [20.0, 130.0, 500.0].into_iter().flat_map(|v| [0.0, 17.0, 61.0].map(|h| (v, h)))
        {
            for body in [ball(43.0, 390.0 - drop), block(43.0, 390.0 - drop, 20.0, 20.0)] {
                let mut world = holding(980.0, floor.clone());
                let [id] = add(&mut world, [body.velocity((speed, 0))]);
                run(&mut world, 1.0);
                near(world.body(id).velocity().x, speed, 1.0);
                near(world.body(id).position().y, 390.0, 0.2);
            }
        }
    }
}

#[test]
fn a_wall_and_a_ceiling_of_tiles_have_no_seams_either() {
    for turn in [90.0, 180.0, 33.0].map(Angle::degrees) {
        let place = |body: Body, x: f64, y: f64| body.at(Vec2::new(x, y).rotated(turn)).angle(turn);
        let tiles =
            (0..20).map(|n| place(Body::rect(32.0, 32.0).fixed(), 32.0 * f64::from(n), 26.0));
        let mut world = holding(0.0, tiles).with_gravity(Vec2::new(0.0, 980.0).rotated(turn));
        let velocity = Vec2::polar(500.0, turn);
        let [id] = add(&mut world, [ball(0.0, 0.0).velocity(velocity)]);
        run(&mut world, 1.0);
        near((world.body(id).position() - velocity).length(), 0.0, 1.0);
    }
}

#[test]
fn a_real_step_and_an_inside_corner_still_stop_a_body() {
    for floor in floors() {
        let mut world = holding(980.0, floor);
        let step = block(304.0, 415.0, 32.0, 34.0).fixed();
        let [id, _] = add(
            &mut world,
            [block(200.0, 390.0, 20.0, 20.0).turns(false).velocity((200, 0)), step],
        );
        run(&mut world, 1.0);
        near((world.body(id).position() - Vec2::new(278.0, 390.0)).length(), 0.0, 0.2);
    }
    // A spike's tip is in the corner of a V, where each side rises from the other.
    let mut world = holding(980.0, [Body::line([(-99, -99), (0, 0), (99, -99)]).at((0, 0))]);
    let [id] =
        add(&mut world, [Body::polygon([(0, 0), (-5, -30), (5, -30)]).at((0, -1)).turns(false)]);
    run(&mut world, 2.0);
    near(world.body(id).position().length(), 0.0, 0.2);
}

#[test]
fn a_corner_that_lands_on_a_seam_stands_on_it() {
    let spike = Body::polygon([(0, 20), (-3, -20), (3, -20)]);
    let diamond = Body::polygon([(0, 20), (-20, 0), (0, -20), (20, 0)]);
    for floor in floors() {
        for (body, x, drop) in [&spike, &diamond].into_iter().flat_map(|body| {
            [
                (body, 64.0, 0.0),
                (body, 64.0, 90.0),
                (body, 64.1, 7.0),
                (body, 80.0, 7.0),
                (body, 80.0, 300.0),
            ]
        }) {
            let mut world = holding(980.0, floor.clone());
            let [id] = add(&mut world, [body.clone().at((x, 380.0 - drop)).turns(false)]);
            run(&mut world, 2.0);
            near(world.body(id).position().y, 380.0, 0.2);
        }
    }
}

#[test]
fn a_fast_ball_misses_a_peg_or_leaves_it_at_the_true_angle() {
    // 12 to the side of the peg's centre, the normal is (−0.8, 0.6).
    for (aside, want) in [(20.5, (900, 0)), (12.0, (-252, 864))] {
        let mut world = holding(0.0, [ball(0.0, 0.0).fixed()]).with_bounce(1.0);
        let [id] = add(&mut world, [ball(-103.0, aside).velocity((900, 0))]);
        run(&mut world, 0.5);
        near((world.body(id).velocity() - Vec2::from(want)).length(), 0.0, 1.0);
    }
}

#[test]
fn a_ball_never_rises_above_its_start_in_a_bowl_or_a_v() {
    let vee = Body::line([(0, 280), (320, 460), (640, 280)]).at((0, 0));
    for ground in [arc(180.0, 12), arc(180.0, 48), arc(180.0, 200), arc(180.0, 1000), vee] {
        for (x, y, bounce) in [(320.0, 260.0, 1.0), (115.0, 260.0, 1.0), (260.0, 410.0, 0.0)] {
            let mut world = holding(720.0, [ground.clone()]).with_bounce(bounce);
            let [id] = add(&mut world, [ball(x, y)]);
            for _ in 0..1800 {
                run(&mut world, DT);
                let body = world.body(id);
                let peak = body.position().y - body.velocity().length_squared() / 1440.0;
                assert!(peak > y - 1.0 && body.position().y < 460.0, "{peak} from {y}");
            }
        }
    }
}

#[test]
fn an_elastic_ball_keeps_its_speed_inside_a_ring() {
    for sides in [12, 48, 200] {
        let mut world = holding(0.0, [arc(360.0, sides)]).with_bounce(1.0);
        let [id] = add(&mut world, [ball(150.0, 260.0).velocity((0, 500))]);
        run(&mut world, 30.0);
        near(world.body(id).speed(), 500.0, 1.0);
    }
}

#[test]
fn elastic_boxes_keep_their_momentum_and_gain_no_energy() {
    let mut world = holding(0.0, []).with_bounce(1.0);
    let mut random = Random::new(1);
    for n in 0..60 {
        let at = Vec2::new(f64::from(n % 10) - 4.5, f64::from(n / 10) - 2.5) * 40.0;
        add(&mut world, [block(at.x, at.y, 20.0, 14.0).velocity(any_way(50.0, &mut random) - at)]);
    }
    let energy = |world: &World| world.bodies().map(|body| body.kinetic_energy()).sum::<f64>();
    let drift = |world: &World| world.bodies().fold(Vec2::ZERO, |sum, body| sum + body.velocity());
    let (first, mut before) = (drift(&world), energy(&world));
    for _ in 0..180 {
        run(&mut world, DT);
        assert!(energy(&world) < before * (1.0 + 1e-5));
        before = energy(&world);
    }
    near((drift(&world) - first).length(), 0.0, 0.1);
}

#[test]
fn a_body_keeps_its_speed_as_it_rolls_or_is_eased_out_of_the_floor() {
    let rolling = ball(0.0, 380.0).spin(Angle::radians(20.0)).friction(0.6);
    for (body, speed) in [(rolling, 200.0), (block(0.0, 395.0, 20.0, 20.0), 20.0)] {
        let mut world = holding(720.0, [block(0.0, 416.0, 5000.0, 32.0).fixed()]);
        let [id] = add(&mut world, [body.velocity((speed, 0))]);
        run(&mut world, 10.0);
        near(world.body(id).velocity().x, speed, speed / 200.0);
    }
}

#[test]
fn a_paddle_passes_through_what_it_pins_to_a_plate() {
    let plates =
        [block(400.0, 0.0, 4.0, 9000.0).fixed(), Body::line([(0, -4500), (0, 4500)]).at((398, 0))];
    for (speed, bounce) in
        [20.0, 150.0, 600.0, 3000.0].into_iter().flat_map(|v| [(v, 0.0), (v, 1.0)])
    {
        for (plate, count) in plates.iter().flat_map(|plate| [(plate, 1), (plate, 3)]) {
            for body in [Body::circle(10.0), Body::rect(20.0, 20.0)] {
                let row = (0..count).map(|n| body.clone().at((360 - 21 * n, 0)));
                let mut world = holding(0.0, row.chain([plate.clone()])).with_bounce(bounce);
                let [paddle] =
                    add(&mut world, [block(280.0, 0.0, 20.0, 100.0).driven().velocity((speed, 0))]);
                while world.body(paddle).position().x < 500.0 {
                    run(&mut world, DT);
                    let mut row = world.bodies().take(count as usize);
                    assert!(row.all(|body| body.position().x < 398.0), "{speed}, {bounce}");
                }
            }
        }
    }
}

#[test]
fn no_weight_and_no_rod_forces_a_body_through_a_line() {
    let line = || Body::line([(-9000, 0), (9000, 0)]).at((0, 0));
    for body in [Body::circle(3.0), Body::rect(6.0, 6.0)] {
        for mass in [1e3, 1e6] {
            let lid = block(0.0, -40.0, 60.0, 20.0).mass(mass).turns(false);
            let mut world = holding(720.0, [line(), lid]);
            let [id] = add(&mut world, [body.clone().at((0, -3)).mass(1.0)]);
            run(&mut world, 1.0);
            assert!(world.body(id).position().y < 0.0);
        }
        let mut world = holding(0.0, [line()]);
        let [hook, id] = add(&mut world, [ball(0.0, 100.0).fixed(), body.at((0, -3))]);
        world.join(Joint::rod(hook, id).length(50.0)).unwrap();
        run(&mut world, 1.0);
        assert!(world.body(id).position().y < 0.0);
    }
}

#[test]
fn a_paddle_pushes_again_what_it_has_passed_through() {
    let mut world = holding(0.0, [block(400.0, 0.0, 4.0, 300.0).fixed()]);
    let paddle = block(300.0, 0.0, 20.0, 100.0).driven().velocity((150, 0));
    let [id, paddle] = add(&mut world, [ball(360.0, 0.0), paddle]);
    run(&mut world, 1.0);
    world.body_mut(paddle).set_velocity((-150, 0));
    run(&mut world, 1.0);
    near(world.body(id).position().x, world.body(paddle).position().x - 20.0, 0.5);
}

#[test]
fn a_body_turns_as_fast_as_it_was_told_to() {
    for spin in [900.0, 3600.0, -20_000.0, 1e6] {
        let wedge = Body::polygon([(0, 0), (90, 0), (0, 30)]).at((0, 0));
        let bar = block(0.0, 0.0, 80.0, 10.0);
        for body in [wedge, ball(0.0, 0.0), bar.clone(), bar.driven()] {
            let mut world = holding(0.0, []);
            let [id] = add(&mut world, [body.spin(Angle::degrees(spin))]);
            let center = world.body(id).center_of_mass();
            run(&mut world, 1.0);
            near(world.body(id).angle().to_degrees(), spin, 0.1);
            near((world.body(id).center_of_mass() - center).length(), 0.0, 0.01);
        }
    }
}

#[test]
fn what_slides_rolls_or_starts_off_slowly_stays_awake() {
    let rolling = ball(100.0, 470.0).velocity((0.5, 0)).spin(Angle::radians(0.05)).friction(0.6);
    let slider = block(100.0, 470.0, 20.0, 20.0);
    for body in [
        rolling,
        slider.clone().velocity((0.5, 0)),
        slider.velocity((-4.5, 0)).acceleration((1, 0)),
    ] {
        let mut world = yard(720.0).with_friction(0.0);
        let [id] = add(&mut world, [body]);
        run(&mut world, 10.0);
        near(world.body(id).position().x, 105.0, 0.2);
    }
}
