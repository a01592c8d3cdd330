//! Paints one small image, turned and scaled, eight pixels at a time. Like the sprite kernel, it gives the
//! same bits on every instruction set.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use carom_canvas::list::ImageDraw;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x4, u32x8};
use kurbo::{Affine, Point, Rect, Vec2};

use crate::images::{Images, Quad};
use crate::kernel::{Band, CENTERS, LANES, overlap, weights};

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
    axes: [Axis; 2],
    opacity: f32,
    smooth: bool,
}

#[derive(Clone, Copy)]
struct Axis {
    /// Its direction in the picture.
    unit: [f32; 2],
    half: f32,
    /// The number of the image's pixel at the centre, its growth along this axis, and the greatest.
    middle: f32,
    density: f32,
    last: f32,
}

impl Blit {
    /// Whether the image is small, near the picture and hardly sheared.
    pub fn suits(draw: &ImageDraw, transform: Affine) -> bool {
        let ([a, b, c, d, ..], source) = (transform.as_coeffs(), draw.source);
        let (across, down) = (Vec2::new(a, b) * source.width(), Vec2::new(c, d) * source.height());
        let [width, height] = [across, down].map(|side| side.hypot2().sqrt());
        SIDES.contains(&width)
            && SIDES.contains(&height)
            && source.size().max_side() <= LARGEST
            && across.dot(down).abs() < 0.25 * width * height
            && (transform * source.center()).to_vec2().hypot2() < 1e10
    }

    pub fn new(draw: &ImageDraw, transform: Affine, images: &mut Images) -> Self {
        let (level, place) = images.level(&draw.image, draw.source, transform, draw.smooth);
        let back = place.inverse();
        let (part, [a, b, c, d, ..]) =
            ((back * transform).transform_rect_bbox(draw.source), back.as_coeffs());
        let axis = |growth: Vec2, middle: f64, side: f64, pixels: u16| {
            let density = growth.hypot2().sqrt();
            let [x, y, half] = [growth.x, growth.y, side / 2.0].map(|part| (part / density) as f32);
            Axis {
                unit: [x, y],
                half,
                middle: middle as f32 - 0.5,
                density: density as f32,
                last: (pixels - 1).into(),
            }
        };
        let axes = [
            axis(Vec2::new(a, c), part.center().x, part.width(), level.pixmap.width()),
            axis(Vec2::new(b, d), part.center().y, part.height(), level.pixmap.height()),
        ];
        let bounds: Rect = transform.transform_rect_bbox(draw.source);
        let (Point { x, y }, rows) =
            (bounds.center(), (bounds.y0 - 1.0) as usize..(bounds.y1 + 2.0) as usize);
        let (quads, opacity) = (level.quads(), draw.alpha as f32 * 256.0);
        Self { quads, center: [x as f32, y as f32], rows, axes, opacity, smooth: draw.smooth }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, band: &mut Band) {
        if (self.rows.end <= band.rows.start) | (self.rows.start >= band.rows.end) {
            return;
        }
        let (&Self { center: [x, y], axes: [across, down], opacity, .. }, quads) =
            (self, &*self.quads);
        // Each axis keeps a row to a stretch around the point where the row crosses its middle.
        let slabs = self.axes.map(|Axis { unit, half, .. }| {
            let run = if unit[0].abs() < 1e-6 { 1e6 } else { unit[0].recip() };
            (-unit[1] * run, (half + 0.51) * run.abs())
        });
        for row in self.rows.start.max(band.rows.start)..self.rows.end.min(band.rows.end) {
            let dy = row as i32 as f32 + 0.5 - y;
            let [(a, wide), (b, broad)] = slabs.map(|(lean, half)| (x + lean * dy, half));
            let [left, right] = [(a - wide).max(b - broad), (a + wide).min(b + broad)]
                .map(|edge| ((edge + 0.5) as u32 as usize).min(band.width));
            let line = &mut band.pixels[(row - band.rows.start) * band.stride..];
            for column in (left..right).step_by(LANES) {
                let dx = f32x8::simd_from(simd, CENTERS) + (column as i32 as f32 - x);
                let u = dx * across.unit[0] + dy * across.unit[1];
                let v = dx * down.unit[0] + dy * down.unit[1];
                let weight = weights(overlap(u, across.half) * overlap(v, down.half) * opacity);
                let ((first, right), (top, below)) =
                    (self.between(u, across), self.between(v, down));
                let colors =
                    sample(simd, quads, (top * (across.last + 1.0) + first).to_int(), right, below);
                blend(simd, &mut line[column..column + LANES], colors, weight);
            }
        }
    }

