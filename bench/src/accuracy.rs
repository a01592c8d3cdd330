//! Small worlds with a known answer, in Carom and in rapier.

use std::f64::consts::TAU;

use carom::prelude::*;

use crate::rapier::Rapier;
use crate::stepping::{motions, step};

/// Each body's position and velocity.
type Motions = [(Vec2, Vec2)];

pub fn table() {
    println!(
        "\n| Case | What is measured | Right | Carom | rapier |\n| --- | --- | ---: | ---: | ---: |"
    );
    let ball = |x: f64, y: f64| Body::circle(10.0).at((x, y));
    let floor = 590.0;

    let height = |end: &Motions| floor - end[0].0.y + end[0].1.y.powi(2) / 2000.0;
    let drop = world(1000.0, [ball(400.0, floor - 400.0)]);
    row("An elastic ball falls 400 px", "its height after 60 s", 400.0, drop, 60.0, height);

    let glance = world(0.0, [ball(100.0, floor - 5.0).velocity((300, 5))]);
    row("A ball grazes the floor at 5 px/s", "its vy after", -5.0, glance, 2.0, |end| end[0].1.y);

    let pair =
        world(0.0, [ball(200.0, 300.0).velocity((100, 0)), ball(400.0, 312.0).velocity((-100, 0))]);
    row("Two balls meet off centre", "the first one's vy", -96.0, pair, 2.0, |end| end[0].1.y);

    let still = (0..5).map(|n| ball(200.0 + 20.0 * f64::from(n), 300.0));
    let cradle = world(0.0, still.chain([ball(100.0, 300.0).velocity((200, 0))]));
    row("Newton's cradle, at 200 px/s", "the last ball's vx", 200.0, cradle, 1.0, |end| end[4].1.x);

    let plate = Body::rect(2.0, 600.0).at((401, 300)).fixed();
    let bullet = world(0.0, [Body::circle(5.0).at((100, 300)).velocity((3000, 0)), plate]);
    row("A bullet meets a 2 px plate", "its x after 0.2 s", 90.0, bullet, 0.2, |end| end[0].0.x);

    let block = Body::rect(40.0, 40.0).at((50, 580)).velocity((300, 0)).friction(0.5).bounce(0.0);
    row(
        "A block slides with μ = 0.5",
        "how far it goes",
        90.0,
        world(1000.0, [block]),
        2.0,
        |end| end[0].0.x - 50.0,
    );

    let crates = (0..10).map(|n| Body::rect(40.0, 40.0).at((400, 580 - 40 * n)).bounce(0.0));
    row("Ten crates in a stack", "the top one's y", 220.0, world(1000.0, crates), 5.0, |end| {
        end[9].0.y
    });
    beyond_the_parabola();
}

