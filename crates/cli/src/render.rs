//! `carom render`.

use std::io::{self, IsTerminal};
use std::path::Path;

use carom::{Film, Progress};
use carom_headless::replaced_by;
use carom_scene::Scene;
use miette::{IntoDiagnostic, Result, bail};

use crate::args::FilmArgs;
use crate::load::GameSource;
use crate::note;
use crate::progress::Meter;

pub fn render(source: &GameSource, output: &Path, args: &FilmArgs) -> Result<()> {
    let scene = source.is_scene().then(|| source.scene()).transpose()?;
    let scale = args.scale * scene.as_ref().map_or(1.0, Scene::resolution);
    let game = scene.map_or_else(|| source.game(), |scene| Ok(Box::new(scene)))?;
    let mut meter = Meter::of("frames")?;
    let show = move |Progress { done, frames, fps, .. }| {
        if done == 0 && fps < args.fps {
            note(format_args!(
                "Note: the GIF gets {fps} frames a second, the most that browsers play."
            ));
        }
        meter.show(done, frames);
    };
    let film = Film::new().start(args.start).seconds(args.seconds).fps(args.fps).scale(scale);
    let film = source.start.seed.into_iter().fold(film, Film::seed);
    let film = source.start.input.clone().into_iter().fold(film, Film::input).on_progress(show);
    if output == Path::new("-") {
        if io::stdout().is_terminal() {
            bail!(
                help = "pipe them to a program or a file",
                "raw frames would garble this terminal"
            );
        }
        return film.stream(game, io::stdout().lock()).into_diagnostic();
    }
    source.check_outputs(&replaced_by(&film, output))?;
    film.save(game, output).into_diagnostic()?;
    note(format_args!("Wrote {}", output.display()));
    Ok(())
}
