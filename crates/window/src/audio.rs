use carom_base::{Error, Result, warn};
use carom_sound::{Mixer, SharedMixer};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, Stream, StreamConfig};

/// The system's default output, fed by a mixer.
pub(crate) struct Audio {
    _stream: Stream,
}

impl Audio {
    pub fn open(mixer: SharedMixer) -> Result<Self> {
        // ALSA would print several lines of its own about a missing card.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let failed = |cause| Error::new(format!("no audio device would open ({cause})"));
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| Error::new("there is no audio device"))?;
        let config: StreamConfig = device.default_output_config().map_err(failed)?.into();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));

        mixer.lock().set_rate(rate);
        let feed = move |out: &mut [f32], _: &_| fill(&mut mixer.lock(), out, channels);
        let mut told = false;
        let lost = move |cause: cpal::Error| {
            if cause.kind() == ErrorKind::DeviceNotAvailable && !std::mem::replace(&mut told, true)
            {
                warn("the audio device is gone, so the game plays on without sound");
            }
        };
        let stream = device.build_output_stream(config, feed, lost, None).map_err(failed)?;
        stream.play().map_err(failed)?;
        Ok(Self { _stream: stream })
    }
}

fn fill(mixer: &mut Mixer, out: &mut [f32], channels: usize) {
    for frame in out.chunks_exact_mut(channels) {
        let [left, right] = mixer.frame();
        frame.fill(0.0);
        match frame {
            [first, second, ..] => (*first, *second) = (left, right),
            only => only.fill((left + right) / 2.0),
        }
    }
}
