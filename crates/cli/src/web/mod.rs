//! `carom export` and `carom web`.

mod manual;
mod player;
mod playground;
mod project;
mod remap;
mod serve;
mod site;

use std::path::Path;
use std::time::SystemTime;

use carom::{Game, Headless};
use carom_base::unwritten;
use carom_export::{Inter, Page};
use carom_headless::{Staged, refuse_to_replace};
use miette::{IntoDiagnostic, Result, bail};

pub use self::player::file as player_file;
use self::project::Project;
use crate::args::{ExportArgs, WebArgs};
use crate::load::GameSource;
use crate::note;

pub fn export(args: ExportArgs) -> Result<()> {
    match args.scene() {
        Some(scene) => {
            let source = GameSource::open(&scene)?;
            source.check_outputs(&[&args.output])?;
            write(&args.output, html(&page(&source)?)?.as_bytes())?;
        }
        None => site::export(&args.output)?,
    }
    note(format_args!("Wrote {}", args.output.display()));
    Ok(())
}

pub fn web(args: &WebArgs) -> Result<()> {
    let project = Project::here(args)?;
    let Some(output) = &args.output else { return serve::serve(&project, args.port) };
    refuse_to_replace(&project.inputs(), output).into_diagnostic()?;
    write(output, html(&project.page()?)?.as_bytes())?;
    note(format_args!("Wrote {}", output.display()));
    Ok(())
}

fn page(source: &GameSource) -> Result<Page> {
    let GameSource { name, text, options, start, .. } = source;
    if source.is_scene() {
        return Page::of_scene(&source.scene()?, text, options, player::part).into_diagnostic();
    }
    if start.seed.is_some() {
        let help = "end the page's address with ?seed=N";
        bail!(help = help, "{name} is a game written in Rust, so --seed can't go in its page");
    }
    let mut game = Headless::new(source.game()?).into_diagnostic()?;
    let page = Page::of_game(game.game().settings(), name, player::part).into_diagnostic()?;
    Ok(Page { font: (!game.texts().is_empty()).then_some(Inter::Whole), ..page })
}

fn html(page: &Page) -> Result<String> {
    page.html(player::part).into_diagnostic()
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = Staged::new(path).and_then(|file| file.write(bytes));
    written.map_err(|cause| unwritten(path, cause)).into_diagnostic()
}

/// The files under a folder, but for those that are hidden or in a folder of built things.
fn sources(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    let written = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let built = ["dist", "node_modules"].contains(&&*name)
            || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(built || name.starts_with('.'))
    };
    let walk = walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(written);
    walk.flatten().filter(|entry| entry.file_type().is_file())
}

/// When one of those last changed.
fn newest(folder: &Path) -> Option<SystemTime> {
    sources(folder).filter_map(|entry| entry.metadata().ok()?.modified().ok()).max()
}
