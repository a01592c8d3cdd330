//! `carom run`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use carom::{Error, Game, Window};
use carom_scene::Scene;
use carom_window::Display;
use miette::{IntoDiagnostic, Result, bail, miette};

use crate::args::{RunArgs, SceneArgs};
use crate::load::GameSource;

/// The time between looks at the files. A change counts once it has lasted that long.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn run(args: RunArgs) -> Result<()> {
    let source = GameSource::open(&args.scene)?;
    source.check_outputs(args.record.as_slice())?;
    if args.watch && !args.scene.scene.is_file() {
        let help = format!("make one first: carom demos {} > scene.toml", source.name);
        bail!(help = help, "--watch needs a file, and {} is a demo", source.name);
    }
    let mut first = if args.watch { None } else { Some(source.game()?) };
    let mut display = Display::connect().map_err(|cause| {
        miette!(help = format!("try: carom render {} -o out.gif", source.name), "{cause}")
    })?;
    display.set = source.set();
    let window = source.start.seed.into_iter().fold(Window::new().gpu(args.gpu), Window::seed);
    let window = source.start.input.clone().into_iter().fold(window, Window::input);
    let window = args.record.into_iter().fold(window, Window::record);
    if !args.watch {
        let mut make = || first.take().map_or_else(|| source.game().map_err(Error::new), Ok);
        return display.play(&window, &mut make).into_diagnostic();
    }
    let blank = Scene::read("", &source.options).or_else(|_| Scene::read("", &Default::default()));
    let good = Rc::new(RefCell::new(blank.into_diagnostic()?));
    let mut watcher = Watcher::new(args.scene, Rc::clone(&good));
    let mut diagnostic = watcher.load().err();
    display.watch = Some(Box::new(move || diagnostic.take().map(Err).or_else(|| watcher.look())));
    display
        .play(&window, &mut || Ok(Box::new(good.borrow().clone()) as Box<dyn Game>))
        .into_diagnostic()
}

type Stamps = Vec<Option<(SystemTime, u64)>>;

/// Follows a scene's file, with the files that it names, even those that aren't there yet. It goes by their names, so it doesn't matter how an
/// editor saves them.
struct Watcher {
    args: SceneArgs,
    /// The last scene that had no error, at its start.
    good: Rc<RefCell<Scene>>,
    /// Those that the latest load tried.
    files: Vec<PathBuf>,
    /// When the files were changed, and their lengths: as they were loaded, and at the latest look.
    loaded: Stamps,
    seen: (Stamps, Instant),
}

impl Watcher {
    fn new(args: SceneArgs, good: Rc<RefCell<Scene>>) -> Self {
        Self {
            args,
            good,
            files: Vec::new(),
            loaded: Vec::new(),
            seen: (Vec::new(), Instant::now()),
        }
    }

    fn stamps(&self) -> Stamps {
        let stamp =
            |file: &PathBuf| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        [&self.args.scene].into_iter().chain(&self.files).map(stamp).collect()
    }

    fn look(&mut self) -> Option<carom::Result> {
        (self.seen.1.elapsed() >= LOOK_EVERY).then_some(())?;
        let now = (self.stamps(), Instant::now());
        let before = std::mem::replace(&mut self.seen, now).0;
        (before == self.seen.0 && before != self.loaded).then(|| self.load())
    }

    fn load(&mut self) -> carom::Result {
        let own = self.stamps()[0];
        let read = GameSource::open(&self.args).map_err(Error::new).and_then(|source| {
            let read;
            (read, self.files) = Scene::read_with_files(&source.text, &source.options);
            read.map_err(|diagnostic| diagnostic.placed_in(&source.text))
        });
        let outcome = read.map(|scene| *self.good.borrow_mut() = scene);
        self.loaded = self.stamps();
        // A save that came during the load is still to be seen.
        self.loaded[0] = own;
        outcome.inspect_err(|diagnostic| {
            crate::note(format_args!("{}: {diagnostic}", self.args.scene.display()));
        })
    }
}
