//! Whole frames on the GPU presenter, off the screen. With only a software GPU, it gives the processor's share alone.

use std::time::Instant;

use carom::Vec2;
use carom_game::GameLoop;
use carom_gpu::{Gpu, Renderer, Target};
use carom_raster::Raster;
use carom_scene::Scene;

/// The frames that fill the caches, and those that are timed.
const WARM: usize = 5;
const TIMED: usize = 20;

pub fn frames(million: Scene, skate: Scene) {
    let gpu = Gpu::open().expect("there is a GPU, or Mesa's software Vulkan");
    time(&gpu, "gpu, a million sprites", million, Vec2::new(1920.0, 1080.0));
    time(&gpu, "gpu, skate at 3840 × 2160", skate, Vec2::new(3840.0, 2160.0));
}

fn time(gpu: &Gpu, workload: &str, scene: Scene, window: Vec2) {
    let (mut game, mut raster) =
        (GameLoop::new(scene).expect("it is valid"), Raster::default().on_every_core());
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
