//! Impacts that would never end: collapse, rattling, jams, and heaps on one spot. Work is counted in impacts.

use super::*;

/// Steps for so many seconds with no stall, and gives the most impacts in one step.
fn busiest_step(world: &mut World, seconds: f64) -> usize {
    let step = |_| {
        let impacts = run(world, DT).len();
        assert_eq!(world.stalled(), 0, "at {}", world.time());
        impacts
    };
    (0..(seconds / DT).round() as usize).map(step).max().unwrap()
}

#[test]
fn a_stack_of_mixed_bounces_comes_to_rest() {
    let mut world = room(980.0);
    let [a, b, c, d] = [(468, 10, 20), (446, 20, 20), (429, 20, 10), (412, 30, 20)]
        .map(|(y, width, height)| block(320.0, y.into(), width.into(), height.into()));
    let ids = add(&mut world, [a, b, c.bounce(0.9), d.bounce(0.9)]);
    run(&mut world, 9.0);
    assert_eq!(run(&mut world, 1.0), []);
    for (id, y) in ids.into_iter().zip([470, 450, 435, 420]) {
        at(world.body(id).position(), (320, y));
    }
}

#[test]
fn no_stack_with_a_dull_contact_rattles_for_ever() {
    for_each_seed(|random, _| {
        let (mut world, mut floor) = (room(980.0), 480.0);
        let count = random.integer(2..=7);
        let dull = random.integer(0..=count - 1);
        for level in 0..count {
            let [width, height, gap] = [[10.0, 20.0, 30.0], [10.0, 20.0, 20.0], [0.0, 2.0, 2.0]]
                .map(|choices| *random.pick(&choices).unwrap());
            let bounces = if level == dull { [0.0, 0.5, 0.9] } else { [0.9, 1.0, 1.0] };
            let body = block(320.0, floor - gap - height / 2.0, width, height);
            add(&mut world, [body.bounce(*random.pick(&bounces).unwrap())]);
            floor -= gap + height;
        }
        busiest_step(&mut world, 29.0);
        let late = run(&mut world, 1.0).len();
        assert!(late < 1000, "{late} impacts in the last second");
    });
}

#[test]
fn a_dense_dull_gas_keeps_time() {
    for (seed, bounce) in [0.0, 0.1, 0.2, 0.2, 0.2, 0.4, 0.6].into_iter().enumerate() {
        let mut world = World::new(250.0, 250.0).with_bounce(bounce);
        scatter(&mut world, 500, &mut Random::new(seed as u64), |random| {
            Body::circle(4.0).velocity(random.point_in((-200, -200, 400, 400)))
        });
        assert!(busiest_step(&mut world, 4.0) < 10_000);
        near(deepest_overlap(&world), 0.0, 0.5);
    }
}

#[test]
fn a_piston_jams_a_gas_and_goes_on() {
    for (seed, count) in [1, 10, 10, 10, 40, 200].into_iter().enumerate() {
        let mut world = room(0.0);
        let [piston] =
            add(&mut world, [block(10.0, 240.0, 20.0, 480.0).velocity((60, 0)).driven()]);
        scatter(&mut world, count, &mut Random::new(seed as u64), |random| {
            Body::circle(5.0).velocity(any_way(200.0, random))
        });
        let busiest = busiest_step(&mut world, 11.0);
        assert!(busiest < 30_000, "{busiest} impacts among {count}");
        at(world.body(piston).position(), (folded(10.0, 660.0, 10.0, 630.0), 240));
    }
}
