//! `[[table]]`.

use carom::{Readouts, Rect, Vec2};

use super::{CaptionTemplate, Cue};
use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::parser::List;
use crate::place::{Area, AreaParser};
use crate::state::Moment;
use crate::table::Table;

const EXAMPLE: &str = r#"[["Speed", "{ball.speed:.1} m/s"]]"#;
/// The most rows, and the most cells in one.
const MOST: usize = 50;

pub(super) struct ReadoutTable {
    rows: Vec<Vec<CaptionTemplate>>,
    pub area: Area,
    pub cue: Option<Cue>,
}

impl ReadoutTable {
    /// Unless it has an area, it stands on the right from `top` down, and moves that below itself.
    pub fn read(mut table: Table, assets: &AssetCache, top: &mut f64) -> Result<Self> {
        let rows =
            table.needed("rows", List(List(CaptionTemplate::parser(assets), EXAMPLE), EXAMPLE));
        let (area, cue) = (table.get("area", AreaParser)?, Cue::read(&mut table)?);
        let mut readouts = Self { rows: table.finish().and(rows)?, area: Area::SCENE, cue };
        if readouts.rows.len() > MOST || readouts.rows.iter().any(|row| row.len() > MOST) {
            return Err(table
                .key("rows")
                .error("is too large", format!("a table has at most {MOST} rows and columns")));
        }
        let height = readouts.filled(table.node.scope.state().now()).height();
        readouts.area = area
            .unwrap_or(Area::usual(Rect::new(-296.0, *top, 280.0, height), Vec2::new(1.0, 0.0)));
        *top += if area.is_none() { height + 8.0 } else { 0.0 };
        Ok(readouts)
    }

    pub fn filled(&self, moment: Moment) -> Readouts {
        self.rows.iter().fold(Readouts::new(), |table, row| {
            table.row(row.iter().map(|cell| cell.filled(moment)))
        })
    }
}
