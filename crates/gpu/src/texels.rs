use std::collections::BTreeMap;
use std::sync::Arc;

use vello_common::pixmap::Pixmap;
use wgpu::BufferUsages;

use crate::Gpu;
use crate::stream::Stream;

/// The pixels of images and layers, end to end in one buffer, so that any number of them are one draw. Each is sent once,
/// and when the buffer is full, it starts again with those of the frame.
pub(crate) struct Texels {
    pub stream: Stream,
    /// By each one's address, the byte at which it starts. Holding it keeps any other from getting that address.
    starts: BTreeMap<*const Pixmap, (Arc<Pixmap>, usize)>,
    end: usize,
}

impl Texels {
    pub fn new(gpu: &Gpu) -> Self {
        Self { stream: Stream::new(gpu, BufferUsages::STORAGE), starts: BTreeMap::new(), end: 0 }
    }

    /// Sends those that it lacks, if the GPU has room, and gives the texel at which each starts.
    pub fn place(&mut self, gpu: &Gpu, pixmaps: &[Arc<Pixmap>]) -> Option<Vec<u32>> {
        let (mut start, mut fresh) = (self.end, self.append(pixmaps));
        if self.end as u64 > self.stream.buffer.size() {
            (self.starts, self.end, start) = Default::default();
            fresh = self.append(pixmaps);
            if self.stream.reserve(gpu, 2 * self.end).is_none() {
                (self.starts, self.end) = Default::default();
                return None;
            }
        }
        if let Some(mut writer) = self.stream.writer(gpu, start, self.end - start) {
            for pixmap in fresh {
                let (at, bytes) = (self.start(pixmap) - start, pixmap.data_as_u8_slice());
                writer.slice(at..at + bytes.len()).copy_from_slice(bytes);
            }
        }
        Some(pixmaps.iter().map(|pixmap| (self.start(pixmap) / 4) as u32).collect())
    }

    fn start(&self, pixmap: &Arc<Pixmap>) -> usize {
        self.starts[&Arc::as_ptr(pixmap)].1
    }

    /// Gives places to those that have none, and lists them.
    fn append<'a>(&mut self, pixmaps: &'a [Arc<Pixmap>]) -> Vec<&'a Arc<Pixmap>> {
        let mut fresh = Vec::new();
        for pixmap in pixmaps {
            self.starts.entry(Arc::as_ptr(pixmap)).or_insert_with(|| {
                let start = self.end;
                self.end += pixmap.data_as_u8_slice().len();
                fresh.push(pixmap);
                (Arc::clone(pixmap), start)
            });
        }
        fresh
    }
}
