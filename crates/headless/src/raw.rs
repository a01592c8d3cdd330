use std::io::Write;

use carom_base::Result;

use crate::{Encoder, Sink};

/// Frames as plain RGBA bytes.
pub(crate) struct Raw<W>(pub W);

impl<W: Write> Sink for Raw<W> {
    type Packet = Vec<[u8; 4]>;

    fn encoder(&self) -> Encoder<Self::Packet> {
        Box::new(|picture, _| Ok(picture.straight()))
    }

    fn push(&mut self, pixels: Self::Packet) -> Result {
        Ok(self.0.write_all(pixels.as_flattened())?)
    }

    fn finish(mut self) -> Result {
        Ok(self.0.flush()?)
    }
}
