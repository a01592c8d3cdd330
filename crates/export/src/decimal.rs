//! Numbers as a table shows them.

/// `start` + `n` × `step`, as it is in decimals: 3 × 0.1 is 0.3, and not 0.30000000000000004.
pub fn multiple(start: f64, n: u64, step: f64) -> f64 {
    let (sum, size) = (start + n as f64 * step, start.abs() + n as f64 * step.abs());
    let decimal = format!("{sum:.13e}").parse().unwrap_or(sum);
    let nearest = [0.0, decimal]
        .into_iter()
        .find(|decimal| (decimal - sum).abs() <= 4.0 * f64::EPSILON * size);
    nearest.unwrap_or(sum)
}

/// The shortest digits that read back to the same value. Adding zero turns −0 into 0.
pub fn number(value: f64) -> String {
    let is_plain = value == 0.0 || (1e-6..1e21).contains(&value.abs());
    if is_plain { (value + 0.0).to_string() } else { format!("{value:e}") }
}
