//! Bodies that walk. The hero is 20 × 32, and so climbs steps of 8.

use super::*;

const HALF: Vec2 = Vec2::new(10.0, 16.0);

/// The hero with its feet here, among bodies that are rough.
fn level<const N: usize>(feet: (f64, f64), bodies: [Body; N]) -> (World, BodyId, [BodyId; N]) {
    let mut world = sky().with_friction(0.8);
    let ids = add(&mut world, bodies.map(|body| body.friction(2.0)));
    let hero = block(feet.0, feet.1 - HALF.y, 20.0, 32.0).walks(Gait::new());
    let [hero] = add(&mut world, [hero]);
    (world, hero, ids)
}

fn feet(world: &World, hero: BodyId) -> Vec2 {
    world.body(hero).position() + Vec2::new(0.0, HALF.y)
}

/// Walks for so many steps, and counts those that end in the air.
#[track_caller]
fn walk(world: &mut World, hero: BodyId, speed: f64, steps: usize) -> usize {
    world.body_mut(hero).walk(speed);
    let is_airborne = |_: &usize| {
        world.step(DT).unwrap();
        assert_eq!(world.approximation(), None, "at {}", feet(world, hero));
        world.body(hero).ground().is_none()
    };
    (0..steps).filter(is_airborne).count()
}

#[test]
fn it_lands_on_a_slope_and_stands_still() {
    for drop in [0.0, 3.0, 100.0] {
        let (mut world, hero, [slope]) =
            level((0.0, -7.5 - drop), [Body::line([(-400, 300), (400, -300)])]);
        walk(&mut world, hero, 0.0, 60);
        assert_eq!(walk(&mut world, hero, 0.0, 600), 0);
        assert!(feet(&world, hero).distance((0.0, -7.5)) < 1e-4, "{}", feet(&world, hero));
        at(world.body(hero).velocity(), (0, 0));
        at(world.body(hero).ground_normal().unwrap(), (-0.6, -0.8));
        assert_eq!(world.body(hero).ground(), Some(Other::Body(slope)));
    }
}

#[test]
fn it_keeps_to_the_ground_and_to_its_speed_over_hills() {
    for_each_seed(|random, _| {
        let (mut points, speed) = (vec![Vec2::new(-50.0, 0.0), Vec2::new(50.0, 0.0)], 300.0);
        while points[points.len() - 1].x < 1700.0 {
            let width = *random.pick(&[5.0, 20.0, 40.0, 100.0]).unwrap();
            let slope = *random.pick(&[-1.0, -0.5, 0.0, 0.3, 1.0]).unwrap();
            points.push(points[points.len() - 1] + Vec2::new(width, width * slope));
        }
        let (mut world, hero, _) = level((0.0, 0.0), [Body::line(points.clone())]);
        walk(&mut world, hero, 0.0, 2);
        for way in [1.0, -1.0] {
            let start = feet(&world, hero).x;
            for _ in 0..300 {
                assert_eq!(walk(&mut world, hero, way * speed, 1), 0);
                // It rests on the highest ground under it.
                let Vec2 { x, y } = feet(&world, hero);
                let heights = points.windows(2).flat_map(|ends| {
                    let height = |at: f64| {
                        ends[0].y + (at - ends[0].x) * (ends[1] - ends[0]).y / (ends[1] - ends[0]).x
                    };
                    let under = [(x - 10.0).max(ends[0].x), (x + 10.0).min(ends[1].x)];
                    under.map(height).into_iter().filter(move |_| under[0] <= under[1])
                });
                near(y, heights.fold(f64::MAX, f64::min), 1e-3);
            }
            near(feet(&world, hero).x - start, way * 1500.0, 15.0);
        }
    });
}

#[test]
fn it_keeps_to_a_smooth_curve() {
    let hills = (-2..40).map(|n| (f64::from(n) * 50.0, 25.0 * (f64::from(n) * 1.3).sin()));
    let (mut world, hero, _) = level((0.0, -30.0), [Body::curve(hills)]);
    run(&mut world, 1.0);
    world.body_mut(hero).walk(200.0);
    for _ in 0..300 {
        world.step(DT).unwrap();
        assert!(world.body(hero).ground().is_some(), "at {}", feet(&world, hero));
    }
    near(feet(&world, hero).x, 1000.0, 20.0);
}

#[test]
fn it_climbs_small_steps_and_comes_down_them_but_stops_at_a_high_one() {
    let stair = |x: f64, top: f64| block(x + 500.0, top + 50.0, 1000.0, 100.0).fixed();
    let stairs = [stair(-500.0, 0.0), stair(50.0, -8.0), stair(80.0, -11.0), stair(200.0, -19.5)];
    for speed in [20.0, 120.0, 900.0] {
        let (mut world, hero, _) = level((0.0, 0.0), stairs.clone());
        walk(&mut world, hero, 0.0, 1);
        assert_eq!(walk(&mut world, hero, speed, 700), 0);
        at(feet(&world, hero), (190, -11));
        assert_eq!(walk(&mut world, hero, -speed, (180.0 * 60.0 / speed) as usize), 0);
        at(feet(&world, hero), (10, 0));
    }
}

