//! The elements that draw sprites, paths and images.

use carom_base::Result;
use carom_canvas::list::{
    Brush, Command, DisplayList, Figure, ImageDraw, PaintStyle, Sprite, StrokeStyle,
};
use carom_canvas::{Color, LineCap, LineJoin};
use kurbo::{Affine, Shape};

use crate::definitions::{Definitions, rule_of, sampling};
use crate::syntax::{area, color, data, matrix, number, unless};

const FILL: [&str; 2] = ["fill", "fill-opacity"];
const STROKE: [&str; 2] = ["stroke", "stroke-opacity"];

/// The elements that draw these commands, whose brushes SVG must have.
pub(crate) fn elements(
    list: &DisplayList,
    commands: &[Command],
    definitions: &mut Definitions,
) -> Result<String> {
    let mut out = String::new();
    for command in commands {
        match command {
            Command::Sprites(run) => out.extend(list.sprites[run.clone()].iter().map(sprite)),
            Command::Image(draw, transform) => out += &image(draw, *transform, definitions)?,
            Command::Paint(Figure::Path(path, rule), paint, transform) => {
                let paint = style(paint, *transform, definitions)?;
                let (path, rule) =
                    (data(&list.elements[path.clone()]), rule_of("fill-rule", *rule));
                out += &format!(
                    r#"<path d="{path}"{paint}{rule}{}/>"#,
                    matrix("transform", *transform)
                );
            }
            _ => {}
        }
    }
    Ok(out)
}

pub(crate) fn rectangle(rect: kurbo::Rect, fill: Color) -> String {
    format!("<rect{}{}/>", area(rect), color(FILL, fill, 1.0))
}

fn sprite(sprite: &Sprite) -> String {
    let Sprite { center: [x, y], half_size: [radius, _], round: true, .. } = sprite else {
        return rectangle(sprite.bounds(), sprite.color);
    };
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"{}/>"#, color(FILL, sprite.color, 1.0))
}

pub(crate) fn image(
    draw: &ImageDraw,
    transform: Affine,
    definitions: &mut Definitions,
) -> Result<String> {
    let ImageDraw { image, source, alpha, smooth } = draw;
    let image = definitions.image(image, source.expand())?;
    let cut = (*source != source.expand()).then(|| {
        let clip = definitions.clip(source.to_path(0.0).elements(), Default::default(), None);
        format!(r#" clip-path="url({clip})""#)
    });
    let (cut, place) = (cut.unwrap_or_default(), matrix("transform", transform));
    let (opacity, sampling) = (unless("opacity", number(*alpha), 1.0), sampling(*smooth));
    Ok(format!(r#"<use xlink:href="{image}"{place}{cut}{opacity}{sampling}/>"#))
}

/// The attributes of a path with this paint and transform.
fn style(paint: &PaintStyle, transform: Affine, definitions: &mut Definitions) -> Result<String> {
    let (names @ [name, opacity], stroke) = match &paint.stroke {
        Some(stroke) => (STROKE, line(stroke)),
        None => (FILL, String::new()),
    };
    let place = if paint.placement == transform {
        Affine::IDENTITY
    } else {
        transform.inverse() * paint.placement
    };
    let server = match &paint.brush {
        Brush::Color(plain) => return Ok(format!("{}{stroke}", color(names, *plain, paint.alpha))),
        Brush::Gradient(ramp) => definitions.gradient(ramp, place),
        Brush::Pattern(tiling) => definitions.pattern(tiling, paint.smooth, place)?,
    };
    let opacity = unless(opacity, number(paint.alpha), 1.0);
    Ok(format!(r#" {name}="url({server})"{opacity}{stroke}"#))
}

fn line(stroke: &StrokeStyle) -> String {
    let cap = match stroke.cap {
        LineCap::Butt => "",
        LineCap::Round => "round",
        LineCap::Square => "square",
    };
    // SVG refuses a mitre limit under 1, which bevels every corner just as 1 does.
    let (join, limit) = match stroke.join {
        LineJoin::Miter => ("", number(stroke.miter_limit.max(1.0))),
        LineJoin::Round => ("round", 4.0),
        LineJoin::Bevel => ("bevel", 4.0),
    };
    let dashes = stroke.dashes.iter().flat_map(|dashes| dashes.iter());
    let dashes: Vec<_> = dashes.map(|length| number(*length).to_string()).collect();
    format!(
        r#" fill="none"{}{}{}{}{}{}"#,
        unless("stroke-width", number(stroke.width), 1.0),
        unless("stroke-linecap", cap, ""),
        unless("stroke-linejoin", join, ""),
        unless("stroke-miterlimit", limit, 4.0),
        unless("stroke-dasharray", dashes.join(" "), String::new()),
        unless("stroke-dashoffset", number(stroke.dash_offset), 0.0),
    )
}
