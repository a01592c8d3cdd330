//! Small worlds with a known answer, in Carom and in rapier.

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
        rapier.world.step();
    }
    let [ours, theirs] = [motions(&world), rapier.motions()].map(|end| measure(&end));
    println!("| {case} | {what} | {right} | {ours:.6} | {theirs:.6} |");
}
