//! How the widgets write numbers.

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

/// A written number with true minus signs in place of hyphens.
pub(crate) fn with_minus(number: &str) -> String {
    number.replace('-', "−")
}
