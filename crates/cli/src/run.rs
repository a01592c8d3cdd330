//! `carom run`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use carom::{Error, Game, Window};
use carom_scene::Scene;
use carom_window::Display;
use miette::{IntoDiagnostic, Result, bail, miette};

use crate::args::{RunArgs, SceneArgs};
use crate::load::Piece;

/// The time between looks at the files. A change counts once it has lasted that long.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn run(args: RunArgs) -> Result<()> {
    let piece = Piece::open(&args.scene)?;
    if args.watch && !args.scene.scene.is_file() {
        let help = format!("make one first: carom demos {} > scene.toml", piece.name);
        bail!(help = help, "--watch needs a file, and {} is a demo", piece.name);
    }
    let mut first = if args.watch { None } else { Some(piece.game()?) };
    let mut display = Display::connect().map_err(|cause| {
        miette!(help = format!("try: carom render {} -o out.gif", piece.name), "{cause}")
    })?;
    display.set = piece.set();
    let window = piece.start.seed.into_iter().fold(Window::new(), Window::seed);
    let window = piece.start.input.clone().into_iter().fold(window, Window::input);
    let window = args.record.into_iter().fold(window, Window::record);
    if !args.watch {
        let mut make = || first.take().map_or_else(|| piece.game().map_err(Error::new), Ok);
        return display.play(&window, &mut make).into_diagnostic();
    }
    let blank = Scene::read("", &piece.options).or_else(|_| Scene::read("", &Default::default()));
    let good = Rc::new(RefCell::new(blank.into_diagnostic()?));
    let mut watcher = Watcher::new(args.scene, Rc::clone(&good));
    let mut mistake = watcher.load().err();
    display.watch = Some(Box::new(move || mistake.take().map(Err).or_else(|| watcher.look())));
    display
        .play(&window, &mut || Ok(Box::new(good.borrow().clone()) as Box<dyn Game>))
        .into_diagnostic()
}

type Stamps = Vec<Option<(SystemTime, u64)>>;

/// Follows a scene's file, with its pictures and fonts. It goes by their names, so it doesn't matter how an
/// editor saves them.
struct Watcher {
    args: SceneArgs,
    /// The last scene that had no mistake, at its start.
    good: Rc<RefCell<Scene>>,
    /// When the files were changed, and their lengths: as they were loaded, and at the latest look.
    loaded: Stamps,
    seen: (Stamps, Instant),
}

impl Watcher {
    fn new(args: SceneArgs, good: Rc<RefCell<Scene>>) -> Self {
        Self { args, good, loaded: Vec::new(), seen: (Vec::new(), Instant::now()) }
    }

    fn stamps(&self) -> Stamps {
        let (path, good) = (&self.args.scene, self.good.borrow());
        let files =
            good.files().iter().map(|name| path.parent().unwrap_or(Path::new("")).join(name));
        let stamp =
            |file: PathBuf| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        [path.clone()].into_iter().chain(files).map(stamp).collect()
    }

    fn look(&mut self) -> Option<carom::Result> {
        (self.seen.1.elapsed() >= LOOK_EVERY).then_some(())?;
        let now = (self.stamps(), Instant::now());
        let before = std::mem::replace(&mut self.seen, now).0;
        (before == self.seen.0 && before != self.loaded).then(|| self.load())
    }

    fn load(&mut self) -> carom::Result {
        let own = self.stamps()[0];
        let read = Piece::open(&self.args).map_err(Error::new).and_then(|piece| {
            Scene::read(&piece.text, &piece.options)
                .map_err(|mistake| mistake.placed_in(&piece.text))
        });
        let outcome = read.map(|scene| *self.good.borrow_mut() = scene);
        self.loaded = self.stamps();
        // A save that came during the load is still to be seen.
        self.loaded[0] = own;
        outcome.inspect_err(|mistake| {
            crate::note(format_args!("{}: {mistake}", self.args.scene.display()));
        })
    }
}
