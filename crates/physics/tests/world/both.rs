//! One suite for the two solvers. The exact one is held to 10⁻⁶ throughout, and the rigid one to the
//! tolerance in each test, in pixels or pixels a second.

use super::*;

#[derive(Clone, Copy)]
struct Under(Solver);

impl Under {
    fn room(self, gravity: f64) -> World {
        room(gravity).with_solver(self.0)
    }

    fn space(self) -> World {
        space().with_solver(self.0)
    }

    #[track_caller]
    fn near(self, got: f64, want: f64, rigid: f64) {
        near(got, want, if self.0 == Solver::Exact { 1e-6 } else { rigid });
    }

    #[track_caller]
    fn at(self, got: Vec2, want: impl Into<Vec2>, rigid: f64) {
        let want = want.into();
        self.near(got.x, want.x, rigid);
        self.near(got.y, want.y, rigid);
    }
}

macro_rules! for_both {
    ($($name:ident),*) => {
        mod exact { $(#[test] fn $name() { super::$name(super::Under(super::Solver::Exact)) })* }
        mod rigid { $(#[test] fn $name() { super::$name(super::Under(super::Solver::Rigid)) })* }
    };
}

for_both!(
    a_throw_follows_its_parabola_within_steps_too,
    drag_takes_a_body_to_the_wind,
    an_orbit_stays_round,
    a_force_lasts_one_step_and_an_impulse_none,
    an_elastic_ball_keeps_nearly_all_its_height,
    a_slow_ball_neither_sleeps_nor_sticks,
    two_moving_bodies_use_the_lower_bounce,
    a_fixed_body_that_names_a_bounce_overrides,
    friction_stops_a_slide_and_ice_overrides_it,
    a_disc_rolls_at_two_thirds_of_its_speed,
    a_change_of_friction_reaches_a_resting_body,
    a_box_slides_over_the_seams_between_tiles,
    a_bullet_passes_nothing,
    a_body_wraps_or_starts_inside,
    a_landing_is_reported_once_and_so_is_leaving,
    a_one_way_platform_stops_only_what_comes_down,
    a_wall_at_the_side_is_touched_but_is_no_ground,
    a_paddle_strikes_as_if_it_had_no_end_of_mass,
    only_walls_stop_a_paddle,
    a_lift_carries_its_load_up_sideways_and_down,
    a_sensor_notices_and_stops_nothing,
    groups_and_collide_let_bodies_pass,
    a_paused_body_is_out_of_play_until_it_resumes,
    a_sleeper_falls_when_its_platform_is_removed,
    a_removal_parts_even_in_a_step_of_no_time,
    bricks_can_be_removed_while_their_contacts_are_read,
    a_world_in_metres_behaves_as_one_in_pixels,
    a_restored_snapshot_runs_the_same_to_the_bit
);

fn a_throw_follows_its_parabola_within_steps_too(under: Under) {
    let mut world = under.room(400.0);
    let [id] = add(&mut world, [ball(50.0, 300.0).velocity((200, -300)).acceleration((40, 0))]);
    run(&mut world, 1.0);
    for t in [1.0, 0.99] {
        let want = (50.0 + 200.0 * t + 20.0 * t * t, 300.0 - 300.0 * t + 200.0 * t * t);
        under.at(world.body(id).at(t).position(), want, 1.0);
    }
    under.at(world.body(id).velocity(), (240, 100), 0.01);
    under.at(world.body(id).acceleration(), (40, 400), 0.1);
}

fn drag_takes_a_body_to_the_wind(under: Under) {
    let mut world = under.space().with_wind((30, 0));
    let [id] = add(&mut world, [ball(0.0, 0.0).velocity((0, 100)).drag(2.0)]);
    run(&mut world, 1.0);
    let left = (-2.0_f64).exp();
    under.at(world.body(id).velocity(), (30.0 * (1.0 - left), 100.0 * left), 0.01);
}

fn an_orbit_stays_round(under: Under) {
    let mut world = under.space().with_attraction(1.0);
    let sun = ball(0.0, 0.0).mass(4e6).fixed();
    let [_, id] = add(&mut world, [sun, ball(100.0, 0.0).mass(1.0).velocity((0, 200))]);
    for _ in 0..60 {
        run(&mut world, 1.0);
        near(
            world.body(id).position().length(),
            100.0,
            if under.0 == Solver::Exact { 0.1 } else { 1.0 },
        );
    }
}

fn a_force_lasts_one_step_and_an_impulse_none(under: Under) {
    let mut world = under.space();
    let [id] = add(&mut world, [ball(0.0, 0.0).mass(2.0)]);
    world.body_mut(id).apply_force((1200, 0)).apply_impulse((0, 50));
    run(&mut world, 1.0);
    under.at(world.body(id).velocity(), (10, 25), 1e-3);
}

fn an_elastic_ball_keeps_nearly_all_its_height(under: Under) {
    let mut world = under.room(720.0);
    let [id] = add(&mut world, [ball(320.0, 110.0)]);
    assert_eq!(run(&mut world, 2.0).len(), 1);
    let body = world.body(id);
    under.near(body.position().y - body.velocity().length_squared() / 1440.0, 110.0, 15.0);
}

fn a_slow_ball_neither_sleeps_nor_sticks(under: Under) {
    let mut world = under.room(0.0);
    let [id] = add(&mut world, [ball(628.0, 100.0).velocity((0.5, 0))]);
    assert_eq!(run(&mut world, 10.0).len(), 1);
    under.at(world.body(id).velocity(), (-0.5, 0), 0.01);
}

fn two_moving_bodies_use_the_lower_bounce(under: Under) {
    let mut world = under.space();
    let bodies =
        [ball(0.0, 0.0).velocity((120, 0)).mass(1.0), ball(81.0, 0.0).mass(2.0).bounce(0.5)];
    let [a, b] = add(&mut world, bodies);
    let [contact] = run(&mut world, 1.0)[..] else { panic!("not one impact") };
    under.at(world.body(a).velocity(), (0, 0), 0.01);
    under.at(world.body(b).velocity(), (60, 0), 0.01);
    assert_eq!((contact.a, contact.b, contact.lasting), (a, Other::Body(b), false));
    under.near(contact.time, 61.0 / 120.0, DT);
    under.near(contact.impulse, 120.0, 0.01);
    under.at(contact.point, (71, 0), 1.0);
    under.at(contact.normal, (1, 0), 1e-4);
}

fn a_fixed_body_that_names_a_bounce_overrides(under: Under) {
    for (own, want) in [(None, -50.0), (Some(1.5), -150.0), (Some(0.2), -20.0)] {
        let mut world = under.space().with_bounce(0.0);
        let post = own.into_iter().fold(block(60.0, 0.0, 20.0, 100.0).fixed(), Body::bounce);
        let [_, id] = add(&mut world, [post, ball(0.0, 0.0).velocity((100, 0)).bounce(0.5)]);
        assert_eq!(run(&mut world, 1.0)[0].a, id);
        under.at(world.body(id).velocity(), (want, 0), 0.01);
    }
}

fn friction_stops_a_slide_and_ice_overrides_it(under: Under) {
    for (own, way) in [(None, 40.0), (Some(0.1), 200.0)] {
        let mut world = under.room(1000.0).with_bounce(0.0);
        let floor = own.into_iter().fold(block(320.0, 410.0, 600.0, 20.0).fixed(), Body::friction);
        let slider = block(100.0, 390.0, 40.0, 20.0).velocity((200, 0)).friction(0.5);
        let [_, id] = add(&mut world, [floor, slider]);
        run(&mut world, 4.0);
        under.at(world.body(id).position(), (100.0 + way, 390), 1.0);
        assert_eq!(world.body(id).velocity(), Vec2::ZERO);
        assert!(world.body(id).is_asleep());
    }
}

fn a_disc_rolls_at_two_thirds_of_its_speed(under: Under) {
    let mut world = under.room(1000.0).with_bounce(0.0).with_friction(0.5);
    let [rolls, slides] =
        [true, false].map(|turns| ball(20.0, 470.0).velocity((300, 0)).turns(turns));
    let [rolls, slides] = add(&mut world, [rolls.ignore(1), slides.group(1)]);
    run(&mut world, 1.0);
    under.near(world.body(rolls).velocity().x, 200.0, 1.0);
    under.near(world.body(rolls).spin().to_radians(), 20.0, 0.2);
    // It slips for 0.2 s, at half its last spin on average.
    under.near(world.body(rolls).angle().to_radians(), 18.0, 0.1);
    under.near(world.body(slides).position().x, 110.0, 1.0);
}

fn a_change_of_friction_reaches_a_resting_body(under: Under) {
    let mut world = under.room(0.0).with_gravity((100, 1000)).with_bounce(0.0).with_friction(0.5);
    let [id] = add(&mut world, [block(100.0, 470.0, 40.0, 20.0)]);
    run(&mut world, 2.0);
    world.set_friction(0.0);
    run(&mut world, 1.0);
    under.near(world.body(id).velocity().x, 100.0, 1.0);
}

fn a_box_slides_over_the_seams_between_tiles(under: Under) {
    let mut world = under.room(720.0).with_bounce(0.0);
    (0..32).for_each(|n| {
        _ = add(&mut world, [block(10.0 + 20.0 * f64::from(n), 410.0, 20.0, 20.0).fixed()]);
    });
    let [id] = add(&mut world, [block(30.0, 390.0, 20.0, 20.0).velocity((200, 0))]);
    run(&mut world, 2.0);
    under.at(world.body(id).velocity(), (200, 0), 0.1);
}

fn a_bullet_passes_nothing(under: Under) {
    let thin = [Body::line([(300, -50), (300, 50)]), block(300.0, 0.0, 2.0, 100.0).mass(1e6)];
    for target in thin.into_iter().chain([ball(600.0, 0.0).velocity((-9000, 0))]) {
        let mut world = under.space();
        let [id, _] = add(&mut world, [ball(0.0, 0.0).velocity((9000, 0)), target]);
        run(&mut world, 0.2);
        near(world.body(id).velocity().x, -9000.0, 10.0);
    }
    let mut world = under.room(0.0);
    let [id] = add(&mut world, [ball(320.0, 240.0).velocity((1e6, 7e5))]);
    for _ in 0..200 {
        run(&mut world, DT);
        assert!(world.area().contains(world.body(id).position()));
    }
}

fn a_body_wraps_or_starts_inside(under: Under) {
    let walls =
        Walls::all(Wall::Wrap).with(Side::Top, Wall::Bounce).with(Side::Bottom, Wall::Bounce);
    let mut world = under.room(0.0).with_walls(walls);
    let [id] = add(&mut world, [ball(600.0, -50.0).velocity((100, 0))]);
    run(&mut world, 1.0);
    under.at(world.body(id).position(), (60, 10), 0.1);
    under.at(world.body(id).velocity(), (100, 0), 0.01);
}

fn a_landing_is_reported_once_and_so_is_leaving(under: Under) {
    let mut world = under.room(1000.0).with_bounce(0.0);
    let [id] = add(&mut world, [block(320.0, 345.0, 20.0, 20.0).mass(2.0)]);
    let [contact] = run(&mut world, 3.0)[..] else { panic!("not one contact") };
    assert_eq!((contact.b, contact.lasting), (Other::Wall(Side::Bottom), true));
    under.near(contact.point.y, 480.0, 0.1);
    under.near(contact.impulse, 1000.0, 40.0);
    world.body_mut(id).set_velocity((0, -300));
    let mut partings = 0;
    for _ in 0..10 {
        run(&mut world, DT);
        partings += world.partings().len();
        assert_eq!(world.body(id).ground(), None);
    }
    assert_eq!(partings, 1);
}

fn a_one_way_platform_stops_only_what_comes_down(under: Under) {
    let mut world = under.room(720.0).with_bounce(0.0);
    let platform = block(320.0, 305.0, 200.0, 10.0).fixed().one_way();
    let [strong, weak] =
        [(300.0, -600), (350.0, -380)].map(|(x, up)| ball(x, 400.0).velocity((0, up)));
    let [id, weak, platform] = add(&mut world, [strong, weak, platform]);
    run(&mut world, 0.5);
    assert_eq!(world.body(id).ground(), None);
    run(&mut world, 2.0);
    under.at(world.body(id).position(), (300, 290), 0.1);
    under.at(world.body(weak).position(), (350, 470), 0.1);
    assert_eq!(world.body(id).ground(), Some(Other::Body(platform)));
}

fn a_wall_at_the_side_is_touched_but_is_no_ground(under: Under) {
    let mut world = under.room(10.0).with_bounce(0.0);
    let [id] = add(&mut world, [ball(600.0, 100.0).acceleration((500, 0))]);
    run(&mut world, 1.0);
    assert_eq!(world.body(id).touching().collect::<Vec<_>>(), [Other::Wall(Side::Right)]);
    assert_eq!(world.body(id).ground(), None);
}

fn a_paddle_strikes_as_if_it_had_no_end_of_mass(under: Under) {
    let mut world = under.space();
    let paddle = block(0.0, 0.0, 10.0, 80.0).driven().velocity((100, 0));
    let [paddle, id] = add(&mut world, [paddle, ball(65.0, 0.0).mass(1e9)]);
    run(&mut world, 1.0);
    under.at(world.body(paddle).position(), (100, 0), 0.01);
    under.at(world.body(id).position(), (165, 0), 2.0);
}

fn only_walls_stop_a_paddle(under: Under) {
    let mut world = under.room(720.0).with_bounce(0.5);
    let paddle = block(520.0, 100.0, 40.0, 10.0).driven().velocity((200, 0));
    let [paddle, _] = add(&mut world, [paddle, ball(580.0, 100.0).fixed()]);
    let [contact] = run(&mut world, 1.0)[..] else { panic!("not one impact") };
    assert_eq!(contact.b, Other::Wall(Side::Right));
    under.at(world.body(paddle).position(), (570, 100), 2.0);
}

fn a_lift_carries_its_load_up_sideways_and_down(under: Under) {
    let mut world = under.room(1000.0).with_bounce(0.0).with_friction(1.0);
    let lift = block(200.0, 405.0, 200.0, 10.0).driven();
    let [lift, load] = add(&mut world, [lift, block(200.0, 390.0, 20.0, 20.0)]);
    for velocity in [(0, 0), (0, -100), (50, 0), (0, 100)] {
        world.body_mut(lift).set_velocity(velocity);
        run(&mut world, 1.0);
        under.at(world.body(load).velocity(), velocity, 0.1);
        under.near(world.body(load).position().y, world.body(lift).position().y - 15.0, 0.1);
        assert_eq!(world.body(load).ground(), Some(Other::Body(lift)));
    }
}

fn a_sensor_notices_and_stops_nothing(under: Under) {
    for (speed, driven) in [(100.0, false), (100.0, true), (60_000.0, false)] {
        let mut world = under.space();
        let (gate, body) =
            (block(65.0, 0.0, 10.0, 100.0).fixed(), ball(0.0, 0.0).velocity((speed, 0)));
        let [id, gate] =
            add(&mut world, [if driven { body.driven() } else { body }, gate.sensor()]);
        let (mut contacts, mut partings) = (Vec::new(), 0);
        for step in 0..60 {
            contacts.extend(run(&mut world, DT));
            partings += world.partings().len();
            if step == 40 && speed == 100.0 {
                assert_eq!(world.body(gate).touching().collect::<Vec<_>>(), [Other::Body(id)]);
            }
        }
        assert_eq!((contacts.len(), partings), (1, 1));
        under.near(contacts[0].time, 50.0 / speed, 2.1 * DT);
        assert_eq!(contacts[0].partner_of(gate), Some(Other::Body(id)));
        under.at(world.body(id).position(), (speed, 0), speed * 1e-5);
    }
}

fn groups_and_collide_let_bodies_pass(under: Under) {
    let mut world = under.room(0.0);
    let ghost = ball(20.0, 50.0).velocity((100, 0)).ignore(63);
    let passed = [ball(45.0, 50.0).group(63), ball(60.0, 50.0).collide(Collide::Walls)];
    let [ghost, solid] = add(&mut world, [ghost, ball(120.0, 50.0).group(4)]);
    add(&mut world, passed);
    let [gone] = add(&mut world, [ball(20.0, 200.0).velocity((-100, 0)).collide(Collide::None)]);
    let [contact] = run(&mut world, 1.0)[..] else { panic!("not one impact") };
    assert_eq!(contact.partner_of(ghost), Some(Other::Body(solid)));
    under.at(world.body(gone).position(), (-80, 200), 0.01);
}

fn a_paused_body_is_out_of_play_until_it_resumes(under: Under) {
    let mut world = under.space();
    let waiting = ball(50.0, 0.0).velocity((0, 30)).paused(true);
    let [_, id] = add(&mut world, [ball(0.0, 0.0).velocity((100, 0)), waiting]);
    assert_eq!(run(&mut world, 1.0), []);
    at(world.body(id).position(), (50, 0));
    world.body_mut(id).set_paused(false);
    run(&mut world, 1.0);
    under.at(world.body(id).position(), (50, 30), 0.01);
}

fn a_sleeper_falls_when_its_platform_is_removed(under: Under) {
    let mut world = under.space().with_gravity((0, 1000)).with_bounce(0.0);
    let platform = block(0.0, 125.0, 200.0, 10.0).fixed();
    let [id, platform] = add(&mut world, [block(0.0, 0.0, 40.0, 40.0), platform]);
    run(&mut world, 3.0);
    assert!(world.body(id).is_asleep());
    world.remove(platform);
    assert_eq!(world.body(id).touching().count(), 0);
    assert_eq!(run(&mut world, DT), []);
    assert_eq!(world.partings().len(), 1);
    under.at(world.body(id).velocity(), (0, 1000.0 * DT), 0.01);
    assert_eq!(run(&mut world, 1.0), []);
}

fn a_removal_parts_even_in_a_step_of_no_time(under: Under) {
    let mut world = under.space().with_gravity((0, 1000)).with_bounce(0.0);
    let platform = block(0.0, 125.0, 200.0, 10.0).fixed();
    let [id, platform] = add(&mut world, [block(0.0, 0.0, 40.0, 40.0), platform]);
    run(&mut world, 1.0);
    world.remove(platform);
    world.step(0.0).unwrap();
    let [parting] = world.partings() else { panic!("not one parting") };
    assert_eq!(parting.partner_of(id), Some(Other::Body(platform)));
    run(&mut world, DT);
    assert_eq!(world.partings(), []);
}

fn bricks_can_be_removed_while_their_contacts_are_read(under: Under) {
    let mut world = under.space();
    let [left, right] = [-20.0, 20.0].map(|x| block(x, 0.0, 40.0, 20.0).fixed());
    let [id, left, right] = add(&mut world, [ball(0.0, 70.5).velocity((0, -100)), left, right]);
    for _ in 0..60 {
        for contact in run(&mut world, DT) {
            let Some(Other::Body(brick)) = contact.partner_of(id) else { continue };
            [brick, left, right].into_iter().for_each(|brick| _ = world.remove(brick));
        }
    }
    assert_eq!(world.len(), 1);
    under.at(world.body(id).velocity(), (0, 100), 0.01);
}

fn a_world_in_metres_behaves_as_one_in_pixels(under: Under) {
    let mut world = under.room(9.8).with_area((0, 0, 6.4, 4.8)).with_bounce(0.0).with_friction(0.5);
    let [_, _, top] = add(&mut world, [4.7, 4.4, 4.0].map(|y| block(3.0, y, 0.2, 0.2)));
    run(&mut world, 3.0);
    under.at(world.body(top).position(), (3, 4.3), 0.003);
}

fn a_restored_snapshot_runs_the_same_to_the_bit(under: Under) {
    let mut world =
        under.room(720.0).with_area((0, 0, 200, 300)).with_bounce(0.4).with_friction(0.3);
    scatter(&mut world, 150, &mut Random::new(2), |_| Body::circle(6.0).turns(true));
    assert!(deepest_overlap(&world) < 0.1);
    for seconds in [0.0, 0.3, 0.6, 3.0] {
        run(&mut world, seconds);
        let (snapshot, before) = (world.snapshot(), world.state_hash());
        let play = |world: &mut World| {
            world.remove(world.bodies().map(|body| body.id()).min().unwrap());
            (run(world, 0.5), world.state_hash())
        };
        let first = play(&mut world);
        world.restore(&snapshot);
        assert_eq!(world.state_hash(), before);
        assert!(play(&mut world) == first && first.1 != before);
    }
}
