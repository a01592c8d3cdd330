//! Paints one straight piece of a line, sixteen pixels at a time: a span of four in each of four rows, which
//! lean as the line does, so that few are wasted.
//!
//! ```text
//! ▒██▒
//!  ▒██▒
//!  ▒██▒
//!   ▒██▒
//! ```
//!
//! Coverage is the pixel's overlap across the piece times its overlap along it, with the pixel taken as turned to
//! face it, which is within 0.05 of the true area at an edge. As in `kernel`, no operation is fused or approximate.

use std::ops::Range;

use carom_canvas::Color;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x16, u8x64, u16x32, u32x16};

use super::{Side, lesser};
use crate::kernel::Band;

/// The pixels in a span, and the spans in a vector.
const SPAN: usize = 4;
/// The weight of an opaque colour in a pixel that is wholly covered.
const FULL: f32 = 256.0;
/// A segment that rises less than this over a pixel of its length is searched for as if it rose this much.
const LEVEL: f32 = 1e-6;

/// What the segments of one stroke share.
pub(super) struct Stroke {
    /// As an opaque pixel.
    color: u32,
    /// The weight of a pixel that is wholly covered.
    opacity: f32,
}

impl Stroke {
    pub fn new(color: Color, alpha: f64) -> Self {
        let [red, green, blue, own] = color.to_rgba();
        let color = u32::from_ne_bytes([red, green, blue, 255]);
        Self { color, opacity: f32::from(own) * alpha as f32 * (FULL / 255.0) }
    }
}

/// A rectangle, or a wedge, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    center: [f32; 2],
    /// Its unit direction.
    along: [f32; 2],
    half_length: f32,
    /// At its centre.
    half_width: f32,
    /// What that gains along each pixel of its length.
    taper: f32,
    /// The column at which its spans start, level with its centre, and what that gains in each row.
    start: f32,
    run: f32,
    /// The first column that it touches.
    left: f32,
    /// The spans that it takes to cross it.
    spans: u16,
    /// The start and end of those that it touches.
    rows: [u16; 2],
    stroke: u16,
}

impl Segment {
    /// One with these half widths at its start and end, of which the first is no less, unless it misses a picture of this size.
    #[inline(always)]
    pub fn new(side: Side, [start, end]: [f64; 2], stroke: usize, size: [u16; 2]) -> Option<Self> {
        let center = side.from + side.along * (side.length / 2.0);
        let center = [center.x as f32, center.y as f32];
        let along = [side.along.x as f32, side.along.y as f32];
        let (half_length, widest) = (side.length as f32 / 2.0, start as f32);
        let touched = |axis: usize| {
            let reach =
                along[axis].abs() * (half_length + 0.5) + along[1 - axis].abs() * (widest + 0.5);
            let held = |edge: f32| ((center[axis] + edge + 0.5) as i32).clamp(0, size[axis].into());
            [held(-reach), held(reach)]
        };
        let ([left, right], [top, bottom]) = (touched(0), touched(1));
        if left >= right || top >= bottom {
            return None;
        }
        // In each row, its pixels lie within `reach` of where its axis crosses.
        let stretch = 1.0 / if along[1].abs() < LEVEL { LEVEL } else { along[1] };
        let reach = (widest + 0.5) * stretch.abs();
        let pixels = ((2.0 * reach) as i32).min(right - left - 1) + 1;
        Some(Self {
            center,
            along,
            half_length,
            half_width: (start + end) as f32 / 2.0,
            taper: if start == end { 0.0 } else { ((end - start) / side.length) as f32 },
            start: center[0] - reach + 0.5,
            run: along[0] * stretch,
            left: left as f32,
            spans: (pixels as u16).div_ceil(SPAN as u16),
            rows: [top as u16, bottom as u16],
            stroke: stroke as u16,
        })
    }

