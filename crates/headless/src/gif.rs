use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use carom_base::{Error, Result};
use carom_raster::Picture;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::{Sink, Staged, palette};

/// The most frames a second. Browsers stretch a delay under two hundredths of a second to ten.
pub(crate) const FASTEST: f64 = 50.0;

/// A looping GIF. Each frame holds only the pixels that changed.
pub(crate) struct Gif {
    encoder: Encoder<BufWriter<File>>,
    staged: Staged,
    fps: f64,
    /// Whether the background shows through. Each frame is then wiped, as none could erase another.
    clear: bool,
    frames: u64,
    shown: Vec<[u8; 4]>,
    pixels: Vec<[u8; 4]>,
}

impl Gif {
    pub fn open(
        path: &Path,
        [width, height]: [u16; 2],
        fps: f64,
        clear: bool,
    ) -> Result<Box<dyn Sink>> {
        let staged = Staged::new(path)?;
        let file = BufWriter::new(File::create(staged.path())?);
        let mut encoder = Encoder::new(file, width, height, &[]).map_err(Error::new)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::new)?;
        let shown = vec![[0; 4]; usize::from(width) * usize::from(height)];
        Ok(Box::new(Self { encoder, staged, fps, clear, frames: 0, shown, pixels: Vec::new() }))
    }

    /// The next frame's delay in hundredths. Rounding its ends, not its length, keeps the total true.
    fn next_delay(&mut self) -> u16 {
        let end = |frames: u64| (100.0 * frames as f64 / self.fps).round();
        self.frames += 1;
        (end(self.frames) - end(self.frames - 1)) as u16
    }

    /// The columns and rows around what changed, or one pixel if nothing did.
    fn changed(&self, width: usize) -> (Range<usize>, Range<usize>) {
        let rows = self.pixels.chunks_exact(width).zip(self.shown.chunks_exact(width));
        let spans =
            rows.enumerate().filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
                let differs = |&x: &usize| new[x] != old[x];
                Some(((0..width).find(differs)?..(0..width).rfind(differs)? + 1, y..y + 1))
            });
        let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        spans.reduce(|a, b| (join(a.0, b.0), join(a.1, b.1))).unwrap_or((0..1, 0..1))
    }
}

impl Sink for Gif {
    fn push(&mut self, picture: &Picture) -> Result {
        picture.copy_straight(&mut self.pixels);
        let width = picture.width();
        let (columns, rows) = self.changed(width);
        let fresh = |at: usize| {
            let pixel @ [red, green, blue, alpha] = self.pixels[at];
            (pixel != self.shown[at] && alpha >= 128).then_some([red, green, blue])
        };
        let places = rows.clone().flat_map(|y| columns.clone().map(move |x| y * width + x));
        let (palette, indices) = palette::index(&places.map(fresh).collect::<Vec<_>>());
        let frame = Frame {
            delay: self.next_delay(),
            dispose: if self.clear { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: Some(palette::CLEAR),
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        };
        if !self.clear {
            std::mem::swap(&mut self.shown, &mut self.pixels);
        }
        self.encoder.write_frame(&frame).map_err(Error::new)
    }

    fn finish(self: Box<Self>) -> Result {
        self.encoder.into_inner().map_err(Error::new)?.flush()?;
        Ok(self.staged.publish()?)
    }
}