#[test]
fn it_takes_no_step_that_its_head_has_no_room_for() {
    let bodies =
        [(0.0, 50.0), (100.0, 45.0), (100.0, -86.0)].map(|(x, y)| block(x, y, 100.0, 100.0));
    let (mut world, hero, _) = level((0.0, 0.0), bodies.map(Body::fixed));
    walk(&mut world, hero, 120.0, 60);
    at(feet(&world, hero), (40, 0));
}

#[test]
fn it_cannot_climb_a_steep_slope_and_slides_down_one() {
    let ground = [(-500, 0), (50, 0), (350, -400)];
    let (mut world, hero, _) = level((0.0, 0.0), [Body::line(ground)]);
    walk(&mut world, hero, 0.0, 1);
    assert_eq!(walk(&mut world, hero, 300.0, 120), 0);
    assert!(feet(&world, hero).distance((40, 0)) < 1e-2, "{}", feet(&world, hero));

    world.body_mut(hero).set_position((190.0, -216.0));
    let airborne = walk(&mut world, hero, 300.0, 120);
    // No faster than a fall, and no slower than a slide with no friction.
    let fall = (2.0 * 200.0 / G).sqrt() * 60.0;
    assert!((fall - 2.0..fall / 0.8 + 2.0).contains(&(airborne as f64)), "{airborne}");
    near(feet(&world, hero).y, 0.0, 1e-2);
}

#[test]
fn it_jumps_and_falls_along_a_rough_wall_as_in_free_flight() {
    let tiles = [0.0, -40.0, -80.0].map(|y| block(30.0, y - 20.0, 40.0, 40.0).fixed());
    let [a, b, c] = tiles;
    let (mut world, hero, _) = level((0.0, 0.0), [Body::line([(-99, 0), (99, 0)]), a, b, c]);
    walk(&mut world, hero, 200.0, 5);
    world.body_mut(hero).jump(360.0);
    assert_eq!(world.body(hero).ground(), None);
    for n in 1..60 {
        let time = f64::from(n) * DT;
        assert_eq!(walk(&mut world, hero, 200.0, 1), 1);
        at(feet(&world, hero), (0.0, -360.0 * time + G / 2.0 * time * time));
    }
    assert!(walk(&mut world, hero, 200.0, 5) <= 1);
}

