use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use carom_canvas::Image;
use kurbo::{Affine, Rect};
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap};

/// How many frames an image is kept after it was last drawn: enough for a slow animation's lap.
const KEPT_FRAMES: u64 = 30;
/// Past this many bytes, only what the latest frame drew is kept.
const KEPT_BYTES: usize = 64 << 20;

/// Parts of images as `vello_cpu` takes them, by the address of the image's pixels and the part's sides.
#[derive(Default)]
pub struct Images {
    entries: BTreeMap<(usize, [u16; 4]), Entry>,
    frame: u64,
}

struct Entry {
    /// Holding it keeps any other image from getting its address.
    _image: Image,
    /// The part, by how often it has been halved across and down.
    levels: BTreeMap<[u32; 2], Level>,
    drawn: u64,
}

impl Entry {
    fn level(&mut self, halvings: [u32; 2]) -> &Level {
        if !self.levels.contains_key(&halvings) {
            // The side that has been halved more is halved last, or both are.
            let is_halved = halvings.map(|count| count == halvings[0].max(halvings[1]));
            let larger = self.level([0, 1].map(|side| halvings[side] - u32::from(is_halved[side])));
            let level = Level::new(halved(&larger.pixmap, is_halved));
            self.levels.insert(halvings, level);
        }
        &self.levels[&halvings]
    }
}

/// A pixel, the one on its right, and the two below those. At an edge, the edge's stand in.
pub(crate) type Quad = [u32; 4];

pub(crate) struct Level {
    pub pixmap: Arc<Pixmap>,
    quads: OnceCell<Arc<[Quad]>>,
}

impl Level {
    fn new(pixmap: Pixmap) -> Self {
        Self { pixmap: Arc::new(pixmap), quads: OnceCell::new() }
    }

    /// Its pixels as the fast path reads them, with one load for each sample.
    pub fn quads(&self) -> Arc<[Quad]> {
        let (pixmap, width) = (&self.pixmap, self.pixmap.width());
        let corners = (0..pixmap.height()).flat_map(|y| (0..width).map(move |x| (x, y)));
        let quads = corners.map(|corner| four(pixmap, corner, [1, 1]).map(u32::from_ne_bytes));
        Arc::clone(self.quads.get_or_init(|| quads.collect()))
    }

    fn bytes(&self) -> usize {
        self.pixmap.data_as_u8_slice().len() * if self.quads.get().is_some() { 5 } else { 1 }
    }
}

impl Images {
    /// The pixels of a part of the image, and the transform that draws them as `transform` would the
    /// image. If `smooth`, each side is halved until it is at most twice as long as it is drawn:
    /// sampling more would skip some.
    pub fn get(
        &mut self,
        image: &Image,
        part: Rect,
        transform: Affine,
        smooth: bool,
    ) -> (Arc<Pixmap>, Affine) {
        let (level, place) = self.level(image, part, transform, smooth);
        (Arc::clone(&level.pixmap), place)
    }

    /// The same, with the level that holds those pixels.
    pub(crate) fn level(
        &mut self,
        image: &Image,
        part: Rect,
        transform: Affine,
        smooth: bool,
    ) -> (&Level, Affine) {
        let part = part.expand();
        let sides = [part.x0, part.y0, part.x1, part.y1].map(|side| side as u16);
        let entry =
            self.entries.entry((image.rgba().as_ptr().addr(), sides)).or_insert_with(|| Entry {
                _image: image.clone(),
                levels: [([0, 0], Level::new(cropped(image, sides)))].into(),
                drawn: 0,
            });
        entry.drawn = self.frame;
        let [a, b, c, d, ..] = transform.as_coeffs();
        let halvings = [(a, b, part.width()), (c, d, part.height())].map(|(x, y, side)| {
            let shrink = if smooth { (x * x + y * y).sqrt().recip() } else { 1.0 };
            (shrink.min(side) as u32).max(1).ilog2()
        });
        let level @ Level { pixmap, .. } = entry.level(halvings);
        let (width, height) = (f64::from(pixmap.width()), f64::from(pixmap.height()));
        let place = [part.width() / width, 0.0, 0.0, part.height() / height, part.x0, part.y0];
        (level, transform * Affine::new(place))
    }

    /// Forgets what has not been drawn of late.
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        let bytes = self.entries.values().flat_map(|entry| entry.levels.values()).map(Level::bytes);
        let kept = if bytes.sum::<usize>() > KEPT_BYTES { 1 } else { KEPT_FRAMES };
        self.entries.retain(|_, entry| self.frame - entry.drawn <= kept);
    }
}

fn cropped(image: &Image, [left, top, right, bottom]: [u16; 4]) -> Pixmap {
    let rows = image.rgba().chunks(4 * image.width() as usize).take(bottom.into()).skip(top.into());
    let rows: Vec<_> =
        rows.map(|row| &row[4 * usize::from(left)..4 * usize::from(right)]).collect();
    let straight = PixelMetadata::new(ImageAlphaType::Alpha, true);
    Pixmap::from_parts(rows.concat(), right - left, bottom - top, straight)
}

/// Halves it across, down or both. Each pixel is the mean of those that it stands for.
fn halved(from: &Pixmap, sides: [bool; 2]) -> Pixmap {
    let reach @ [across, down] = sides.map(u16::from);
    let (width, height) = (from.width().div_ceil(1 << across), from.height().div_ceil(1 << down));
    let mean = |corner| {
        let four = four(from, corner, reach);
        [0, 1, 2, 3]
            .map(|n| ((four.iter().map(|pixel| u16::from(pixel[n])).sum::<u16>() + 2) / 4) as u8)
    };
    let corners = (0..height).flat_map(|y| (0..width).map(move |x| (x << across, y << down)));
    let mut half = Pixmap::new(width, height);
    let pixels = half.data_as_u8_slice_mut().as_chunks_mut().0;
    pixels.iter_mut().zip(corners).for_each(|(pixel, corner)| *pixel = mean(corner));
    half
}

/// The pixels of a [`Quad`] that reaches so far across and down.
fn four(from: &Pixmap, (x, y): (u16, u16), [across, down]: [u16; 2]) -> [[u8; 4]; 4] {
    let at = |x: u16, y: u16| from.sample(x.min(from.width() - 1), y.min(from.height() - 1));
    [at(x, y), at(x + across, y), at(x, y + down), at(x + across, y + down)]
        .map(|pixel| pixel.to_u8_array())
}
