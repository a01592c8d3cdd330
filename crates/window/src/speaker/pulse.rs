//! A Linux desktop's sound server. PipeWire speaks PulseAudio's protocol too, and that takes no library.

use carom_base::{Error, Result};
use carom_sound::SharedMixer;
use futures_executor::block_on;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::Output;

const RATE: u32 = 48_000;
/// The bytes in a frame: two of `f32`.
const FRAME: usize = 8;
/// The frames that wait in the server, for 40 ms. It would otherwise take two seconds' worth.
const AHEAD: u32 = RATE / 25;

impl Output for PlaybackStream {
    fn is_lost(&self) -> bool {
        block_on(self.timing_info()).is_err()
    }
}

pub(super) fn open(mixer: &SharedMixer) -> Result<Box<dyn Output>> {
    let failed = |cause| Error::new(format!("neither PipeWire nor PulseAudio answers ({cause})"));
    let client = Client::from_env(c"Carom").map_err(failed)?;
    // This leaves a length to the server.
    let any = u32::MAX;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: AHEAD * FRAME as u32,
            max_length: any,
            pre_buffering: any,
            minimum_request_length: any,
            fragment_size: any,
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mixer = mixer.clone();
    mixer.lock().set_rate(RATE);
    let feed = move |out: &mut [u8]| {
        let mut mixer = mixer.lock();
        for frame in out.as_chunks_mut::<FRAME>().0 {
            frame.copy_from_slice(mixer.frame().map(f32::to_le_bytes).as_flattened());
        }
        out.len()
    };
    let stream = block_on(client.create_playback_stream(params, feed.as_playback_source()));
    Ok(Box::new(stream.map_err(failed)?))
}
