//! Worlds, for games that are written in JavaScript. `web/src/script` is the other end.
//!
//! Each function takes a world's handle, an operation and up to six numbers, and passes its result to `answer`.
//! The script has checked the types and shapes of what it sends, and the engine checks the ranges.

mod body;
mod formula;
mod joint;
mod place;
mod world;

use carom_base::page::offered_numbers;
use carom_physics::{Error, Rect, Result, Vec2};

type Numbers = [f64; 6];
type Answer = Result<Vec<f64>>;

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn answer(numbers: *const f64, count: usize);
    safe fn fail(text: *const u8, length: usize);
}

/// What is on offer, as so many numbers and the text that follows them.
fn offered_numbers_and_text(count: f64) -> (Vec<f64>, String) {
    let mut bytes = carom_base::page::offered();
    let text = bytes.split_off(count as usize * size_of::<f64>());
    let numbers = bytes.as_chunks().0.iter().map(|n| f64::from_le_bytes(*n));
    (numbers.collect(), String::from_utf8(text).unwrap_or_default())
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
export!(world, body, joint);

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn release(handle: u32) {
    place::release(handle);
}

fn main() {}
