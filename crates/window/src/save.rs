//! Saves what a window shows, under a new name in the current folder.

use std::path::{Path, PathBuf};

use carom_base::{Result, next_free, unwritten};
use carom_headless::{Film, save_from, save_png};
use carom_raster::Picture;
use carom_runtime::Clip;

fn unused(name: &str) -> PathBuf {
    if Path::new(name).exists() { next_free(name.as_ref()) } else { name.into() }
}

pub(crate) fn picture(picture: &Picture) -> Result<PathBuf> {
    let path = unused("carom.png");
    save_png(picture, &path).map_err(|cause| unwritten(&path, cause)).map(|()| path)
}

pub(crate) fn gif(Clip { game, start, frames }: Clip) -> Result<PathBuf> {
    let (path, scale) = (unused("carom.gif"), Clip::scale(game.frame_size()));
    let film = Film::new().start(start).seconds(f64::from(frames) / Clip::FPS).fps(Clip::FPS);
    save_from(film.scale(scale), *game, &path).map(|()| path)
}
