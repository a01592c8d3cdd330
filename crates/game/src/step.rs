use carom_base::{Random, Vec2, gates};
use carom_input::Input;
use carom_sound::{Cue, Sound};

use crate::saves::Saves;

/// What a game is told at each step, and what it may ask of its host.
///
/// Steps come at a fixed rate whatever the game's own clock does, so a paused game still gets input.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// When the step starts on the game's clock, in seconds. Until the game is paused or its time is
    /// scaled, step n starts at n / rate.
    pub time: f64,
    /// Its length on that clock: 1 / rate, times the time scale, and zero while paused.
    pub dt: f64,
    /// The canvas's size. It changes only under [`Resize::Fill`](crate::Resize::Fill), or to and
    /// from [the tall size](crate::Settings::tall).
    pub size: Vec2,
    /// What the player is doing.
    pub input: Input,
    /// The game's random source, whose seed a recording keeps.
    pub random: Random,
    pub(crate) paused: bool,
    pub(crate) time_scale: f64,
    pub(crate) cues: Vec<Cue>,
    pub(crate) over: bool,
    pub(crate) is_replayed: bool,
    pub(crate) saves: Saves,
    pub(crate) toggles_full_screen: bool,
}

impl Step {
    pub(crate) fn new(size: Vec2, seed: u64) -> Self {
        Self {
            time: 0.0,
            dt: 0.0,
            size,
            input: Input::default(),
            random: Random::new(seed),
            paused: false,
            time_scale: 1.0,
            cues: Vec::new(),
            over: false,
            is_replayed: false,
            saves: Saves::default(),
            toggles_full_screen: false,
        }
    }

    /// Starts a sound.
    pub fn play(&mut self, sound: &Sound) {
        gates::CUES.open();
        self.cues.push(Cue::Play(sound.clone()));
    }

    /// Stops a sound, however many times it is playing.
    pub fn stop(&mut self, sound: &Sound) {
        gates::CUES.open();
        self.cues.push(Cue::Stop(sound.clone()));
    }

    /// Whether the game's clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or starts the game's clock, from the next step on.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// The game's seconds to a real one.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// Sets the game's seconds to a real one, from the next step on: 0.25 is slow motion. Outside
    /// the range from 0 to 1,000, the game ends with an error.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.time_scale = scale;
    }

    /// Makes the game fill the screen, or stop filling it. A browser allows that only just after a key or a press.
    pub fn toggle_full_screen(&mut self) {
        self.toggles_full_screen ^= !self.is_replayed;
    }

    /// Whether the step has been taken before, and is taken again to rewind or to make a GIF.
    #[doc(hidden)]
    pub fn is_replayed_for_host(&self) -> bool {
        self.is_replayed
    }

    /// Ends the game after this step. A window closes, and a film holds its last picture.
    pub fn quit(&mut self) {
        self.over = true;
    }
}
