//! The world's behaviour. Expected values come from formulas.

mod artifacts;
mod bodies;
mod both;
mod contacts;
mod fields;
mod forces;
mod formulas;
mod games;
mod impacts;
mod jams;
mod joints;
mod masses;
mod mixes;
mod pendulums;
mod properties;
mod queries;
mod seams;
mod sweeps;
mod tracks;
mod tumbling;
mod walking;
mod walls;

use carom_base::Random;
use carom_physics::*;

const DT: f64 = 1.0 / 60.0;
const G: f64 = 720.0;

/// Steps for so many seconds, and gives every contact on the way.
fn run(world: &mut World, seconds: f64) -> Vec<Contact> {
    let mut contacts = Vec::new();
    for _ in 0..(seconds / DT).round() as usize {
        world.step(DT).unwrap();
        contacts.extend_from_slice(world.contacts());
    }
    contacts
}

/// The same for any time and at any rate, in steps none of which may be approximated.
#[track_caller]
fn follow_at(world: &mut World, seconds: f64, rate: f64) -> Vec<Contact> {
    let (mut contacts, whole) = (Vec::new(), (seconds * rate).floor());
    for step in
        std::iter::repeat_n(rate.recip(), whole as usize).chain([(seconds - whole / rate).max(0.0)])
    {
        world.step(step).unwrap();
        assert_eq!(world.approximation(), None, "at {} s", world.time());
        contacts.extend_from_slice(world.contacts());
    }
    contacts
}

#[track_caller]
fn follow(world: &mut World, seconds: f64) -> Vec<Contact> {
    follow_at(world, seconds, 60.0)
}

/// Steps for so many seconds, and counts the steps that were approximated.
fn approximations(world: &mut World, seconds: f64) -> usize {
    let is_approximated = |_: &usize| world.step(DT).map(|()| world.approximated() > 0).unwrap();
    (0..(seconds / DT).round() as usize).filter(is_approximated).count()
}

const SCALES: [f64; 5] = [0.01, 0.1, 1.0, 10.0, 100.0];

/// Runs a check on each seed's own random source and scale, and names the seed if it fails.
/// `CAROM_SEEDS=5000` tries more than the usual few.
fn for_each_seed(check: impl Fn(&mut Random, f64) + std::panic::RefUnwindSafe) {
    let count = std::env::var("CAROM_SEEDS").map_or(40, |count| count.parse().unwrap());
    let fails = |&seed: &usize| {
        let run = || check(&mut Random::new(seed as u64), SCALES[seed % SCALES.len()]);
        std::panic::catch_unwind(run).is_err()
    };
    assert_eq!((0..count).filter(fails).collect::<Vec<_>>(), [], "these seeds fail");
}

/// A world 640 × 480, with this gravity downwards.
fn room(gravity: f64) -> World {
    World::new(640.0, 480.0).with_gravity((0, gravity))
}

fn space() -> World {
    room(0.0).with_walls(Wall::None)
}

/// Gravity, and no walls.
fn sky() -> World {
    space().with_gravity((0, G))
}

/// Something fixed to hang things from.
fn hook(x: f64, y: f64) -> Body {
    Body::circle(1e-3).at((x, y)).fixed().collide(Collide::None)
}

/// Where a bob is, from its hook, at so many radians from straight down.
fn hung(length: f64, angle: f64) -> Vec2 {
    Vec2::new(angle.sin(), angle.cos()) * length
}

/// A pendulum's period at any amplitude, by the arithmetic-geometric mean.
fn period(length: f64, amplitude: f64, gravity: f64) -> f64 {
    let means = (0..30).fold((1.0, (amplitude / 2.0).cos()), |(a, b): (f64, f64), _| {
        ((a + b) / 2.0, (a * b).sqrt())
    });
    std::f64::consts::TAU * (length / gravity).sqrt() / means.0
}

/// The room under the rigid solver, with no bounce and some friction.
fn yard(gravity: f64) -> World {
    room(gravity).with_solver(Solver::Rigid).with_bounce(0.0).with_friction(0.6)
}

fn ball(x: f64, y: f64) -> Body {
    Body::circle(10.0).at((x, y))
}

fn block(x: f64, y: f64, width: f64, height: f64) -> Body {
    Body::rect(width, height).at((x, y))
}

/// Adds each body, and gives their ids.
fn add<const N: usize>(world: &mut World, bodies: [Body; N]) -> [BodyId; N] {
    bodies.map(|body| world.add(body).unwrap())
}

/// Adds so many bodies at random free spots.
fn scatter(
    world: &mut World,
    count: usize,
    random: &mut Random,
    body: impl Fn(&mut Random) -> Body,
) {
    let (Rect { min, max }, wanted) = (world.area(), world.len() + count);
    while world.len() < wanted {
        let spot = (random.range(min.x..max.x), random.range(min.y..max.y));
        let id = world.add(body(random).at(spot)).unwrap();
        if world.body(id).is_overlapping() {
            world.remove(id);
        }
    }
}

fn any_way(speed: f64, random: &mut Random) -> Vec2 {
    Vec2::polar(speed, Angle::degrees(random.range(0.0..360.0)))
}

fn kinetic(world: &World) -> f64 {
    world.bodies().map(|body| 0.5 * body.mass() * body.velocity().length_squared()).sum()
}

/// Kinetic and potential, with zero at the area's lowest corner. Only circles may spin.
fn energy(world: &World) -> f64 {
    let each = world.bodies().filter(|body| !body.is_fixed()).map(|body| {
        let rim = body.spin().to_radians() * body.shape().half_size().x;
        body.mass() * (rim * rim / 4.0 + world.gravity().dot(world.area().max - body.position()))
    });
    kinetic(world) + each.sum::<f64>()
}

/// The same for any shape, with what springs hold.
fn whole_energy(world: &World) -> f64 {
    let each = world.bodies().filter(|body| !body.is_fixed()).map(|body| {
        body.kinetic_energy()
            + body.mass() * world.gravity().dot(world.area().max - body.center_of_mass())
    });
    each.chain(world.joints().map(|joint| joint.potential_energy())).sum()
}

/// The deepest overlap between circles, in pixels.
fn deepest_overlap(world: &World) -> f64 {
    let discs: Vec<_> =
        world.bodies().map(|body| (body.position(), body.shape().half_size().x)).collect();
    let pairs = discs.iter().enumerate().flat_map(|(n, a)| discs[..n].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.1 + b.1 - (a.0 - b.0).length()).fold(0.0, f64::max)
}

#[track_caller]
fn near(got: f64, want: f64, within: f64) {
    assert!((got - want).abs() <= within, "got {got}, not {want} ± {within}");
}

#[track_caller]
fn at(got: Vec2, want: impl Into<Vec2>) {
    let want = want.into();
    assert!((got - want).length() <= 1e-6, "got {got}, not {want}");
}

/// Where a point ends after going back and forth between two limits.
fn folded(start: f64, distance: f64, low: f64, high: f64) -> f64 {
    let along = (start - low + distance).rem_euclid(2.0 * (high - low));
    low + along.min(2.0 * (high - low) - along)
}
