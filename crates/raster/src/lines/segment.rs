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
//! face it, which is within 0.05 of the true area at an edge.

use std::ops::Range;

use carom_canvas::Color;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x16, u8x64};

use super::{Side, lesser};
use crate::band::{Band, Channels, FULL, weights};

/// The pixels in a span, and the spans in a vector.
const SPAN: usize = 4;
/// The strokes that share a mask before it is cleared. It holds a stroke's number and a weight in one `f32`, to 1/64 of a level.
const LAP: u32 = 512;
/// A segment that rises less than this over a pixel of its length is searched for as if it rose this much.
const LEVEL: f32 = 1e-6;

/// What the segments of one stroke share.
#[derive(Clone, Copy, Default)]
pub(super) struct Stroke {
    color: [u8; 4],
    /// The weight of a pixel that is wholly covered.
    opacity: f32,
    /// Among the strokes that need a mask. A lone segment can't overlap itself, so it has none.
    pub number: Option<u32>,
}

impl Stroke {
    pub fn new(color: Color, alpha: f64) -> Self {
        let color = color.to_rgba();
        Self { color, opacity: f32::from(color[3]) * alpha as f32 * (FULL / 255.0), number: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Rectangle,
    /// It narrows to a point at its end.
    Wedge,
    /// A rectangle with half a circle beyond each end.
    Capsule,
}

/// A shape along a side, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    center: [f32; 2],
    /// Its unit direction.
    along: [f32; 2],
    half_length: f32,
    /// Where it is widest.
    half_width: f32,
    /// The column at which its spans start, level with its centre, and what that gains in each row.
    start: f32,
    run: f32,
    /// The first column that it touches.
    left: f32,
    /// The spans that it takes to cross it.
    spans: u16,
    /// The start and end of those that it touches.
    rows: [u16; 2],
    shape: Shape,
    stroke: Stroke,
}

impl Segment {
    /// Unless it misses a picture of this size.
    #[inline(always)]
    pub fn new(
        side: Side,
        half_width: f64,
        shape: Shape,
        stroke: Stroke,
        size: [u16; 2],
    ) -> Option<Self> {
        let center = side.from + side.along * (side.length / 2.0);
        let center = [center.x as f32, center.y as f32];
        let along = [side.along.x as f32, side.along.y as f32];
        let (half_length, half_width) = (side.length as f32 / 2.0, half_width as f32);
        let longest = half_length + if shape == Shape::Capsule { half_width } else { 0.0 };
        let touched = |axis: usize| {
            let reach =
                along[axis].abs() * (longest + 0.5) + along[1 - axis].abs() * (half_width + 0.5);
            let held = |edge: f32| ((center[axis] + edge + 0.5) as i32).clamp(0, size[axis].into());
            [held(-reach), held(reach)]
        };
        let ([left, right], [top, bottom]) = (touched(0), touched(1));
        if left >= right || top >= bottom {
            return None;
        }
        // In each row, its pixels lie within `reach` of where its axis crosses.
        let stretch = 1.0 / if along[1].abs() < LEVEL { LEVEL } else { along[1] };
        let reach = (half_width + 0.5) * stretch.abs();
        let pixels = ((2.0 * reach) as i32).min(right - left - 1) + 1;
        Some(Self {
            center,
            along,
            half_length,
            half_width,
            start: center[0] - reach + 0.5,
            run: along[0] * stretch,
            left: left as f32,
            spans: (pixels as u16).div_ceil(SPAN as u16),
            rows: [top as u16, bottom as u16],
            shape,
            stroke,
        })
    }

    pub fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }

    /// How often the mask has been cleared before it, if it needs one.
    pub fn lap(&self) -> Option<u32> {
        self.stroke.number.map(|number| number / LAP)
    }

    /// For each of the band's pixels, `mask` holds an `f32`: the weight that the latest stroke to reach it gave it, plus
    /// that stroke's number in its lap times [`FULL`].
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, band: &mut Band, mask: &mut [[u8; 4]]) {
        let Self { center: [x, y], along: [cos, sin], stroke, .. } = *self;
        let color = Channels::opaque(simd, stroke.color);
        let (top, stride) = (band.rows.start as i32, band.stride as i32 as f32);
        let first = (i32::from(self.rows[0]) - top).max(0);
        let last = i32::from(self.rows[1]).min(band.rows.end as i32) - top - 1;
        let (y, width) = (y - top as f32 - 0.5, band.width as i32 as f32);
        let columns = f32x16::from_fn(simd, |lane| (lane % SPAN) as f32 + 0.5) - x;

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
                let mut weight =
                    self.coverage(dy * cos - dx * sin, dy * sin + dx * cos) * stroke.opacity;
                if let Some(number) = stroke.number {
                    let floor = (number % LAP) as f32 * FULL;
                    let before = gather(simd, mask, places).bitcast::<f32x16<S>>().max(floor);
                    let after = (weight + floor).max(before);
                    scatter(after.bitcast(), mask, places);
                    weight = after - before;
                    if !band.adds {
                        // Of what still shows from under this stroke, the share that is now covered too.
                        weight = weight * FULL / (-before + (floor + FULL)).max(1.0);
                    }
                }
                let under = gather(simd, band.pixels, places);
                scatter(color.paint(under, weights(weight), band.adds), band.pixels, places);
                rows += SPAN as f32;
            }
        }
    }

    /// Of pixels that are so far from its centre, across it and along it.
    #[inline(always)]
    fn coverage<S: Simd>(&self, across: f32x16<S>, along: f32x16<S>) -> f32x16<S> {
        let Self { half_length, half_width, .. } = *self;
        let (inside, thickest) = (-along.abs() + half_length, lesser(2.0 * half_width, 1.0));
        let ends = (inside + 0.5).min(lesser(2.0 * half_length, 1.0)).max(0.0);
        match self.shape {
            Shape::Rectangle => (-across.abs() + (half_width + 0.5)).min(thickest).max(0.0) * ends,
            Shape::Wedge => {
                let half = (-along + half_length) * (half_width / (2.0 * half_length));
                (half + 0.5 - across.abs()).min((half + half).min(1.0)).max(0.0) * ends
            }
            Shape::Capsule => {
                let beyond = inside.min(0.0);
                let distance = (across * across + beyond * beyond).sqrt();
                (-distance + (half_width + 0.5)).min(thickest).max(0.0)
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
