//! A frame of `chase` in a window of 3840 × 2160, beside just filling that window's buffer.

use std::hint::black_box;

use carom::Vec2;
use carom_game::GameLoop;
use carom_raster::Raster;

use crate::race::{print_rows, race};

#[path = "../../crates/cli/examples/chase.rs"]
#[allow(dead_code, reason = "its `main` opens a window")]
mod chase;

const WIDTH: usize = 3840;
const HEIGHT: usize = 2160;

pub fn race_filling() {
    let mut game = chase::new().and_then(GameLoop::new).expect("the game starts");
    let (mut raster, [mut ours, mut filled]) =
        (Raster::default(), [0, 1].map(|n| vec![n; WIDTH * HEIGHT]));
    let mut frame = || {
        game.advance(0.0166).expect("the game plays");
        let frame = game.frame_within(Vec2::new(WIDTH as f64, HEIGHT as f64));
        raster.update(frame, |canvas| game.draw(canvas));
        raster.finish();
        raster.picture().show(black_box(&mut ours), WIDTH, 0x111111);
    };
    let times = race(120, [&mut frame, &mut || black_box(&mut filled).fill(0xd0e0f0)]);
    print_rows("chase", times, [("Carom", String::new()), ("filling", String::new())]);
}
