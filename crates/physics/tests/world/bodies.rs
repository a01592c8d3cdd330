use crate::*;

#[test]
fn a_wrong_body_is_refused_by_name() {
    let mut world = room(1000.0);
    let valid = world.add(ball(100.0, 100.0)).unwrap();
    let wrong = [
        (Body::circle(0.0), "radius"),
        (Body::circle(f64::NAN), "radius"),
        (Body::rect(5.0, -1.0), "height"),
        (Body::circle(400.0), "doesn't fit"),
        (ball(f64::INFINITY, 0.0), "position"),
        (ball(0.0, 0.0).velocity((f64::NAN, 0)), "velocity"),
        (ball(0.0, 0.0).bounce(8.0), "bounce"),
        (ball(0.0, 0.0).mass(0.0), "mass"),
        (Body::polygon([(0, 0), (9, 0), (2, 2), (0, 9)]), "rigid"),
        (ball(0.0, 0.0).charge(f64::NAN), "charge"),
        (ball(0.0, 0.0).quadratic_drag(-1.0), "quadratic drag"),
        (ball(0.0, 0.0).fixed().axis(Angle::ZERO), "axis"),
    ];
    for (body, word) in wrong {
        let message = world.add(body).unwrap_err().to_string();
        assert!(message.contains(word), "{message}");
    }
    run(&mut world, 0.1);
    assert_eq!(world.len(), 1);
    at(world.body(valid).position(), (100, 105));
}

#[test]
fn a_wrong_change_is_dropped_and_reported_by_the_next_step() {
    let mut world = space();
    let id = world.add(ball(0.0, 0.0).velocity((60, 0))).unwrap();
    world.body_mut(id).set_velocity((f64::NAN, 0));
    assert!(world.step(DT).unwrap_err().to_string().contains("velocity"));
    world.set_gravity((0, f64::INFINITY));
    assert!(world.step(DT).unwrap_err().to_string().contains("gravity"));
    assert!(world.step(-1.0).is_err());
    run(&mut world, 1.0);
    at(world.body(id).position(), (60, 0));
}

#[test]
fn a_removed_id_names_nothing_even_when_its_slot_is_reused() {
    let mut world = room(720.0);
    let old = world.add(ball(100.0, 100.0)).unwrap();
    assert_eq!((world.remove(old), world.remove(old)), (Some(()), None));
    assert_eq!(run(&mut world, 2.0), []);
    let new = world.add(ball(200.0, 100.0)).unwrap();
    assert!(
        world.get(old).is_none() && world.get_mut(old).is_none() && world.remove(old).is_none()
    );
    assert!(old < new && world.len() == 1);
}

#[test]
fn bodies_are_listed_by_layer_and_then_by_age() {
    let mut world = space();
    let [a, b, c] = [0.0, 1.0, -0.0].map(|layer| world.add(ball(0.0, 0.0).layer(layer)).unwrap());
    let listed = |world: &World| world.bodies().map(|body| body.id()).collect::<Vec<_>>();
    assert_eq!(listed(&world), [a, c, b]);
    world.remove(a);
    let d = world.add(ball(0.0, 0.0)).unwrap();
    world.body_mut(b).set_layer(-1.0);
    assert_eq!(listed(&world), [b, c, d]);
}

#[test]
fn a_paused_body_waits_and_then_goes_on() {
    let mut world = space().with_gravity((0, 100));
    let id = world.add(ball(0.0, 0.0).velocity((10, 0)).spin(Angle::TURN)).unwrap();
    run(&mut world, 1.0);
    world.body_mut(id).set_paused(true);
    run(&mut world, 20.0);
    at(world.body(id).position(), (10, 50));
    assert_eq!(world.body(id).velocity(), Vec2::ZERO);
    world.body_mut(id).set_paused(false);
    run(&mut world, 1.0);
    at(world.body(id).position(), (20, 200));
    near(world.body(id).angle().to_degrees(), 720.0, 1e-9);
}

#[test]
fn a_change_after_the_step_leaves_the_moments_before_it() {
    let mut world = space();
    let id = world.add(ball(0.0, 0.0).velocity((100, 0))).unwrap();
    world.step(1.0).unwrap();
    world.body_mut(id).set_position((0, 500)).set_velocity((0, 7));
    let late = world.add(ball(-90.0, 0.0).velocity((100, 0))).unwrap();
    at(world.body(id).at(0.5).position(), (50, 0));
    at(world.body(id).at(1.0).position(), (0, 500));
    at(world.body(late).at(0.5).position(), (-90, 0));
}

#[test]
fn a_turned_body_contains_the_right_points() {
    let mut world = space();
    let bar = Body::rect(100.0, 10.0).at((0, 0)).angle(Angle::degrees(45.0)).collide(Collide::None);
    let id = world.add(bar).unwrap();
    assert!(world.body(id).contains((30, 30)) && !world.body(id).contains((30, 0)));
}

#[test]
fn ids_keep_their_bodies_as_a_large_world_rearranges_its_memory() {
    let (mut world, mut random) = (World::new(6000.0, 6000.0), carom_base::Random::new(1));
    let mut places: Vec<_> =
        (0..2500).map(|n| (50 + 100 * (n % 50), 50 + 100 * (n / 50))).collect();
    random.shuffle(&mut places);
    let mut add = |at| world.add(Body::circle(4.0).at(at).layer(random.range(0.0..1.0))).unwrap();
    let mut bodies: Vec<_> = places.into_iter().map(|at| (add(at), Vec2::from(at))).collect();
    for _ in 0..2 {
        bodies.drain(..100).for_each(|(id, _)| _ = world.remove(id));
        run(&mut world, 3.0);
    }
    bodies.iter().for_each(|&(id, _)| _ = world.body_mut(id).set_velocity((30, 0)));
    run(&mut world, 3.0);
    for (id, at) in bodies {
        near((world.body(id).position() - at - Vec2::new(90.0, 0.0)).length(), 0.0, 1e-9);
    }
    let layers: Vec<f64> = world.bodies().map(|body| body.layer()).collect();
    assert!(layers.len() == 2300 && layers.is_sorted());
}
