//! The half of the web host that runs in wasm. The other half is the script in `web/src`, which calls
//! what `exports` lists and provides what `imports` does. Programs reach it through the `carom` crate.
#![cfg(target_family = "wasm")]

mod encoder;
mod exports;
mod fonts;
mod host;
mod imports;
mod message;
mod shell;
mod status;
mod window;

use carom_base::Result;
use carom_game::Game;
pub use exports::{close, open, with_runtime};
pub use imports::report;
pub use shell::{PageRuntime, Presenter};
pub use window::Window;

#[cfg(feature = "small-allocator")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Plays a game in the page. It returns at once, and the page calls `make` to start and to start over.
pub fn run<G: Game + 'static>(make: impl FnMut() -> Result<G> + 'static) -> Result {
    Window::new().run(make)
}
