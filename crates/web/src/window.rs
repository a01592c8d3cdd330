use std::path::PathBuf;

use carom_base::Result;
use carom_game::{Game, Start};
use carom_input::Recording;

use crate::encoder::ListPresenter;
use crate::{open, report};

/// The page, with the calls that a native window has.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Window {
    start: Start,
    record: bool,
}

impl Window {
    /// A play that isn't recorded. Its seed is the game's own, or else a new one each time.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, since a page has no command line. Its address may end in `?seed=N` or `?record`.
    pub fn from_args() -> Result<Self> {
        Ok(Self::new())
    }

    /// With this seed for the game's random source.
    pub fn seed(mut self, seed: u64) -> Self {
        self.start.seed = Some(seed);
        self
    }

    /// Plays this recording first. The player takes over where it ends.
    pub fn input(mut self, recording: Recording) -> Self {
        self.start.input = Some(recording);
        self
    }

    /// Records the play. A page can't write a file, so its menu offers to save one.
    pub fn record(self, _: impl Into<PathBuf>) -> Self {
        Self { record: true, ..self }
    }

    /// This changes nothing: the browser already draws on the GPU if it can.
    pub fn gpu(self, _: bool) -> Self {
        self
    }

    /// Plays a game in the page, and returns at once.
    pub fn run<G: Game + 'static>(&self, mut make: impl FnMut() -> Result<G> + 'static) -> Result {
        std::panic::set_hook(Box::new(|panic| report(&panic.to_string())));
        let make = Box::new(move || Ok(Box::new(make()?) as Box<dyn Game>));
        open(0, make, self.start.clone(), self.record, Box::new(ListPresenter::new()));
        Ok(())
    }
}
