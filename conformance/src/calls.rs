use carom_base::{Angle, Error, Result};
use carom_canvas::*;
use serde_json::Value;

use crate::values::{color, corners, image, list, number, numbers, paint};

/// Makes one call.
pub fn make(canvas: &mut Canvas, name: &str, arguments: &[Value]) -> Result {
    let (first, radians) = (arguments.first().unwrap_or(&Value::Null), Angle::radians);
    let word = first.as_str().unwrap_or_default();
    let is_set =
        |n| arguments.get(n).is_some_and(|flag: &Value| flag == true || number(flag).abs() > 0.0);
    match (name, &numbers(arguments)[..]) {
        ("save", _) => canvas.save(),
        ("restore", _) => canvas.restore(),
        ("reset", _) => canvas.reset(),

        ("translate", &[x, y]) => canvas.translate((x, y)),
        ("rotate", &[angle]) => canvas.rotate(radians(angle)),
        ("scale", &[x, y]) => canvas.scale((x, y)),
        ("transform", &[a, b, c, d, e, f]) => canvas.transform([a, b, c, d, e, f]),
        ("setTransform", &[a, b, c, d, e, f]) => canvas.set_transform([a, b, c, d, e, f]),
        ("resetTransform" | "setTransform", []) => canvas.reset_transform(),

        ("beginPath", _) => canvas.begin_path(),
        ("closePath", _) => canvas.close_path(),
        ("moveTo", &[x, y]) => canvas.move_to((x, y)),
        ("lineTo", &[x, y]) => canvas.line_to((x, y)),
        ("quadraticCurveTo", &[a, b, x, y]) => canvas.quadratic_curve_to((a, b), (x, y)),
        ("bezierCurveTo", &[a, b, c, d, x, y]) => canvas.bezier_curve_to((a, b), (c, d), (x, y)),
        ("arcTo", &[a, b, x, y, radius]) => canvas.arc_to((a, b), (x, y), radius),
        ("arc", &[x, y, radius, start, end, ..]) => {
            let arc = if is_set(5) { Canvas::arc_counterclockwise } else { Canvas::arc };
            arc(canvas, (x, y), radius, radians(start), radians(end));
        }
        ("ellipse", &[x, y, a, b, turn, start, end, ..]) => {
            let arc = if is_set(7) { Canvas::ellipse_counterclockwise } else { Canvas::ellipse };
            arc(canvas, (x, y), (a, b), radians(turn), radians(start), radians(end));
        }
        ("rect", &[x, y, width, height]) => canvas.rect((x, y, width, height)),
        ("roundRect", &[x, y, width, height, ..]) => {
            if let Some(radii) = corners(arguments.get(4)) {
                canvas.round_rect((x, y, width, height), radii);
            }
        }

        ("fill" | "clip", _) => {
            let even_odd = word == "evenodd";
            canvas.set_fill_rule(if even_odd { FillRule::EvenOdd } else { FillRule::NonZero });
            if name == "fill" { canvas.fill() } else { canvas.clip() }
        }
        ("stroke", _) => canvas.stroke(),
        ("fillRect", &[x, y, width, height]) => canvas.fill_rect((x, y, width, height)),
        ("strokeRect", &[x, y, width, height]) => canvas.stroke_rect((x, y, width, height)),
        ("clearRect", &[x, y, width, height]) => canvas.clear_rect((x, y, width, height)),

        ("drawImage", &[_, x, y]) => _ = canvas.image_at(&image(first)?, (x, y)),
        ("drawImage", &[_, x, y, w, h]) => _ = canvas.image(&image(first)?, (x, y, w, h)),
        ("drawImage", &[_, a, b, c, d, x, y, w, h]) => {
            canvas.image(&image(first)?, (x, y, w, h)).source((a, b, c, d));
        }
        ("fillText", &[_, x, y]) => canvas.fill_text(word, (x, y)),
        ("fillText", &[_, x, y, width]) => canvas.fill_text_within(word, (x, y), width),
        ("strokeText", &[_, x, y]) => canvas.stroke_text(word, (x, y)),
        ("strokeText", &[_, x, y, width]) => canvas.stroke_text_within(word, (x, y), width),

        ("fillStyle", _) => paint(first, |paint| canvas.set_fill(paint))?,
        ("strokeStyle", _) => paint(first, |paint| canvas.set_stroke(paint))?,
        ("globalAlpha", &[alpha]) => canvas.set_alpha(alpha),
        ("globalCompositeOperation", _) => _ = word.parse().map(|blend| canvas.set_blend(blend)),
        ("imageSmoothingEnabled", _) => canvas.set_image_smoothing(is_set(0)),
        ("lineWidth", &[width]) => canvas.set_line_width(width),
        ("miterLimit", &[limit]) => canvas.set_miter_limit(limit),
        ("setLineDash", _) => canvas.set_line_dash(&numbers(list(first))),
        ("lineDashOffset", &[offset]) => canvas.set_line_dash_offset(offset),
        ("shadowColor", _) => _ = color(first).map(|color| canvas.set_shadow_color(color)),
        ("shadowBlur", &[blur]) => canvas.set_shadow_blur(blur),
        ("shadowOffsetX", &[x]) => canvas.set_shadow_offset((x, canvas.shadow_offset().y)),
        ("shadowOffsetY", &[y]) => canvas.set_shadow_offset((canvas.shadow_offset().x, y)),
        ("letterSpacing", _) => canvas.set_letter_spacing(pixels(word)),
        ("wordSpacing", _) => canvas.set_word_spacing(pixels(word)),
        ("font", _) => {
            let (size, families) = word.split_once(' ').unwrap_or_default();
            canvas.set_font_size(pixels(size));
            canvas.set_font(&Font::named(families));
        }
        ("lineCap" | "lineJoin" | "textAlign" | "textBaseline" | "direction", _) => {
            choose(canvas, name, word);
        }
        _ => {
            return Err(Error::new(format!(
                "{name} with {} arguments is unknown",
                arguments.len()
            )));
        }
    }
    Ok(())
}

