//! Plays a game's sounds. A thread keeps an output open, so one that is slow, missing or unplugged never holds up the game.

#[cfg(any(windows, target_os = "macos", feature = "sound"))]
mod device;
#[cfg(target_os = "linux")]
mod pulse;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use carom_base::{Result, warn};
use carom_sound::SharedMixer;

/// The time between looks at an output, or for one.
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// A stream that a mixer feeds until it is dropped.
trait Output {
    /// Whether it has ended for good, as when its headphones are unplugged.
    fn is_lost(&self) -> bool;
}

/// It looks for an output at the first sound, so a silent game needs none.
#[derive(Default)]
pub(crate) struct Speaker {
    /// The thread ends when this is dropped.
    lifeline: Option<Sender<()>>,
}

impl Speaker {
    pub fn follow(&mut self, mixer: &SharedMixer) {
        if self.lifeline.is_none() && !mixer.lock().is_silent() {
            let ((lifeline, ended), mixer) = (mpsc::channel(), mixer.clone());
            thread::spawn(move || keep_open(&mixer, &ended, open));
            self.lifeline = Some(lifeline);
        }
    }
}

fn keep_open(
    mixer: &SharedMixer,
    ended: &Receiver<()>,
    mut open: impl FnMut(&SharedMixer) -> Result<Box<dyn Output>>,
) {
    let (mut output, mut has_warned) = (None, false);
    loop {
        output.take_if(|output: &mut Box<dyn Output>| output.is_lost());
        if output.is_none() {
            match open(mixer) {
                Ok(opened) => output = Some(opened),
                Err(_) if has_warned => {}
                Err(cause) => {
                    warn(format_args!("the game plays on without sound: {cause}"));
                    has_warned = true;
                }
            }
        }
        if ended.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        if output.is_none() {
            // Or all that went unheard would sound at once, when an output comes.
            let mut mixer = mixer.lock();
            let frames = mixer.rate() * LOOK_EVERY.as_secs_f64();
            mixer.skip(frames as u64);
        }
    }
}

fn open(mixer: &SharedMixer) -> Result<Box<dyn Output>> {
    cfg_select! {
        all(target_os = "linux", feature = "sound") => pulse::open(mixer).or_else(|_| device::open(mixer)),
        target_os = "linux" => pulse::open(mixer),
        any(windows, target_os = "macos", feature = "sound") => device::open(mixer),
        _ => {
            _ = mixer;
            Err(carom_base::Error::new("it was built without Carom's feature `sound`"))
        }
    }
}

#[cfg(test)]
mod tests {
    use carom_base::Error;
    use carom_sound::{Cue, Sound, Wave};

    use super::*;

    struct Headphones {
        unplugged: bool,
    }

    impl Output for Headphones {
        fn is_lost(&self) -> bool {
            self.unplugged
        }
    }

    #[test]
    fn a_lost_output_is_replaced_and_what_went_unheard_is_dropped() {
        let (mixer, (lifeline, ended)) = (SharedMixer::default(), mpsc::channel());
        mixer.lock().cue(Cue::Play(Sound::tone(Wave::Square, 440.0, 0.2)));
        let (mut lifeline, mut tries) = (Some(lifeline), 0);
        keep_open(&mixer, &ended, |_| {
            tries += 1;
            lifeline.take_if(|_| tries == 3);
            match tries {
                2 => Err(Error::new("there is no audio device")),
                _ => Ok(Box::new(Headphones { unplugged: tries == 1 })),
            }
        });
        assert_eq!(tries, 3);
        assert!(mixer.lock().is_silent());
    }
}
