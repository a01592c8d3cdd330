//! The sounds that the script has made, by their numbers.

use std::cell::RefCell;

use carom_base::page::{offered, offered_numbers};
use carom_base::{Error, Result};
use carom_sound::{Sound, Wave, sound_of_samples};

carom_base::numbered! {
    /// What a sound comes from.
    // Shared with the script.
    pub enum SoundSource { Sine, Triangle, Square, Saw, Noise, Samples }
}

thread_local! {
    static SAMPLED: RefCell<Vec<Sound>> = const { RefCell::new(Vec::new()) };
}

/// Keeps the left and right samples that are on offer, and gives their number.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn keep_samples(rate: u32) -> usize {
    let samples: Vec<_> =
        offered().as_chunks().0.iter().map(|it| i16::from_le_bytes(*it)).collect();
    let sound = sound_of_samples(rate, &samples);
    let sound = sound.inspect_err(|cause| carom_web::report(&cause.to_string()));
    SAMPLED.with_borrow_mut(|all| {
        all.extend(sound);
        all.len().wrapping_sub(1)
    })
}

/// The sound whose numbers are on offer: its source, a tone's two frequencies and length or else the samples' number, and
/// its volume, pitch, pan and whether it loops.
pub fn offered_sound() -> Result<Sound> {
    let unknown = || Error::new("there is no such sound");
    let [source, from, to, seconds, volume, pitch, pan, loops] =
        offered_numbers().try_into().map_err(|_| unknown())?;
    let tone = |wave| Some(Sound::sweep(wave, from, to, seconds));
    let sound = match SoundSource::numbered(source as usize)? {
        SoundSource::Sine => tone(Wave::Sine),
        SoundSource::Triangle => tone(Wave::Triangle),
        SoundSource::Square => tone(Wave::Square),
        SoundSource::Saw => tone(Wave::Saw),
        SoundSource::Noise => tone(Wave::Noise),
        SoundSource::Samples => SAMPLED.with_borrow(|all| all.get(from as usize).cloned()),
    };
    let sound = sound.ok_or_else(unknown)?.volume(volume).pitch(pitch).pan(pan);
    Ok(if loops > 0.0 { sound.looped() } else { sound })
}
