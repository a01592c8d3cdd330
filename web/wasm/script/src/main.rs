//! Worlds, for games that are written in JavaScript. `web/src/script` is the other end.
//!
//! Each function takes a world's handle, an operation and up to six numbers, and passes its result to `answer`.
//! The script has checked the types and shapes of what it sends, and the engine checks the ranges.

mod body;
mod formula;
mod joint;
mod kit;
mod place;
mod query;
mod world;

use carom_base::page::{offered_numbers, offered_numbers_and_text};
use carom_physics::{Error, Rect, Result, Vec2};

type Numbers = [f64; 6];
type Answer = Result<Vec<f64>>;

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn answer(numbers: *const f64, count: usize);
    safe fn fail(text: *const u8, length: usize);
}

fn parts(vector: Vec2) -> Vec<f64> {
    vec![vector.x, vector.y]
}

fn sides(rect: Rect) -> Vec<f64> {
    vec![rect.min.x, rect.min.y, rect.size().x, rect.size().y]
}

/// The error for a value of the engine's that has no number here.
fn unshared(value: impl std::fmt::Debug) -> Error {
    Error::new(format!("JavaScript has no name for {value:?}"))
}

macro_rules! export {
    ($($subject:ident),*) => {$(
        // SAFETY: nothing else has this name.
        #[unsafe(no_mangle)]
        extern "C" fn $subject(handle: u32, operation: usize, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) {
            match $subject::act(handle, operation, [a, b, c, d, e, f]).map_err(|error| error.to_string()) {
                Ok(numbers) => answer(numbers.as_ptr(), numbers.len()),
                Err(message) => fail(message.as_ptr(), message.len()),
            }
        }
    )*};
}
export!(world, body, joint, query, kit);

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn release(handle: u32) {
    place::release(handle);
}

fn main() {}
