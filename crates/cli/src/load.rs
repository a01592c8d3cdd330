//! From the command's arguments to a scene, or to a report that shows the line at fault.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use carom_scene::{Mistake, Options, Scene};
use miette::{LabeledSpan, NamedSource, Report, Result, miette};

use crate::args::SceneArgs;
use crate::demos;

/// The largest scene file, in megabytes.
const LARGEST: u64 = 32;

pub struct SceneFile {
    name: String,
    text: String,
    options: Options,
}

impl SceneFile {
    /// Takes the file at that path if there is one, and otherwise the demo of that name.
    pub fn open(args: &SceneArgs) -> Result<Self> {
        let name = args.scene.display().to_string();
        let text = match demos::source(&name).filter(|_| !args.scene.is_file()) {
            Some(demo) => demo.to_owned(),
            None => read_text(&args.scene).map_err(|cause| unreadable(&name, &cause))?,
        };
        let mut options = Options::default();
        options.title = args.scene.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        options.overrides.clone_from(&args.set);
        options.overrides.extend(args.seed.map(|seed| ("seed".to_owned(), seed.to_string())));
        Ok(Self { name, text, options })
    }

    pub fn read(&self) -> Result<Scene> {
        Scene::read(&self.text, &self.options).map_err(
            |Mistake { problem, remedy, span, .. }| {
                let Some(span) = span else {
                    return miette!(help = remedy, "{} with --set: {problem}", self.name);
                };
                miette!(labels = [LabeledSpan::underline(span)], help = remedy, "{problem}")
                    .with_source_code(NamedSource::new(&self.name, self.text.clone()))
            },
        )
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut limited = File::open(path)?.take((LARGEST << 20) + 1);
    let text = io::read_to_string(&mut limited);
    if limited.limit() == 0 { Err(ErrorKind::FileTooLarge.into()) } else { text }
}

fn unreadable(name: &str, cause: &io::Error) -> Report {
    let help = match cause.kind() {
        ErrorKind::InvalidData => "save it as UTF-8 text".to_owned(),
        ErrorKind::FileTooLarge => format!("a scene may have {LARGEST} MB; `count` makes copies"),
        _ => format!("name a scene file, or one of the demos: {}", demos::names().join(", ")),
    };
    miette!(help = help, "can't read {name}: {cause}")
}
