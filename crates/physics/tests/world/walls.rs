use crate::*;

/// A body takes a different path through the code when it meets only the walls.
const BOTH: [Collide; 2] = [Collide::All, Collide::Walls];

#[test]
fn flight_follows_the_closed_form() {
    let mut world = space().with_gravity((0, 720));
    let push = Vec2::polar(180.0, Angle::degrees(30.0));
    let body = ball(0.0, 0.0).velocity((50, -400)).acceleration(push).spin(Angle::degrees(90.0));
    let id = world.add(body).unwrap();
    run(&mut world, 10.0);
    at(world.body(id).position(), (500.0 + 4500.0 * 3f64.sqrt(), -4000.0 + 50.0 * 810.0));
    near(world.body(id).angle().to_degrees(), 900.0, 1e-9);
}

#[test]
fn walls_fold_the_path_at_any_speed() {
    for collide in BOTH {
        for (speed, seconds) in [(5.0, 600.0), (180.0, 600.0), (100_000.0, 2.0)] {
            let mut world = room(0.0).with_area((1, 65, 638, 414));
            let body = Body::rect(30.0, 50.0).at((100, 200)).velocity((speed, -0.7 * speed));
            let id = world.add(body.collide(collide)).unwrap();
            run(&mut world, seconds);
            let far = speed * seconds;
            let want = (folded(100.0, far, 16.0, 624.0), folded(200.0, -0.7 * far, 90.0, 454.0));
            at(world.body(id).position(), want);
        }
    }
}

#[test]
fn elastic_ball_returns_to_its_height() {
    let drops = (150..=160).map(|height| (4.0, 540.0, f64::from(height), 50));
    for (radius, g, height, bounces) in
        drops.chain([(10.0, 1000.0, 400.0, 100), (10.0, 720.0, 0.01, 900)])
    {
        for collide in BOTH {
            let (mut world, floor) = (room(g), 480.0 - radius);
            let id =
                world.add(Body::circle(radius).at((320, floor - height)).collide(collide)).unwrap();
            let fall = (2.0 * height / g).sqrt();
            for bounce in 1..=bounces {
                let peak = 2.0 * fall * f64::from(bounce);
                while world.time() < peak {
                    world.step(DT).unwrap();
                }
                near((floor - world.body(id).at(peak).position().y) / height, 1.0, 1e-9);
            }
        }
    }
}

#[test]
fn impacts_are_reported_at_their_true_time() {
    for collide in BOTH {
        let mut world = room(720.0);
        let id = world.add(ball(320.0, 110.0).bounce(0.8).mass(2.0).collide(collide)).unwrap();
        let contacts = run(&mut world, 12.0);
        let (mut time, mut speed) = (1.0, 720.0);
        for contact in &contacts[..12] {
            assert_eq!(
                (contact.a, contact.b, contact.lasting),
                (id, Other::Wall(Side::Bottom), false)
            );
            near(contact.time, time, 1e-9);
            near(contact.impulse, 2.0 * 1.8 * speed, 1e-6);
            at(contact.point, (320, 480));
            at(contact.normal, (0, 1));
            speed *= 0.8;
            time += 2.0 * speed / 720.0;
        }
        assert_eq!(contacts.iter().position(|contact| contact.lasting), Some(contacts.len() - 1));
    }
}

#[test]
fn slow_glancing_ball_bounces() {
    for collide in BOTH {
        let mut world = World::new(2000.0, 600.0);
        let id = world.add(ball(100.0, 585.0).velocity((300, 5)).collide(collide)).unwrap();
        near(run(&mut world, 2.0)[0].time, 1.0, 1e-9);
        at(world.body(id).velocity(), (300, -5));
        at(world.body(id).position(), (700, 585));
    }
}

#[test]
fn a_start_at_or_in_a_wall_keeps_its_velocity() {
    for (x, collide) in [780, 790, 5000].into_iter().flat_map(|x| BOTH.map(|collide| (x, collide)))
    {
        let mut world = World::new(800.0, 600.0);
        let id =
            world.add(Body::circle(20.0).at((x, 100)).velocity((-60, 0)).collide(collide)).unwrap();
        assert_eq!(run(&mut world, 1.0), []);
        at(world.body(id).position(), (720, 100));
    }
}

