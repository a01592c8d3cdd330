use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{IntoDiagnostic, Result};

use crate::note;

/// The time between lines of progress, where standard error is a log and can't show a bar.
const LOG_EVERY: Duration = Duration::from_secs(5);

/// Shows on standard error how much of a long job is done.
pub struct Meter {
    bar: ProgressBar,
    things: &'static str,
    logged: Instant,
}

impl Meter {
    pub fn of(things: &'static str) -> Result<Self> {
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"
        ));
        let bar = ProgressBar::no_length().with_style(style.into_diagnostic()?);
        Ok(Self { bar: bar.with_finish(ProgressFinish::AndClear), things, logged: Instant::now() })
    }

    pub fn show(&mut self, done: u64, all: u64) {
        self.bar.set_length(all);
        self.bar.set_position(done);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_EVERY {
            note(format_args!("{done}/{all} {}", self.things));
            self.logged = Instant::now();
        }
    }
}
