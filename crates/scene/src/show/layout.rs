//! `layout`: a heading, the stage, and a panel of whatever has no `area` of its own.
//!
//! ```text
//!  wide  ┌───────────────────┐    tall  ┌─────────┐
//!        │ Title, caption    │          │ Title   │
//!        │ ┌────────┐ tables │          ├─────────┤
//!        │ │ stage  │ charts │          │  stage  │
//!        │ └────────┘ inputs │          ├─────────┤
//!        └───────────────────┘          │  panel  │
//!                                       └─────────┘
//! ```

use carom::{Canvas, Rect, Resize, Settings, Theme, Vec2};

use super::{Chart, Staging};
use crate::diagnostic::Result;
use crate::parser::Choice;
use crate::place::Area;
use crate::state::Moment;
use crate::table::Table;
use crate::template::{Template, TemplateParser};

const MARGIN: f64 = 16.0;
const GAP: f64 = 8.0;
/// The width of the panel beside the stage, and of a tall scene, which is about a phone's.
const PANEL: f64 = 344.0;
const PHONE: f64 = 400.0;
/// The least height of a chart, and that of a slider or a button.
const CHART: f64 = 156.0;
const INPUT: f64 = 48.0;

/// Whether it may be wide, and whether it may be tall.
const SHAPES: Choice<[bool; 2]> =
    Choice(&[("auto", [true; 2]), ("wide", [true, false]), ("tall", [false, true])]);

pub(super) struct Layout {
    shapes: [bool; 2],
    caption: Template,
    heading: Area,
    pub(super) stage: Area,
}

/// What stands in the panel.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Table(f64),
    Chart,
    Input,
}

/// The canvas's size, and the areas of the heading, the stage and each item.
type Arrangement = (Vec2, Vec<Rect>);

