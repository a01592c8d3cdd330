use std::io::Write;

use carom_base::Result;
use carom_raster::Picture;

use crate::Sink;

/// Frames as plain RGBA bytes.
pub(crate) struct Raw<W> {
    out: W,
    pixels: Vec<[u8; 4]>,
}

impl<W> Raw<W> {
    pub fn new(out: W) -> Self {
        Self { out, pixels: Vec::new() }
    }
}

impl<W: Write> Sink for Raw<W> {
    fn push(&mut self, picture: &Picture) -> Result {
        picture.copy_straight(&mut self.pixels);
        Ok(self.out.write_all(self.pixels.as_flattened())?)
    }

    fn finish(mut self: Box<Self>) -> Result {
        Ok(self.out.flush()?)
    }
}
