use carom_base::Result;
use carom_canvas::{Color, Image};
use fearless_simd::{Level, dispatch};
use kurbo::Rect;
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap};

use crate::band::SPAN;

/// Pixels in rows from the top: red, green, blue and alpha, premultiplied.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    width: usize,
    height: usize,
    /// Each row ends in padding, so that a span may start at any of its pixels.
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// The pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rows, premultiplied.
    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.pixels.chunks_exact(self.stride()).map(|row| &row[..self.width])
    }

    /// The rows with their padding, and the bytes from the start of one to the next.
    pub fn bytes(&self) -> (&[u8], usize) {
        (self.pixels.as_flattened(), 4 * self.stride())
    }

    /// The colour of one pixel.
    ///
    /// # Panics
    /// If it is outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Color {
        let [red, green, blue, alpha] = straight(self.pixels[y * self.stride()..][..self.width][x]);
        Color::rgba(red, green, blue, alpha)
    }

    /// The pixels with no padding and not premultiplied, as image files hold them.
    pub fn straight(&self) -> Vec<[u8; 4]> {
        let mut out = Vec::with_capacity(self.width * self.height);
        for row in self.rows() {
            if row.iter().fold(255, |all, pixel| all & pixel[3]) == 255 {
                out.extend_from_slice(row);
            } else {
                out.extend(row.iter().map(|&pixel| straight(pixel)));
            }
        }
        out
    }

    /// A copy that can be drawn on a canvas, unless it is larger than an image may be.
    pub fn to_image(&self) -> Result<Image> {
        Image::from_rgba(self.width as u32, self.height as u32, self.straight().into_flattened())
    }

    /// A premultiplied pixel as it looks on white, for places that have no alpha.
    #[inline]
    pub fn on_white([red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
        [red, green, blue].map(|channel| channel.saturating_add(255 - alpha))
    }

    /// Lays it on white in the middle of a window's buffer of `0RGB` pixels, with bars of a colour around it.
    pub fn show(&self, buffer: &mut [u32], width: usize, bars: u32) {
        let (left, top) = ((width - self.width) / 2, (buffer.len() / width - self.height) / 2);
        let (above, rest) = buffer.split_at_mut(top * width);
        let (middle, below) = rest.split_at_mut(self.height * width);
        above.fill(bars);
        below.fill(bars);
        dispatch!(Level::new(), _simd => {
            for (line, row) in middle.chunks_exact_mut(width).zip(self.rows()) {
                line[..left].fill(bars);
                for (out, &pixel) in line[left..].iter_mut().zip(row) {
                    let [red, green, blue] = Self::on_white(pixel);
                    *out = u32::from_be_bytes([0, red, green, blue]);
                }
                line[left + row.len()..].fill(bars);
            }
        });
    }

    /// Lays it over what such a buffer holds, at the top left.
    pub fn show_over(&self, buffer: &mut [u32], width: usize) {
        for (line, row) in buffer.chunks_exact_mut(width).zip(self.rows()) {
            let painted = line.iter_mut().zip(row).filter(|(_, over)| over[3] > 0);
            for (out, &[red, green, blue, alpha]) in painted {
                let (under, over) = (out.to_be_bytes(), [0, red, green, blue]);
                let left = |n: usize| (u16::from(under[n]) * u16::from(255 - alpha) / 255) as u8;
                *out = u32::from_be_bytes([0, 1, 2, 3].map(|n| over[n].saturating_add(left(n))));
            }
        }
    }

    pub(crate) fn stride(&self) -> usize {
        self.width + SPAN
    }

    pub(crate) fn resize(&mut self, [width, height]: [u16; 2]) {
        (self.width, self.height) = (width.into(), height.into());
        self.pixels.resize(self.stride() * self.height, [0; 4]);
    }

    /// The width and height.
    pub fn size(&self) -> [u16; 2] {
        [self.width as u16, self.height as u16]
    }

    pub(crate) fn clear(&mut self, color: Color) {
        self.pixels.fill(premultiplied(color));
    }

    /// Each step is rounded up, so that none stalls short of the colour.
    pub(crate) fn fade(&mut self, color: Color, share: f64) {
        let (target, share) = (premultiplied(color), ((share * 65536.0) as u32).max(1));
        let towards = |from: u8, to: u8| {
            let step = (u32::from(from.abs_diff(to)) * share).div_ceil(65536) as u8;
            if from < to { from + step } else { from - step }
        };
        // With `array::map` in the loop, a debug build would take ten times as long.
        let [red, green, blue, alpha] =
            target.map(|to| std::array::from_fn::<u8, 256, _>(|from| towards(from as u8, to)));
        for [r, g, b, a] in &mut self.pixels {
            *a = alpha[usize::from(*a)];
            *r = red[usize::from(*r)].min(*a);
            *g = green[usize::from(*g)].min(*a);
            *b = blue[usize::from(*b)].min(*a);
        }
    }

    pub(crate) fn set_pixel(&mut self, x: usize, y: usize, color: Color) {
        if x < self.width && y < self.height {
            let at = y * self.stride() + x;
            self.pixels[at] = premultiplied(color);
        }
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    /// The parts of its rows in an area of whole pixels.
    pub(crate) fn rows_in(&mut self, area: Rect) -> impl Iterator<Item = &mut [[u8; 4]]> {
        let (stride, [left, top, right, bottom]) =
            (self.stride(), [area.x0, area.y0, area.x1, area.y1].map(|side| side as usize));
        let rows = self.pixels[top * stride..bottom * stride].chunks_exact_mut(stride);
        rows.map(move |row| &mut row[left..right])
    }

    /// Takes the pixels out of such an area, and leaves it transparent.
    pub(crate) fn lift(&mut self, area: Rect) -> Pixmap {
        let mut pixels = Vec::with_capacity(area.area() as usize);
        for row in self.rows_in(area) {
            pixels.extend_from_slice(row);
            row.fill([0; 4]);
        }
        let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, true);
        Pixmap::from_parts(
            pixels.into_flattened(),
            area.width() as u16,
            area.height() as u16,
            metadata,
        )
    }
}

/// A colour as a pixel.
pub fn premultiplied(color: Color) -> [u8; 4] {
    let [red, green, blue, alpha] = color.to_rgba();
    let scale = |channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

/// A pixel as image files hold it.
pub fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let divisor = u32::from(alpha.max(1));
    let scale = |channel| ((u32::from(channel) * 255 + divisor / 2) / divisor).min(255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}
