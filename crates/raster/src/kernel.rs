//! Paints one sprite, eight pixels at a time, with coverage worked out rather than sampled. It uses
//! no fused or approximate operation, so every instruction set gives the same bits.

use std::f32::consts::PI;
use std::ops::Range;

use carom_canvas::list::Sprite;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

/// The pixels in a vector.
pub(crate) const LANES: usize = 8;
/// Their centres.
pub(crate) const CENTERS: [f32; LANES] = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5];
/// From this many pixels across, a rectangle is quicker painted by rows.
const WIDE: usize = 100;
/// Under this radius, in pixels, a circle is drawn as the square of its area, whose coverage is
/// exact. A circle that small would flicker as it crossed the pixels' centres.
const SMALLEST_CIRCLE: f32 = 1.0;

#[inline(always)]
pub(crate) fn drawable(sprite: &Sprite) -> Sprite {
    let radius = sprite.half_size[0];
    if sprite.round & (radius < SMALLEST_CIRCLE) {
        return Sprite { round: false, half_size: [radius * PI.sqrt() / 2.0; 2], ..*sprite };
    }
    *sprite
}

/// The columns (axis 0) or rows (axis 1) among `within` that the sprite touches.
#[inline(always)]
pub(crate) fn span(sprite: &Sprite, axis: usize, within: Range<usize>) -> Range<usize> {
    let (center, half) = (sprite.center[axis], sprite.half_size[axis]);
    let held = |edge: f32| (edge as i32).max(within.start as i32).min(within.end as i32) as usize;
    held(center - half)..held((center + half).ceil())
}

/// The rows of a picture that are being painted, and their pixels.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub stride: usize,
    pub rows: Range<usize>,
}

impl Band<'_> {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, sprite: &Sprite) {
        let (columns, rows) = (span(sprite, 0, 0..self.width), span(sprite, 1, self.rows.clone()));
        if columns.len() < WIDE || sprite.round || sprite.color.to_rgba()[3] < 255 {
            return self.strips(simd, sprite, columns, rows);
        }
        // Within its edge, an opaque rectangle is only filled.
        let inner =
            |edges: &Range<usize>| (edges.start + 1).min(edges.end)..edges.end.saturating_sub(1);
        let (across, down) = (inner(&columns), inner(&rows));
        for y in down.clone() {
            self.pixels[(y - self.rows.start) * self.stride..][across.clone()]
                .fill(sprite.color.to_rgba());
        }
        let edges = [
            (columns.clone(), rows.start..down.start),
            (columns.start..across.start, down.clone()),
            (across.end..columns.end, down.clone()),
            (columns, down.end.max(down.start)..rows.end),
        ];
        for (columns, rows) in edges {
            self.strips(simd, sprite, columns, rows);
        }
    }

    #[inline(always)]
    fn strips<S: Simd>(
        &mut self,
        simd: S,
        sprite: &Sprite,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        if rows.is_empty() {
            return;
        }
        let brush = Brush::new(simd, sprite);
        let lanes = f32x8::simd_from(simd, CENTERS);
        let mut x = columns.start;
        while x < columns.end {
            let dx = lanes + (x as i32 as f32 - sprite.center[0]);
            let dy = f32x8::splat(simd, rows.start as i32 as f32 + 0.5 - sprite.center[1]);
            let strip = Strip {
                at: (rows.start - self.rows.start) * self.stride + x,
                rows: rows.len(),
                dx,
                dy,
            };
            if sprite.round {
                self.circle(simd, &brush, strip, sprite.half_size[0]);
            } else {
                self.rectangle(simd, &brush, strip, sprite.half_size);
            }
            x += LANES;
        }
    }

    /// Coverage is ½ + (r² − d²) / 2r, clamped. Near the edge that is ½ + r − d, with no square
    /// root, and it adds up to exactly πr².
    #[inline(always)]
    fn circle<S: Simd>(&mut self, simd: S, brush: &Brush<S>, strip: Strip<S>, radius: f32) {
        let Strip { mut at, rows, dx, mut dy } = strip;
        let slope = f32x8::splat(simd, 0.5 / radius) * brush.opacity;
        let across = brush.opacity * (0.5 + 0.5 * radius) - dx * dx * slope;
        for _ in 0..rows {
            let weight = (across - dy * dy * slope).max(0.0).min(brush.opacity);
            brush.blend(simd, &mut self.pixels[at..at + LANES], weights(weight));
            (at, dy) = (at + self.stride, dy + 1.0);
        }
    }

    /// Coverage is the pixel's overlap along x times its overlap along y, which is exact.
    #[inline(always)]
    fn rectangle<S: Simd>(&mut self, simd: S, brush: &Brush<S>, strip: Strip<S>, half: [f32; 2]) {
        let Strip { mut at, rows, dx, dy } = strip;
        let across = overlap(dx, half[0]) * brush.opacity;
        brush.blend(simd, &mut self.pixels[at..at + LANES], weights(across * overlap(dy, half[1])));
        if rows > 1 {
            let whole = weights(across);
            for _ in 2..rows {
                at += self.stride;
                brush.blend(simd, &mut self.pixels[at..at + LANES], whole);
            }
            let last = weights(across * overlap(dy + (rows - 1) as i32 as f32, half[1]));
            brush.blend(simd, &mut self.pixels[at + self.stride..][..LANES], last);
        }
    }
}

