//! The world's behaviour. Expected values come from formulas.

mod bodies;
mod walls;

use carom_base::Random;
use carom_physics::*;

const DT: f64 = 1.0 / 60.0;

/// Steps for so many seconds, and gives every contact on the way.
fn run(world: &mut World, seconds: f64) -> Vec<Contact> {
    let mut contacts = Vec::new();
    for _ in 0..(seconds / DT).round() as usize {
        world.step(DT).unwrap();
        contacts.extend_from_slice(world.contacts());
    }
    contacts
}

/// A world 640 × 480, with this gravity downwards.
fn room(gravity: f64) -> World {
    World::new(640.0, 480.0).with_gravity((0, gravity))
}

fn space() -> World {
    room(0.0).with_walls(Wall::None)
}

fn ball(x: f64, y: f64) -> Body {
    Body::circle(10.0).at((x, y))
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
