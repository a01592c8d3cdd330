//! The workloads that time one step.

use std::hint::black_box;

use carom::{Vec2, World};
use carom_scene::Scene;

use crate::race::{print_rows, race};
use crate::rapier::Rapier;

const DT: f64 = 1.0 / 60.0;

pub fn swarm(scene: Scene) {
    let mut world = scene.world().clone();
    let (mut rapier, mut bare) = (Rapier::copy(&world, 100.0, false), Bare::copy(&world));
    let start = motions(&world);
    // The first step builds rapier's broad phase, which is loading and not stepping.
    step(&mut world);
    rapier.world.step();
    let times =
        race(120, [&mut || step(&mut world), &mut || rapier.world.step(), &mut || bare.step()]);
    let results = [
        ("Carom", energy_change(&start, &motions(&world))),
        ("rapier", energy_change(&start, &rapier.motions())),
        ("bare loop", String::new()),
    ];
    print_rows("swarm", times, results);
}

fn step(world: &mut World) {
    world.step(DT).expect("nothing was changed");
}

fn motions(world: &World) -> Vec<(Vec2, Vec2)> {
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
