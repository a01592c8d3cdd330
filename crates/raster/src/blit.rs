//! Paints one small image, turned and scaled, sixteen pixels at a time. It takes three passes: the spans that the image
//! touches, the taps that each pixel takes from it, and their colours. In one loop, each stage would wait for the last.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use carom_canvas::list::ImageDraw;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i32x16, u16x32, u32x4, u32x16};
use kurbo::Affine;

use crate::band::{Band, Channels, FULL, SPAN, centers, doubled, weights};
use crate::images::{Images, Quad};
use crate::placement::{self, Placement};

/// The sides, in the picture's pixels, of an image that takes this path.
const SIDES: RangeInclusive<f64> = 2.0..=256.0;

/// The longest side of its own pixels. `f32` can then count them all.
const LARGEST: f64 = 1024.0;

/// An image as the kernel wants it. Its two axes are measured in the picture's pixels, from its centre.
pub(crate) struct Blit {
    quads: Arc<[Quad]>,
    /// Its centre in the picture, and the rows that it may touch.
    center: [f32; 2],
    rows: Range<usize>,
    sampler: Sampler,
}

#[derive(Clone, Copy)]
struct Sampler {
    axes: [Axis; 2],
    opacity: f32,
    /// What is kept of a place's fraction of a pixel: all 8 bits, or none if the image isn't smooth.
    fraction: i32,
}

/// Room for the passes to work in.
#[derive(Default)]
pub(crate) struct Scratch {
    spans: Vec<Span>,
    taps: Vec<Taps>,
}

#[derive(Clone, Copy, Default)]
struct Span {
    /// Its first pixel in the band.
    at: usize,
    /// From the image's centre to its left edge, level with its pixels' centres.
    offset: [f32; 2],
}

/// For each pixel of two spans, a quad, its weight, and the 256ths of that which go to its right and lower colours.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Taps {
    quads: [u32; 2 * SPAN],
    weight: [u16; 4 * SPAN],
    right: [u16; 4 * SPAN],
    below: [u16; 4 * SPAN],
}

#[derive(Clone, Copy)]
struct Axis {
    /// Its direction in the picture.
    unit: [f32; 2],
    half: f32,
    /// It keeps each row to within `reach` of the point where the row crosses its middle, which moves by `lean` a row.
    lean: f32,
    reach: f32,
    /// In 256ths of the image's pixels: the place at the centre, its growth along this axis, and the greatest.
    middle: f32,
    density: f32,
    last: f32,
    pixels: i32,
}

impl Blit {
    /// Whether the image is small, near the picture and hardly sheared.
    pub fn suits(draw: &ImageDraw, transform: Affine) -> bool {
        Placement::suits(draw, transform, SIDES) && draw.source.size().max_side() <= LARGEST
    }

    pub fn new(draw: &ImageDraw, transform: Affine, images: &mut Images) -> Self {
        let (level, place) = images.level(&draw.image, draw.source, transform, draw.smooth);
        let Placement { center, axes: [across, down] } =
            Placement::new(draw.source, transform, place);
        // A smooth place is rounded, and counts from the first pixel's centre. A sharp one on a border takes the later pixel.
        let (lag, fraction) = if draw.smooth { (127.5, 0xff) } else { (-0.03, 0) };
        let axis = |placement::Axis { unit, half, middle, density }, pixels: u16| {
            let run = if unit[0].abs() < 1e-6 { 1e6 } else { unit[0].recip() };
            Axis {
                unit,
                half,
                lean: -unit[1] * run,
                reach: (half + 0.51) * run.abs(),
                middle: 256.0 * middle - lag,
                density: 256.0 * density,
                last: 256.0 * f32::from(pixels - 1),
                pixels: pixels.into(),
            }
        };
        let axes = [axis(across, level.pixmap.width()), axis(down, level.pixmap.height())];
        let bounds = transform.transform_rect_bbox(draw.source);
        let rows = (bounds.y0 - 1.0) as usize..(bounds.y1 + 2.0) as usize;
        let sampler = Sampler { axes, opacity: draw.alpha as f32 * FULL, fraction };
        Self { quads: level.quads(), center, rows, sampler }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, band: &mut Band, Scratch { spans, taps }: &mut Scratch) {
        if (self.rows.end <= band.rows.start) | (self.rows.start >= band.rows.end) {
            return;
        }
        let count = self.find_spans(simd, band, spans);
        let pairs = spans[..count].as_chunks().0;
        taps.resize(taps.len().max(pairs.len()), Taps::default());
        let sampler = self.sampler;
        for (taps, &pair) in taps.iter_mut().zip(pairs) {
            *taps = sampler.taps(simd, pair);
        }
        let (quads, mut band) = (&*self.quads, band.reborrow());
        for (taps, [first, second]) in taps.iter().zip(pairs) {
            let (sum, spans) = (sample(simd, quads, taps), [first.at, second.at]);
            // The cover is alpha ÷ 255, to the nearest, so that an opaque pixel stays so.
            let alpha: i32x16<S> = (sum.odd.bitcast::<u32x16<S>>() >> 16).bitcast();
            let cover = doubled((alpha + (alpha >> 8)) >> 8);
            band.store(spans, sum.onto(band.load(simd, spans), cover, band.adds));
        }
    }

