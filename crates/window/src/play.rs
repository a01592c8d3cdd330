//! A runtime with its panel, its speaker and its files, apart from the window that shows it.

use std::time::{Duration, Instant};

use carom_base::{Error, Rect, Result};
use carom_input::{Event, Key, Mouse};
use carom_runtime::{Outcome, Runtime};

use crate::panel::{self, Panel, Timings};
use crate::save;
use crate::screen::Screen;
use crate::shell::WindowShell;
use crate::speaker::Speaker;

const NOTICE: Duration = Duration::from_secs(4);

pub(crate) struct Play<'a> {
    pub runtime: Runtime<'a, WindowShell>,
    /// What is wrong with the file being watched.
    pub error: Option<Error>,
    notice: Option<(String, Instant)>,
    speaker: Speaker,
    /// Where the timeline is, while its handle is being dragged.
    scrubbed: Option<Rect>,
    /// The step that the handle has been dragged to, until the next frame shows it.
    wanted: Option<u64>,
    timings: Timings,
    /// How often the player has pressed F11 for the full screen.
    presses: u32,
}

impl<'a> Play<'a> {
    pub fn new(runtime: Runtime<'a, WindowShell>) -> Self {
        let (speaker, timings, error, notice, presses) = Default::default();
        Self { runtime, error, notice, speaker, scrubbed: None, wanted: None, timings, presses }
    }

    /// How often the game or the player has asked to start or stop filling the screen.
    pub fn full_screen_toggles(&self) -> u32 {
        self.runtime.full_screen_toggles() + self.presses
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.runtime.shell.screen
    }

    pub fn send(&mut self, event: Event) -> Result {
        if self.scrub(&event) {
            return Ok(());
        }
        let (shell, timeline, _) = self.runtime.parts();
        let events = shell.screen.focus.take(&event, &timeline.present);
        events.unwrap_or_else(|| vec![event]).into_iter().try_for_each(|event| self.pass(event))
    }

    /// A key that is held has repeated, which only the focused widget has a use for.
    pub fn repeat(&mut self, key: Key) -> Result {
        let (shell, timeline, _) = self.runtime.parts();
        let events = shell.screen.focus.repeat(key, &timeline.present);
        events.into_iter().try_for_each(|event| self.pass(event))
    }

    fn pass(&mut self, event: Event) -> Result {
        let is_free = !self.runtime.interest().in_event(&event);
        self.presses += u32::from(event == Event::KeyDown(Key::F11) && is_free);
        let saved = match self.runtime.send(event)? {
            Outcome::Unused | Outcome::Used => return Ok(()),
            Outcome::Picture => save::picture(self.screen().game.finish()),
            Outcome::Gif => self.runtime.clip().and_then(save::gif),
        };
        let text = saved.map(|path| format!("Saved {}", path.display()));
        self.notice = Some((text.unwrap_or_else(|error| error.to_string()), Instant::now()));
        Ok(())
    }

    /// Where the timeline goes.
    fn bar(&self) -> Rect {
        let screen = &self.runtime.shell.screen;
        let widgets = || Vec::from_iter(screen.focus.areas().map(|area| screen.area_in_room(area)));
        self.scrubbed.unwrap_or_else(|| panel::bar(screen.room(), &widgets()))
    }

    /// Follows a drag along the timeline, and says whether this event is part of one.
    fn scrub(&mut self, event: &Event) -> bool {
        let (Event::PointerDown { at, button: Mouse::Left, .. }
        | Event::PointerMove { at, .. }
        | Event::PointerUp { at, button: Mouse::Left, .. }) = *event
        else {
            return false;
        };
        let (at, bar) = (self.screen().in_room(at), self.bar());
        let pressed = matches!(event, Event::PointerDown { .. }) && bar.contains(at);
        let scrubs = self.runtime.tools().paused && (self.scrubbed.is_some() || pressed);
        self.scrubbed = (scrubs && !matches!(event, Event::PointerUp { .. })).then_some(bar);
        if scrubs {
            self.wanted = Some(panel::step_at(at, bar, self.runtime.timeline()));
        }
        scrubs
    }

    /// Moves on to a frame that comes so many seconds after the one before.
    pub fn advance(&mut self, elapsed: f64) -> Result {
        let started = Instant::now();
        self.wanted.take().map_or(Ok(()), |step| self.runtime.go_to(step))?;
        self.runtime.advance(elapsed)?;
        if !self.runtime.tools().paused {
            follow(&mut self.timings.update, started);
        }
        self.speaker.follow(self.runtime.mixer());
        Ok(())
    }

    /// Paints the frame, and says whether it differs from the one before.
    pub fn paint(&mut self) -> bool {
        let (started, bar) = (Instant::now(), self.bar());
        let (WindowShell { screen, .. }, timeline, tools) = self.runtime.parts();
        let changed = screen.paint(timeline.shown(), tools.overlay);
        if changed {
            follow(&mut self.timings.draw, started);
        }
        let notice = self.notice.as_ref().filter(|(_, since)| since.elapsed() < NOTICE);
        let panel = Panel {
            tools,
            timeline,
            bar,
            timings: self.timings,
            error: self.error.as_ref().map(Error::to_string),
            notice: notice.map(|(text, _)| &**text),
            has_widgets: screen.focus.has_widgets(),
        };
        let focused = screen.focus.area().map(|area| screen.area_in_room(area));
        let draw = |canvas: &mut _| {
            focused.into_iter().for_each(|area| panel::draw_focus(canvas, area));
            panel.draw(canvas);
        };
        screen.paint_panel((panel.is_shown() || focused.is_some()).then_some(draw)) || changed
    }
}

/// Moves a running mean towards the milliseconds since then.
fn follow(mean: &mut f64, since: Instant) {
    *mean += (since.elapsed().as_secs_f64() * 1e3 - *mean) / 20.0;
}
