//! The light player. Only exported pages have it, and they ask nothing of their scene.

#[path = "../read.rs"]
mod read;

fn main() -> carom::Result {
    carom::run(read::scene)
}
