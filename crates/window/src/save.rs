//! Saves what a window shows, under a new name in the current folder.

use std::path::{Path, PathBuf};

use carom_base::{Result, next_free, unwritten};
use carom_game::{Game, Timeline};
use carom_headless::{Film, save_from, save_png};
use carom_raster::Picture;

const SECONDS: f64 = 5.0;
const FPS: f64 = 25.0;
/// The longest side of a GIF.
const SIDE: f64 = 800.0;

fn unused(name: &str) -> PathBuf {
    if Path::new(name).exists() { next_free(name.as_ref()) } else { name.into() }
}

pub(crate) fn picture(picture: &Picture) -> Result<PathBuf> {
    let path = unused("carom.png");
    save_png(picture, &path).map_err(|cause| unwritten(&path, cause)).map(|()| path)
}

/// The seconds up to the moment that is shown, which are played again.
pub(crate) fn gif(
    timeline: &Timeline,
    remake: &mut dyn FnMut() -> Result<Box<dyn Game>>,
) -> Result<PathBuf> {
    let (path, end, rate) =
        (unused("carom.gif"), timeline.shown().steps(), timeline.shown().settings().rate);
    let start = end.saturating_sub((SECONDS * rate) as u64).max(*timeline.span().start());
    let (game, seconds) = (timeline.fork(start, remake)?, end.saturating_sub(start) as f64 / rate);
    let size = game.frame(1.0).size;
    let film = Film::new().start(start as f64 / rate).seconds(seconds.max(FPS.recip())).fps(FPS);
    save_from(film.scale((SIDE / size.x.max(size.y)).min(1.0)), game, &path).map(|()| path)
}
