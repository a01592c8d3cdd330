//! Our paints as `vello_cpu`'s.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom_canvas::Color;
use carom_canvas::list::{GradientKind, Ramp};
use kurbo::Affine;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{Extend, Gradient, ImageQuality, ImageSampler, InterpolationAlphaSpace};
use vello_cpu::{Image, ImageSource, Pixmap};

pub(crate) fn color(color: Color, alpha: f64) -> AlphaColor<Srgb> {
    let [red, green, blue, own] = color.to_rgba();
    AlphaColor::from_rgba8(red, green, blue, own).multiply_alpha(alpha as f32)
}

/// The gradient, and the transform from it to the brush's coordinates.
pub(crate) fn gradient(ramp: &Ramp, alpha: f64) -> (Gradient, Affine) {
    let ((kind, place), at) = (ramp.kind.standard(), <(f64, f64)>::from);
    let mut gradient = match kind {
        GradientKind::Linear(from, to) => Gradient::new_linear(at(from), at(to)),
        GradientKind::Radial((from, first), (to, last)) => {
            Gradient::new_two_point_radial(at(from), first as f32, at(to), last as f32)
        }
        GradientKind::Conic(_, center) => Gradient::new_sweep(at(center), 0.0, TAU),
    };
    // A lone stop is doubled, or a radial gradient wouldn't keep to its cone.
    let stops = ramp.stops.iter().chain(ramp.stops.last().filter(|_| ramp.stops.len() == 1));
    gradient.stops.extend(stops.map(|&(offset, stop)| (offset as f32, color(stop, alpha)).into()));
    (gradient.with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied), place)
}

/// Along an axis that it doesn't repeat on, its edge goes on for ever.
pub(crate) fn image(pixmap: Arc<Pixmap>, repeats: [bool; 2], smooth: bool, alpha: f64) -> Image {
    let [x_extend, y_extend] = repeats.map(|on| if on { Extend::Repeat } else { Extend::Pad });
    let quality = if smooth { ImageQuality::Medium } else { ImageQuality::Low };
    let sampler = ImageSampler { x_extend, y_extend, quality, alpha: alpha as f32 };
    Image { image: ImageSource::Pixmap(pixmap), sampler }
}
