//! Very heavy bodies on very light ones.

use super::*;

#[test]
fn a_heavy_elastic_ball_comes_back_from_a_light_one_that_rests() {
    for mass in [10.0, 5e3, 17_321.0, 3e4, 1e6, 1e12] {
        for below in 1..=4 {
            let mut world = room(720.0);
            for n in (0..below).map(f64::from) {
                add(&mut world, [ball(320.0, 470.0 - 20.0 * n).mass(1.0)]);
            }
            add(&mut world, [Body::circle(30.0).at((320, 200)).mass(mass)]);
            let first = energy(&world);
            run(&mut world, 10.0);
            near(energy(&world) / first, 1.0, 1e-9);
        }
    }
}

#[test]
fn a_stack_of_any_masses_rests_touching() {
    for_each_seed(|random, _| {
        let mut world =
            room(720.0).with_bounce(0.0).with_friction(*random.pick(&[0.0, 0.5]).unwrap());
        let masses = [1.0, 1e3, *random.pick(&[1e6, 1e12]).unwrap()];
        let levels = (0..random.integer(2..=20)).map(|level| 470.0 - 20.0 * level as f64);
        for y in levels.clone() {
            add(&mut world, [block(320.0, y, 20.0, 20.0).mass(*random.pick(&masses).unwrap())]);
        }
        run(&mut world, 1.0);
        for (body, y) in world.bodies().zip(levels) {
            at(body.position(), (320, y));
            assert!(body.is_asleep());
        }
    });
}

#[test]
fn a_heavy_lid_rests_on_a_crowd() {
    for_each_seed(|random, _| {
        let mut world = World::new(100.0, 480.0).with_gravity((0, 720)).with_bounce(0.3);
        world.set_friction(*random.pick(&[0.0, 0.3]).unwrap());
        world.set_area((0, 100, 100, 380));
        let (count, radius) = *random.pick(&[(8, 8.0), (20, 8.0), (30, 8.0), (150, 4.0)]).unwrap();
        scatter(&mut world, count, random, |_| Body::circle(radius).mass(1.0));
        world.set_area((0, 0, 100, 480));
        let mass = *random.pick(&[1e3, 5e4, 1e6]).unwrap();
        let [lid] = add(&mut world, [block(50.0, 30.0, 96.0, 40.0).mass(mass)]);
        run(&mut world, 3.0);
        let way = world.body(lid).position() - world.body(lid).at(world.time() - DT).position();
        near(world.body(lid).speed(), way.length() / DT, 20.0);
        run(&mut world, 12.0);
        assert!(
            world.body(lid).speed() < 1e-6,
            "{count} under {mass}: {}",
            world.body(lid).speed()
        );
        let underside = world.body(lid).bounds().max.y;
        world.remove(lid);
        let top = world.bodies().map(|body| body.bounds().min.y).fold(f64::INFINITY, f64::min);
        near(underside, top, 0.05 * radius);
    });
}

#[test]
fn a_heavy_block_ploughs_through_a_crowd() {
    let mut world = room(720.0).with_bounce(0.0).with_area((0, 0, 4000, 480));
    for n in 0..120 {
        let (x, y) = (200.0 + 8.0 * f64::from(n % 30), 476.0 - 8.0 * f64::from(n / 30));
        add(&mut world, [Body::circle(4.0).at((x, y)).mass(1.0)]);
    }
    let [id] = add(&mut world, [block(100.0, 430.0, 60.0, 100.0).mass(1e6).velocity((300, 0))]);
    run(&mut world, 2.0);
    near(world.body(id).velocity().x, 300.0, 3.0);
}
