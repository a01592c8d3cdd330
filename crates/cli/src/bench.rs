//! `carom bench`.

use std::io::{self, Write};
use std::time::Instant;

use carom_base::within;
use carom_game::GameLoop;
use carom_raster::Raster;
use miette::{IntoDiagnostic, Result};

use crate::args::BenchArgs;
use crate::load::GameSource;

/// Each part of a frame, and what would make it quicker.
const PARTS: [(&str, &str); 3] = [
    ("step", r#"fewer bodies that meet each other (collide = "walls"), or a lower rate"#),
    ("list", "fewer bodies, trails, arrows or texts"),
    ("pixels", "a smaller picture, or plain fills in place of outlines, paths and shadows"),
];
const FPS: f64 = 60.0;

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

pub fn bench(source: &GameSource, args: &BenchArgs) -> Result<()> {
    let started = Instant::now();
    let mut game = GameLoop::start(source.game()?, &source.start).into_diagnostic()?;
    let (loading, size) = (milliseconds(started), game.frame(1.0).size);
    within("at this size, scale", args.scale, 0.001..=16_384.0 / size.x.max(size.y))
        .into_diagnostic()?;
    let (mut raster, frames) = (Raster::default().on_every_core(), (args.seconds * FPS).ceil());
    let (mut means, mut worst) = ([0.0; 3], [0f64; 3]);
    for frame in 1..=frames as u64 {
        let started = Instant::now();
        game.seek(frame as f64 / FPS).into_diagnostic()?;
        game.take_cues().for_each(drop);
        let (step, mut list) = (milliseconds(started), 0.0);
        raster.paint(game.frame(args.scale), |canvas| {
            game.draw(canvas);
            list = milliseconds(started) - step;
        });
        for (part, time) in
            [step, list, milliseconds(started) - step - list].into_iter().enumerate()
        {
            (means[part], worst[part]) = (means[part] + time / frames, worst[part].max(time));
        }
    }

    let ([width, height], total) = (game.frame(args.scale).pixels(), means.iter().sum::<f64>());
    let mut report = format!(
        "{}: {frames} frames of {width} × {height}, loaded in {loading:.1} ms\n\n",
        source.name
    );
    report += "          mean ms  worst ms  share\n";
    for (((part, _), mean), worst) in PARTS.iter().zip(means).zip(worst) {
        report += &format!("{part:8} {mean:8.2} {worst:9.2} {:5.0}%\n", 100.0 * mean / total);
    }
    report +=
        &format!("\nA frame takes {total:.2} ms, which allows {:.0} a second.\n", 1e3 / total);
    let slowest = (0..3).max_by(|&a, &b| means[a].total_cmp(&means[b]));
    if let Some(part) = slowest.filter(|_| total > 1e3 / FPS) {
        report += &format!("To speed it up, try {}.\n", PARTS[part].1);
    }
    io::stdout().write_all(report.as_bytes()).into_diagnostic()
}
