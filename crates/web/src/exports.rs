//! What the page's script calls. Each game has a wasm instance to itself, so these serve only one.
#![allow(unsafe_code, reason = "the script finds these by their names, which nothing else has")]

use std::cell::RefCell;

use carom_base::Result;
use carom_base::page::offered_text;
use carom_input::numbered_event;

use crate::host::Host;
use crate::imports::report;

thread_local! {
    pub(crate) static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Acts on the host, if `main` made one. An error goes to the script.
pub(crate) fn with_host<T: Default>(act: impl FnOnce(&mut Host) -> Result<T>) -> T {
    let done = HOST.with_borrow_mut(|host| host.as_mut().map(act)).transpose();
    done.inspect_err(|error| report(&error.to_string())).ok().flatten().unwrap_or_default()
}

/// Starts the game, or starts it over. Unless the seed is `given`, it only stands in for the game's own.
#[unsafe(no_mangle)]
extern "C" fn carom_start(seed: u64, given: bool, record: bool) {
    with_host(|host| host.start(seed, given, record));
}

/// Sends an event, and says whether the game has a use for it.
#[unsafe(no_mangle)]
extern "C" fn carom_send(kind: u32, id: u32, button: u32, x: f64, y: f64) -> bool {
    let event = numbered_event([kind, id, button], (x, y).into(), offered_text());
    with_host(|host| event.map_or(Ok(false), |event| host.send(event)))
}

/// Moves on by so many seconds at this speed. Frames take the largest scale that fits so many pixels.
/// `density` is the pixels to a CSS pixel.
#[unsafe(no_mangle)]
extern "C" fn carom_advance(elapsed: f64, speed: f64, width: f64, height: f64, density: f64) {
    with_host(|host| host.advance(elapsed, speed, (width, height).into(), density));
}

#[unsafe(no_mangle)]
extern "C" fn carom_paint(overlay: bool) {
    with_host(|host| host.paint(overlay));
}

/// Shows the end of this step, in the past or just beyond the present.
#[unsafe(no_mangle)]
extern "C" fn carom_go_to(step: f64) {
    with_host(|host| host.go_to(step as u64));
}

#[unsafe(no_mangle)]
extern "C" fn carom_seek(time: f64) {
    with_host(|host| host.seek(time));
}

/// The steps taken, whether it is over, whether it wants drags, whether it sounds, the first and last
/// steps that can be shown, the steps in a second, the frame's width and height, and
/// whether a widget is yet to hear that it was worked.
#[unsafe(no_mangle)]
extern "C" fn carom_ask(which: usize) -> f64 {
    with_host(|host| Ok(host.facts().get(which).copied().unwrap_or_default()))
}

/// The digest of the game's state, which is also added to the recording.
#[unsafe(no_mangle)]
extern "C" fn carom_hash() -> u64 {
    with_host(Host::hash)
}

/// The next frames of sound, as left and right levels.
#[unsafe(no_mangle)]
extern "C" fn carom_sound(frames: usize) -> usize {
    with_host(|host| Ok(host.sound(frames).as_ptr().addr()))
}
