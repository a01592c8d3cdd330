//! What the widgets' looks share. Their foreground is black or white, whichever shows on the background.

use carom_base::Rect;
use carom_canvas::{Canvas, Color};

use crate::Mix;

pub(crate) const ACCENT: Color = Color::hex(0x3b82f6);
pub(crate) const CORNER: f64 = 8.0;

/// Lays a nearly opaque card over whatever is there, and gives the colour to write on it in.
pub(crate) fn card(canvas: &mut Canvas, area: Rect) -> Color {
    let foreground = canvas.background().contrast();
    let paper =
        foreground.contrast().mix(canvas.background(), 0.5).mix(foreground, 0.04).faded(0.88);
    canvas
        .rounded_rectangle(area, CORNER)
        .fill(paper)
        .stroke(foreground.faded(0.14))
        .line_width(1.0);
    foreground
}

/// A number with the decimals that show a change of `step`, or with a power of ten if it would need too many.
pub(crate) fn figure(value: f64, step: f64) -> String {
    if !(1e-7..1e9).contains(&step) {
        return if value == 0.0 { "0".into() } else { format!("{value:.2e}") };
    }
    let shows = |scale: f64| ((step * scale).round() - step * scale).abs() < 1e-6 * step * scale;
    let decimals = (0..9).find(|&n| shows(10_u32.pow(n).into())).unwrap_or(9);
    let scale = f64::from(10_u32.pow(decimals));
    format!("{:.1$}", (value * scale).round() / scale + 0.0, decimals as usize)
}

/// The least of 1, 2 or 5 times a power of ten that is at least `length`.
pub(crate) fn round_step(length: f64) -> f64 {
    let power = carom_base::math::pow(10.0, carom_base::math::log10(length).floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= length * (1.0 - 1e-9)).unwrap_or(10.0)
}
