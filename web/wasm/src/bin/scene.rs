//! The light player. Only exported pages have it, and they ask nothing of their scene.

#[path = "../one_libm.rs"]
mod one_libm;
#[path = "../read.rs"]
mod read;

fn main() -> carom::Result {
    carom::run(|| read::scene(drop))
}
