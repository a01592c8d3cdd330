//! Values as SVG writes them.

use std::fmt::{Display, from_fn};

use base64::prelude::{BASE64_STANDARD, Engine};
use carom_base::{Error, Result};
use carom_canvas::list::parts_with_length;
use carom_canvas::{Color, Image};
use kurbo::{Affine, PathEl, Point, Rect};

/// To the precision of `f32`, which is all that viewers read.
pub(crate) fn number(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { (value as f32).clamp(f32::MIN, f32::MAX) + 0.0 }
}

/// The attribute with this value, or nothing if that is its default.
pub(crate) fn unless<T: Display + PartialEq>(name: &str, value: T, default: T) -> impl Display {
    from_fn(move |out| if value == default { Ok(()) } else { write!(out, r#" {name}="{value}""#) })
}

/// A colour's two attributes, such as `fill` and `fill-opacity`.
pub(crate) fn color([name, opacity]: [&str; 2], color: Color, alpha: f64) -> impl Display {
    let [red, green, blue, own] = color.to_rgba();
    let opacity = unless(opacity, number((alpha * f64::from(own) / 0.0255).round() / 1e4), 1.0);
    from_fn(move |out| write!(out, r##" {name}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##))
}

pub(crate) fn matrix(name: &str, transform: Affine) -> impl Display {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(number);
    from_fn(move |out| match transform {
        Affine::IDENTITY => Ok(()),
        _ => write!(out, r#" {name}="matrix({a} {b} {c} {d} {e} {f})""#),
    })
}

pub(crate) fn area(rect: Rect) -> impl Display {
    let [x, y, width, height] = [rect.x0, rect.y0, rect.width(), rect.height()].map(number);
    from_fn(move |out| write!(out, r#" x="{x}" y="{y}" width="{width}" height="{height}""#))
}

pub(crate) fn data(path: &[PathEl]) -> impl Display {
    let pair = |at: Point| from_fn(move |out| write!(out, "{} {}", number(at.x), number(at.y)));
    from_fn(move |out| {
        parts_with_length(path).flatten().try_for_each(|element| match *element {
            PathEl::MoveTo(p) => write!(out, "M{}", pair(p)),
            PathEl::LineTo(p) => write!(out, "L{}", pair(p)),
            PathEl::QuadTo(p, q) => write!(out, "Q{} {}", pair(p), pair(q)),
            PathEl::CurveTo(p, q, r) => write!(out, "C{} {} {}", pair(p), pair(q), pair(r)),
            PathEl::ClosePath => write!(out, "Z"),
        })
    })
}

/// A `data:` address of a PNG file that holds these whole pixels of the image.
pub(crate) fn png_address(image: &Image, part: Rect) -> Result<String> {
    let [left, top, right, bottom] = [part.x0, part.y0, part.x1, part.y1].map(|side| side as usize);
    let rows = image.rgba().chunks(4 * image.width() as usize).take(bottom).skip(top);
    let bytes = rows.map(|row| &row[4 * left..4 * right]).collect::<Vec<_>>().concat();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (right - left) as u32, (bottom - top) as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(&bytes).and_then(|()| writer.finish()).map_err(Error::new)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file)))
}
