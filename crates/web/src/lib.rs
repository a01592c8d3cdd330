//! The half of the web host that runs in wasm. The other half is the script in `web/src`, which calls
//! what `exports` lists and provides what `imports` does. Programs reach it through the `carom` crate.
#![cfg(target_family = "wasm")]

mod encoder;
mod exports;
mod fonts;
mod host;
mod imports;
mod window;

use carom_base::Result;
use carom_game::{AnyLoop, Game, Timeline};
pub use window::Window;

/// Plays a game in the page. It returns at once, and the page calls `make` to start and to start over.
pub fn run<G: Game + 'static>(make: impl FnMut() -> Result<G> + 'static) -> Result {
    Window::new().run(make)
}

/// For a module's own exports: acts on the game at the moment that is shown. An error goes to the script.
pub fn with_shown<T: Default>(act: impl FnOnce(&mut AnyLoop) -> Result<T>) -> T {
    exports::with_host(|host| act(host.shown()?))
}

/// The same for a play that has been [resumed](Timeline::resume), so that it can be given input.
pub fn with_resumed(act: impl FnOnce(&mut Timeline) -> Result) {
    exports::with_host(|host| act(host.resume()?));
}
