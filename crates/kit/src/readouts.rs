use carom_base::{Rect, Vec2};
use carom_canvas::Canvas;

use crate::{Caption, Theme};

const FONT: f64 = 16.0;
/// In font sizes: the room around the table, between its rows and between its columns.
const MARGIN: Vec2 = Vec2::new(0.85, 0.45);
const LEADING: f64 = 0.4;
const GUTTER: f64 = 0.9;
/// The room that is always kept before a decimal point, so that a sign or a second digit moves nothing.
const WHOLE_PART: f64 = 1.9;

/// A small table of live values, whose decimal points line up. Make one for each frame.
///
/// ```
/// # use carom_kit::Readouts;
/// # let (period, theory) = (2.153, 2.007);
/// let table = Readouts::new()
///     .row(["Period".into(), format!("{period:.3} s")])
///     .row(["Theory".into(), format!("{theory:.3} s")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Readouts {
    rows: Vec<Vec<Caption>>,
}

/// The room that a column takes, in font sizes.
#[derive(Clone, Copy, Default)]
struct Column {
    width: f64,
    /// What follows the decimal point of its longest number.
    fraction: f64,
}

impl Readouts {
    /// One with no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// With one more row. Its first cell names it, and the others are values or headings.
    pub fn row(mut self, cells: impl IntoIterator<Item: Into<Caption>>) -> Self {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self
    }

    /// The height that suits it.
    pub fn height(&self) -> f64 {
        let rows = self.rows.iter().map(|row| reach(row).iter().sum::<f64>() + LEADING);
        ((rows.sum::<f64>() + 2.0 * MARGIN.y) * FONT).ceil()
    }

    /// Draws it on a card. Its text shrinks if that is too small for it.
    pub fn draw(&self, canvas: &mut Canvas, area: impl Into<Rect>, theme: &Theme) {
        let (area, columns) = (area.into(), self.columns(canvas));
        theme.card(canvas, area);
        let needed =
            columns.iter().map(|it| it.width + GUTTER).sum::<f64>() - GUTTER + 2.0 * MARGIN.x;
        let size = (FONT * (area.size().y / self.height()).min(1.0)).min(area.size().x / needed);
        let mut top = area.center().y - (self.height() / FONT / 2.0 - MARGIN.y) * size;
        for row in &self.rows {
            let [above, below] = reach(row);
            let baseline = top + (LEADING / 2.0 + above) * size;
            for (n, (cell, column)) in row.iter().zip(&columns).enumerate() {
                let beyond: f64 = columns[n + 1..].iter().map(|it| it.width + GUTTER).sum();
                let right = area.max.x - (MARGIN.x + beyond) * size;
                let (left, color) = match cell.whole_part() {
                    _ if n == 0 => (area.min.x + MARGIN.x * size, theme.muted),
                    Some(whole) => {
                        (right - column.fraction * size - whole.measure(canvas, size).x, theme.ink)
                    }
                    None => (right - cell.measure(canvas, size).x, theme.muted),
                };
                cell.draw_from(canvas, Vec2::new(left, baseline), size, color);
            }
            top = baseline + (below + LEADING / 2.0) * size;
        }
    }

    fn columns(&self, canvas: &mut Canvas) -> Vec<Column> {
        let column = |n: usize| {
            let (mut widest, mut whole, mut fraction) = (0f64, 0f64, 0f64);
            for cell in self.rows.iter().filter_map(|row| row.get(n)) {
                let width = cell.measure(canvas, 1.0).x;
                widest = widest.max(width);
                if let Some(part) = cell.whole_part().filter(|_| n > 0) {
                    let part = part.measure(canvas, 1.0).x;
                    (whole, fraction) =
                        (whole.max(part).max(WHOLE_PART), fraction.max(width - part));
                }
            }
            Column { width: widest.max(whole + fraction), fraction }
        };
        (0..self.rows.iter().map(Vec::len).max().unwrap_or(0)).map(column).collect()
    }
}

/// How far a row reaches above its baseline and below it, in font sizes.
fn reach(row: &[Caption]) -> [f64; 2] {
    row.iter().map(Caption::reach).fold([0.0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])])
}
