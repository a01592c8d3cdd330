//! JSON values as the canvas's types.

use carom_base::{Angle, Error, Result, Vec2};
use carom_canvas::{Color, Corners, Gradient, Image, Paint, Pattern, Repeat};
use serde_json::Value;

/// JSON has no infinity or NaN, so they may be given as text.
pub fn number(value: &Value) -> f64 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(f64::NAN)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn numbers(values: &[Value]) -> Vec<f64> {
    values.iter().map(number).collect()
}

pub fn color(value: &Value) -> Option<Color> {
    Color::css(value.as_str()?).ok()
}

/// Calls `set` with the paint, unless it is a colour that can't be read.
pub fn paint(value: &Value, set: impl FnOnce(Paint<'_>)) -> Result {
    let gradient = match (value["kind"].as_str(), &numbers(list(&value["args"]))[..]) {
        (Some("linear"), &[x0, y0, x1, y1]) => Gradient::linear((x0, y0), (x1, y1)),
        (Some("radial"), &[x0, y0, r0, x1, y1, r1]) => Gradient::radial((x0, y0), r0, (x1, y1), r1),
        (Some("conic"), &[start, x, y]) => Gradient::conic(Angle::radians(start), (x, y)),
        (Some("pattern"), _) => return pattern(value).map(|pattern| set((&pattern).into())),
        (Some(_), _) => return Err(Error::new(format!("{value} isn't a gradient"))),
        (None, _) => {
            color(value).map(Paint::from).map(set);
            return Ok(());
        }
    };
    let stops = list(&value["stops"]).iter();
    let stops = stops.filter_map(|stop| Some((number(&stop[0]), color(&stop[1])?)));
    set((&stops.fold(gradient, |gradient, (offset, color)| gradient.stop(offset, color))).into());
    Ok(())
}

fn pattern(value: &Value) -> Result<Pattern> {
    let repeat = match value["repeat"].as_str() {
        Some("repeat-x") => Repeat::X,
        Some("repeat-y") => Repeat::Y,
        Some("no-repeat") => Repeat::Neither,
        _ => Repeat::Both,
    };
    Ok(Pattern::new(&image(&value["image"])?, repeat))
}

pub fn image(value: &Value) -> Result<Image> {
    let bytes = list(&value["rgba"]).iter().map(|byte| number(byte) as u8).collect();
    Image::from_rgba(number(&value["width"]) as u32, number(&value["height"]) as u32, bytes)
}

/// One to four radii, each a number or `{x, y}`.
pub fn corners(value: Option<&Value>) -> Option<Corners> {
    let radius = |value: &Value| match value.as_object() {
        Some(point) => ["x", "y"].map(|axis| point.get(axis).map_or(0.0, number)).into(),
        None => Vec2::splat(number(value)),
    };
    let radii: Vec<_> = match value {
        None => vec![Vec2::ZERO],
        Some(Value::Array(radii)) => radii.iter().map(radius).collect(),
        Some(only) => vec![radius(only)],
    };
    match radii[..] {
        [a] => Some([a].into()),
        [a, b] => Some([a, b].into()),
        [a, b, c] => Some([a, b, c].into()),
        [a, b, c, d] => Some([a, b, c, d].into()),
        _ => None,
    }
}
