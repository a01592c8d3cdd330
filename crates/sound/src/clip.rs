use std::fmt;
use std::io::Cursor;

use carom_base::{Result, malformed, out_of_range, within};
use lewton::inside_ogg::OggStreamReader;

use crate::wav::Wav;

/// The most frames in a clip: 34 minutes at 48 kHz.
const LONGEST: usize = 100_000_000;

/// A decoded file.
#[derive(PartialEq)]
pub(crate) struct Clip {
    /// Frames a second.
    rate: f64,
    frames: Vec<[i16; 2]>,
}

impl Clip {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes.first_chunk() {
            Some(b"RIFF" | b"RF64") => Self::wav(bytes),
            Some(b"OggS") => Self::ogg(bytes),
            _ => Err(malformed("it isn't a WAV or an Ogg Vorbis file; convert it to one")),
        }
    }

    fn wav(bytes: &[u8]) -> Result<Self> {
        let Wav { rate, channels, samples } = Wav::read(bytes)?;
        let mut clip = Self::new(rate)?;
        clip.extend(&samples, channels, 1).map(|()| clip)
    }

    fn ogg(bytes: &[u8]) -> Result<Self> {
        let wrong = |cause| malformed(format!("it isn't a whole Ogg Vorbis file ({cause})"));
        let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(wrong)?;
        let mut clip = Self::new(reader.ident_hdr.audio_sample_rate)?;
        // The stream's place in frames, around its latest packet. It has none until a page has ended.
        let (mut before, mut after) = (None, None);
        while let Some(samples) = reader.read_dec_packet_itl().map_err(wrong)? {
            let channels = usize::from(reader.ident_hdr.audio_channels);
            // Vorbis puts a centre channel between the left and the right.
            clip.extend(&samples, channels, if matches!(channels, 2 | 4) { 1 } else { 2 })?;
            before = std::mem::replace(&mut after, reader.get_last_absgp());
        }
        // The last page tells the true length. lewton heeds that only if there was a page before it.
        if let (None, Some(length)) = (before, after) {
            clip.frames.truncate(length as usize);
        }
        Ok(clip)
    }

    pub fn new(rate: u32) -> Result<Self> {
        within("its sample rate", rate.into(), 1.0..=1e6)?;
        Ok(Self { rate: rate.into(), frames: Vec::new() })
    }

    /// Adds interleaved samples: the first channel on the left, and the one numbered `right`.
    pub fn extend(&mut self, samples: &[i16], channels: usize, right: usize) -> Result {
        let frames = samples.chunks_exact(channels.max(1));
        if self.frames.len() + frames.len() > LONGEST {
            let minutes = LONGEST as f64 / self.rate / 60.0;
            return Err(out_of_range(format!("a sound at its rate may last {minutes:.0} minutes")));
        }
        self.frames.extend(frames.map(|frame| [frame[0], *frame.get(right).unwrap_or(&frame[0])]));
        Ok(())
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / self.rate
    }

    /// Its left and right levels at `time`, on a straight line between two frames.
    pub fn levels(&self, time: f64, looped: bool) -> [f64; 2] {
        let place = time * self.rate;
        let frame = |n: usize| {
            let n = if looped { n % self.frames.len().max(1) } else { n };
            self.frames.get(n).map_or([0.0; 2], |frame| frame.map(|n| f64::from(n) / 32_768.0))
        };
        let (before, after) = (frame(place as usize), frame((place as usize).saturating_add(1)));
        [0, 1].map(|side| before[side] + (after[side] - before[side]) * place.fract())
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} frames at {} Hz", self.frames.len(), self.rate)
    }
}
