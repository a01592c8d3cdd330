//! A play with its tools, apart from the window that shows it.

use std::path::PathBuf;
use std::time::Instant;

use carom_base::{Result, warn};
use carom_game::{AnyLoop, Game, Timeline};
use carom_input::{Event, Interest, Key, Mouse};

use crate::panel::{self, Timings};
use crate::save;
use crate::screen::Screen;
use crate::speaker::Speaker;
use crate::tools::{ToolCommand, Tools};

pub(crate) struct Play<'a> {
    pub timeline: Timeline,
    pub screen: Screen,
    pub tools: Tools,
    /// Whether the game has started over since the host last looked.
    pub fresh: bool,
    make: &'a mut dyn FnMut() -> Result<Box<dyn Game>>,
    /// Starts a game that follows another.
    begin: &'a dyn Fn(Box<dyn Game>) -> Result<AnyLoop>,
    speaker: Speaker,
    /// The step that the timeline's handle has been dragged to, until the next frame shows it.
    wanted: Option<u64>,
    timings: Timings,
}

impl<'a> Play<'a> {
    pub fn new(
        first: AnyLoop,
        make: &'a mut dyn FnMut() -> Result<Box<dyn Game>>,
        begin: &'a dyn Fn(Box<dyn Game>) -> Result<AnyLoop>,
    ) -> Self {
        Self {
            timeline: Timeline::new(first),
            screen: Screen::new(),
            tools: Tools::default(),
            fresh: false,
            make,
            begin,
            speaker: Speaker::default(),
            wanted: None,
            timings: Timings::default(),
        }
    }

    pub fn start_over(&mut self) -> Result {
        self.timeline.present.record_hash()?;
        self.timeline = Timeline::new((self.begin)((self.make)()?)?);
        self.fresh = true;
        self.speaker.hush();
        Ok(())
    }

    pub fn send(&mut self, event: Event) -> Result {
        if self.scrub(&event) {
            return Ok(());
        }
        if let Some(events) = self.screen.focus.take(&event, &self.timeline.present) {
            return events.into_iter().try_for_each(|event| self.timeline.send(event));
        }
        let used = Interest::of(&self.timeline.present.step().input).in_event(&event);
        let command = if used { None } else { self.tools.take(&event) };
        self.timeline.send(event)?;
        command.map_or(Ok(()), |command| self.execute(command))
    }

    /// A key that is held has repeated, which only the focused widget has a use for.
    pub fn repeat(&mut self, key: Key) -> Result {
        let events = self.screen.focus.repeat(key, &self.timeline.present);
        events.into_iter().try_for_each(|event| self.timeline.send(event))
    }

    /// Follows a drag along the timeline, and says whether this event is part of one.
    fn scrub(&mut self, event: &Event) -> bool {
        let (Event::PointerDown { at, button: Mouse::Left, .. }
        | Event::PointerMove { at, .. }
        | Event::PointerUp { at, button: Mouse::Left, .. }) = *event
        else {
            return false;
        };
        let (at, room, tools) = (self.screen.in_room(at), self.screen.room(), &mut self.tools);
        let pressed = matches!(event, Event::PointerDown { .. }) && panel::is_on_timeline(at);
        let scrubs = tools.paused && (tools.scrubbing || pressed);
        tools.scrubbing = scrubs && !matches!(event, Event::PointerUp { .. });
        if scrubs {
            self.wanted = Some(panel::step_at(at, room, &self.timeline));
        }
        scrubs
    }

    fn execute(&mut self, command: ToolCommand) -> Result {
        let saved: Result<PathBuf> = match command {
            ToolCommand::Restart => return self.start_over(),
            ToolCommand::Wind(by) => {
                return self.go_to(self.timeline.shown().steps().saturating_add_signed(by));
            }
            ToolCommand::Picture => save::picture(self.screen.game.picture()),
            ToolCommand::Gif => save::gif(&self.timeline, self.make),
        };
        self.tools.tell(
            saved
                .map_or_else(|error| error.to_string(), |path| format!("Saved {}", path.display())),
        );
        Ok(())
    }

    fn go_to(&mut self, step: u64) -> Result {
        self.timeline.go_to(step, self.make, &mut |game| _ = self.screen.paint(game, false))
    }

    /// Moves on to a frame that comes so many seconds after the one before.
    pub fn advance(&mut self, elapsed: f64) -> Result {
        let started = Instant::now();
        self.wanted.take().map_or(Ok(()), |step| self.go_to(step))?;
        self.tools.held().map_or(Ok(()), |command| self.execute(command))?;
        if !self.tools.paused {
            self.timeline.present.speed = self.tools.speed();
            self.timeline.advance(elapsed, &mut |game| _ = self.screen.paint(game, false))?;
            follow(&mut self.timings.update, started);
        }
        self.timeline.present.take_warnings().for_each(warn);
        self.timeline.present.take_cues().for_each(|cue| self.speaker.cue(cue));
        Ok(())
    }

    /// Paints the frame, and says whether it differs from the one before.
    pub fn paint(&mut self) -> bool {
        let (started, Self { timeline, screen, tools, timings, .. }) = (Instant::now(), self);
        let changed = screen.paint(timeline.shown(), tools.overlay);
        if changed {
            follow(&mut timings.draw, started);
        }
        let (focused, has_widgets) = (screen.focused_area(), screen.focus.has_widgets());
        let draw = |canvas: &mut _| {
            focused.into_iter().for_each(|area| panel::draw_focus(canvas, area));
            panel::draw(canvas, tools, timeline, *timings, has_widgets);
        };
        screen.paint_panel((panel::is_shown(tools) || focused.is_some()).then_some(draw)) || changed
    }
}

/// Moves a running mean towards the milliseconds since then.
fn follow(mean: &mut f64, since: Instant) {
    *mean += (since.elapsed().as_secs_f64() * 1e3 - *mean) / 20.0;
}
