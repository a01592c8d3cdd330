//! A shadow is a layer whose alpha is blurred, along the rows and then down the columns, and given one colour.

use carom_base::math;
use carom_canvas::list::Shadow;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use kurbo::{Affine, Rect};

use crate::encoder::VelloEncoder;
use crate::images::Images;
use crate::layer::Layer;
use crate::marks::Marks;
use crate::picture::premultiplied;

/// The widest blur, as a standard deviation in pixels. A wider one is done on a smaller copy, so that
/// every blur costs about the same.
const WIDEST: f64 = 3.0;
/// The standard deviations at which a blur is cut off. What lies beyond is under half a level.
const REACH: f64 = 3.0;
/// The values that are blurred at once: four vectors, so that no sum waits for the last.
const BLOCK: usize = 64;

/// Casts one shadow for any number of marks.
pub(crate) struct Caster {
    pub shadow: Shadow,
    /// How many of the picture's pixels each of a layer's stands for, across and down.
    shrink: f64,
    /// An odd number of Gaussian weights.
    taps: Vec<f32>,
    /// The pixel for each alpha.
    shades: [[u8; 4]; 256],
    /// A layer's alphas with zeros around them, before and after the first pass.
    planes: [Vec<f32>; 2],
}

impl Caster {
    pub fn new(shadow: Shadow) -> Self {
        let shrink = (shadow.blur / 2.0 / WIDEST).max(1.0);
        // Shrinking and enlarging again blur too, with a variance of a quarter.
        let spent = if shrink > 1.0 { 0.25 } else { 0.0 };
        let deviation = ((shadow.blur / 2.0 / shrink).powi(2) - spent).sqrt().max(1e-3);
        let reach = (REACH * deviation).ceil() as i32;
        let weights =
            (-reach..=reach).map(|n| math::exp(-0.5 * (f64::from(n) / deviation).powi(2)));
        let total: f64 = weights.clone().sum();
        let taps = weights.map(|weight| (weight / total) as f32).collect();
        let shades =
            std::array::from_fn(|alpha| premultiplied(shadow.color.faded(alpha as f64 / 255.0)));
        Self { shadow, shrink, taps, shades, planes: Default::default() }
    }

    /// Where it ends within the view, its edge is transparent.
    pub fn cast(
        &mut self,
        marks: Marks<'_>,
        view: Rect,
        encoder: &mut VelloEncoder,
        images: &mut Images,
    ) -> Option<Layer> {
        let Self { shadow, shrink, .. } = *self;
        let margin = REACH * shadow.blur / 2.0 + shrink;
        let area = marks.bounds()?.inflate(margin, margin).intersect(shadow.casters(view));
        let cast = Affine::translate((shadow.offset.x, shadow.offset.y)).then_scale(shrink.recip());
        let mut layer = Layer::draw(marks, cast, cast.transform_rect_bbox(area), encoder, images)?;
        layer.place = layer.place.then_scale(shrink);
        let (width, bytes) = (layer.pixmap.width().into(), layer.pixmap.data_as_u8_slice_mut());
        dispatch!(Level::new(), simd => self.shade(simd, bytes.as_chunks_mut().0, width));
        Some(layer)
    }

    #[inline(always)]
    fn shade<S: Simd>(&mut self, simd: S, pixels: &mut [[u8; 4]], width: usize) {
        let Self { taps, shades, planes: [sharp, across], .. } = self;
        let reach = taps.len() / 2;
        // The zeros between rows keep each from the next, so a pass takes them all as one line.
        let stride = width + reach;
        let (above, length) =
            (reach * stride, (pixels.len() / width * stride).next_multiple_of(BLOCK));
        for plane in [&mut *sharp, across] {
            plane.clear();
            plane.resize(above + length + above, 0.0);
        }
        for (alphas, row) in sharp[reach..].chunks_mut(stride).zip(pixels.chunks(width)) {
            for (alpha, &pixel) in alphas.iter_mut().zip(row) {
                *alpha = (u32::from_le_bytes(pixel) >> 24) as i32 as f32;
            }
        }
        convolve(simd, sharp, taps, 1, &mut across[above..][..length]);
        convolve(simd, across, taps, stride, &mut sharp[..length]);
        for (alphas, row) in sharp.chunks(stride).zip(pixels.chunks_mut(width)) {
            for (alpha, pixel) in alphas.iter().zip(row) {
                *pixel = shades[usize::from((alpha + 0.5) as u8)];
            }
        }
    }
}

/// out[n] = Σ taps[k] × from[n + k × step]
#[inline(always)]
fn convolve<S: Simd>(simd: S, from: &[f32], taps: &[f32], step: usize, out: &mut [f32]) {
    for (n, out) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = [f32x16::splat(simd, 0.0); BLOCK / 16];
        for (k, &tap) in taps.iter().enumerate() {
            let values = from[n * BLOCK + k * step..][..BLOCK].chunks_exact(16);
            for (sum, values) in sums.iter_mut().zip(values) {
                *sum += f32x16::from_slice(simd, values) * tap;
            }
        }
        for (sum, out) in sums.iter().zip(out.chunks_exact_mut(16)) {
            sum.store_slice(out);
        }
    }
}

#[cfg(test)]
mod tests {
    use carom_base::Random;
    use carom_canvas::Color;

    use super::*;

    #[test]
    fn it_blurs_as_a_plain_gaussian_does() {
        let mut random = Random::new(1);
        for (width, height, blur) in
            [(1, 1, 6.0), (3, 40, 6.0), (37, 23, 2.5), (70, 2, 4.0), (9, 9, 0.0)]
        {
            let sharp: Vec<_> =
                (0..width * height).map(|_| [0, 0, 0, random.bits() as u8]).collect();
            let mut caster = Caster::new(Shadow { color: Color::BLACK, blur, ..Shadow::default() });
            let mut blurred = sharp.clone();
            dispatch!(Level::new(), simd => caster.shade(simd, &mut blurred, width as usize));
            let weight =
                |n: i32| if n == 0 { 1.0 } else { (-2.0 * (f64::from(n) / blur).powi(2)).exp() };
            let total: f64 = (-99..99).map(weight).sum();
            for (n, pixel) in (0..).zip(blurred) {
                let part = |(m, from): (i32, &[u8; 4])| {
                    f64::from(from[3])
                        * weight(n % width - m % width)
                        * weight(n / width - m / width)
                };
                let wanted = (0..).zip(&sharp).map(part).sum::<f64>() / (total * total);
                assert!((f64::from(pixel[3]) - wanted).abs() < 1.0, "{pixel:?}, not {wanted}");
            }
        }
    }
}
