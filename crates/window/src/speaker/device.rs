//! The system's default device, through cpal: WASAPI, Core Audio or ALSA.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use carom_base::{Error, Result};
use carom_sound::{Mixer, SharedMixer};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, Stream, StreamConfig};

use super::Output;

struct DeviceOutput {
    _stream: Stream,
    lost: Arc<AtomicBool>,
}

impl Output for DeviceOutput {
    fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}

pub(super) fn open(mixer: &SharedMixer) -> Result<Box<dyn Output>> {
    // ALSA would print several lines of its own about a missing card.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    let failed = |cause| Error::new(format!("no audio device would open ({cause})"));
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or_else(|| Error::new("there is no audio device"))?;
    let config: StreamConfig = device.default_output_config().map_err(failed)?.into();
    let (mixer, channels) = (mixer.clone(), usize::from(config.channels));

    mixer.lock().set_rate(config.sample_rate);
    let feed = move |out: &mut [f32], _: &_| fill(&mut mixer.lock(), out, channels);
    let lost = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&lost);
    let heed = move |error: cpal::Error| _ = flag.fetch_or(ends(error.kind()), Ordering::Relaxed);
    let stream = device.build_output_stream(config, feed, heed, None).map_err(failed)?;
    stream.play().map_err(failed)?;
    Ok(Box::new(DeviceOutput { _stream: stream, lost }))
}

/// Whether a stream must be built again after this. On a change of device, macOS moves it, and Windows invalidates it.
fn ends(error: ErrorKind) -> bool {
    !matches!(error, ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied)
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

#[test]
fn a_stream_outlasts_a_glitch_but_not_its_device() {
    use ErrorKind::{DeviceChanged, DeviceNotAvailable, StreamInvalidated, Xrun};
    let errors = [StreamInvalidated, DeviceNotAvailable, DeviceChanged, Xrun];
    assert_eq!(errors.map(ends), [true, true, false, false]);
}
