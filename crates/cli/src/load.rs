//! From the command's arguments to a game, or to a report that shows the line at fault.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use carom::{Game, Recording};
use carom_base::read_limited;
use carom_game::Start;
use carom_headless::refuse_to_replace;
use carom_input::Header;
use carom_scene::{Diagnostic, Options, Scene};
use miette::{IntoDiagnostic, LabeledSpan, NamedSource, Report, Result, bail, miette};

use crate::args::SceneArgs;
use crate::demos::{self, Demo, Make};

/// The largest scene file, in megabytes.
const LARGEST: u64 = 32;

/// A scene file or a demo, and how it is to be played.
pub struct GameSource {
    pub name: String,
    pub text: String,
    /// Makes it, if it is a demo written in Rust.
    game: Option<Make>,
    pub options: Options,
    pub start: Start,
    /// The scene file and the recording, if it has them.
    files: Vec<PathBuf>,
}

impl GameSource {
    /// Takes the file at that path if there is one, and otherwise the demo of that name.
    pub fn open(args: &SceneArgs) -> Result<Self> {
        let name = args.scene.display().to_string();
        let mut source = match demos::find(&name).filter(|_| !args.scene.is_file()) {
            Some(demo) => Self::of(demo, &[]),
            None => Self::file(&args.scene).map_err(|cause| unreadable(&name, &cause))?,
        };
        let input = args.input.as_ref().map(Recording::open).transpose().into_diagnostic()?;
        let Header { seed: recorded, set, .. } =
            input.as_ref().map(Header::of).cloned().unwrap_or_default();
        if source.game.is_some() && !args.set.is_empty() {
            let help = format!("`carom demos {name}` prints its source");
            bail!(help = help, "{name} is a game written in Rust, so it has no values to --set");
        }
        let seed = |seed: u64| ("seed".to_owned(), seed.to_string());
        let overrides = set.into_iter().chain(recorded.map(seed)).chain(args.set.iter().cloned());
        source.options.overrides = overrides.chain(args.seed.map(seed)).collect();
        source.start = Start { seed: args.seed, input, saved: None };
        source.files.extend(args.input.clone());
        Ok(source)
    }

    /// A demo, with these of its values replaced.
    pub fn of(demo: &Demo, set: &[(&str, &str)]) -> Self {
        let mut options = Options::default();
        options.overrides = set.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let (name, text) = (demo.name.to_owned(), demo.source.to_owned());
        Self { name, text, game: demo.game, options, start: Start::default(), files: Vec::new() }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let mut options = Options::default();
        options.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        options.folder = path.parent().unwrap_or(path).to_owned();
        let text = io::read_to_string(&*read_limited(path, LARGEST)?)?;
        Ok(Self {
            name: path.display().to_string(),
            text,
            game: None,
            options,
            start: Start::default(),
            files: vec![path.to_owned()],
        })
    }

    /// Refuses outputs that would replace its scene file, its recording, or a picture or font of the scene.
    pub fn check_outputs(&self, outputs: &[impl AsRef<Path>]) -> Result<()> {
        if !outputs.iter().any(|output| output.as_ref().exists()) {
            return Ok(());
        }
        // An error in the scene is for the command to report.
        let scene = self.scene().ok();
        let assets = scene.iter().flat_map(Scene::files).map(|name| self.options.folder.join(name));
        let inputs: Vec<_> = self.files.iter().cloned().chain(assets).collect();
        outputs.iter().try_for_each(|it| refuse_to_replace(&inputs, it.as_ref())).into_diagnostic()
    }

    /// The values that were replaced, apart from the seed.
    pub fn set(&self) -> Vec<(String, String)> {
        self.options.overrides.iter().filter(|(key, _)| key != "seed").cloned().collect()
    }

    pub fn is_scene(&self) -> bool {
        self.game.is_none()
    }

    pub fn game(&self) -> Result<Box<dyn Game>> {
        match self.game {
            Some(make) => make().into_diagnostic(),
            None => Ok(Box::new(self.scene()?)),
        }
    }

    pub fn scene(&self) -> Result<Scene> {
        self.scene_with(&[])
    }

    /// The scene with these further values replaced.
    pub fn scene_with(&self, set: &[(String, String)]) -> Result<Scene> {
        if !self.is_scene() {
            let help = "`run` and `render` work on it";
            bail!(help = help, "{} is a game written in Rust, and this needs a scene", self.name);
        }
        let mut options = self.options.clone();
        options.overrides.extend_from_slice(set);
        Scene::read(&self.text, &options).map_err(|it| report(it, &self.name, &self.text))
    }
}

/// A mistake in a text of this name, shown at its place.
pub fn report(
    Diagnostic { problem, remedy, span, .. }: Diagnostic,
    name: &str,
    text: &str,
) -> Report {
    let Some(span) = span else { return miette!(help = remedy, "{name} with --set: {problem}") };
    miette!(labels = [LabeledSpan::underline(span)], help = remedy, "{problem}")
        .with_source_code(NamedSource::new(name, text.to_owned()))
}

fn unreadable(name: &str, cause: &io::Error) -> Report {
    let help = match cause.kind() {
        ErrorKind::InvalidData => "save it as UTF-8 text".to_owned(),
        ErrorKind::FileTooLarge => format!("a scene may have {LARGEST} MB; `count` makes copies"),
        _ => format!("name a scene file, or one of the demos: {}", demos::names().join(", ")),
    };
    miette!(help = help, "can't read {name}: {cause}")
}
