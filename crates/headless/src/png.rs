use std::fs;
use std::path::{Path, PathBuf};

use carom_base::{Error, Result};
use carom_raster::Picture;

use crate::{Encoder, Sink, Staged};

/// Writes a picture to a PNG file, whole or not at all.
pub fn save(picture: &Picture, path: &Path) -> Result {
    Ok(Staged::new(path)?.write(&encode(picture, png::Compression::Balanced)?)?)
}

/// A PNG file, with an alpha channel only if some pixel needs it.
fn encode(picture: &Picture, compression: png::Compression) -> Result<Vec<u8>> {
    let (pixels, mut file) = (picture.straight(), Vec::new());
    let opaque = pixels.iter().all(|pixel| pixel[3] == 255);
    let bytes = if opaque {
        let rgb: Vec<[u8; 3]> = pixels.into_iter().map(Picture::on_white).collect();
        rgb.into_flattened()
    } else {
        pixels.into_flattened()
    };
    let mut encoder = png::Encoder::new(&mut file, picture.width() as u32, picture.height() as u32);
    encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    encoder.set_compression(compression);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(&bytes).and_then(|()| writer.finish()).map_err(Error::new)?;
    Ok(file)
}

/// One picture.
pub(crate) struct Still(pub Staged);

impl Sink for Still {
    type Packet = Vec<u8>;

    fn encoder(&self) -> Encoder<Vec<u8>> {
        Box::new(|picture, _| encode(picture, png::Compression::Balanced))
    }

    fn push(&mut self, file: Vec<u8>) -> Result {
        Ok(fs::write(self.0.path(), file)?)
    }

    fn finish(self) -> Result {
        Ok(self.0.publish()?)
    }
}

/// A path whose file name holds `%d` or, padded with zeros, `%04d`.
pub(crate) struct Pattern {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    pub fn of(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let digits = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
        Some(Self {
            folder: path.parent()?.into(),
            before: before.into(),
            digits,
            after: after.into(),
        })
    }

    fn path(&self, number: u64) -> PathBuf {
        let Self { folder, before, digits, after } = self;
        folder.join(format!("{before}{number:0digits$}{after}"))
    }

    /// The files of so many frames that exist already. There may be millions of frames, so it lists the folder.
    pub fn existing(&self, frames: u64) -> Vec<PathBuf> {
        // Some file systems ignore case, so only the number's place in the name is relied on.
        let number = |name: &str| {
            name.get(self.before.len()..name.len().checked_sub(self.after.len())?)?.parse().ok()
        };
        let entries = fs::read_dir(self.folder.join(".")).into_iter().flatten().flatten();
        let numbers = entries.filter_map(|entry| number(entry.file_name().to_str()?));
        numbers.filter(|&n| n < frames).map(|n| self.path(n)).filter(|path| path.exists()).collect()
    }
}

/// A picture for each frame. They all wait in one staging folder until the last is written.
pub(crate) struct Numbered {
    pattern: Pattern,
    staged: Staged,
    count: u64,
}

impl Numbered {
    pub fn open(pattern: Pattern) -> Result<Self> {
        Ok(Self { staged: Staged::new(&pattern.path(0))?, pattern, count: 0 })
    }
}

impl Sink for Numbered {
    type Packet = Vec<u8>;

    fn encoder(&self) -> Encoder<Vec<u8>> {
        Box::new(|picture, _| encode(picture, png::Compression::Fast))
    }

    fn push(&mut self, file: Vec<u8>) -> Result {
        self.count += 1;
        Ok(fs::write(waiting(&self.staged.path(), self.count - 1), file)?)
    }

    fn finish(self) -> Result {
        let Self { pattern, staged, count } = self;
        let path = staged.path();
        Ok(staged.publish_all((0..count).map(|n| (waiting(&path, n), pattern.path(n))))?)
    }
}

/// Where a frame waits, beside the staged file.
fn waiting(staged: &Path, number: u64) -> PathBuf {
    staged.with_extension(number.to_string())
}
