//! What the rigid solver costs over rapier by itself, with the same settings and walls.

use carom::{Body, Solver, World};
use rapier2d::prelude::*;

use crate::race::{print_header, print_rows, race};

mod race;

const ROWS: u16 = 50;
const SIDE: f32 = 20.0;
const SIZE: [f32; 2] = [1280.0, 1100.0];
const GRAVITY: f32 = 720.0;
const FRICTION: f32 = 0.6;

fn places() -> impl Iterator<Item = (f32, f32)> {
    let place = |row: u16, n: u16| {
        let [row, n] = [row, n].map(f32::from);
        (150.0 + SIDE * (n + row / 2.0), SIZE[1] - SIDE * (row + 0.5))
    };
    (0..ROWS).flat_map(move |row| (0..ROWS - row).map(move |n| place(row, n)))
}

fn ours() -> World {
    let world = World::new(SIZE[0].into(), SIZE[1].into()).with_solver(Solver::Rigid);
    let mut world =
        world.with_gravity((0.0, GRAVITY)).with_bounce(0.0).with_friction(FRICTION.into());
    for at in places() {
        world.add(Body::rect(SIDE.into(), SIDE.into()).at(at)).expect("it fits");
    }
    world
}

fn bare() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::Y * GRAVITY;
    let tuning = &mut world.integration_parameters;
    (tuning.length_unit, tuning.num_solver_iterations) = (SIDE, 8);
    tuning.contact_softness.natural_frequency = 60.0;
    tuning.static_contact_softness.natural_frequency = 120.0;
    let walls = [(Vector::X, 0.0), (-Vector::X, SIZE[0]), (Vector::Y, 0.0), (-Vector::Y, SIZE[1])];
    for (inward, place) in walls {
        let wall = ColliderBuilder::new(SharedShape::halfspace(inward)).friction(FRICTION);
        world.insert_collider(wall.translation(inward.abs() * place), None);
    }
    for (x, y) in places() {
        let body = RigidBodyBuilder::dynamic().soft_ccd_prediction(50.0 * SIDE);
        let mut body = body.allow_fast_rotation(true).translation(Vector::new(x, y)).build();
        body.activation_mut().normalized_linear_threshold = 0.0025;
        let shape = ColliderBuilder::cuboid(SIDE / 2.0, SIDE / 2.0).friction(FRICTION);
        world.insert(body, shape);
    }
    world
}

/// The first two seconds, in which the boxes take each other's weight.
fn main() {
    print_header();
    let (mut ours, mut bare) = (ours(), bare());
    let times = race(
        120,
        [&mut || ours.step(1.0 / 60.0).expect("nothing was changed"), &mut || bare.step()],
    );
    let asleep = [
        ours.bodies().filter(|body| body.is_asleep()).count(),
        bare.bodies.iter().filter(|(_, body)| body.is_sleeping()).count(),
    ];
    let [ours, theirs] = asleep.map(|count| format!("{count} asleep"));
    print_rows("pyramid", times, [("Carom", ours), ("rapier", theirs)]);
}
