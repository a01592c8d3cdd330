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

/// The multiples of `step` from `low` to `high`.
pub(crate) fn ticks(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let (first, last) = ((low / step - 1e-9).ceil() as i64, (high / step + 1e-9).floor() as i64);
    (first..=last).take(32).map(move |n| n as f64 * step)
}

/// A marked value, in thousands, millions and so on where its step allows.
pub(crate) fn abridged(value: f64, step: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().find(|(unit, _)| step >= unit / 2.0 && value != 0.0) {
        Some(_) if step >= 1e15 => format!("{value:.1e}"),
        Some((unit, name)) => figure(value / unit, step / unit) + name,
        None => figure(value, step),
    }
}

/// The same as it is set on an axis, where a few thousand are written out.
pub(crate) fn tick(value: f64, step: f64) -> String {
    with_minus(&if step < 5e3 { figure(value, step) } else { abridged(value, step) })
}