impl Layout {
    /// It reads the scene's top level once all that its caption may name is made.
    pub fn read(top: &mut Table, settings: &Settings) -> Result<Option<Self>> {
        let (shapes, caption) =
            (top.showing("layout", SHAPES)?, top.get("caption", TemplateParser)?);
        let Some(shapes) = shapes else {
            return caption.map_or(Ok(None), |_| {
                Err(top.key("caption").error("has no place", r#"add layout = "auto""#))
            });
        };
        if settings.resize == Resize::Fill {
            return Err(top
                .key("resize")
                .error("can't fill a window in a scene with a `layout`", "leave it out"));
        }
        Ok(Some(Self {
            shapes,
            caption: caption.unwrap_or_default(),
            heading: Area::SCENE,
            stage: Area::SCENE,
        }))
    }

    /// Gives each thing its place, and the scene its sizes. Until then its size is the stage's.
    pub fn apply(
        mut self,
        staging: &mut Staging,
        charts: &mut [Chart],
        inputs: Vec<&mut Area>,
        settings: &mut Settings,
        now: Moment,
    ) {
        let tables = staging
            .readouts
            .iter_mut()
            .map(|it| (Item::Table(it.filled(now).height()), &mut it.area));
        let charts = charts.iter_mut().map(|it| (Item::Chart, &mut it.area));
        let all = tables.chain(charts).chain(inputs.into_iter().map(|area| (Item::Input, area)));
        let (items, areas): (Vec<Item>, Vec<&mut Area>) =
            all.filter(|(_, area)| area.is_usual()).unzip();

        let (wide, tall) = (wide(settings.size, &items), tall(settings.size, &items));
        let (first, second) = (
            if self.shapes[0] { &wide } else { &tall },
            if self.shapes[1] { &tall } else { &wide },
        );
        for (n, area) in [&mut self.heading, &mut self.stage].into_iter().chain(areas).enumerate() {
            *area = Area::either(first.1[n], (second.0, second.1[n]));
        }
        (settings.size, settings.tall) = (first.0, (self.shapes == [true; 2]).then_some(second.0));
        staging.layout = Some(self);
    }

    /// Draws the title and the caption, each smaller if it wouldn't fit.
    pub(super) fn draw_heading(
        &self,
        canvas: &mut Canvas,
        title: &str,
        moment: Moment,
        theme: &Theme,
    ) {
        let area = self.heading.within(canvas.size());
        let (large, mut small) = if area.size().x < PHONE { (22f64, 15.0) } else { (28.0, 18.0) };
        let fitting = area.size().x / canvas.text(title, area.min).size(1.0).measure().size().x;
        canvas.text(title, area.min).size(large.min(fitting)).line_height(1.2).fill(theme.ink);
        let (at, caption) =
            (area.min + Vec2::new(0.0, 1.25 * large), self.caption.filled(moment).to_string());
        let font = carom::Font::default().tabular();
        loop {
            let label = canvas
                .text(&caption, at)
                .font(&font)
                .size(small)
                .width(area.size().x)
                .line_height(1.25);
            if label.measure().max.y <= area.max.y || small <= 8.0 {
                break;
            }
            small -= 1.0;
        }
        canvas
            .text(&caption, at)
            .font(&font)
            .size(small)
            .width(area.size().x)
            .line_height(1.25)
            .fill(theme.muted);
    }
}

/// Where the panel would be longer than the stage, its first chart goes under a stage that leaves room for it, and then its
/// inputs go two to a row.
fn wide(stage: Vec2, items: &[Item]) -> Arrangement {
    let top = 84.0;
    let beside = |items: &[Item], height: f64| {
        let room = Rect::new(2.0 * MARGIN + stage.x, top, PANEL, height);
        Some(panel(items, room, false))
            .filter(|it| it.1 <= room.max.y)
            .unwrap_or_else(|| panel(items, room, true))
    };
    let ((mut areas, mut bottom), mut floor) = (beside(items, stage.y), None);
    let first_chart = items.iter().position(|item| *item == Item::Chart);
    if let Some(n) = first_chart.filter(|_| top + stage.y + CHART / 2.0 < bottom) {
        (areas, bottom) = beside(&[&items[..n], &items[n + 1..]].concat(), stage.y + GAP + CHART);
        areas.insert(
            n,
            Rect::new(MARGIN, top + stage.y + GAP, stage.x, bottom - top - stage.y - GAP),
        );
        floor = Some(top + stage.y);
    }
    let size = Vec2::new(
        2.0 * MARGIN + stage.x + if items.is_empty() { 0.0 } else { PANEL + MARGIN },
        bottom + MARGIN,
    );
    let heading = Rect::new(MARGIN + 4.0, 14.0, size.x - 2.0 * MARGIN - 8.0, 62.0);
    (
        size,
        [vec![heading, Rect::new(MARGIN, top, stage.x, floor.unwrap_or(bottom) - top)], areas]
            .concat(),
    )
}

fn tall(stage: Vec2, items: &[Item]) -> Arrangement {
    let (heading, stage) = (
        Rect::new(12.0, 8.0, PHONE - 24.0, 66.0),
        Rect::new(0.0, 78.0, PHONE, (stage.y * PHONE / stage.x).round()),
    );
    let (areas, bottom) =
        panel(items, Rect::new(GAP, stage.max.y + GAP / 2.0, PHONE - 2.0 * GAP, 0.0), true);
    (Vec2::new(PHONE, bottom + GAP), [vec![heading, stage], areas].concat())
}

/// Stacks the items from the top of a room, with inputs two to a row if `in_pairs`, and gives where they end. Charts
/// share whatever room is left.
fn panel(items: &[Item], room: Rect, in_pairs: bool) -> (Vec<Rect>, f64) {
    let (inputs, charts) = [Item::Input, Item::Chart]
        .map(|kind| items.iter().filter(|it| **it == kind).count())
        .into();
    let rows = if in_pairs { usize::div_ceil(inputs, 2) } else { inputs };
    let tables =
        items.iter().map(|it| if let Item::Table(height) = it { height + GAP } else { 0.0 });
    let taken = tables.sum::<f64>() + rows as f64 * (INPUT + GAP) + charts as f64 * GAP - GAP;
    let chart = ((room.size().y - taken) / charts as f64).floor().clamp(CHART, 2.0 * CHART);
    let (mut at, mut areas) = (room.min, Vec::new());
    for (n, item) in items.iter().enumerate() {
        let is_half =
            in_pairs && *item == Item::Input && (at.x > room.min.x || n + 1 < items.len());
        let width = if is_half { (room.size().x - GAP) / 2.0 } else { room.size().x };
        let height = match item {
            Item::Table(height) => *height,
            Item::Chart => chart,
            Item::Input => INPUT,
        };
        areas.push(Rect::new(at.x, at.y, width, height));
        at = if is_half && at.x == room.min.x {
            Vec2::new(at.x + width + GAP, at.y)
        } else {
            Vec2::new(room.min.x, at.y + height + GAP)
        };
    }
    (areas, (at.y - GAP).max(room.max.y))
}
