//! The smooth and rigid players, whose scene a page can read, set and listen to through `<carom-scene>`.

mod embedded;
mod events;
mod exports;
#[path = "../../src/one_libm.rs"]
mod one_libm;
#[path = "../../src/read.rs"]
mod read;

fn main() -> carom::Result {
    carom::run(|| read::scene(events::mark).map(embedded::Embedded::new))
}