/// A column of vectors down a sprite.
struct Strip<S: Simd> {
    /// The index of its first pixel.
    at: usize,
    rows: usize,
    /// From the sprite's centre to the centres of the pixels in its first row.
    dx: f32x8<S>,
    dy: f32x8<S>,
}

/// How much of a pixel, centred `offset` from a shape's centre, lies within ±`half` of it.
#[inline(always)]
pub(crate) fn overlap<S: Simd>(offset: f32x8<S>, half: f32) -> f32x8<S> {
    ((offset + 0.5).min(half) - (offset - 0.5).max(-half)).max(0.0)
}

/// Each pixel's weight, from 0 to 256, in both halves of its 32 bits.
#[inline(always)]
pub(crate) fn weights<S: Simd>(weight: f32x8<S>) -> u16x16<S> {
    let whole: i32x8<S> = (weight + 0.5).to_int();
    (whole | (whole << 16)).bitcast()
}

/// A sprite's colour, made opaque, with alternate channels apart so that each has 16 bits to work in.
struct Brush<S: Simd> {
    even: u16x16<S>,
    odd: u16x16<S>,
    /// The weight of a pixel that is wholly covered.
    opacity: f32x8<S>,
}

impl<S: Simd> Brush<S> {
    #[inline(always)]
    fn new(simd: S, sprite: &Sprite) -> Self {
        let [red, green, blue, alpha] = sprite.color.to_rgba();
        let color: u16x16<S> =
            u32x8::splat(simd, u32::from_ne_bytes([red, green, blue, 255])).bitcast();
        let opacity = f32x8::splat(simd, f32::from(alpha) * (256.0 / 255.0));
        Self { even: color & 0xff, odd: color >> 8, opacity }
    }

    /// On premultiplied pixels, source-over is a mix towards the opaque colour.
    #[inline(always)]
    fn blend(&self, simd: S, pixels: &mut [[u8; 4]], weight: u16x16<S>) {
        let bytes = pixels.as_flattened_mut();
        let under: u16x16<S> = u8x32::from_slice(simd, bytes).bitcast();
        let rest = u16x16::splat(simd, 256) - weight;
        let even = (under & 0xff) * rest + (self.even * weight + 128);
        let odd = (under >> 8) * rest + (self.odd * weight + 128);
        ((even >> 8) | (odd & 0xff00)).bitcast::<u8x32<S>>().store_slice(bytes);
    }
}