    pub fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }

    /// For each of the band's pixels, `mask` holds an `f32`: the weight that the latest stroke to reach it gave it, plus
    /// that stroke's number times [`FULL`].
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        strokes: &[Stroke],
        band: &mut Band,
        mask: &mut [[u8; 4]],
    ) {
        let stroke = &strokes[usize::from(self.stroke)];
        if self.taper == 0.0 {
            self.draw_rows::<S, false>(simd, stroke, band, mask);
        } else {
            self.draw_rows::<S, true>(simd, stroke, band, mask);
        }
    }

    #[inline(always)]
    fn draw_rows<S: Simd, const TAPERS: bool>(
        &self,
        simd: S,
        stroke: &Stroke,
        band: &mut Band,
        mask: &mut [[u8; 4]],
    ) {
        let Self { center: [x, y], along: [cos, sin], half_length, half_width, taper, .. } = *self;
        let splat = |value: f32| f32x16::splat(simd, value);
        let floor = f32::from(self.stroke) * FULL;
        let color: u16x32<S> = u32x16::splat(simd, stroke.color).bitcast();
        let (top, stride) = (band.rows.start as i32, band.stride as i32 as f32);
        let first = (i32::from(self.rows[0]) - top).max(0);
        let last = i32::from(self.rows[1]).min(band.rows.end as i32) - top - 1;
        let (y, width) = (y - top as f32 - 0.5, band.width as i32 as f32);
        let columns = f32x16::from_fn(simd, |lane| (lane % SPAN) as f32 + 0.5) - x;
        let pixels = &mut *band.pixels;
        let mask = &mut mask[..pixels.len()];
        let most = lesser(2.0 * half_length, 1.0);

        for span in 0..self.spans {
            let shift = f32::from(span) * SPAN as f32;
            let mut rows = f32x16::from_fn(simd, |lane| (lane / SPAN) as f32) + first as f32;
            for _ in 0..=(last - first) / SPAN as i32 {
                // Past the last row, that one is painted again, to the same values.
                let row = rows.min(last as f32);
                let dy = row - y;
                let start = (dy * self.run + self.start).floor().max(self.left);
                let start = (start + shift).min(width);
                let places: i32x16<S> = (row * stride + start).to_int();
                let places = [0, 1, 2, 3].map(|n| places[n * SPAN] as u32 as usize);

                let dx = start + columns;
                let (across, along) = (dy * cos - dx * sin, dy * sin + dx * cos);
                let half = if TAPERS { along * taper + half_width } else { splat(half_width) };
                let across = (half + 0.5 - across.abs()).min((half + half).min(1.0));
                let along = (splat(half_length + 0.5) - along.abs()).min(most).max(0.0);

                let before = gather(simd, mask, places).bitcast::<f32x16<S>>().max(floor);
                let after = (across * along * stroke.opacity + floor).max(before);
                scatter(after.bitcast(), mask, places);
                // Of what still shows from under this stroke, the share that is now covered too.
                let share = (after - before) * FULL / (splat(floor + FULL) - before).max(1.0);
                let under = gather(simd, pixels, places);
                scatter(mix(under.bitcast(), color, share).bitcast(), pixels, places);
                rows += SPAN as f32;
            }
        }
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, cells: &[[u8; 4]], [a, b, c, d]: [usize; SPAN]) -> u8x64<S> {
    let a = u8x16::from_slice(simd, cells[a..a + SPAN].as_flattened());
    let b = u8x16::from_slice(simd, cells[b..b + SPAN].as_flattened());
    let c = u8x16::from_slice(simd, cells[c..c + SPAN].as_flattened());
    let d = u8x16::from_slice(simd, cells[d..d + SPAN].as_flattened());
    a.combine(b).combine(c.combine(d))
}

#[inline(always)]
fn scatter<S: Simd>(values: u8x64<S>, cells: &mut [[u8; 4]], places: [usize; SPAN]) {
    let (upper, lower) = values.split();
    let ((a, b), (c, d)) = (upper.split(), lower.split());
    for (values, at) in [a, b, c, d].into_iter().zip(places) {
        values.store_slice(cells[at..at + SPAN].as_flattened_mut());
    }
}

/// Moves premultiplied pixels towards an opaque colour by these weights, as a sprite's brush does.
#[inline(always)]
fn mix<S: Simd>(under: u16x32<S>, color: u16x32<S>, weight: f32x16<S>) -> u16x32<S> {
    let whole: i32x16<S> = (weight + 0.5).to_int();
    let weight: u16x32<S> = (whole | (whole << 16)).bitcast();
    // Each is 256·under + 128 + (color − under)·weight, which fits 16 bits though its parts wrap.
    let even = ((under << 8) | 128) + ((color & 0xff) - (under & 0xff)) * weight;
    let odd = ((under & 0xff00) | 128) + ((color >> 8) - (under >> 8)) * weight;
    (even >> 8) | (odd & 0xff00)
}