    /// Gives how many there are. The last is there twice, so that it has a partner if it needs one.
    #[inline(always)]
    fn find_spans<S: Simd>(&self, simd: S, band: &Band, spans: &mut Vec<Span>) -> usize {
        let ([x, y], mut count) = (self.center, 0);
        let rows = self.rows.start.max(band.rows.start)..self.rows.end.min(band.rows.end);
        for top in rows.clone().step_by(16) {
            let dy = f32x16::from_fn(simd, |lane| lane as f32) + (top as i32 as f32 + 0.5 - y);
            let (mut left, mut right) =
                (f32x16::splat(simd, 0.0), f32x16::splat(simd, band.width as f32));
            for Axis { lean, reach, .. } in self.sampler.axes {
                (left, right) = (
                    left.max(dy * lean + (x + 0.5 - reach)),
                    right.min(dy * lean + (x + 0.5 + reach)),
                );
            }
            let (left, right) = (left.min(right).floor(), right.floor());
            let counts: i32x16<S> = ((right - left + (SPAN - 1) as f32) / SPAN as f32).to_int();
            let (columns, left) = (left.to_int::<i32x16<S>>(), left - x);
            // Each row writes a whole number of fours, since a loop of its own length would be mispredicted.
            let fours = (counts.reduce_max() as usize).div_ceil(4);
            spans.resize(spans.len().max(count + 64 * fours + 1), Span::default());
            for lane in 0..(rows.end - top).min(16) {
                let at =
                    (top + lane - band.rows.start) * band.stride + columns[lane].max(0) as usize;
                let mut span = Span { at, offset: [left[lane], dy[lane]] };
                for slot in &mut spans[count..][..4 * fours] {
                    *slot = span;
                    (span.at, span.offset[0]) = (span.at + SPAN, span.offset[0] + SPAN as f32);
                }
                count += counts[lane] as usize;
            }
        }
        if count == 0 {
            return 0;
        }
        spans[count] = spans[count - 1];
        count + 1
    }
}

impl Sampler {
    #[inline(always)]
    fn taps<S: Simd>(&self, simd: S, [first, second]: [Span; 2]) -> Taps {
        let dx = f32x8::splat(simd, first.offset[0]).combine(f32x8::splat(simd, second.offset[0]));
        let dy = f32x8::splat(simd, first.offset[1]).combine(f32x8::splat(simd, second.offset[1]));
        let ([across, down], dx) = (&self.axes, dx + centers(simd));
        let ((x, wide), (y, high)) = (across.place(dx, dy), down.place(dx, dy));
        let (right, below) = (doubled(x & self.fraction), doubled(y & self.fraction));
        let weight = weights(wide * high * self.opacity);
        let quads = ((y >> 8) * across.pixels + (x >> 8)).cast_unsigned().into();
        Taps { quads, weight: weight.into(), right: right.into(), below: below.into() }
    }
}

impl Axis {
    /// Where pixels that are so far from the centre lie along it, and how much of each is within the image.
    #[inline(always)]
    fn place<S: Simd>(&self, dx: f32x16<S>, dy: f32x16<S>) -> (i32x16<S>, f32x16<S>) {
        let along = dx * self.unit[0] + dy * self.unit[1];
        let place = (along * self.density + self.middle).max(0.0).min(self.last);
        (place.to_int(), (-along.abs() + (self.half + 0.5)).min(1.0).max(0.0))
    }
}

/// A weight in two parts, of which the second is so many 256ths.
#[inline(always)]
fn split<S: Simd>(weight: u16x32<S>, share: u16x32<S>) -> (u16x32<S>, u16x32<S>) {
    let second = (weight * share + 128) >> 8;
    (weight - second, second)
}

