//! Whole frames on the GPU presenter, off the screen. With only a software GPU, it gives the processor's share alone.

use std::time::Instant;

use carom::prelude::*;
use carom_game::GameLoop;
use carom_gpu::{Gpu, Renderer, Target};
use carom_raster::Raster;
use carom_scene::Scene;

/// The frames that fill the caches, and those that are timed.
const WARM: usize = 5;
const TIMED: usize = 15;
const FULL_HD: Vec2 = Vec2::new(1920.0, 1080.0);

/// A million circles that a game moves by itself: the place and the velocity of each.
struct Sprites(Vec<[[f32; 2]; 2]>);

impl Game for Sprites {
    fn settings(&self) -> Settings {
        Settings::new(FULL_HD.x, FULL_HD.y)
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        for [at, velocity] in &mut self.0 {
            for axis in 0..2 {
                at[axis] += velocity[axis] * step.dt as f32;
                velocity[axis] *=
                    if (0.0..FULL_HD[axis] as f32).contains(&at[axis]) { 1.0 } else { -1.0 };
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (n, &[[x, y], _]) in (0..).zip(&self.0) {
            canvas.circle((x, y), 1.5).fill(Color::hex(n << 4));
        }
    }
}

pub fn frames(bodies: Scene, skate: Scene) {
    let gpu = Gpu::open().expect("there is a GPU, or Mesa's software Vulkan");
    let motions = crate::stepping::motions(bodies.world()).into_iter();
    let sprites = motions.map(|(at, velocity)| [at, velocity].map(|it| [it.x as f32, it.y as f32]));
    time(&gpu, "gpu, a million sprites", Sprites(sprites.collect()), FULL_HD);
    time(&gpu, "gpu, a million bodies", bodies, FULL_HD);
    time(&gpu, "gpu, skate", skate, FULL_HD * 2.0);
}

fn time(gpu: &Gpu, workload: &str, game: impl Game, window: Vec2) {
    let (mut game, mut raster) =
        (GameLoop::new(game).expect("it is valid"), Raster::default().on_every_core());
    let (mut renderer, mut target) = (Renderer::new(gpu, raster.typesetter()), Target::new(gpu));
    let mut means = [0.0; 4];
    for n in 0..WARM + TIMED {
        let mut last = Instant::now();
        let mut lap = || std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64() * 1e3;
        game.advance(0.0166).expect("the scene plays");
        let step = lap();
        raster.update(game.frame_within(window), |canvas| game.draw(canvas));
        let list = lap();
        renderer.draw(&mut raster, &mut target).expect("the GPU works");
        let sending = lap();
        gpu.wait().expect("the GPU works");
        for (mean, time) in means.iter_mut().zip([step, list, sending, lap()]) {
            *mean += if n < WARM { 0.0 } else { time / TIMED as f64 };
        }
    }
    let ([step, list, sending, waiting], [width, height]) = (means, raster.picture().size());
    println!(
        "| `{workload}` | the processor's share | {:.3} | | {width} × {height}: step {step:.2}, list {list:.2}, instances {sending:.2} |",
        step + list + sending
    );
    if gpu.is_software() {
        println!("| `{workload}` | {} | | | software, so no figure |", gpu.name());
    } else {
        println!("| `{workload}` | {} | {waiting:.3} | | from sending to done |", gpu.name());
    }
}
