use carom_base::math;
use carom_canvas::list::Shadow;
use kurbo::{Affine, Rect};
use vello_cpu::color::AlphaColor;
use vello_cpu::{Pixmap, TargetInit};

use crate::encoder::{Marks, VelloEncoder};
use crate::images::Images;
use crate::picture::premultiplied;

/// The widest blur, as a standard deviation in pixels. A wider one is done on a smaller copy, so that
/// every blur costs about the same.
const WIDEST: f64 = 3.0;
/// The standard deviations at which a blur is cut off. What lies beyond is under half a level.
const REACH: f64 = 3.0;

/// Marks drawn by themselves. Where it ends within the view, its edge is transparent.
pub(crate) struct Layer {
    pub pixmap: Pixmap,
    /// From its pixels to the picture's.
    pub place: Affine,
}

impl Layer {
    pub fn empty() -> Self {
        Self { pixmap: Pixmap::new(1, 1), place: Affine::IDENTITY }
    }

    pub fn plain(
        marks: Marks<'_>,
        view: Rect,
        encoder: &mut VelloEncoder,
        images: &mut Images,
    ) -> Option<Self> {
        let area = marks.bounds()?.inflate(1.0, 1.0).intersect(view);
        Self::draw(marks, Affine::IDENTITY, area, encoder, images)
    }

    pub fn shadow(
        marks: Marks<'_>,
        shadow: Shadow,
        view: Rect,
        encoder: &mut VelloEncoder,
        images: &mut Images,
    ) -> Option<Self> {
        let deviation = shadow.blur / 2.0;
        let shrink = (deviation / WIDEST).max(1.0);
        let margin = REACH * deviation + shrink;
        let area = marks.bounds()?.inflate(margin, margin).intersect(shadow.casters(view));
        let cast = Affine::translate((shadow.offset.x, shadow.offset.y)).then_scale(shrink.recip());
        let mut layer = Self::draw(marks, cast, cast.transform_rect_bbox(area), encoder, images)?;
        layer.place = layer.place.then_scale(shrink);

        let (width, pixels) = (layer.pixmap.width().into(), layer.pixmap.data_as_u8_slice_mut());
        let pixels = pixels.as_chunks_mut::<4>().0;
        let mut alphas: Vec<f32> = pixels.iter().map(|pixel| pixel[3].into()).collect();
        if deviation > 0.0 {
            // Shrinking and enlarging again blur too, with a variance of a quarter.
            let spent = if shrink > 1.0 { 0.25 } else { 0.0 };
            blur(&mut alphas, width, ((deviation / shrink).powi(2) - spent).sqrt());
        }
        let shade = |alpha: u8| premultiplied(shadow.color.faded(f64::from(alpha) / 255.0));
        let shades: [_; 256] = std::array::from_fn(|alpha| shade(alpha as u8));
        for (pixel, alpha) in pixels.iter_mut().zip(alphas) {
            *pixel = shades[usize::from((alpha + 0.5) as u8)];
        }
        Some(layer)
    }

    /// The marks under a transform, within an area that is given after it.
    fn draw(
        marks: Marks<'_>,
        transform: Affine,
        area: Rect,
        encoder: &mut VelloEncoder,
        images: &mut Images,
    ) -> Option<Self> {
        let area = Some(area.expand()).filter(|_| area.is_finite() && area.area() > 0.0)?;
        let (corner, [width, height]) =
            (area.origin().to_vec2(), [area.width(), area.height()].map(|side| side as u16));
        let mut pixmap = Pixmap::new(width, height);
        encoder.begin([width, height], transform.then_translate(-corner));
        encoder.draw(marks, images);
        encoder.render((&mut pixmap).into(), TargetInit::Clear(AlphaColor::TRANSPARENT));
        Some(Self { pixmap, place: Affine::translate(corner) })
    }
}

/// A Gaussian blur: along the rows, and then down the columns. Beyond the edges all is zero.
fn blur(values: &mut [f32], width: usize, deviation: f64) {
    let reach = (REACH * deviation).ceil() as isize;
    let weight = |n: isize| math::exp(-0.5 * (n as f64 / deviation).powi(2));
    let total: f64 = (-reach..=reach).map(weight).sum();
    let taps: Vec<_> = (-reach..=reach).map(|n| (n, (weight(n) / total) as f32)).collect();
    let mut across = vec![0.0; values.len()];
    for (out, row) in across.chunks_mut(width).zip(values.chunks(width)) {
        taps.iter().for_each(|&(n, weight)| add_shifted(out, row, n, weight));
    }
    values.fill(0.0);
    for (y, out) in values.chunks_mut(width).enumerate() {
        for &(n, weight) in &taps {
            add_shifted(out, &across, (y as isize + n) * width as isize, weight);
        }
    }
}

/// Adds `weight × from[n + shift]` to each `out[n]`.
fn add_shifted(out: &mut [f32], from: &[f32], shift: isize, weight: f32) {
    let (skipped, start) = ((-shift).max(0) as usize, shift.max(0) as usize);
    if let (Some(out), Some(from)) = (out.get_mut(skipped..), from.get(start..)) {
        out.iter_mut().zip(from).for_each(|(sum, value)| *sum += weight * value);
    }
}
