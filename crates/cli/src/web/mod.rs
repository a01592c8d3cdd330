//! `carom export` and `carom web`.

mod gallery;
mod page;
mod player;
mod project;
mod serve;

use std::path::Path;
use std::time::SystemTime;

use carom_base::unwritten;
use carom_headless::{Staged, refuse_to_replace};
use miette::{IntoDiagnostic, Result};

use self::page::Page;
pub use self::player::script;
use self::project::Project;
use crate::args::{ExportArgs, WebArgs};
use crate::load::GameSource;
use crate::note;

pub fn export(args: ExportArgs) -> Result<()> {
    match args.scene() {
        Some(scene) => {
            let source = GameSource::open(&scene)?;
            source.check_outputs(&[&args.output])?;
            write(&args.output, Page::of(&source)?.html()?.as_bytes())?;
        }
        None => gallery::export(&args.output)?,
    }
    note(format_args!("Wrote {}", args.output.display()));
    Ok(())
}

pub fn web(args: &WebArgs) -> Result<()> {
    let project = Project::here(args)?;
    let Some(output) = &args.output else { return serve::serve(&project, args.port) };
    refuse_to_replace(&project.inputs(), output).into_diagnostic()?;
    write(output, project.page()?.html()?.as_bytes())?;
    note(format_args!("Wrote {}", output.display()));
    Ok(())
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
