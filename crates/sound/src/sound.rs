use std::path::Path;
use std::sync::Arc;

use carom_base::{Result, gates, read_file};

use crate::Wave;
use crate::clip::Clip;
use crate::tone::Tone;

/// The largest sound file, in megabytes.
const LARGEST: u64 = 512;

#[derive(Clone, Debug)]
enum Source {
    Tone(Tone),
    Clip(Arc<Clip>),
}

/// A tone or a decoded file, and how to play it. It is cheap to clone.
///
/// ```
/// # use carom_sound::{Sound, Wave};
/// const JUMP: Sound = Sound::sweep(Wave::Square, 300.0, 700.0, 0.15).volume(0.5);
/// ```
///
/// Two are equal if they come from one tone or file, whatever their volume, pitch and pan. A number
/// out of range is held to its nearer end.
#[derive(Clone, Debug)]
pub struct Sound {
    source: Source,
    volume: f64,
    pitch: f64,
    pan: f64,
    looped: bool,
}

/// A sound starting or stopping.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// It starts, on top of any that are playing.
    Play(Sound),
    /// Every playing sound that equals it stops.
    Stop(Sound),
}

impl Sound {
    /// A note of so many hertz, up to 20,000, that fades away over so many seconds.
    pub const fn tone(wave: Wave, hertz: f64, seconds: f64) -> Self {
        Self::sweep(wave, hertz, hertz, seconds)
    }

    /// A note that slides from one frequency to another.
    pub const fn sweep(wave: Wave, from: f64, to: f64, seconds: f64) -> Self {
        let (from, to) = (held(from, 0.0, 2e4), held(to, 0.0, 2e4));
        Self::new(Source::Tone(Tone { wave, from, to, seconds: held(seconds, 1e-3, 3600.0) }))
    }

    /// Reads a WAV or Ogg Vorbis file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), LARGEST, Self::from_bytes)
    }

    /// Decodes a WAV or Ogg Vorbis file, such as `include_bytes!` gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(Source::Clip(Arc::new(Clip::decode(bytes)?))))
    }

    const fn new(source: Source) -> Self {
        Self { source, volume: 1.0, pitch: 1.0, pan: 0.0, looped: false }
    }

    /// With its level multiplied by this, from 0 to 10.
    #[must_use]
    pub const fn volume(mut self, volume: f64) -> Self {
        self.volume = held(volume, 0.0, 10.0);
        self
    }

    /// Played this many times as fast, from 0.01 to 100. At 2 it is an octave higher.
    #[must_use]
    pub const fn pitch(mut self, pitch: f64) -> Self {
        self.pitch = held(pitch, 0.01, 100.0);
        self
    }

    /// Placed from −1, on the left, to 1, on the right.
    #[must_use]
    pub const fn pan(mut self, pan: f64) -> Self {
        self.pan = held(pan, -1.0, 1.0);
        self
    }

    /// Repeated until it is stopped.
    #[must_use]
    pub const fn looped(mut self) -> Self {
        self.looped = true;
        self
    }

    /// How long it lasts at its pitch, once through.
    pub fn seconds(&self) -> f64 {
        let seconds = match &self.source {
            Source::Tone(tone) => tone.seconds,
            Source::Clip(clip) => clip.seconds(),
        };
        seconds / self.pitch
    }

    pub(crate) fn is_looped(&self) -> bool {
        self.looped
    }

    /// Its left and right levels, `time` after it started.
    pub(crate) fn levels(&self, time: f64) -> [f64; 2] {
        gates::VOICES.assert_open();
        let [left, right] = match &self.source {
            Source::Tone(tone) => [tone.level(time * self.pitch, self.looped); 2],
            Source::Clip(clip) => clip.levels(time * self.pitch, self.looped),
        };
        let gain = |away: f64| self.volume * (1.0 - away).min(1.0);
        [left * gain(self.pan), right * gain(-self.pan)]
    }
}

/// A sound that a browser has decoded, as left and right samples by turns. It isn't a method, so that `carom` doesn't export it.
pub fn sound_of_samples(rate: u32, samples: &[i16]) -> Result<Sound> {
    let mut clip = Clip::new(rate)?;
    clip.extend(samples, 2, 1).map(|()| Sound::new(Source::Clip(Arc::new(clip))))
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Source::Tone(a), Source::Tone(b)) => a == b,
            (Source::Clip(a), Source::Clip(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

/// Unlike `clamp`, this turns NaN into a number.
const fn held(value: f64, low: f64, high: f64) -> f64 {
    value.max(low).min(high)
}
