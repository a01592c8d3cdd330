//! The window host. Programs reach it through the `carom` crate.

mod host;
mod screen;

use carom_base::{Error, Result};
use carom_game::{Game, GameLoop};
use winit::event_loop::EventLoop;

/// Plays a game in a window until that is closed. F5 calls `make` again, to start over.
///
/// Call it once, from the main thread.
pub fn run<G: Game>(make: impl FnMut() -> Result<G>) -> Result {
    Display::connect()?.play(make)
}

/// A connection to the system's display.
pub struct Display(EventLoop<()>);

impl Display {
    /// Connects, or says what to do without a display.
    pub fn connect() -> Result<Self> {
        EventLoop::new().map(Self).map_err(|cause| {
            // winit starts its message with a place in its own source.
            let cause = cause.to_string();
            let cause = cause.rsplit_once(": ").map_or(&*cause, |(_, cause)| cause);
            Error::new(format!(
                "there is no display to open a window on ({}); run this from a desktop, or render \
                 to a file instead",
                cause.trim_end_matches('.')
            ))
        })
    }

    /// Plays a game in a window until that is closed.
    pub fn play<G: Game>(self, mut make: impl FnMut() -> Result<G>) -> Result {
        let mut host = host::Host::new(GameLoop::new(make()?)?, &mut make);
        self.0.run_app(&mut host).map_err(Error::new)?;
        host.outcome
    }
}
