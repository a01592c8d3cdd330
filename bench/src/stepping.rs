//! The workloads that time one step.

use std::hint::black_box;

use carom::{Vec2, World};
use carom_scene::Scene;

use crate::alone;
use crate::race::{print_rows, race, time};
use crate::rapier::Rapier;

const DT: f64 = 1.0 / 60.0;

pub fn swarm(scene: Scene) {
    let mut world = scene.world().clone();
    let (mut bare, start) = (Bare::copy(&world), motions(&world));
    // The first step plans every body's way, which is loading and not stepping.
    step(&mut world);
    let times = race(120, [&mut || step(&mut world), &mut || bare.step()]);
    let results =
        [("Carom", energy_change(&start, &motions(&world))), ("bare loop", String::new())];
    print_rows("swarm", times, results);
}

pub fn gas(scene: Scene) {
    let start = motions(scene.world());
    let ours = || {
        let mut world = scene.world().clone();
        (time(120, || step(&mut world)), energy_change(&start, &motions(&world)))
    };
    let theirs = || {
        let mut rapier = Rapier::copy(scene.world(), 10.0, false);
        (time(120, || rapier.world.step()), energy_change(&start, &rapier.motions()))
    };
    alone::race("gas", [("Carom", &ours), ("rapier", &theirs)]);
}

pub fn pile(scene: Scene) {
    let radius = scene.world().bodies().next().map_or(0.0, |body| body.shape().half_size().x);
    let result = |end: Vec<(Vec2, Vec2)>, asleep: usize| {
        let distances =
            end.iter().enumerate().flat_map(|(n, a)| end[..n].iter().map(|b| (a.0 - b.0).length()));
        let overlap = 100.0 * (2.0 - distances.fold(f64::INFINITY, f64::min) / radius);
        format!("{asleep} asleep; deepest overlap {overlap:.1}% of a radius")
    };
    let ours = || {
        let mut world = scene.world().clone();
        let mean = time(600, || step(&mut world));
        (mean, result(motions(&world), world.bodies().filter(|body| body.is_asleep()).count()))
    };
    let theirs = || {
        let mut rapier = Rapier::copy(scene.world(), 10.0, true);
        (time(600, || rapier.world.step()), result(rapier.motions(), rapier.sleepers()))
    };
    alone::race("pile", [("Carom", &ours), ("rapier", &theirs)]);
}

/// The same two, with the engines taking short turns in one process.
pub fn in_turns(gas: Scene, pile: Scene) {
    for (workload, scene, steps, sleeps) in
        [("turns, gas", gas, 120, false), ("turns, pile", pile, 600, true)]
    {
        let (mut world, mut rapier) =
            (scene.world().clone(), Rapier::copy(scene.world(), 10.0, sleeps));
        let times = race(steps, [&mut || step(&mut world), &mut || rapier.world.step()]);
        print_rows(workload, times, [("Carom", String::new()), ("rapier", String::new())]);
    }
}

pub fn step(world: &mut World) {
    world.step(DT).expect("nothing was changed");
}

pub fn motions(world: &World) -> Vec<(Vec2, Vec2)> {
    world.bodies().map(|body| (body.position(), body.velocity())).collect()
}

fn energy_change(before: &[(Vec2, Vec2)], after: &[(Vec2, Vec2)]) -> String {
    let energy = |all: &[(Vec2, Vec2)]| all.iter().map(|(_, v)| v.length_squared()).sum::<f64>();
    format!("energy changes by {:.1e}", energy(after) / energy(before) - 1.0)
}

/// The floor: a loop over columns that moves and reflects, and does nothing else.
struct Bare {
    axes: [Axis; 2],
}

struct Axis {
    positions: Vec<f64>,
    velocities: Vec<f64>,
    low: f64,
    high: f64,
}

impl Bare {
    fn copy(world: &World) -> Self {
        let radius = world.bodies().next().map_or(0.0, |body| body.shape().half_size().x);
        let room = world.area().grown(Vec2::splat(-radius));
        let axis = |axis: usize| {
            let (positions, velocities) =
                motions(world).iter().map(|(p, v)| (p[axis], v[axis])).unzip();
            Axis { positions, velocities, low: room.min[axis], high: room.max[axis] }
        };
        Self { axes: [axis(0), axis(1)] }
    }

    fn step(&mut self) {
        for Axis { positions, velocities, low, high } in &mut self.axes {
            let (low, high) = (*low, *high);
            for (position, velocity) in positions.iter_mut().zip(velocities) {
                let moved = *position + *velocity * DT;
                let held = if moved < low {
                    low
                } else if moved > high {
                    high
                } else {
                    moved
                };
                *position = 2.0 * held - moved;
                *velocity = if held == moved { *velocity } else { -*velocity };
            }
        }
        black_box(self);
    }
}
