use std::f64::consts::TAU;

use carom_base::{Random, math};

/// The seconds over which a tone starts, so that it doesn't click.
const ATTACK: f64 = 0.003;
/// A tone's peak, which leaves room for a few at once.
const LEVEL: f64 = 0.3;

/// The shape of a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure and soft.
    Sine,
    /// Mellow.
    Triangle,
    /// Hollow, as in an old arcade game.
    Square,
    /// Bright and buzzing.
    Saw,
    /// A hiss at high pitches, and a rumble at low ones.
    Noise,
}

/// A wave whose frequency goes evenly from one number of hertz to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tone {
    pub wave: Wave,
    pub from: f64,
    pub to: f64,
    pub seconds: f64,
}

impl Tone {
    /// Its level at `time`. A tone fades away, unless it is `steady`.
    pub fn level(&self, time: f64, steady: bool) -> f64 {
        let laps = (time / self.seconds).floor();
        let within = (time - laps * self.seconds).max(0.0);
        let cycles =
            |time: f64| time * (self.from + (self.to - self.from) * time / self.seconds / 2.0);
        let cycles = laps * cycles(self.seconds) + cycles(within);
        let phase = cycles.fract();
        let level = match self.wave {
            Wave::Sine => math::sin(TAU * phase),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
            Wave::Square => 0.6_f64.copysign(0.5 - phase),
            Wave::Saw => 1.6 * phase - 0.8,
            Wave::Noise => Random::new((2.0 * cycles) as u64).range(-1.0..1.0),
        };
        let left = if steady { 1.0 } else { 1.0 - time / self.seconds };
        LEVEL * level * (time / ATTACK).min(1.0) * (2.0 * left).min(1.0)
    }
}
