//! Where an image lies, in the form that the image kernel and the GPU both sample.

use std::ops::RangeInclusive;

use carom_canvas::list::ImageDraw;
use kurbo::{Affine, Rect, Vec2};

/// An image's two axes, measured in the picture's pixels from its centre.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// In the picture.
    pub center: [f32; 2],
    /// Across the image, and down it.
    pub axes: [Axis; 2],
}

/// One of an image's axes.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Its direction in the picture.
    pub unit: [f32; 2],
    /// Half the image's length along it.
    pub half: f32,
    /// In the image's own pixels, the place at the centre.
    pub middle: f32,
    /// What that place gains for each of the picture's pixels.
    pub density: f32,
}

impl Placement {
    /// Whether the image has sides of so many pixels, and is near the picture and hardly sheared, as it must be.
    pub fn suits(draw: &ImageDraw, transform: Affine, sides: RangeInclusive<f64>) -> bool {
        let ([a, b, c, d, ..], source) = (transform.as_coeffs(), draw.source);
        let (across, down) = (Vec2::new(a, b) * source.width(), Vec2::new(c, d) * source.height());
        let [width, height] = [across, down].map(|side| side.hypot2().sqrt());
        sides.contains(&width)
            && sides.contains(&height)
            && across.dot(down).abs() < 0.25 * width * height
            && (transform * source.center()).to_vec2().hypot2() < 1e10
    }

    /// Of a part of an image under a transform, when the pixels that stand for it are drawn by `place`.
    pub fn new(source: Rect, transform: Affine, place: Affine) -> Self {
        let back = place.inverse();
        let (part, [a, b, c, d, ..]) =
            ((back * transform).transform_rect_bbox(source), back.as_coeffs());
        let axis = |growth: Vec2, middle: f64, side: f64| {
            let density = growth.hypot2().sqrt();
            let [x, y, half] = [growth.x, growth.y, side / 2.0].map(|part| (part / density) as f32);
            Axis { unit: [x, y], half, middle: middle as f32, density: density as f32 }
        };
        let axes = [
            axis(Vec2::new(a, c), part.center().x, part.width()),
            axis(Vec2::new(b, d), part.center().y, part.height()),
        ];
        let center = transform * source.center();
        Self { center: [center.x as f32, center.y as f32], axes }
    }
}
