//! `[[plot]]`. A plain one has lines against time, in a scene with no theme. Any other is a [`Chart`].

use carom::{Canvas, Color, Rect, Settings, Theme, Vec2};

use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::formula::{Formula, Use};
use crate::parser::{Colour, List, Live, Number, Source, ValueParser, Words, constant};
use crate::place::{Area, AreaParser};
use crate::schema::Schema;
use crate::show::Chart;
use crate::state::Moment;
use crate::table::{Node, Table};

/// The colours of lines that name none. Each shows on white and on black.
const COLORS: [u32; 6] = [0x3b82f6, 0xf97316, 0x16a34a, 0xe11d48, 0xa855f7, 0x0891b2];

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    widget: carom::Plot,
    formulas: Vec<Formula>,
    area: Area,
}

impl Plot {
    /// The plot at this place among the file's, on a canvas of this size.
    fn read(mut table: Table, index: usize, size: Vec2) -> Result<Self> {
        let lines = table.needed("values", List(LineParser, r#"["ball.speed"]"#));
        let seconds = table.get("seconds", Number(0.01..=1e6))?.unwrap_or(10.0);
        let area = read_area(&mut table, index)?;
        table.finish()?;

        let (mut widget, mut formulas) = (carom::Plot::new(area.within(size), seconds), Vec::new());
        for (Line { formula, label, stroke }, usual) in
            lines?.into_iter().zip(COLORS.iter().cycle())
        {
            let label = label.unwrap_or_else(|| formula.text().to_owned());
            widget = widget.line(label, stroke.unwrap_or(Color::hex(*usual)));
            formulas.push(formula);
        }
        Ok(Self { widget, formulas, area })
    }

    pub fn update(&mut self, moment: Moment, size: Vec2) {
        self.widget.set_area(self.area.within(size));
        let values = self.formulas.iter().map(|formula| formula.value(moment));
        self.widget.push(moment.elapsed(), values);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.widget.draw(canvas);
    }
}

/// A scene's plain plots, and its charts.
pub(crate) fn read(
    tables: Vec<Table>,
    assets: &AssetCache,
    settings: &Settings,
) -> Result<(Vec<Plot>, Vec<Chart>)> {
    let (mut plots, mut charts) = (Vec::new(), Vec::new());
    for (n, table) in tables.into_iter().enumerate() {
        if SMOOTH && Chart::suits(&table) {
            let theme = table.node.scope.theme().unwrap_or(Theme::on(settings.background));
            charts.push(Chart::read(table, n, assets, theme)?);
        } else {
            plots.push(Plot::read(table, n, settings.size)?);
        }
    }
    Ok((plots, charts))
}

/// The area of the plot at this place among the file's.
pub(crate) fn read_area(table: &mut Table, index: usize) -> Result<Area> {
    Ok(table
        .get("area", AreaParser)?
        .unwrap_or(Area::usual(usual_area(index), Vec2::new(1.0, 0.0))))
}

/// From the scene's top right corner.
pub(crate) fn usual_area(index: usize) -> Rect {
    Rect::new(-296.0, 16.0 + 168.0 * index as f64, 280.0, 160.0)
}

#[derive(Clone)]
struct Line {
    formula: Formula,
    label: Option<String>,
    stroke: Option<Color>,
}

/// A formula, or `{ value, label, stroke }`.
struct LineParser;

impl ValueParser for LineParser {
    type Value = Line;

    fn schema(&self) -> Schema {
        Schema::Either(vec![Schema::Formula, Schema::Table])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Line>> {
        let Ok(mut table) = node.table("") else {
            let formula = Live(Use::Shown).of(node)?;
            return constant(Line { formula, label: None, stroke: None });
        };
        let formula = table.needed("value", Live(Use::Shown));
        let (label, stroke) = (table.get("label", Words)?, table.get("stroke", Colour)?);
        table.finish()?;
        constant(Line { formula: formula?, label, stroke })
    }
}
