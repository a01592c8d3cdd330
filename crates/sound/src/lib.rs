//! Sound as data: a game emits [`Cue`]s, a test reads them, and a host plays them through the
//! [`Mixer`]. Programs reach it through the `carom` crate.

mod clip;
mod mixer;
mod sound;
mod tone;
mod wav;

pub use mixer::{Mixer, SharedMixer};
pub use sound::{Cue, Sound, sound_of_samples};
pub use tone::Wave;
