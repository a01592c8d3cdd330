//! Paints one sprite in strips, each a span wide and two rows at a time, with coverage worked out rather than sampled.

use std::f32::consts::PI;
use std::ops::Range;

use carom_canvas::list::Sprite;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::band::{Band, Channels, FULL, SPAN, centers, weights};

/// From this many pixels across, an opaque rectangle is quicker painted by rows.
const WIDE: usize = 100;
/// From this many rows, a rectangle's inner ones share one set of weights.
const TALL: usize = 12;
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
pub(crate) fn touched(sprite: &Sprite, axis: usize, within: Range<usize>) -> Range<usize> {
    let (center, half) = (sprite.center[axis], sprite.half_size[axis]);
    let held = |edge: f32| (edge as i32).max(within.start as i32).min(within.end as i32) as usize;
    held(center - half)..held((center + half).ceil())
}

#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, sprite: &Sprite, band: &mut Band) {
    let (columns, rows) =
        (touched(sprite, 0, 0..band.width), touched(sprite, 1, band.rows.clone()));
    let color = sprite.color.to_rgba();
    if columns.len() < WIDE || sprite.round || color[3] < 255 || band.adds {
        return strips(simd, sprite, columns, rows, band);
    }
    // Within its edge, an opaque rectangle is only filled.
    let inner =
        |edges: &Range<usize>| (edges.start + 1).min(edges.end)..edges.end.saturating_sub(1);
    let (across, down) = (inner(&columns), inner(&rows));
    for y in down.clone() {
        band.pixels[(y - band.rows.start) * band.stride..][across.clone()].fill(color);
    }
    let edges = [
        (columns.clone(), rows.start..down.start),
        (columns.start..across.start, down.clone()),
        (across.end..columns.end, down.clone()),
        (columns, down.end.max(down.start)..rows.end),
    ];
    for (columns, rows) in edges {
        strips(simd, sprite, columns, rows, band);
    }
}

/// A circle's coverage is ½ + (r² − d²) / 2r, clamped. Near the edge that is ½ + r − d, with no square root, and it
/// adds up to exactly πr². A rectangle's is the pixel's overlap along x times its overlap along y, which is exact.
///
/// Both are clamp(across − bend × dy²) × overlap(dy), so that a mixed crowd has no branch to mispredict.
#[inline(always)]
fn strips<S: Simd>(
    simd: S,
    sprite: &Sprite,
    columns: Range<usize>,
    rows: Range<usize>,
    band: &mut Band,
) {
    if rows.is_empty() {
        return;
    }
    let &Sprite { center: [x, y], half_size: [radius, half_height], color, round } = sprite;
    let (round, opacity) = (f32::from(round), f32::from(color.to_rgba()[3]) * (FULL / 255.0));
    let (color, bend) =
        (Channels::opaque(simd, color.to_rgba()), round * opacity / (radius + radius).max(1.0));
    let (peak, half_height) = (round * opacity * (0.5 + 0.5 * radius), half_height + round);
    let is_flat = !sprite.round & (rows.len() >= TALL);

    let (last, stride) = (rows.len() - 1, band.stride);
    let top = rows.start as i32 as f32 + 0.5 - y;
    let (bottom, lower) =
        (top + last as i32 as f32, f32x16::from_fn(simd, |lane| (lane / SPAN) as f32));
    for column in columns.step_by(SPAN) {
        let dx = centers(simd) + (column as i32 as f32 - x);
        let across = overlap(dx, radius) * ((1.0 - round) * opacity) + (dx * dx * -bend + peak);
        let at = (rows.start - band.rows.start) * stride + column;
        let (mut row, mut dy) = (0, lower + top);
        while row <= last {
            // Past the last row, that one is painted again, to the same values.
            let (spans, held) =
                ([row, last.min(row + 1)].map(|row| at + row * stride), dy.min(bottom));
            let weight =
                (across - held * held * bend).min(opacity).max(0.0) * overlap(held, half_height);
            band.store(spans, color.paint(band.load(simd, spans), weights(weight), band.adds));
            (row, dy) = (row + 2, dy + 2.0);
            if is_flat {
                let whole = weights(across);
                while row + 1 < last {
                    let spans = [at + row * stride, at + (row + 1) * stride];
                    band.store(spans, color.paint(band.load(simd, spans), whole, band.adds));
                    (row, dy) = (row + 2, dy + 2.0);
                }
            }
        }
    }
}

/// How much of a pixel, centred `offset` from a shape's centre, lies within ±`half` of it.
#[inline(always)]
fn overlap<S: Simd>(offset: f32x16<S>, half: f32) -> f32x16<S> {
    (-offset.abs() + (half + 0.5)).min((half + half).min(1.0)).max(0.0)
}

#[cfg(test)]
pub(crate) mod tests {
    use carom_base::Random;
    use carom_canvas::Color;
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::bands::tests::assert_paints;

    pub fn any(random: &mut Random) -> Sprite {
        let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
        let color = Color::rgba(red, green, blue, if random.chance(0.3) { 255 } else { alpha });
        let center = [0, 1].map(|_| random.range(-10.0..110.0) as f32);
        let (round, most) = (random.chance(0.5), if random.chance(0.2) { 90.0 } else { 9.0 });
        let [across, down] = [0, 1].map(|_| random.range(0.1..most) as f32);
        Sprite { center, half_size: [across, if round { across } else { down }], color, round }
    }

    #[test]
    fn it_paints_what_its_formulas_give() {
        let mut random = Random::new(2);
        for _ in 0..200 {
            let sprite = drawable(&any(&mut random));
            let [red, green, blue, alpha] = sprite.color.to_rgba().map(f64::from);
            let (bounds, radius) = (sprite.bounds(), f64::from(sprite.half_size[0]));
            let plain = |at: kurbo::Point| {
                let pixel = kurbo::Rect::from_center_size(at, (1.0, 1.0));
                let square = bounds.intersect(pixel).area();
                let round =
                    0.5 + (radius * radius - at.distance_squared(bounds.center())) / (2.0 * radius);
                let coverage = if sprite.round { round.clamp(0.0, 1.0) } else { square };
                [red, green, blue, 255.0].map(|level| level * coverage * alpha / 255.0)
            };
            assert_paints(
                1.1,
                plain,
                |band| dispatch!(Level::new(), simd => draw(simd, &sprite, band)),
            );
        }
    }
}
