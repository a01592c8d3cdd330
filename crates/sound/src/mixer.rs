use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use carom_base::gates;

use crate::{Cue, Sound};

/// The most sounds at once. Past that, the oldest that doesn't loop gives way.
const VOICES: usize = 64;
/// The seconds over which a stopped sound fades, so that it doesn't click.
const RELEASE: f64 = 0.01;

/// The frames in a second of a shared mixer, unless its device has another rate.
// Shared with the script.
const SOUND_RATE: u32 = 48_000;

/// A mixer that a play cues while a device reads it.
#[derive(Clone, Debug)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl Default for SharedMixer {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Mixer::new(SOUND_RATE))))
    }
}

impl SharedMixer {
    /// The mixer.
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Adds up the sounds that are playing. It knows no device: a host asks it for each frame.
#[derive(Debug)]
pub struct Mixer {
    /// Frames a second.
    rate: f64,
    voices: Vec<Voice>,
    holds_loops: bool,
}

#[derive(Debug)]
struct Voice {
    sound: Sound,
    frames: u64,
    /// When it falls silent, in seconds from its start.
    end: f64,
    stopped: bool,
}

impl Mixer {
    /// A silent mixer of so many frames a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), voices: Vec::new(), holds_loops: false }
    }

    /// The frames in a second.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Changes those. What is playing goes on from where it is.
    pub fn set_rate(&mut self, rate: u32) {
        for voice in &mut self.voices {
            voice.frames = (voice.frames as f64 * f64::from(rate) / self.rate) as u64;
        }
        self.rate = rate.into();
    }

    /// Ends every sound.
    pub fn clear(&mut self) {
        self.voices.clear();
    }

    /// Says whether the sounds that would never end wait where they are, as in a pause. The rest ring out.
    pub fn hold_loops(&mut self, holds: bool) {
        self.holds_loops = holds;
    }

    /// Starts or stops a sound.
    pub fn cue(&mut self, cue: Cue) {
        gates::VOICES.open();
        match cue {
            Cue::Play(sound) => {
                if self.voices.len() == VOICES {
                    let oldest = self.voices.iter().position(|voice| !voice.sound.is_looped());
                    self.voices.remove(oldest.unwrap_or(0));
                }
                let end = if sound.is_looped() { f64::INFINITY } else { sound.seconds() };
                self.voices.push(Voice { sound, frames: 0, end, stopped: false });
            }
            Cue::Stop(sound) => {
                for voice in self.voices.iter_mut().filter(|voice| voice.sound == sound) {
                    voice.end = voice.end.min(voice.frames as f64 / self.rate + RELEASE);
                    voice.stopped = true;
                }
            }
        }
    }

    /// Whether nothing is playing.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(|voice| self.holds_loops && voice.end.is_infinite())
    }

    /// Moves on by so many frames, without working them out.
    pub fn skip(&mut self, frames: u64) {
        self.voices.retain_mut(|voice| {
            voice.frames += frames;
            (voice.frames as f64 / self.rate) < voice.end
        });
    }

    /// The next frame's left and right levels, from −1 to 1.
    pub fn frame(&mut self) -> [f32; 2] {
        let mut sum = [0.0; 2];
        self.voices.retain_mut(|voice| {
            let time = voice.frames as f64 / self.rate;
            if time >= voice.end || (self.holds_loops && voice.end.is_infinite()) {
                return time < voice.end;
            }
            let fade = if voice.stopped { (voice.end - time) / RELEASE } else { 1.0 };
            let [left, right] = voice.sound.levels(time);
            sum = [sum[0] + left * fade, sum[1] + right * fade];
            voice.frames += 1;
            true
        });
        sum.map(|level| level.clamp(-1.0, 1.0) as f32)
    }
}
