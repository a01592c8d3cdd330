use carom_base::warn;
use carom_sound::Cue;

#[cfg(feature = "sound")]
use crate::audio::Audio;

/// Plays a game's sounds. It looks for a device at the first one, so a silent game needs none.
#[derive(Default)]
pub(crate) struct Speaker {
    /// `Some(None)` once the player has been told that there is no sound.
    audio: Option<Option<Audio>>,
}

impl Speaker {
    pub fn cue(&mut self, cue: Cue) {
        let told = |cause| warn(format_args!("the game plays on without sound: {cause}"));
        if let Some(audio) = self.audio.get_or_insert_with(|| Audio::open().map_err(told).ok()) {
            audio.cue(cue);
        }
    }

    /// Stops every sound.
    pub fn hush(&mut self) {
        self.audio.iter().flatten().for_each(Audio::hush);
    }
}

#[cfg(not(feature = "sound"))]
enum Audio {}

#[cfg(not(feature = "sound"))]
impl Audio {
    fn open() -> carom_base::Result<Self> {
        Err(carom_base::Error::new("it was built without Carom's feature `sound`"))
    }

    fn cue(&self, _: Cue) {
        match *self {}
    }

    fn hush(&self) {
        match *self {}
    }
}