/// As in a browser, a word that isn't a choice changes nothing.
fn choose(canvas: &mut Canvas, property: &str, word: &str) {
    match (property, word) {
        ("lineCap", "butt") => canvas.set_line_cap(LineCap::Butt),
        ("lineCap", "round") => canvas.set_line_cap(LineCap::Round),
        ("lineCap", "square") => canvas.set_line_cap(LineCap::Square),
        ("lineJoin", "miter") => canvas.set_line_join(LineJoin::Miter),
        ("lineJoin", "round") => canvas.set_line_join(LineJoin::Round),
        ("lineJoin", "bevel") => canvas.set_line_join(LineJoin::Bevel),
        ("textAlign", "left") => canvas.set_text_align(TextAlign::Left),
        ("textAlign", "center") => canvas.set_text_align(TextAlign::Center),
        ("textAlign", "right") => canvas.set_text_align(TextAlign::Right),
        ("textAlign", "start") => canvas.set_text_align(TextAlign::Start),
        ("textAlign", "end") => canvas.set_text_align(TextAlign::End),
        ("textBaseline", "top") => canvas.set_text_baseline(TextBaseline::Top),
        ("textBaseline", "hanging") => canvas.set_text_baseline(TextBaseline::Hanging),
        ("textBaseline", "middle") => canvas.set_text_baseline(TextBaseline::Middle),
        ("textBaseline", "alphabetic") => canvas.set_text_baseline(TextBaseline::Alphabetic),
        ("textBaseline", "ideographic") => canvas.set_text_baseline(TextBaseline::Ideographic),
        ("textBaseline", "bottom") => canvas.set_text_baseline(TextBaseline::Bottom),
        ("direction", "ltr") => canvas.set_direction(Direction::LeftToRight),
        ("direction", "rtl") => canvas.set_direction(Direction::RightToLeft),
        _ => {}
    }
}

fn pixels(length: &str) -> f64 {
    length.strip_suffix("px").and_then(|number| number.parse().ok()).unwrap_or(f64::NAN)
}