    /// Along one axis, the first of the two pixels that a place lies between, and the second's weight.
    #[inline(always)]
    fn between<S: Simd>(&self, at: f32x8<S>, axis: Axis) -> (f32x8<S>, u16x16<S>) {
        let at = at * axis.density + axis.middle;
        let at = if self.smooth { at } else { (at + 0.5001).floor() };
        let at = at.max(0.0).min(axis.last);
        (at.floor(), weights((at - at.floor()) * 256.0))
    }
}

/// Mixes each of these quads, and gives the even channels and the odd ones.
#[inline(always)]
fn sample<S: Simd>(
    simd: S,
    quads: &[Quad],
    places: i32x8<S>,
    right: u16x16<S>,
    below: u16x16<S>,
) -> [u16x16<S>; 2] {
    let mut pairs = [u32x8::splat(simd, 0); 4];
    for (pair, places) in pairs.iter_mut().zip(<[i32; LANES]>::from(places).as_chunks::<2>().0) {
        let (first, second) = (quads[places[0] as u32 as usize], quads[places[1] as u32 as usize]);
        *pair = u32x4::simd_from(simd, first).combine(u32x4::simd_from(simd, second));
    }
    let (first, second) = (pairs[0].deinterleave(pairs[1]), pairs[2].deinterleave(pairs[3]));
    let ((a, c), (b, d)) = (first.0.deinterleave(second.0), first.1.deinterleave(second.1));
    let [a, b, c, d]: [u16x16<S>; 4] = [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()];
    [
        mix(mix(a & 0xff, b & 0xff, right), mix(c & 0xff, d & 0xff, right), below),
        mix(mix(a >> 8, b >> 8, right), mix(c >> 8, d >> 8, right), below),
    ]
}

#[inline(always)]
fn mix<S: Simd>(from: u16x16<S>, to: u16x16<S>, weight: u16x16<S>) -> u16x16<S> {
    ((from << 8) + (to - from) * weight + 128) >> 8
}

/// Lays premultiplied colours over the pixels.
#[inline(always)]
fn blend<S: Simd>(simd: S, pixels: &mut [[u8; 4]], [even, odd]: [u16x16<S>; 2], weight: u16x16<S>) {
    let (even, odd) = ((even * weight + 128) >> 8, (odd * weight + 128) >> 8);
    let alpha = odd.bitcast::<u32x8<S>>() >> 16;
    let rest = u16x16::splat(simd, 255) - (alpha | (alpha << 16)).bitcast::<u16x16<S>>();
    let bytes = pixels.as_flattened_mut();
    let under: u16x16<S> = u8x32::from_slice(simd, bytes).bitcast();
    let (even, odd) = (even + over_255((under & 0xff) * rest), odd + over_255((under >> 8) * rest));
    (even | (odd << 8)).bitcast::<u8x32<S>>().store_slice(bytes);
}

/// Divides by 255, to the nearest.
#[inline(always)]
fn over_255<S: Simd>(value: u16x16<S>) -> u16x16<S> {
    let value = value + 128;
    (value + (value >> 8)) >> 8
}

#[cfg(test)]
pub(crate) mod tests {
    use carom_base::Random;
    use carom_canvas::Image;
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::Picture;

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
            let ((draw, transform), mut picture) = (draw(&mut random), Picture::default());
            picture.resize([100, 100]);
            let (blit, stride) = (blit(&draw, transform), picture.stride());
            let mut band = Band { pixels: &mut picture.pixels, width: 100, stride, rows: 0..100 };
            dispatch!(Level::new(), simd => blit.draw(simd, &mut band));
            for (n, pixel) in (0..).zip(picture.rows().flatten()) {
                let at = Point::new(f64::from(n % 100) + 0.5, f64::from(n / 100) + 0.5);
                for (channel, &level) in pixel.iter().enumerate() {
                    let wanted = plain(&draw, transform, at, channel);
                    assert!(
                        (f64::from(level) - wanted).abs() < 3.0,
                        "{level}, not {wanted}, at {at}"
                    );
                }
            }
        }
    }
}
