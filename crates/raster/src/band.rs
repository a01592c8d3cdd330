//! What the kernels share: the rows that they paint, and how a colour meets sixteen pixels. No kernel uses a fused or
//! approximate operation, so every instruction set gives the same bits.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x32, u8x64, u16x32, u32x16};

/// The pixels in a span. A vector holds two spans.
pub(crate) const SPAN: usize = 8;
/// The weight of an opaque colour in a pixel that is wholly covered.
pub(crate) const FULL: f32 = 256.0;

/// The rows of a picture that are being painted, and their pixels.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub stride: usize,
    pub rows: Range<usize>,
    /// Whether marks are added to the pixels, and not laid over them.
    pub adds: bool,
}

impl Band<'_> {
    /// A copy, whose fields a loop can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Band<'_> {
        Band { pixels: self.pixels, rows: self.rows.clone(), ..*self }
    }

    /// The spans that start at these pixels.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, [first, second]: [usize; 2]) -> u8x64<S> {
        let first = u8x32::from_slice(simd, self.pixels[first..first + SPAN].as_flattened());
        first.combine(u8x32::from_slice(simd, self.pixels[second..second + SPAN].as_flattened()))
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, [first, second]: [usize; 2], spans: u8x64<S>) {
        let spans = spans.split();
        spans.0.store_slice(self.pixels[first..first + SPAN].as_flattened_mut());
        spans.1.store_slice(self.pixels[second..second + SPAN].as_flattened_mut());
    }
}

/// From the start of each span to its pixels' centres.
#[inline(always)]
pub(crate) fn centers<S: Simd>(simd: S) -> f32x16<S> {
    f32x16::from_fn(simd, |lane| (lane % SPAN) as f32 + 0.5)
}

/// Each pixel's weight, from 0 to [`FULL`], rounded.
#[inline(always)]
pub(crate) fn weights<S: Simd>(weight: f32x16<S>) -> u16x32<S> {
    doubled((weight + 0.5).to_int())
}

/// Each pixel's number in both halves of its 32 bits.
#[inline(always)]
pub(crate) fn doubled<S: Simd>(whole: i32x16<S>) -> u16x32<S> {
    (whole | (whole << 16)).bitcast()
}

/// Pixels with alternate channels apart, so that each has 16 bits to work in. Alpha is the upper half of `odd`.
#[derive(Clone, Copy)]
pub(crate) struct Channels<S: Simd> {
    pub even: u16x32<S>,
    pub odd: u16x32<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: u16x32<S>) -> Self {
        Self { even: pixels & 0xff, odd: pixels >> 8 }
    }

    /// A colour without its alpha, in every pixel.
    #[inline(always)]
    pub fn opaque(simd: S, [red, green, blue, _]: [u8; 4]) -> Self {
        Self::of(u32x16::splat(simd, u32::from_ne_bytes([red, green, blue, 255])).bitcast())
    }

    /// A sum of nothing so far, which will round to the nearest level.
    #[inline(always)]
    pub fn half(simd: S) -> Self {
        Self { even: u16x32::splat(simd, 128), odd: u16x32::splat(simd, 128) }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, weight: u16x32<S>) -> Self {
        Self { even: self.even + other.even * weight, odd: self.odd + other.odd * weight }
    }

    /// This weighted sum, which covers so much of each pixel, over the pixels or added to them. On premultiplied
    /// pixels, source-over is (sum + under × (256 − cover)) / 256.
    #[inline(always)]
    pub fn onto(self, under: u8x64<S>, cover: u16x32<S>, adds: bool) -> u8x64<S> {
        if adds {
            return self.pixels().saturating_add(under);
        }
        self.plus(Self::of(under.bitcast()), u16x32::splat(under.simd, 256) - cover).pixels()
    }

    /// An opaque colour, with these weights, over the pixels or added to them.
    #[inline(always)]
    pub fn paint(self, under: u8x64<S>, weight: u16x32<S>, adds: bool) -> u8x64<S> {
        Self::half(under.simd).plus(self, weight).onto(under, weight, adds)
    }

    #[inline(always)]
    fn pixels(self) -> u8x64<S> {
        ((self.even >> 8) | (self.odd & 0xff00)).bitcast()
    }
}
