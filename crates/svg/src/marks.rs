//! The elements that draw sprites, paths and images.

use carom_base::Result;
use carom_canvas::list::{Brush, Command, DisplayList, Figure, Ink, Pen, Placed, Sprite};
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
            Command::Image(placed, transform) => out += &image(placed, *transform, definitions)?,
            Command::Paint(Figure::Path(path, rule), ink, transform) => {
                let ink = style(ink, *transform, definitions)?;
                let (path, rule) =
                    (data(&list.elements[path.clone()]), rule_of("fill-rule", *rule));
                out +=
                    &format!(r#"<path d="{path}"{ink}{rule}{}/>"#, matrix("transform", *transform));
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
    placed: &Placed,
    transform: Affine,
    definitions: &mut Definitions,
) -> Result<String> {
    let Placed { image, source, alpha, smooth } = placed;
    let image = definitions.image(image, source.expand())?;
    let cut = (*source != source.expand()).then(|| {
        let clip = definitions.clip(source.to_path(0.0).elements(), Default::default(), None);
        format!(r#" clip-path="url({clip})""#)
    });
    let (cut, place) = (cut.unwrap_or_default(), matrix("transform", transform));
    let (opacity, sampling) = (unless("opacity", number(*alpha), 1.0), sampling(*smooth));
    Ok(format!(r#"<use xlink:href="{image}"{place}{cut}{opacity}{sampling}/>"#))
}

/// The attributes of a path with this ink and transform.
fn style(ink: &Ink, transform: Affine, definitions: &mut Definitions) -> Result<String> {
    let (names @ [name, opacity], pen) = match &ink.pen {
        Some(pen) => (STROKE, line(pen)),
        None => (FILL, String::new()),
    };
    let place = if ink.placement == transform {
        Affine::IDENTITY
    } else {
        transform.inverse() * ink.placement
    };
    let server = match &ink.brush {
        Brush::Color(plain) => return Ok(format!("{}{pen}", color(names, *plain, ink.alpha))),
        Brush::Gradient(ramp) => definitions.gradient(ramp, place),
        Brush::Pattern(tiling) => definitions.pattern(tiling, ink.smooth, place)?,
    };
    let opacity = unless(opacity, number(ink.alpha), 1.0);
    Ok(format!(r#" {name}="url({server})"{opacity}{pen}"#))
}

fn line(pen: &Pen) -> String {
    let cap = match pen.cap {
        LineCap::Butt => "",
        LineCap::Round => "round",
        LineCap::Square => "square",
    };
    // SVG refuses a mitre limit under 1, which bevels every corner just as 1 does.
    let (join, limit) = match pen.join {
        LineJoin::Miter => ("", number(pen.miter_limit.max(1.0))),
        LineJoin::Round => ("round", 4.0),
        LineJoin::Bevel => ("bevel", 4.0),
    };
    let dashes = pen.dashes.iter().flat_map(|dashes| dashes.iter());
    let dashes: Vec<_> = dashes.map(|length| number(*length).to_string()).collect();
    format!(
        r#" fill="none"{}{}{}{}{}{}"#,
        unless("stroke-width", number(pen.width), 1.0),
        unless("stroke-linecap", cap, ""),
        unless("stroke-linejoin", join, ""),
        unless("stroke-miterlimit", limit, 4.0),
        unless("stroke-dasharray", dashes.join(" "), String::new()),
        unless("stroke-dashoffset", number(pen.dash_offset), 0.0),
    )
}
