//! `[[mark]]`.

use carom::physics::limits;
use carom::{Angle, Color, Mark, Random, Vec2};

use super::{CaptionTemplate, Cue};
use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::draw::{Draw, Source};
use crate::formula::{Formula, Use};
use crate::parser::{Colour, Flag, List, Live, Number, Pair, Vector};
use crate::state::Moment;
use crate::table::Table;

const KINDS: [&str; 5] = ["ruler", "arrow", "line", "angle", "graph"];

pub(super) struct MarkDef {
    figure: Figure,
    label: Option<CaptionTemplate>,
    stroke: Option<Color>,
    line_width: Option<f64>,
    is_dashed: bool,
    pub is_behind: bool,
    pub cue: Option<Cue>,
}

enum Figure {
    Ruler(Source<Vec<Vec2>>),
    Arrow(Source<Vec<Vec2>>),
    Line(Source<Vec<Vec2>>),
    /// Its corner, and its sides in degrees.
    Angle(Source<Vec2>, Option<Source<f64>>, Source<f64>),
    /// With no range, it crosses the whole view.
    Graph(Formula, Option<Source<Vec2>>),
}

impl MarkDef {
    pub fn read(mut table: Table, assets: &AssetCache) -> Result<Self> {
        let figure = Figure::read(&mut table);
        let mark = Self {
            label: table.get("label", CaptionTemplate::parser(assets))?,
            stroke: table.get("stroke", Colour)?,
            line_width: table.get("line_width", Number(0.01..=1e4))?,
            is_dashed: table.get("dashed", Flag)?.unwrap_or_default(),
            is_behind: table.get("behind", Flag)?.unwrap_or_default(),
            cue: Cue::read(&mut table)?,
            figure: match figure? {
                Some(figure) => figure,
                None => {
                    table.finish()?;
                    return Err(table
                        .node
                        .key
                        .error("shows nothing", format!("give it one of: {}", KINDS.join(", "))));
                }
            },
        };
        table.finish().map(|()| mark)
    }

    /// It at a moment, unless a formula has no value then. `unit` is that of lengths, and `seen` the x in view.
    pub fn at(&self, moment: Moment, unit: &str, seen: [f64; 2]) -> Option<Mark> {
        let length = moment.state.view.units.length;
        let mark = Draw::values(moment, Random::new(0), |draw| match &self.figure {
            Figure::Ruler(ends) => {
                let ends = ends(draw);
                let measured = (ends[1] - ends[0]).length() / length;
                Mark::ruler(ends[0], ends[1])
                    .label(format!("{} {unit}", three_figures(measured)).trim_end())
            }
            Figure::Arrow(ends) => {
                let ends = ends(draw);
                Mark::arrow(ends[0], ends[1])
            }
            Figure::Line(points) => Mark::line(points(draw)),
            Figure::Angle(corner, from, to) => {
                let (from, to) = (from.as_ref().map_or(0.0, |from| from(draw)), to(draw));
                Mark::angle(corner(draw), Angle::degrees(from), Angle::degrees(to))
                    .label(format!("{:.0}°", (to - from).abs()))
            }
            Figure::Graph(function, range) => {
                let Vec2 { x: from, y: to } = range
                    .as_ref()
                    .map_or(Vec2::new(seen[0], seen[1]), |range| range(draw) * length);
                Mark::graph(from, to, |x| function.of(x / length, moment) * length)
            }
        });
        let mark =
            self.label.iter().fold(mark.ok()?, |mark, label| mark.label(label.filled(moment)));
        let mark = self
            .line_width
            .into_iter()
            .fold(self.stroke.into_iter().fold(mark, Mark::color), Mark::line_width);
        Some(if self.is_dashed { mark.dashed() } else { mark })
    }
}

fn three_figures(length: f64) -> String {
    match length {
        0.0 | 0.1..9.995 => format!("{length:.2}"),
        9.995..99.95 => format!("{length:.1}"),
        99.95..1e5 => format!("{length:.0}"),
        0.001..0.1 => format!("{length:.3}"),
        _ => format!("{length:.2e}").replace('-', "−"),
    }
}

impl Figure {
    fn read(table: &mut Table) -> Result<Option<Self>> {
        if let Some(second) = KINDS.into_iter().filter(|key| table.node.has(key)).nth(1) {
            return Err(table
                .key(second)
                .error("is a second figure", "give each its own [[mark]]"));
        }
        table.has_units = true;
        let mut points = |key, most: usize| {
            let written = table.node.value.get(key).and_then(|list| list.get_ref().as_array());
            if written.is_some_and(|points| !(2..=most).contains(&points.len())) {
                return Err(table
                    .key(key)
                    .error("isn't two points", r#"write as in [[0, 0], ["ball.x", 0]]"#));
            }
            table.source(key, List(Vector(limits::DISTANCE), r#"[[0, 0], ["ball.x", 0]]"#))
        };
        let (ruler, arrow, line) =
            (points("ruler", 2)?, points("arrow", 2)?, points("line", usize::MAX)?);
        table.has_units = false;
        let angle = table.table("angle")?.map(|mut angle| -> Result<Self> {
            angle.has_units = true;
            let (corner, to) =
                (angle.required("at", Vector(limits::DISTANCE)), angle.required("to", Number::ANY));
            let from = angle.source("from", Number::ANY)?;
            angle.finish()?;
            Ok(Self::Angle(corner?, from, to?))
        });
        let graph = match table.get("graph", Live(Use::Graphed))? {
            Some(function) => {
                Some(Self::Graph(function, table.source("range", Pair(Number::within(1e60)))?))
            }
            None => None,
        };
        Ok(ruler
            .map(Self::Ruler)
            .or(arrow.map(Self::Arrow))
            .or(line.map(Self::Line))
            .or(angle.transpose()?)
            .or(graph))
    }
}
