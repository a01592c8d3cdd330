use std::collections::BTreeMap;
use std::sync::Arc;

use carom_canvas::Image;
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap};

/// How many frames an image is kept after it was last drawn: enough for a slow animation's lap.
const KEPT_FRAMES: u64 = 30;

/// Images as `vello_cpu` takes them, by the address of their pixels.
#[derive(Default)]
pub(crate) struct Images {
    entries: BTreeMap<usize, Entry>,
    frame: u64,
}

struct Entry {
    /// Holding it keeps any other image from getting its address.
    _image: Image,
    /// The image, and then each at half the size of the one before.
    levels: Vec<Arc<Pixmap>>,
    drawn: u64,
}

impl Images {
    /// The image, halved until it is at most twice the size that it is drawn. Sampling a larger one
    /// would skip pixels. `scale` is the screen's pixels to one of the image's.
    pub fn get(&mut self, image: &Image, scale: f64) -> Arc<Pixmap> {
        let entry = self.entries.entry(image.rgba().as_ptr().addr()).or_insert_with(|| {
            let (width, height) = (image.width() as u16, image.height() as u16);
            let straight = PixelMetadata::new(ImageAlphaType::Alpha, true);
            let whole = Pixmap::from_parts(image.rgba().to_vec(), width, height, straight);
            Entry { _image: image.clone(), levels: vec![Arc::new(whole)], drawn: 0 }
        });
        entry.drawn = self.frame;
        let level =
            ((1.0 / scale) as u32).clamp(1, image.width().max(image.height())).ilog2() as usize;
        for larger in entry.levels.len() - 1..level {
            entry.levels.push(Arc::new(halved(&entry.levels[larger])));
        }
        Arc::clone(&entry.levels[level])
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.entries.retain(|_, entry| self.frame - entry.drawn <= KEPT_FRAMES);
    }
}

/// Each pixel is the mean of four.
fn halved(from: &Pixmap) -> Pixmap {
    let (width, height) = (from.width().div_ceil(2), from.height().div_ceil(2));
    let at = |x: u16, y: u16| from.sample(x.min(from.width() - 1), y.min(from.height() - 1));
    let mean = |(x, y): (u16, u16)| {
        let four =
            [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)].map(|p| p.to_u8_array());
        [0, 1, 2, 3]
            .map(|n| ((four.iter().map(|pixel| u16::from(pixel[n])).sum::<u16>() + 2) / 4) as u8)
    };
    let corners = (0..height).flat_map(|y| (0..width).map(move |x| (2 * x, 2 * y)));
    let mut half = Pixmap::new(width, height);
    let pixels = half.data_as_u8_slice_mut().as_chunks_mut().0;
    pixels.iter_mut().zip(corners).for_each(|(pixel, corner)| *pixel = mean(corner));
    half
}