#[test]
fn it_rides_a_platform_that_turns_back_however_that_is_moved() {
    for is_swept in [false, true] {
        for way in [(120, 0), (0, 240), (-90, -300)].map(Vec2::from) {
            let (mut world, hero, [lift]) =
                level((0.0, 0.0), [block(0.0, 5.0, 200.0, 10.0).driven().one_way()]);
            walk(&mut world, hero, 0.0, 2);
            for n in 0..120 {
                let velocity = way * [1.0, -1.0, 0.0, -1.0][n / 30];
                let next = world.body(lift).position() + velocity * DT;
                let mut lift = world.body_mut(lift);
                _ = if is_swept { lift.move_to(next) } else { lift.set_velocity(velocity) };
                world.body_mut(hero).walk(30.0);
                world.step(DT).unwrap();
                assert!(world.body(hero).ground().is_some(), "{is_swept} {way} {n}");
            }
            let offset = feet(&world, hero) - world.body(lift).position();
            assert!(offset.distance((60, -5)) < 1e-3, "{is_swept} {way}: {offset}");
        }
    }
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() {
    let lift = block(0.0, 5.0, 40.0, 10.0).driven().velocity((200, -50));
    let (mut world, hero, [lift]) = level((0.0, 0.0), [lift]);
    walk(&mut world, hero, 0.0, 10);
    let offset = |world: &World| feet(world, hero) - world.body(lift).position();
    let before = offset(&world);
    world.body_mut(hero).jump(360.0);
    assert!((59..=60).contains(&walk(&mut world, hero, 0.0, 90)));
    at(offset(&world), before);
}

#[test]
fn it_drops_through_one_way_platforms_one_at_a_time_and_not_through_the_floor() {
    let ledge = |y: f64| Body::line([(-50.0, y), (50.0, y)]);
    let thick = block(0.0, 60.0, 100.0, 20.0).fixed().one_way();
    let (mut world, hero, _) = level((0.0, 0.0), [ledge(0.0).one_way(), thick, ledge(150.0)]);
    for y in [0, 50, 150, 150] {
        walk(&mut world, hero, 0.0, 60);
        at(feet(&world, hero), (0, y));
        world.body_mut(hero).drop_through();
    }
    world.body_mut(hero).jump(500.0);
    walk(&mut world, hero, 0.0, 90);
    at(feet(&world, hero), (0, 0));
}

#[test]
fn it_walks_off_a_ledge_is_thrown_by_code_and_bounces_on_a_trampoline() {
    let trampoline = block(100.0, 95.0, 150.0, 10.0).fixed().bounce(1.0);
    let (mut world, hero, _) = level((0.0, 0.0), [Body::line([(-50, 0), (20, 0)]), trampoline]);
    walk(&mut world, hero, 0.0, 1);
    world.body_mut(hero).set_velocity((0, -180));
    assert!((29..=30).contains(&walk(&mut world, hero, 0.0, 40)));
    walk(&mut world, hero, 120.0, 20);
    let heights = (0..120).map(|_| (walk(&mut world, hero, 0.0, 1), feet(&world, hero).y));
    let heights: Vec<_> = heights.collect();
    assert!(heights.iter().all(|it| it.0 == 1));
    near(heights[40..].iter().fold(90.0, |top, it| it.1.min(top)), 0.0, 0.2);
}

#[test]
fn it_walks_on_the_walls_with_y_up_pushes_a_crate_and_reports_a_sensor() {
    let mut world = room(-G);
    let hero = block(100.0, 50.0, 20.0, 32.0).walks(Gait::new());
    let coin = ball(150.0, 16.0).fixed().sensor();
    let [hero, coin, load] =
        add(&mut world, [hero, coin, block(200.0, 15.0, 30.0, 30.0).bounce(0.0).friction(0.5)]);
    world.body_mut(hero).walk(100.0);
    let contacts = run(&mut world, 3.0);
    assert_eq!(contacts.iter().filter(|it| it.partner_of(coin).is_some()).count(), 1);
    assert_eq!(
        contacts.iter().filter(|it| it.a == hero && it.b == Other::Wall(Side::Top)).count(),
        1
    );
    assert_eq!(world.body(hero).ground_normal(), Some(Vec2::new(0.0, 1.0)));
    assert!(world.body(load).position().x > 300.0);
}

#[test]
fn it_sleeps_on_level_ground_and_falls_when_that_goes() {
    let (mut world, hero, [floor]) = level((0.0, 0.0), [Body::line([(-50, 0), (50, 0)])]);
    walk(&mut world, hero, 0.0, 10);
    assert!(world.body(hero).is_asleep());
    world.remove(floor);
    assert_eq!(world.body(hero).ground(), None);
    walk(&mut world, hero, 0.0, 60);
    at(feet(&world, hero), (0.0, G / 2.0));
}

#[test]
fn what_cannot_walk_is_refused() {
    let (mut world, hero, [post]) = level((0.0, 0.0), [ball(99.0, 0.0)]);
    let square = || block(0.0, 0.0, 9.0, 9.0);
    for (body, words) in [
        (ball(0.0, 0.0).walks(Gait::new()), "upright rectangle"),
        (square().fixed().walks(Gait::new()), "can't be fixed"),
        (square().walks(Gait::new().slope(Angle::degrees(90.0))), "from 0 to 80"),
        (square().walks(Gait::new().step(f64::NAN)), "the step"),
    ] {
        assert!(world.add(body).unwrap_err().to_string().contains(words), "{words}");
    }
    assert!(world.body_mut(post).jump(9.0).check().unwrap_err().to_string().contains("`walks`"));
    assert!(world.body_mut(hero).walk(f64::NAN).check().is_err());
    assert_eq!(
        yard(G).add(square().walks(Gait::new())).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn a_long_step_whole_or_in_parts_goes_as_short_ones_do() {
    let ground = [(-50, 0), (50, 0), (110, -45), (150, -45), (190, -15), (260, -15)];
    let after = |step: &dyn Fn(&mut World)| {
        let (mut world, hero, _) = level((0.0, 0.0), [Body::line(ground)]);
        world.body_mut(hero).walk(100.0);
        step(&mut world);
        feet(&world, hero)
    };
    let short = after(&|world| drop(run(world, 3.2)));
    // It leaves the end at 2.7 s, and falls.
    assert!(short.distance((320.0, -15.0 + G / 8.0)) < 7.0, "{short}");
    let whole = after(&|world| world.step(3.2).unwrap());
    assert!(whole.distance(short) < 7.0, "{whole}");
    let parts = after(&|world| {
        world.begin_step(0.0, 3.2).unwrap();
        [0.0, 0.01, 1.0, 0.5, 2.345, 9.0, 9.0].iter().for_each(|&it| world.advance_to(it).unwrap());
    });
    assert!(parts.distance(whole) < 0.5, "{parts}");
}

#[test]
fn it_can_be_thrown_part_way_through_a_step() {
    let (mut world, hero, _) = level((0.0, 0.0), [Body::line([(-50, 0), (50, 0)])]);
    walk(&mut world, hero, 0.0, 6);
    world.begin_step(0.1, DT).unwrap();
    world.advance_to(0.1 + DT / 2.0).unwrap();
    world.body_mut(hero).set_velocity((0, -360));
    world.advance_to(1.0).unwrap();
    assert_eq!(walk(&mut world, hero, 0.0, 30), 30);
    let time = 0.5 + DT / 2.0;
    at(feet(&world, hero), (0.0, -360.0 * time + G / 2.0 * time * time));
}
