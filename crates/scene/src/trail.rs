//! A body's `trail`.

use carom::Trail;

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::parser::{Colour, Flag, Number, Source, ValueParser, Whole, constant};
use crate::schema::Schema;
use crate::table::Node;

const SECONDS: Number = Number(0.0..=600.0);

/// Its seconds, or `{ seconds, fade, runs, stroke }`. With no seconds there is none.
pub(crate) struct TrailParser;

impl ValueParser for TrailParser {
    type Value = Option<Trail>;

    fn schema(&self) -> Schema {
        Schema::Either(vec![SECONDS.schema(), Schema::Table])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Option<Trail>>> {
        let table = node.table("").ok().filter(|_| SMOOTH && !node.has("min") && !node.has("max"));
        let Some(mut table) = table else {
            let seconds = SECONDS.read_plain(node)?;
            return Ok(Box::new(move |draw| {
                Some(seconds(draw)).filter(|it| *it > 0.0).map(Trail::new)
            }));
        };
        node.scope.needs_smooth.set(true);
        let seconds = table.get("seconds", SECONDS)?.unwrap_or(10.0);
        let trail = table.get("fade", Flag)?.into_iter().fold(Trail::new(seconds), Trail::fade);
        let trail = trail.runs(table.get("runs", Whole(0..=20))?.unwrap_or(0) as _);
        let trail = table.get("stroke", Colour)?.into_iter().fold(trail, Trail::color);
        table.finish().and(constant((seconds > 0.0).then_some(trail)))
    }
}
