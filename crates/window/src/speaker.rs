use carom_base::warn;
use carom_sound::SharedMixer;

#[cfg(feature = "sound")]
use crate::audio::Audio;

/// Plays a game's sounds. It looks for a device at the first one, so a silent game needs none.
#[derive(Default)]
pub(crate) struct Speaker {
    /// `Some(None)` once the player has been told that there is no sound.
    audio: Option<Option<Audio>>,
}

impl Speaker {
    pub fn follow(&mut self, mixer: &SharedMixer) {
        let told = |cause| warn(format_args!("the game plays on without sound: {cause}"));
        if self.audio.is_none() && !mixer.lock().is_silent() {
            self.audio = Some(Audio::open(mixer.clone()).map_err(told).ok());
        }
    }
}

#[cfg(not(feature = "sound"))]
enum Audio {}

#[cfg(not(feature = "sound"))]
impl Audio {
    fn open(_: SharedMixer) -> carom_base::Result<Self> {
        Err(carom_base::Error::new("it was built without Carom's feature `sound`"))
    }
}
