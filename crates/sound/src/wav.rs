//! Reads WAV as it is found: with chunks of odd length, as RF64, or from a program that couldn't go back to write its length.

use carom_base::{Error, Result, malformed};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// The true format then starts the GUID at byte 24.
const EXTENSIBLE: u16 = 0xfffe;
/// A length from here up stands for "to the end", as does 0. ffmpeg and RF64 write 2³² − 1, and SoX a little under 2³¹.
const UNKNOWN: usize = 0x7f00_0000;

pub(crate) struct Wav {
    pub rate: u32,
    pub channels: usize,
    /// Interleaved.
    pub samples: Vec<i16>,
}

impl Wav {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (Some(format), Some(data)) = (chunk(bytes, b"fmt "), chunk(bytes, b"data")) else {
            return Err(wrong("it is cut short"));
        };
        let word =
            |at: usize| format.get(at..at + 2).map_or(0, |it| u16::from_le_bytes([it[0], it[1]]));
        let [channels, block] = [2, 12].map(|at| usize::from(word(at)));
        let kind = if word(0) == EXTENSIBLE { word(24) } else { word(0) };
        let width = block.checked_div(channels).unwrap_or(0);
        // ALSA saves 24 bits in the lower three bytes of four.
        let used = usize::from(word(14)).div_ceil(8).min(width).max(2);
        let scaled = |level: f64| (level * 32_768.0) as i16;
        let samples = match (kind, width) {
            (PCM, 1) => data.iter().map(|&byte| (i16::from(byte) - 128) << 8).collect(),
            // The top two bytes, whatever lies below them.
            (PCM, 2..=4) => data
                .chunks_exact(width)
                .map(|it| i16::from_le_bytes([it[used - 2], it[used - 1]]))
                .collect(),
            (FLOAT, 4) => {
                data.as_chunks().0.iter().map(|&it| scaled(f32::from_le_bytes(it).into())).collect()
            }
            (FLOAT, 8) => {
                data.as_chunks().0.iter().map(|&it| scaled(f64::from_le_bytes(it))).collect()
            }
            _ => return Err(wrong("they are compressed; save it as PCM")),
        };
        Ok(Self { rate: u32::from(word(4)) | u32::from(word(6)) << 16, channels, samples })
    }
}

/// What the first chunk of this name holds, if it is whole.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (&[a, b, c, d, length @ ..], body) = rest.split_first_chunk::<8>()?;
        let length = u32::from_le_bytes(length) as usize;
        if [a, b, c, d] == *name {
            return if (1..UNKNOWN).contains(&length) { body.get(..length) } else { Some(body) };
        }
        rest = body.get(length..)?;
        // An odd length is padded with a zero, which some programs forget.
        rest = rest.strip_prefix(&[0]).filter(|_| length % 2 == 1).unwrap_or(rest);
    }
}

fn wrong(cause: &str) -> Error {
    malformed(format!("it isn't a whole WAV file of plain samples ({cause})"))
}
