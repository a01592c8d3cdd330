//! Forces from code, drag and attraction.

use super::*;

#[test]
fn an_impulse_acts_at_once_and_a_force_for_one_step() {
    let mut world = space();
    let [id] = add(&mut world, [ball(0.0, 0.0).mass(2.0)]);
    world.body_mut(id).apply_impulse((20, 0)).apply_force((0, 600)).apply_force((0, 600));
    at(world.body(id).velocity(), (10, 0));
    run(&mut world, 1.0);
    at(world.body(id).velocity(), (10, 600.0 * DT));
}

#[test]
fn drag_brings_a_body_to_the_winds_speed_and_a_steady_fall() {
    let mut world = space().with_gravity((0, 720)).with_wind((100, 0));
    let [id] = add(&mut world, [ball(0.0, 0.0).drag(1.5)]);
    run(&mut world, 2.0);
    let share = 1.0 - (-3f64).exp();
    at(world.body(id).velocity(), Vec2::new(100.0, 480.0) * share);
    near(world.body(id).position().y, 480.0 * (2.0 - share / 1.5), 0.05);
}

#[test]
fn an_orbit_stays_round() {
    let mut world = space().with_attraction(1.0);
    let planet = ball(200.0, 0.0).velocity((0, 100)).mass(1.0);
    let [id, _] = add(&mut world, [planet, ball(0.0, 0.0).mass(2e6).fixed()]);
    for _ in 0..600 {
        run(&mut world, 1.0);
        near(world.body(id).position().length(), 200.0, 0.02);
    }
}

/// The manual states these two figures.
#[test]
fn attraction_in_a_crowd_is_close_to_the_full_sum() {
    let mut world = World::new(4000.0, 4000.0).with_attraction(100.0);
    scatter(&mut world, 2000, &mut Random::new(5), |random| {
        Body::circle(1.0).mass(random.range(1.0..100.0))
    });
    let stars: Vec<_> = world.bodies().map(|body| (body.position(), body.mass())).collect();
    world.step(1e-6).unwrap();
    let errors = world.bodies().zip(&stars).map(|(body, &(here, _))| {
        let pulls = stars.iter().filter(|star| star.0 != here).map(|&(there, mass)| {
            (there - here) * (100.0 * mass / (there - here).length().powi(3))
        });
        let pull = pulls.fold(Vec2::ZERO, |sum, pull| sum + pull);
        (body.acceleration() - pull).length() / pull.length()
    });
    let mut errors: Vec<f64> = errors.collect();
    errors.sort_by(f64::total_cmp);
    near(errors[1000], 0.0, 0.0015);
    near(errors[1980], 0.0, 0.025);
}
