//! What games need: platforms, paddles, sensors, groups, queries, removal and snapshots.

use super::*;

#[test]
fn a_one_way_platform_stops_only_what_comes_down() {
    let mut world = room(720.0).with_bounce(0.0);
    let platform = block(320.0, 305.0, 200.0, 10.0).fixed().one_way();
    let [id, platform] = add(&mut world, [ball(320.0, 400.0).velocity((0, -600)), platform]);
    run(&mut world, 0.5);
    assert_eq!(world.body(id).ground(), None);
    run(&mut world, 2.0);
    at(world.body(id).position(), (320, 290));
    assert_eq!(world.body(id).ground(), Some(Other::Body(platform)));
}

#[test]
fn a_wall_at_the_side_is_touched_but_is_no_ground() {
    let mut world = room(0.0).with_gravity((0, 10)).with_bounce(0.0);
    let [id] = add(&mut world, [ball(600.0, 100.0).acceleration((500, 0))]);
    run(&mut world, 1.0);
    assert_eq!(world.body(id).touching().collect::<Vec<_>>(), [Other::Wall(Side::Right)]);
    assert_eq!(world.body(id).ground(), None);
}

#[test]
fn a_paddle_strikes_as_if_it_had_no_end_of_mass() {
    let mut world = space();
    let paddle = block(0.0, 0.0, 10.0, 80.0).driven().velocity((100, 0));
    let [paddle, id] = add(&mut world, [paddle, ball(65.0, 0.0).mass(1e9)]);
    run(&mut world, 1.0);
    at(world.body(paddle).position(), (100, 0));
    at(world.body(id).position(), (165, 0));
}

#[test]
fn a_lift_carries_its_load_up_sideways_and_down() {
    let mut world = room(1000.0).with_bounce(0.0).with_friction(1.0);
    let lift = block(200.0, 405.0, 200.0, 10.0).driven();
    let [lift, load] = add(&mut world, [lift, block(200.0, 390.0, 20.0, 20.0)]);
    for velocity in [(0, 0), (0, -100), (50, 0), (0, 100)] {
        world.body_mut(lift).set_velocity(velocity);
        run(&mut world, 1.0);
        at(world.body(load).velocity(), velocity);
        near(world.body(load).position().y, world.body(lift).position().y - 15.0, 1e-6);
        assert_eq!(world.body(load).ground(), Some(Other::Body(lift)));
    }
}

#[test]
fn a_sensor_notices_even_a_bullet_and_stops_nothing() {
    for speed in [100.0, 60_000.0] {
        let mut world = space();
        let gate = block(65.0, 0.0, 10.0, 100.0).fixed().sensor();
        let [id, gate] = add(&mut world, [ball(0.0, 0.0).velocity((speed, 0)), gate]);
        let (mut contacts, mut partings) = (Vec::new(), 0);
        for _ in 0..60 {
            contacts.extend(run(&mut world, DT));
            partings += world.partings().len();
        }
        assert_eq!((contacts.len(), partings), (1, 1));
        near(contacts[0].time, 50.0 / speed, 1e-9);
        assert_eq!(contacts[0].partner_of(gate), Some(Other::Body(id)));
        at(world.body(id).position(), (speed, 0));
    }
}

#[test]
fn a_body_passes_through_the_groups_it_ignores() {
    let mut world = space();
    let ghost = ball(0.0, 0.0).velocity((100, 0)).ignore(3);
    let [ghost, _, solid] =
        add(&mut world, [ghost, ball(40.0, 0.0).group(3), ball(100.0, 0.0).group(4)]);
    let [contact] = run(&mut world, 1.0)[..] else { panic!("not one impact") };
    assert_eq!(contact.partner_of(ghost), Some(Other::Body(solid)));
}

#[test]
fn queries_find_bodies_by_point_area_and_ray() {
    let mut world = space();
    let line = Body::line([(200, -50), (300, 50)]);
    let [disc, square, line] =
        add(&mut world, [ball(0.0, 0.0), block(15.0, 0.0, 20.0, 20.0), line]);
    let ids = |bodies: &mut dyn Iterator<Item = BodyRef>| {
        bodies.map(|body| body.id()).collect::<Vec<_>>()
    };
    assert_eq!(ids(&mut world.bodies_at((7, 0))), [square, disc]);
    assert_eq!(ids(&mut world.bodies_at((-9, 9))), []);
    assert_eq!(ids(&mut world.bodies_in((-20, -20, 12, 12))), []);
    assert_eq!(ids(&mut world.bodies_in((20, -5, 230, 10))), [line, square]);

    let hits = world.ray((-100, 6), (400, 6));
    assert_eq!(hits.iter().map(|hit| hit.body).collect::<Vec<_>>(), [disc, square, line]);
    at(hits[0].normal, (-0.8, 0.6));
    at(hits[2].point, (256, 6));
    near(hits[1].distance, 105.0, 1e-6);
    assert_eq!(world.ray((0, 0), (4, 0)), []);
}

#[test]
fn a_platform_removed_at_first_touch_is_never_met_again() {
    let mut world = space().with_gravity((0, 1000)).with_bounce(0.0);
    let platform = block(0.0, 125.0, 200.0, 10.0).fixed();
    let [id, platform] = add(&mut world, [block(0.0, 0.0, 40.0, 40.0), platform]);
    while run(&mut world, DT).is_empty() {}
    world.remove(platform);
    assert_eq!(run(&mut world, DT), []);
    at(world.body(id).velocity(), (0, 1000.0 * DT));
    assert_eq!(run(&mut world, 1.0), []);
    assert_eq!(world.body(id).touching().count(), 0);
}

#[test]
fn bricks_can_be_removed_while_their_contacts_are_read() {
    let mut world = space();
    let [left, right] = [-20.0, 20.0].map(|x| block(x, 0.0, 40.0, 20.0).fixed());
    let [id, left, _] = add(&mut world, [ball(0.0, 70.0).velocity((0, -100)), left, right]);
    for _ in 0..60 {
        for contact in run(&mut world, DT) {
            let Some(Other::Body(brick)) = contact.partner_of(id) else { continue };
            world.remove(brick);
            world.remove(left);
        }
    }
    assert_eq!(world.len(), 1);
    at(world.body(id).velocity(), (0, 100));
}

#[test]
fn a_restored_snapshot_runs_the_same_to_the_bit() {
    let mut world =
        World::new(200.0, 300.0).with_gravity((0, 720)).with_bounce(0.4).with_friction(0.3);
    scatter(&mut world, 150, &mut Random::new(2), |_| Body::circle(6.0).turns());
    run(&mut world, 0.9);
    let (snapshot, before) = (world.snapshot(), world.state_hash());
    let (contacts, after) = (run(&mut world, 0.5), world.state_hash());
    assert_ne!(before, after);
    world.restore(&snapshot);
    assert_eq!(world.state_hash(), before);
    assert_eq!((run(&mut world, 0.5), world.state_hash()), (contacts, after));
}
