//! Drag, attraction and charges, under the exact solver.

use std::f64::consts::TAU;

use super::*;

#[test]
fn quadratic_drag_is_exact_on_the_way_up_and_on_the_way_down() {
    let (drag, speed) = (0.005, 400.0);
    let top = (G / drag).sqrt();
    let mut world = sky();
    let [dropped, thrown] = add(
        &mut world,
        [ball(0.0, 0.0), ball(50.0, 0.0).velocity((0.0, -speed))].map(|it| it.quadratic_drag(drag)),
    );
    follow(&mut world, 2.0);
    let fall = |seconds: f64| (seconds * G / top).cosh().ln() / drag;
    at(world.body(dropped).position(), (0.0, fall(2.0)));
    let (rise, height) =
        (top / G * (speed / top).atan(), (1.0 + (speed / top).powi(2)).ln() / (2.0 * drag));
    at(world.body(thrown).position(), (50.0, fall(2.0 - rise) - height));
}

#[test]
fn an_impact_under_drag_falls_at_its_true_time_and_the_ball_then_stops() {
    let mut world = room(0.0);
    let [ball] = add(&mut world, [ball(100.0, 240.0).velocity((900, 0)).drag(1.0)]);
    let contacts = follow(&mut world, 30.0);
    near(contacts[0].time, -(1.0 - 530.0 / 900.0f64).ln(), 1e-12);
    at(world.body(ball).position(), (260, 240));
    assert!(world.body(ball).is_asleep() && world.body(ball).speed() == 0.0);
}

#[test]
fn an_ellipse_closes() {
    let (pull, axis, far) = (2e7f64, 150.0f64, 285.0);
    let mut world = space().with_attraction(1.0);
    let planet =
        Body::circle(1.0).at((far, 0)).velocity((0.0, (pull * 0.1 / far).sqrt())).mass(1.0);
    let [_, planet] = add(&mut world, [Body::circle(2.0).at((0, 0)).fixed().mass(pull), planet]);
    near(world.body(planet).acceleration().x, -pull / (far * far), 1e-9);
    follow(&mut world, 20.0 * TAU * (axis.powi(3) / pull).sqrt());
    at(world.body(planet).position(), (far, 0));
}

#[test]
fn a_charge_in_crossed_fields_draws_a_cycloid() {
    let mut world = space().with_magnetic(2.0).with_electric((0, 300));
    let [ion] = add(&mut world, [ball(0.0, 0.0).mass(2.0).charge(3.0)]);
    follow(&mut world, 60.0);
    let (sin, cos) = 180f64.sin_cos();
    at(world.body(ion).position(), (-50.0 * (180.0 - sin), 50.0 * (1.0 - cos)));
}

#[test]
fn a_nucleus_scatters_a_charge_by_rutherfords_law() {
    let mut world = space().with_coulomb(1e5);
    let [_, alpha] = add(
        &mut world,
        [hook(0.0, 0.0).charge(10.0), ball(-300.0, 30.0).velocity((200, 0)).mass(1.0).charge(2.0)],
    );
    // The Laplace–Runge–Lenz vector is kept, and gives the angle of scattering.
    let lenz = |world: &World| {
        let (position, velocity) = (world.body(alpha).position(), world.body(alpha).velocity());
        velocity.perpendicular() * (position.cross(velocity) / 2e6) - position.unit()
    };
    let before = lenz(&world);
    follow(&mut world, 10.0);
    assert!((lenz(&world) - before).length() < 1e-12 && world.body(alpha).velocity().y > 100.0);
}

#[test]
fn many_bodies_under_drag_or_attraction_are_reported() {
    for (count, attraction, reason) in [(600, 0.0, "too many bodies"), (60, 1.0, "from afar")] {
        let mut world = space().with_attraction(attraction);
        (0..count).for_each(|n| {
            _ = add(&mut world, [ball(f64::from(n) * 30.0, 0.0).velocity((0, 9)).drag(1.0)]);
        });
        run(&mut world, 0.1);
        assert!(world.approximation().unwrap().contains(reason));
    }
}

#[test]
fn the_rigid_solver_refuses_what_only_the_exact_one_has() {
    let needs_exact =
        |error: Error| assert!(error.to_string().ends_with(r#"needs solver = "exact""#));
    for body in [
        ball(0.0, 0.0).charge(1.0),
        ball(0.0, 0.0).axis(Angle::ZERO),
        ball(0.0, 0.0).quadratic_drag(1.0),
    ] {
        needs_exact(yard(G).add(body).unwrap_err());
    }
    needs_exact(yard(G).with_magnetic(1.0).step(DT).unwrap_err());
    let mut world = yard(G);
    let [a, b] = add(&mut world, [ball(50.0, 50.0), ball(90.0, 50.0)]);
    needs_exact(world.join(Joint::pulley(a, b).over((50, 0), (90, 0))).unwrap_err());
    needs_exact(world.join(Joint::rope(a, b).bounce(1.0)).unwrap_err());
}

#[test]
fn a_resting_box_shows_its_forces_at_any_moment() {
    let mut world = room(G).with_friction(0.5);
    let [resting, sliding] = add(
        &mut world,
        [block(50.0, 470.0, 20.0, 20.0), block(200.0, 470.0, 20.0, 20.0).velocity((300, 0))]
            .map(|it| it.mass(2.0)),
    );
    let hash = world.state_hash();
    for _ in 0..2 {
        at(world.body(resting).acceleration(), (0, 0));
        at(world.body(sliding).acceleration(), (-G / 2.0, 0.0));
        for (body, friction) in [(resting, 0.0), (sliding, -G)] {
            let body = world.body(body).at(world.time() - DT / 3.0);
            at(body.normal_force(), (0.0, -2.0 * G));
            at(body.friction_force(), (friction, 0.0));
        }
        assert_eq!(world.state_hash() == hash, world.time() == 0.0);
        run(&mut world, 0.25);
    }
}
