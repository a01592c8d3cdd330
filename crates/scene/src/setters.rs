//! The keys of a `[[body]]` that each set one of a copy's values.

use carom::physics::limits;
use carom::{Angle, Arrows, Body, Collide, Styled};
use toml::de::DeValue;

use crate::art::{AssetCache, FrameRateParser, Outline, Strip};
use crate::diagnostic::Result;
use crate::draw::Draw;
use crate::feature::SMOOTH;
use crate::parser::{
    Choice, Colour, Flag, List, Number, Source, ValueParser, Vector, Whole, is_word,
};
use crate::schema::Schema;
use crate::shape;
use crate::show::Annotation;
use crate::table::{Node, Table};
use crate::view::View;

const COLLIDE: Choice<Collide> =
    Choice(&[("all", Collide::All), ("walls", Collide::Walls), ("none", Collide::None)]);
const ARROW: Choice<fn(Arrows) -> Arrows> = Choice(&[
    ("velocity", Arrows::velocity),
    ("acceleration", Arrows::acceleration),
    ("parts", Arrows::parts),
    ("weight", Arrows::weight),
    ("normal", Arrows::normal),
    ("friction", Arrows::friction),
    ("tension", Arrows::tension),
]);
const AXIS: Choice<f64> = Choice(&[("x", 0.0), ("y", 90.0)]);

/// Gives a copy one of its values.
pub(crate) type Setter = Box<dyn Fn(Body, &Draw) -> Body>;

fn setter<K: ValueParser>(
    table: &mut Table,
    key: &'static str,
    parser: K,
    set: fn(Body, K::Value) -> Body,
) -> Result<Option<Setter>> {
    let Some(source) = table.source(key, parser)? else { return Ok(None) };
    Ok(Some(Box::new(move |body, draw| set(body, source(&mut draw.stream(key))))))
}

pub(crate) fn physical(table: &mut Table) -> Result<Vec<Setter>> {
    let may_bump = table.node.has("fixed") || table.node.has("driven") || shape::is_thin(table);
    let setters = [
        setter(table, "velocity", Vector(limits::SPEED), Body::velocity)?,
        setter(table, "acceleration", Vector(limits::ACCELERATION), Body::acceleration)?,
        setter(table, "angle", Number::ANY, |body, n| body.angle(Angle::degrees(n)))?,
        setter(table, "spin", Number::within(limits::SPEED), |body, n| {
            body.spin(Angle::degrees(n))
        })?,
        setter(table, "mass", Number(limits::MASS), Body::mass)?,
        setter(table, "bounce", Number(0.0..=if may_bump { 2.0 } else { 1.0 }), Body::bounce)?,
        setter(table, "friction", Number(limits::FRICTION), Body::friction)?,
        setter(table, "turns", Flag, Body::turns)?,
        setter(table, "driven", Flag, |body, on| if on { body.driven() } else { body })?,
        setter(table, "fixed", Flag, |body, on| if on { body.fixed() } else { body })?,
        setter(table, "one_way", Flag, |body, on| if on { body.one_way() } else { body })?,
        setter(table, "sensor", Flag, |body, on| if on { body.sensor() } else { body })?,
        setter(table, "collide", COLLIDE, Body::collide)?,
    ];
    let smooth = if SMOOTH { smooth(table)? } else { Default::default() };
    Ok(setters.into_iter().chain(smooth).flatten().collect())
}

fn smooth(table: &mut Table) -> Result<[Option<Setter>; 5]> {
    Ok([
        setter(table, "axis", AxisParser, |body, n| body.axis(Angle::degrees(n)))?,
        setter(table, "torque", Number::within(limits::STRENGTH), Body::torque)?,
        setter(table, "drag", Number(limits::DRAG), Body::drag)?,
        setter(table, "quadratic_drag", Number(limits::DRAG), Body::quadratic_drag)?,
        setter(table, "charge", Number::within(limits::FIELD), Body::charge)?,
    ])
}

/// `"x"`, `"y"` or an angle.
struct AxisParser;

impl ValueParser for AxisParser {
    type Value = f64;

    fn schema(&self) -> Schema {
        Schema::Either(vec![AXIS.schema(), Number::ANY.schema()])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<f64>> {
        match node.value {
            _ if is_word(node) => AXIS.read_plain(node),
            DeValue::Array(_) | DeValue::Boolean(_) => Err(node.is_not(r#""x", "y" or an angle"#)),
            _ => Number::ANY.read_plain(node),
        }
    }
}

pub(crate) fn looks(table: &mut Table, assets: &AssetCache, view: View) -> Result<Vec<Setter>> {
    let width = table.source("line_width", Number(0.0..=1e4))?;
    let in_pixels: Setter = Box::new(move |body, draw| {
        body.line_width(draw.key(&width, "line_width").unwrap_or(2.0) / view.scale)
    });
    let setters = [
        setter(table, "fill", Colour, Body::fill)?,
        setter(table, "stroke", Colour, Body::stroke)?,
        Some(in_pixels),
        setter(table, "alpha", Number::SHARE, Body::alpha)?,
        setter(table, "layer", Number::ANY, Body::layer)?,
        setter(table, "path", Outline, Body::path)?,
        read_image(table, assets)?,
        if SMOOTH && Annotation::has_diagram(table) { None } else { read_arrows(table)? },
    ];
    Ok(setters.into_iter().flatten().collect())
}

fn read_image(table: &mut Table, assets: &AssetCache) -> Result<Option<Setter>> {
    let frames = table.get("frames", Whole(1..=16_384))?.unwrap_or(1);
    let frame_rate = table.source("frame_rate", FrameRateParser)?;
    let Some(strip) = table.source("image", Strip(assets, frames as u32))? else {
        let idle = ["frames", "frame_rate"].into_iter().find(|key| table.node.has(key));
        return idle.map_or(Ok(None), |key| Err(table.key(key).error("has no `image`", "add it")));
    };
    if table.node.has("path") {
        return Err(table.key("path").error("is drawn in the same place as `image`", "keep one"));
    }
    Ok(Some(Box::new(move |body, draw| {
        let strip = strip(&mut draw.stream("image"));
        let frame_rate = draw.key(&frame_rate, "frame_rate");
        body.image(frame_rate.into_iter().fold(strip, |strip, frame_rate| frame_rate.apply(strip)))
    })))
}

fn read_arrows(table: &mut Table) -> Result<Option<Setter>> {
    let kinds = table.source("arrows", List(ARROW, r#"["velocity", "parts"]"#))?;
    let scale = table.source("arrow_scale", Number(0.0..=1e4))?;
    let Some(kinds) = kinds else { return Ok(None) };
    Ok(Some(Box::new(move |body, draw| {
        let none =
            draw.key(&scale, "arrow_scale").map_or(Arrows::new(), |n| Arrows::new().scale(n));
        body.arrows(kinds(&mut draw.stream("arrows")).iter().fold(none, |arrows, add| add(arrows)))
    })))
}
