//! The keys that pause, slow and rewind a play. The game gets each of them too, and one that it has
//! asked about is the game's alone.

use std::time::{Duration, Instant};

use carom_base::Error;
use carom_input::{Event, Key};

/// The speeds that slow motion goes through.
const SPEEDS: [f64; 3] = [1.0, 0.25, 0.05];
/// How long a key is down before it goes on winding.
const HOLD: Duration = Duration::from_millis(300);
const NOTICE: Duration = Duration::from_secs(4);

/// What the tools need the host to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ToolCommand {
    Picture,
    Gif,
    Restart,
    /// Show the moment so many steps on.
    Wind(i64),
}

#[derive(Debug, Default)]
pub(crate) struct Tools {
    pub paused: bool,
    pub overlay: bool,
    pub help: bool,
    /// What is wrong with the file being watched.
    pub error: Option<Error>,
    /// Whether the timeline's handle is being dragged.
    pub scrubbing: bool,
    speed: usize,
    notice: Option<(String, Instant)>,
    /// The way that a key is winding, and since when.
    winding: Option<(i64, Instant)>,
}

impl Tools {
    /// Acts on an event that the game has no use for.
    pub fn take(&mut self, event: &Event) -> Option<ToolCommand> {
        match event {
            Event::Text(text) if text == "?" => self.help ^= true,
            Event::KeyDown(Key::F1) => self.help ^= true,
            Event::KeyDown(Key::F2) => self.overlay ^= true,
            Event::KeyDown(Key::F3) => return Some(ToolCommand::Picture),
            Event::KeyDown(Key::F4) => return Some(ToolCommand::Gif),
            Event::KeyDown(Key::F5) => return Some(ToolCommand::Restart),
            Event::KeyDown(Key::F6) => self.speed = (self.speed + 1) % SPEEDS.len(),
            Event::KeyDown(Key::F8) => (self.paused, self.scrubbing) = (!self.paused, false),
            Event::KeyDown(key @ (Key::F7 | Key::F9)) => {
                let way = if *key == Key::F7 { -1 } else { 1 };
                (self.paused, self.winding) = (true, Some((way, Instant::now())));
                return Some(ToolCommand::Wind(way));
            }
            Event::KeyUp(Key::F7 | Key::F9) | Event::Blur => self.winding = None,
            _ => {}
        }
        None
    }

    /// What a key that is held asks for in this frame. It winds faster as it goes on.
    pub fn held(&self) -> Option<ToolCommand> {
        let (way, since) = self.winding.filter(|(_, since)| since.elapsed() > HOLD)?;
        Some(ToolCommand::Wind(way * (1 + since.elapsed().as_secs().min(7) as i64)))
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn tell(&mut self, notice: String) {
        self.notice = Some((notice, Instant::now()));
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().filter(|(_, since)| since.elapsed() < NOTICE).map(|(text, _)| &**text)
    }
}
