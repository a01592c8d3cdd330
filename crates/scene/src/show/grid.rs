//! `grid`.

use carom::Grid;

use crate::diagnostic::Result;
use crate::parser::{Choice, Flag, Number, Source, ValueParser, Words, constant};
use crate::place::AreaParser;
use crate::schema::Schema;
use crate::table::{Node, Table};

const AXIS: Choice<[bool; 2]> = Choice(&[("x", [true, false]), ("y", [false, true])]);

/// The grid, and the name of its unit.
pub(super) fn read(mut table: Table) -> Result<(Grid, String)> {
    let view = table.node.scope.view();
    let unit = table.get("unit", Words)?.unwrap_or_default();
    let [x, y] = table.get("numbers", Numbers)?.unwrap_or_default();
    let grid = Grid::new().unit(&unit).unit_length(view.units.length).numbers_along(x, y);
    let grid = table.get("step", Number(1e-60..=1e60))?.into_iter().fold(grid, Grid::step);
    table.has_units = true;
    let span = table.node.scope.state().world.area().size();
    let grid = table
        .get("area", AreaParser)?
        .into_iter()
        .fold(grid, |grid, area| grid.area(area.within(span)));
    table.finish().map(|()| (grid, unit))
}

/// `true`, `false`, `"x"` or `"y"`.
struct Numbers;

impl ValueParser for Numbers {
    type Value = [bool; 2];

    fn schema(&self) -> Schema {
        Schema::Either(vec![Flag.schema(), AXIS.schema()])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<[bool; 2]>> {
        node.value.as_bool().map_or_else(|| AXIS.read_plain(node), |both| constant([both; 2]))
    }
}
