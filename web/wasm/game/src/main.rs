//! Games that are written in JavaScript, on the runtime that every page has. `web/src/script/runtime.ts` is the other end.

mod scripted;
mod sound;
mod step;

use carom_base::page::offered;
use carom_game::Start;
use carom_input::Recording;

use crate::scripted::{ScriptPresenter, Scripted};

/// Gives this number to a game that the script makes. If it `replays`, a recording is on offer, and the answer is
/// that one's length in seconds.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn open(number: usize, replays: bool) -> f64 {
    let input = replays.then(|| Recording::from_bytes(&offered())).transpose();
    let input = input.inspect_err(|cause| carom_web::report(&format!("in the recording, {cause}")));
    let Ok(input) = input else { return 0.0 };
    let seconds = input.as_ref().map_or(0.0, Recording::seconds);
    let (make, start) = (Box::new(Scripted::make), Start { input, ..Start::default() });
    carom_web::open(number, make, start, false, Box::new(ScriptPresenter::default()));
    seconds
}

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn close(number: usize) {
    carom_web::close(number);
}

fn main() {}
