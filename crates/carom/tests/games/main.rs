//! What a game is given, as a program that uses Carom meets it.

mod feel;
mod hits;
mod images;
mod input;
mod kept;
mod kit;
mod recordings;
mod saves;
mod sound;
mod tags;
mod tall;
mod text;
mod theme;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod widgets;

use std::process::Command;

use carom::prelude::*;
use carom_game::GameLoop;

/// A game that keeps every step, and does what it is told to in each.
struct Probe<F> {
    steps: Vec<Step>,
    act: F,
}

fn probe<F: FnMut(&mut Step)>(act: F) -> Probe<F> {
    Probe { steps: Vec::new(), act }
}

impl<F: FnMut(&mut Step)> Game for Probe<F> {
    fn update(&mut self, step: &mut Step) -> carom::Result {
        (self.act)(step);
        self.steps.push(step.clone());
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

/// A game that only draws.
struct Sketch<F>(F);

impl<F: Fn(&mut Canvas)> Game for Sketch<F> {
    fn draw(&self, canvas: &mut Canvas) {
        (self.0)(canvas);
    }
}

/// The file that `ffmpeg` makes from one of its own sources, with these options and this name.
fn made_by_ffmpeg(source: &str, options: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", source]).args(options.split_whitespace());
    let status = ffmpeg.arg(folder.path().join(name)).status();
    assert!(status.expect("these tests need ffmpeg; `cargo xtask test` installs it").success());
    std::fs::read(folder.path().join(name)).unwrap()
}
