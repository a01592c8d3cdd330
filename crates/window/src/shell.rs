use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use carom_base::{Result, Vec2, next_free, unwritten};
use carom_game::{AnyLoop, Change};
use carom_input::{LineSink, line_sink};
use carom_runtime::Shell;

use crate::save_file;
use crate::screen::Screen;

/// What a window gives its runtime.
pub(crate) struct WindowShell {
    pub screen: Screen,
    /// The first recording's file.
    record: Option<PathBuf>,
    has_recorded: bool,
    overrides: Vec<(String, String)>,
}

impl WindowShell {
    pub fn new(record: Option<PathBuf>, overrides: Vec<(String, String)>) -> Self {
        Self { screen: Screen::new(), record, has_recorded: false, overrides }
    }
}

impl Shell for WindowShell {
    /// It is kept short, so that a person can type it and JavaScript can hold it.
    fn seed(&mut self) -> u64 {
        RandomState::new().hash_one(()) >> 32
    }

    fn recording(&mut self) -> Result<Option<LineSink>> {
        let Some(first) = &self.record else { return Ok(None) };
        let again = std::mem::replace(&mut self.has_recorded, true);
        let path = if again { next_free(first) } else { first.clone() };
        Ok(Some(line_sink(File::create(&path).map_err(|cause| unwritten(&path, cause))?)))
    }

    fn overrides(&self) -> &[(String, String)] {
        &self.overrides
    }

    fn load(&mut self, name: &str) -> Result<Vec<(String, String)>> {
        Ok(save_file::read(&save_file::path(name)?)?.into_iter().collect())
    }

    fn save(&mut self, name: &str, changes: &[Change]) -> Result {
        save_file::write(&save_file::path(name)?, changes)
    }

    fn keep(&mut self, game: &AnyLoop) {
        self.screen.paint(game, false);
    }

    fn has_widget_at(&self, at: Vec2) -> bool {
        self.screen.focus.areas().any(|area| area.contains(at))
    }
}
