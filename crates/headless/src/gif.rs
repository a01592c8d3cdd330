use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use carom_base::{Error, Result, warn};
use gif::{DisposalMethod, Frame, Repeat};

use crate::stipple::stipple;
use crate::{Encoder, Sink, Staged, palette};

/// The most frames a second. Browsers stretch a delay under two hundredths of a second to ten.
pub(crate) const FASTEST: f64 = 50.0;

/// A looping GIF. Each frame holds only the pixels that changed.
pub(crate) struct Gif {
    file: gif::Encoder<BufWriter<File>>,
    staged: Staged,
    fps: f64,
    /// Whether the background shows through. Each frame is then wiped, as none could erase another.
    clear: bool,
    frames: u64,
    has_warned: bool,
}

impl Gif {
    pub fn open(path: &Path, [width, height]: [u16; 2], fps: f64, clear: bool) -> Result<Self> {
        let staged = Staged::new(path)?;
        let file = BufWriter::new(File::create(staged.path())?);
        let mut file = gif::Encoder::new(file, width, height, &[]).map_err(Error::new)?;
        file.set_repeat(Repeat::Infinite).map_err(Error::new)?;
        Ok(Self { file, staged, fps, clear, frames: 0, has_warned: false })
    }

    /// The next frame's delay in hundredths. Rounding its ends, not its length, keeps the total true.
    fn next_delay(&mut self) -> u16 {
        let end = |frames: u64| (100.0 * frames as f64 / self.fps).round();
        self.frames += 1;
        (end(self.frames) - end(self.frames - 1)) as u16
    }
}

impl Sink for Gif {
    /// A frame, and whether any of it is stippled.
    type Packet = (Frame<'static>, bool);

    fn encoder(&self) -> Encoder<Self::Packet> {
        let clear = self.clear;
        Box::new(move |picture, before| {
            let (mut pixels, before) = (picture.straight(), if clear { None } else { before() });
            let is_stippled = clear && stipple(&mut pixels, picture.width());
            let shown =
                before.map_or_else(|| vec![[0; 4]; pixels.len()], |before| before.straight());
            Ok((patch(&pixels, &shown, picture.width()), is_stippled))
        })
    }

    fn push(&mut self, (mut frame, is_stippled): Self::Packet) -> Result {
        if is_stippled && !std::mem::replace(&mut self.has_warned, true) {
            warn(
                "a GIF's pixels are solid or clear, so what is translucent is stippled; give it a background, or save a WebM or PNGs",
            );
        }
        frame.delay = self.next_delay();
        frame.dispose = if self.clear { DisposalMethod::Background } else { DisposalMethod::Keep };
        self.file.write_lzw_pre_encoded_frame(&frame).map_err(Error::new)
    }

    fn finish(self) -> Result {
        self.file.into_inner().map_err(Error::new)?.flush()?;
        Ok(self.staged.publish()?)
    }
}

/// The compressed frame that turns what is shown into these pixels.
fn patch(pixels: &[[u8; 4]], shown: &[[u8; 4]], width: usize) -> Frame<'static> {
    let (columns, rows) = changed(pixels, shown, width);
    let fresh = |at: usize| {
        let pixel @ [red, green, blue, alpha] = pixels[at];
        (pixel != shown[at] && alpha >= 128).then_some([red, green, blue])
    };
    let places = rows.clone().flat_map(|y| columns.clone().map(move |x| y * width + x));
    let (palette, indices) = palette::index(&places.map(fresh).collect::<Vec<_>>());
    let mut frame = Frame {
        transparent: Some(palette::CLEAR),
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        palette: Some(palette),
        buffer: indices.into(),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// The columns and rows around what changed, or one pixel if nothing did.
fn changed(pixels: &[[u8; 4]], shown: &[[u8; 4]], width: usize) -> (Range<usize>, Range<usize>) {
    let rows = pixels.chunks_exact(width).zip(shown.chunks_exact(width));
    let spans =
        rows.enumerate().filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
            let differs = |&x: &usize| new[x] != old[x];
            Some(((0..width).find(differs)?..(0..width).rfind(differs)? + 1, y..y + 1))
        });
    let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    spans.reduce(|a, b| (join(a.0, b.0), join(a.1, b.1))).unwrap_or((0..1, 0..1))
}