#[test]
fn a_ball_truly_rests() {
    for collide in BOTH {
        let mut world = room(1000.0);
        let id = world.add(ball(320.0, 370.0).bounce(0.5).collide(collide)).unwrap();
        let ideal = 0.2f64.sqrt() * 3.0;
        near(run(&mut world, 2.0).last().unwrap().time, ideal, DT);
        let rest = world.body(id).position();
        at(rest, (320, 470));
        for _ in 0..480 {
            assert_eq!(run(&mut world, DT), []);
            assert_eq!((world.body(id).position(), world.body(id).velocity()), (rest, Vec2::ZERO));
        }
    }
}

#[test]
fn a_resting_ball_slides_unreported_and_leaves_when_gravity_turns() {
    for collide in BOTH {
        let mut world = room(720.0);
        let id = world.add(ball(100.0, 470.0).collide(collide)).unwrap();
        assert!(matches!(run(&mut world, 1.0)[..], [Contact { lasting: true, .. }]));
        world.body_mut(id).set_velocity((50, 0));
        assert_eq!(run(&mut world, 1.0), []);
        world.set_gravity((0, -720));
        run(&mut world, 0.5);
        at(world.body(id).position(), (175, 380));
    }
}

#[test]
fn the_step_rate_changes_nothing() {
    let ends = [30, 60, 144, 240].map(|rate| {
        let mut world = room(720.0);
        let id = world.add(ball(100.0, 60.0).velocity((200, 0)).bounce(0.95)).unwrap();
        (0..10 * rate).for_each(|_| world.step(1.0 / f64::from(rate)).unwrap());
        world.body(id).position()
    });
    ends.iter().for_each(|&end| at(end, ends[0]));
}

#[test]
fn each_side_has_its_own_wall() {
    for collide in BOTH {
        let walls =
            Walls::all(Wall::Wrap).with(Side::Top, Wall::None).with(Side::Bottom, Wall::Bounce);
        let mut world = room(0.0).with_walls(walls);
        let id = world.add(ball(650.0, 370.0).velocity((-730, 100)).collide(collide)).unwrap();
        at(world.body(id).position(), (10, 370));
        assert_eq!(run(&mut world, 10.0).len(), 1);
        at(world.body(id).position(), ((10.0f64 - 7300.0).rem_euclid(640.0), 470 - 900));
    }
}

#[test]
fn shrinking_walls_strand_nobody() {
    for collide in BOTH {
        let mut world = room(0.0);
        let id = world.add(ball(600.0, 400.0).velocity((-30, -40)).collide(collide)).unwrap();
        world.set_area((0, 0, 200, 10));
        run(&mut world, 1.0);
        at(world.body(id).position(), (160, 5));
        world.set_area((0, 0, 640, 480));
        at(world.body(id).velocity(), (-30, -40));
    }
}

#[test]
fn a_step_with_endless_impacts_ends_and_says_so() {
    for collide in BOTH {
        let mut world = World::new(20.001, 480.0);
        let id = world.add(ball(10.0, 100.0).velocity((1e6, 0)).collide(collide)).unwrap();
        world.step(DT).unwrap();
        assert_eq!(world.stalled(), 1);
        near(world.body(id).position().x, 10.0, 2e-3);
        near(world.body(id).velocity().length(), 1e6, 1e-6);
    }
}

#[test]
fn any_moment_of_the_step_can_be_seen() {
    let mut random = Random::new(7);
    for collide in BOTH {
        let mut world = room(0.0);
        let id = world.add(ball(100.0, 100.0).velocity((90_000, 0)).collide(collide)).unwrap();
        for _ in 0..1200 {
            world.step(DT).unwrap();
            let time = world.time() - random.range(0.0..DT);
            near(
                world.body(id).at(time).position().x,
                folded(100.0, 9e4 * time, 10.0, 630.0),
                1e-5,
            );
        }
    }
}
