//! The window host. Programs reach it through the `carom` crate.

mod alarm;
mod display;
mod focus;
mod host;
mod monitor;
mod pads;
mod panel;
mod play;
mod save;
mod save_file;
mod screen;
mod shell;
mod speaker;
mod surface;
mod translator;
mod window;

use carom_base::Result;
use carom_game::Game;
pub use display::Display;
pub use window::Window;

/// Plays a game in a window until that is closed. `make` is called again to start over, and to rewind.
/// `?` lists the keys for those and the other tools.
///
/// Call it once, from the main thread. It takes `--record FILE`, `--input FILE` and `--seed N` from
/// the command line, and `--gpu` with the feature `gpu`, and leaves any other argument alone. `make` owns what it uses, as after `move`,
/// since in a web page it outlives `main`.
pub fn run<G: Game + 'static>(make: impl FnMut() -> Result<G> + 'static) -> Result {
    Window::from_args()?.run(make)
}