fn beyond_the_parabola() {
    let hook = |x: f64| Body::circle(1.0).at((x, 200)).fixed().collide(Collide::Walls);
    let ball = |x: f64, y: f64| Body::circle(10.0).at((x, y)).mass(1.0);
    let joined = |gravity: f64, bodies: Vec<Body>, joint: &dyn Fn(BodyId, BodyId) -> Joint| {
        let mut world = world(gravity, bodies);
        let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
        ids.chunks(2)
            .for_each(|pair| _ = world.join(joint(pair[0], pair[1])).expect("the cases are valid"));
        world
    };
    // With this gravity, 100 px swing from the horizontal and back in 2 s: T = 4·K(½)·√(L/g).
    let gravity = 100.0 * (2.0 * 1.854_074_677_301_372_f64).powi(2);
    let height = |end: &Motions| 300.0 - end[1].0.y + end[1].1.length_squared() / (2.0 * gravity);

    let pendulum = joined(gravity, vec![hook(400.0), ball(500.0, 200.0)], &Joint::rope);
    row(
        "A pendulum swings from level, on 100 px of rope",
        "the height it can reach after 60 s",
        100.0,
        pendulum,
        60.0,
        height,
    );

    let bowl =
        Body::arc(110.0, Angle::degrees(-10.0), Angle::degrees(190.0)).at((400, 200)).bounce(0.0);
    row(
        "A ball does the same in a bowl",
        "the same",
        100.0,
        world(gravity, [bowl, ball(500.0, 200.0)]),
        60.0,
        height,
    );

    let hung = |x: f64| [hook(x), if x == 300.0 { ball(200.0, 200.0) } else { ball(x, 300.0) }];
    let cradle = joined(gravity, [300.0, 320.0, 340.0].map(hung).concat(), &Joint::rope);
    row("A cradle on strings", "the last ball's rise after 11 s", 100.0, cradle, 11.0, |end| {
        300.0 - end[5].0.y
    });

    let spring = |a, b| Joint::spring(a, b).length(200.0).stiffness((3.0 * TAU).powi(2));
    let swing = joined(0.0, vec![hook(300.0), ball(600.0, 200.0)], &spring);
    row(
        "A spring swings 100 px, 3 times a second",
        "its stretch after 60 s",
        100.0,
        swing,
        60.0,
        |end| end[1].0.x - 500.0,
    );

    // The sine is 0.6 and the cosine 0.8.
    let slope = Vec2::new(0.8, 0.6).angle();
    let slab = |width: f64, at: Vec2| {
        Body::rect(width, 20.0)
            .at(Vec2::new(400.0, 300.0) + at.rotated(slope))
            .angle(slope)
            .friction(0.5)
            .bounce(0.0)
    };
    let incline =
        world(1000.0, [slab(600.0, Vec2::ZERO).fixed(), slab(40.0, Vec2::new(-200.0, -20.0))]);
    row(
        "A block on a 3 in 5 slope, with μ = 0.5",
        "its speed after 1 s",
        200.0,
        incline,
        1.0,
        |end| end[1].1.length(),
    );

    let puck = world(0.0, [ball(100.0, 300.0).velocity((500, 0)).drag(2.0)]);
    row("A puck stops under drag", "how far it goes", 250.0, puck, 15.0, |end| end[0].0.x - 100.0);

    // The ellipse has a half axis of 150 px, an eccentricity of 0.6 and a period of 3 s.
    let mass = 150f64.powi(3) * (TAU / 3.0).powi(2);
    let planet = ball(640.0, 300.0).velocity((0.0, (mass * 0.4 / 240.0).sqrt()));
    let orbit = world(0.0, [ball(400.0, 300.0).mass(mass).fixed(), planet]).with_attraction(1.0);
    let miss = |end: &Motions| (end[1].0 - Vec2::new(640.0, 300.0)).length();
    row("A planet makes 20 orbits", "how far it ends from its start", 0.0, orbit, 60.0, miss);

    let ion = world(0.0, [ball(400.0, 200.0).velocity((100, 0)).charge(1.0)]).with_magnetic(1.0);
    row("A charge circles in a magnetic field", "its speed after 60 s", 100.0, ion, 60.0, |end| {
        end[0].1.length()
    });
}

fn world(gravity: f64, bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::new(800.0, 600.0).with_gravity((0, gravity));
    for body in bodies {
        world.add(body).expect("the cases are valid");
    }
    world
}

fn row(
    case: &str,
    what: &str,
    right: f64,
    mut world: World,
    seconds: f64,
    measure: impl Fn(&Motions) -> f64,
) {
    let mut rapier = Rapier::copy(&world, 10.0, false).with_ccd();
    for _ in 0..(seconds * 60.0).round() as usize {
        step(&mut world);
        rapier.apply_fields(&world);
        rapier.world.step();
    }
    let [ours, theirs] = [motions(&world), rapier.motions()].map(|end| measure(&end));
    println!("| {case} | {what} | {right} | {ours:.6} | {theirs:.6} |");
}
