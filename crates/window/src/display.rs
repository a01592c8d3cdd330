use carom_base::{Error, Result};
use carom_game::Game;
use carom_runtime::Runtime;
use winit::event_loop::EventLoop;

use crate::Window;
use crate::host::Host;
use crate::play::Play;
use crate::shell::WindowShell;

/// Is asked at each frame, and answers if the game's source has changed: with its error, or with nothing
/// wrong, on which the game starts over.
pub(crate) type Watch = Box<dyn FnMut() -> Option<Result>>;

/// A connection to the system's display, with what only the `carom` command asks of a window.
pub struct Display {
    events: EventLoop<()>,
    /// The values of a scene that were replaced, for its recording.
    pub set: Vec<(String, String)>,
    /// Whether a game that quits is followed by the next one made, in the same window.
    pub endless: bool,
    /// What follows the game's source, if anything does.
    pub watch: Option<Watch>,
}

impl Display {
    /// Connects, or says what to do without a display.
    pub fn connect() -> Result<Self> {
        let events = EventLoop::new().map_err(|cause| {
            // winit starts its message with a place in its own source.
            let cause = cause.to_string();
            let cause = cause.rsplit_once(": ").map_or(&*cause, |(_, cause)| cause);
            Error::new(format!(
                "there is no display to open a window on ({}); run this from a desktop, or render \
                 to a file instead",
                cause.trim_end_matches('.')
            ))
        })?;
        Ok(Self { events, set: Vec::new(), endless: false, watch: None })
    }

    /// Plays a game in a window until that is closed.
    pub fn play(self, window: &Window, make: &mut dyn FnMut() -> Result<Box<dyn Game>>) -> Result {
        let shell = WindowShell::new(window.record.clone(), self.set);
        let runtime = Runtime::new(shell, Box::new(make), window.start.clone())?;
        let mut host =
            Host::new(Play::new(runtime), window.gpu, self.endless, self.watch, &self.events);
        self.events.run_app(&mut host).map_err(Error::new)?;
        host.outcome
    }
}
