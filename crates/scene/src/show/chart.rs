//! A `[[plot]]` that is themed, or is more than plain lines against time.

use carom::{Axis, BarChart, Canvas, Caption, Color, Histogram, LineChart, Theme};

use super::{Cue, caption};
use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::formula::{Formula, Use};
use crate::parser::{Choice, Colour, Live, Number, Pair, Whole, Words};
use crate::place::Area;
use crate::schema::Schema;
use crate::state::Moment;
use crate::table::{Node, Table};

/// The keys that a plain plot lacks.
const KEYS: [&str; 8] = ["kind", "x", "title", "unit", "range", "bins", "curve", "show"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Lines,
    Bars,
    Histogram,
}

const KIND: Choice<Kind> =
    Choice(&[("lines", Kind::Lines), ("bars", Kind::Bars), ("histogram", Kind::Histogram)]);

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    widget: Widget,
    values: Vec<Formula>,
    /// A function of x, and its name.
    curve: Option<(Formula, String)>,
    pub area: Area,
    pub cue: Option<Cue>,
}

#[derive(Clone, Debug)]
enum Widget {
    /// With what it is plotted against, if not time.
    Lines(LineChart, Option<Formula>),
    Bars(BarChart),
    Histogram(Histogram),
}

impl Chart {
    pub fn suits(table: &Table) -> bool {
        table.node.scope.theme.get().is_some() || KEYS.iter().any(|key| table.node.has(key))
    }

    /// The plot at this place among the file's.
    pub fn read(mut table: Table, index: usize, assets: &AssetCache, theme: Theme) -> Result<Self> {
        table.node.scope.stage_if(true);
        let kind = table.get("kind", KIND)?.unwrap_or(Kind::Lines);
        let misplaced = match kind {
            Kind::Lines => &["bins"][..],
            Kind::Bars => &["bins", "x", "curve", "seconds"],
            Kind::Histogram => &["x"],
        };
        if let Some(key) = misplaced.iter().find(|key| table.node.has(key)) {
            return Err(table
                .key(key)
                .error("means nothing in this `kind` of plot", "leave it out"));
        }
        let axis = read_axis(&mut table, assets, Axis::new())?;
        let seconds = table.get("seconds", Number(0.01..=1e6))?;
        let speed = table.node.scope.view().units.time.recip();
        let bins = table.get("bins", Whole(1..=1000))?.unwrap_or(20) as usize;
        let x = table.node("x", either).map(|node| {
            item(&node, Use::Shown, |table, formula| {
                read_axis(table, assets, Axis::new().title(formula.text()))
            })
        });
        let curve = table
            .node("curve", either)
            .map(|node| item(&node, Use::Graphed, |table, _| table.get("label", Words)));
        let (x, curve) = (x.transpose()?, curve.transpose()?);
        let list = table.node("values", || Schema::List(either().into(), None));
        let (area, cue) = (crate::plot::read_area(&mut table, index)?, Cue::read(&mut table)?);
        table.finish()?;

        let mut widget = match kind {
            Kind::Bars => Widget::Bars(BarChart::new(axis)),
            Kind::Histogram => Widget::Histogram(
                Histogram::new(axis, bins)
                    .y(Axis::new().title("Density"))
                    .averaged(seconds.unwrap_or(1.0) * speed),
            ),
            Kind::Lines => {
                let chart = LineChart::new(seconds.unwrap_or(10.0) * speed).y(axis);
                let x = x.map(|(formula, axis)| {
                    (axis.unwrap_or(Axis::new().title(formula.text())), formula)
                });
                let (axis, formula) = x.unzip();
                Widget::Lines(axis.into_iter().fold(chart, LineChart::x), formula)
            }
        };
        let (items, mut values) = (
            list.ok_or_else(|| table.lacks("values"))?.items(r#"a list, as in ["ball.speed"]"#)?,
            Vec::new(),
        );
        for node in &items {
            let (formula, own) = item(node, Use::Shown, |table, _| {
                Ok((table.get("label", caption::fixed(assets))?, table.get("stroke", Colour)?))
            })?;
            let (label, color) = own.unwrap_or_default();
            let is_titled = items.len() == 1 && kind != Kind::Bars && table.node.has("title");
            let label = label.unwrap_or_else(|| if is_titled { "" } else { formula.text() }.into());
            widget = widget.with(label, color.unwrap_or(theme.hue(values.len())));
            if kind == Kind::Histogram {
                formula.check_copies(&node.scope.state())?;
            }
            values.push(formula);
        }
        let curve =
            curve.map(|(formula, label)| (formula, label.flatten().unwrap_or("theory".into())));
        Ok(Self { widget, values, curve, area, cue })
    }

    pub fn update(&mut self, moment: Moment) {
        let time = moment.elapsed() / moment.state.view.units.time;
        let values = self.values.iter().map(|formula| formula.value(moment));
        match &mut self.widget {
            Widget::Lines(chart, x) => {
                chart.push_at(time, x.as_ref().map_or(time, |x| x.value(moment)), values);
            }
            Widget::Bars(chart) => chart.set(values),
            Widget::Histogram(chart) => {
                chart.push(time, self.values.iter().map(|formula| formula.each(moment)));
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, moment: Moment, theme: &Theme) {
        let area = self.area.within(canvas.size());
        let function =
            |x: f64| self.curve.as_ref().map_or(f64::NAN, |(curve, _)| curve.of(x, moment));
        let theory = self.curve.as_ref().map(|(_, name)| (&**name, &function as _));
        match &self.widget {
            Widget::Lines(chart, _) => chart.draw(canvas, area, theme, theory),
            Widget::Bars(chart) => chart.draw(canvas, area, theme),
            Widget::Histogram(chart) => chart.draw(canvas, area, theme, theory),
        }
    }
}

impl Widget {
    fn with(self, label: Caption, color: Color) -> Self {
        match self {
            Self::Lines(chart, x) => Self::Lines(chart.line(label, color), x),
            Self::Bars(chart) => Self::Bars(chart.bar(label, color)),
            Self::Histogram(chart) => Self::Histogram(chart.population(label, color)),
        }
    }
}

fn either() -> Schema {
    Schema::Either(vec![Schema::Formula, Schema::Table])
}

/// A formula, or a table of its `value` and of what `more` reads.
fn item<T>(
    node: &Node,
    usage: Use,
    more: impl FnOnce(&mut Table, &Formula) -> Result<T>,
) -> Result<(Formula, Option<T>)> {
    let Ok(mut table) = node.table("") else { return Ok((Live(usage).of(node)?, None)) };
    let formula = table.needed("value", Live(usage))?;
    let more = more(&mut table, &formula)?;
    table.finish().map(|()| (formula, Some(more)))
}

fn read_axis(table: &mut Table, assets: &AssetCache, axis: Axis) -> Result<Axis> {
    let axis = table.get("title", caption::fixed(assets))?.into_iter().fold(axis, Axis::title);
    let axis = table.get("unit", Words)?.into_iter().fold(axis, Axis::unit);
    match table.get("range", Pair(Number::within(1e60)))? {
        Some(ends) if ends.x >= ends.y => {
            Err(table.key("range").error("doesn't rise", "write the lower end first"))
        }
        ends => Ok(ends.into_iter().fold(axis, |axis, ends| axis.range(ends.x, ends.y))),
    }
}
