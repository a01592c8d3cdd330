//! Mixes a film's sound as its game is played, into a file of raw samples.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use carom_sound::{Cue, Mixer};

/// The samples a second in each channel, which is what Opus takes.
const RATE: u32 = 48_000;
/// The bytes of a sample in both.
const FRAME_BYTES: u64 = 4;

/// A film's sound so far. Its file is made at the first sample that isn't silent, so a silent film has none.
pub(crate) struct Soundtrack {
    mixer: Mixer,
    /// The samples that the film holds, counted from the game's start.
    span: Range<u64>,
    /// The next sample to mix.
    now: u64,
    path: PathBuf,
    file: Option<BufWriter<File>>,
    /// The samples in the file.
    written: u64,
}

impl Soundtrack {
    /// The file's format, as options to `ffmpeg`.
    pub fn format() -> String {
        format!("-f s16le -ar {RATE} -ac 2")
    }

    /// For a film that begins at `start` and lasts so many seconds.
    pub fn new(path: PathBuf, start: f64, seconds: f64) -> Self {
        let span = samples(start)..samples(start) + samples(seconds);
        Self { mixer: Mixer::new(RATE), span, now: 0, path, file: None, written: 0 }
    }

    /// Starts or stops a sound at this time, which is no earlier than the last one's.
    pub fn cue(&mut self, time: f64, cue: Cue) -> io::Result<()> {
        self.mix_until(samples(time)).map(|()| self.mixer.cue(cue))
    }

    /// Mixes the rest, and leaves the file as long as the film.
    pub fn finish(mut self) -> io::Result<()> {
        self.mix_until(self.span.end)?;
        let bytes = (self.span.end - self.span.start) * FRAME_BYTES;
        self.file.map_or(Ok(()), |file| file.into_inner()?.set_len(bytes))
    }

    fn mix_until(&mut self, end: u64) -> io::Result<()> {
        let end = end.min(self.span.end);
        let first = self.span.start.min(end).max(self.now);
        self.mixer.skip(first - self.now);
        for sample in first..end {
            if self.mixer.is_silent() {
                break;
            }
            let levels = self.mixer.frame().map(|level| (level * f32::from(i16::MAX)) as i16);
            if levels != [0; 2] || self.file.is_some() {
                self.write(sample - self.span.start, levels)?;
            }
        }
        self.now = first.max(end);
        Ok(())
    }

    fn write(&mut self, sample: u64, levels: [i16; 2]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(BufWriter::new(File::create(&self.path)?)),
        };
        // What is passed over reads as zeros.
        if sample > self.written {
            file.seek(SeekFrom::Start(sample * FRAME_BYTES))?;
        }
        self.written = sample + 1;
        file.write_all(levels.map(i16::to_le_bytes).as_flattened())
    }
}

fn samples(seconds: f64) -> u64 {
    (seconds * f64::from(RATE)).round() as u64
}