/// The weighted sum of each pixel's quad.
#[inline(always)]
fn sample<S: Simd>(simd: S, quads: &[Quad], taps: &Taps) -> Channels<S> {
    let mut fours = [u32x16::splat(simd, 0); 4];
    for (four, places) in fours.iter_mut().zip(taps.quads.as_chunks::<4>().0) {
        let mut loaded = [u32x4::splat(simd, 0); 4];
        for (quad, &place) in loaded.iter_mut().zip(places) {
            *quad = u32x4::simd_from(simd, quads[place as usize]);
        }
        *four = loaded[0].combine(loaded[1]).combine(loaded[2].combine(loaded[3]));
    }
    let (first, second) = (fours[0].deinterleave(fours[1]), fours[2].deinterleave(fours[3]));
    let ((a, c), (b, d)) = (first.0.deinterleave(second.0), first.1.deinterleave(second.1));
    let (top, bottom) = split(taps.weight.simd_into(simd), taps.below.simd_into(simd));
    let (right, mut sum) = (taps.right.simd_into(simd), Channels::half(simd));
    for (colors, weights) in [((a, b), split(top, right)), ((c, d), split(bottom, right))] {
        sum = sum.plus(Channels::of(colors.0.bitcast()), weights.0);
        sum = sum.plus(Channels::of(colors.1.bitcast()), weights.1);
    }
    sum
}

#[cfg(test)]
pub(crate) mod tests {
    use carom_base::Random;
    use carom_canvas::Image;
    use fearless_simd::{Level, dispatch};
    use kurbo::{Point, Rect};

    use super::*;
    use crate::bands::tests::assert_paints;

    fn draw(random: &mut Random) -> (ImageDraw, Affine) {
        let bytes = (0..4 * 9 * 7).map(|_| random.bits() as u8).collect();
        let (image, source) =
            (Image::from_rgba(9, 7, bytes).unwrap(), Rect::new(0.0, 0.0, 9.0, 7.0));
        let turn = if random.chance(0.3) { 0.0 } else { random.range(0.0..7.0) };
        let scale = Affine::scale_non_uniform(
            random.sign() * random.range(1.0..6.0),
            random.range(1.0..6.0),
        );
        let transform = scale
            .then_rotate(turn)
            .then_translate((random.range(0.0..100.0), random.range(0.0..100.0)).into());
        (ImageDraw { image, source, alpha: random.range(0.5..1.0), smooth: true }, transform)
    }

    fn blit(draw: &ImageDraw, transform: Affine) -> Blit {
        assert!(Blit::suits(draw, transform));
        Blit::new(draw, transform, &mut Images::default())
    }

    pub fn any(random: &mut Random) -> Blit {
        let (draw, transform) = draw(random);
        blit(&draw, transform)
    }

    /// One channel of one pixel, premultiplied.
    fn plain(
        ImageDraw { image, alpha, .. }: &ImageDraw,
        transform: Affine,
        at: Point,
        channel: usize,
    ) -> f64 {
        let (Point { x, y }, [a, b, c, d, ..]) = (transform.inverse() * at, transform.as_coeffs());
        let inside =
            |at: f64, side: f64, scale: f64| (at.min(side - at) * scale + 0.5).clamp(0.0, 1.0);
        let share = |at: f64, side: f64, n: u32| {
            (1.0 - (at.clamp(0.5, side - 0.5) - 0.5 - f64::from(n)).abs()).max(0.0)
        };
        let part = |n: u32| {
            let pixel = image.pixel(n % 9, n / 9).unwrap().to_rgba().map(f64::from);
            let level = if channel == 3 { pixel[3] } else { pixel[channel] * pixel[3] / 255.0 };
            level * share(x, 9.0, n % 9) * share(y, 7.0, n / 9)
        };
        (0..63).map(part).sum::<f64>()
            * alpha
            * inside(x, 9.0, a.hypot(b))
            * inside(y, 7.0, c.hypot(d))
    }

    #[test]
    fn it_paints_what_a_plain_sampler_does() {
        let mut random = Random::new(4);
        for _ in 0..20 {
            let (draw, transform) = draw(&mut random);
            let (blit, mut scratch) = (blit(&draw, transform), Scratch::default());
            let plain = |at| [0, 1, 2, 3].map(|channel| plain(&draw, transform, at, channel));
            assert_paints(3.0, plain, |band| {
                dispatch!(Level::new(), simd => blit.draw(simd, band, &mut scratch));
            });
        }
    }
}
