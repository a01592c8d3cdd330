//! The key of a `[[body]]` that gives its shape.

use carom::physics::{Track, limits};
use carom::{Angle, Shape};

use crate::diagnostic::{Key, Result};
use crate::feature::SMOOTH;
use crate::parser::{List, Number, Pair, Source, ValueParser, Vector};
use crate::schema::Schema;
use crate::table::{Node, Table};

const POINTS: List<Vector> = List(Vector(limits::DISTANCE), "[[0, 0], [40, 10], [20, 30]]");

/// Whether the table's shape has no inside, and so is always fixed.
pub(crate) fn is_thin(table: &Table) -> bool {
    ["line", "arc", "curve"].iter().any(|key| table.node.has(key))
}

pub(crate) fn read(table: &mut Table) -> Result<(Key, Source<Shape>)> {
    let curve = |points| Shape::Track(Track::through(points));
    let shapes = [
        shape(table, "circle", Number::LENGTH, Shape::Circle),
        shape(table, "rect", Pair(Number::LENGTH), Shape::Rect),
        shape(table, "line", POINTS, |points| Shape::Line(points.into())),
        shape(table, "polygon", POINTS, |corners| Shape::Polygon(corners.into())),
        if SMOOTH { shape(table, "arc", ArcParser, Shape::Track) } else { None },
        if SMOOTH { shape(table, "curve", POINTS, curve) } else { None },
    ];
    let mut shapes = shapes.into_iter().flatten();
    let remedy = "give it one, as in circle = 20 or rect = [40, 30]";
    let first = shapes.next().ok_or_else(|| table.node.key.error("has no shape", remedy))??;
    match shapes.next().transpose()? {
        Some((second, _)) => Err(second.error("is a second shape", "give each its own [[body]]")),
        None => Ok(first),
    }
}

fn shape<K: ValueParser>(
    table: &mut Table,
    key: &'static str,
    parser: K,
    make: fn(K::Value) -> Shape,
) -> Option<Result<(Key, Source<Shape>)>> {
    let source = table.source(key, parser).transpose()?;
    let made = |source: Source<K::Value>| -> Source<Shape> { Box::new(move |r| make(source(r))) };
    Some(source.map(|source| (table.key(key), made(source))))
}

/// `{ radius, from, to }`.
struct ArcParser;

impl ValueParser for ArcParser {
    type Value = Track;

    fn schema(&self) -> Schema {
        Schema::Table
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Track>> {
        let mut table = node.table("written as { radius = 100, from = 0, to = 180 }")?;
        table.has_units = true;
        let radius = table.required("radius", Number::LENGTH);
        let [from, to] = ["from", "to"].map(|key| table.required(key, Number::ANY));
        table.finish()?;
        let (radius, from, to) = (radius?, from?, to?);
        Ok(Box::new(move |draw| {
            Track::arc(radius(draw), Angle::degrees(from(draw)), Angle::degrees(to(draw)))
        }))
    }
}
