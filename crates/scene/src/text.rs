//! `[[text]]`.

use std::collections::BinaryHeap;
use std::rc::Rc;

use carom::physics::{BodyRef, limits};
use carom::{Anchor, BodyId, Canvas, Color, Font, Label, Look, Random, TextAlign, Vec2};

use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::draw::{Draw, Source};
use crate::feature::SMOOTH;
use crate::font;
use crate::formula::{Formula, Use};
use crate::parser::{Choice, Colour, Live, Number, ValueParser, Vector, constant};
use crate::place::{Point, PointParser};
use crate::schema::Schema;
use crate::state::Moment;
use crate::table::{Node, Table};
use crate::template::{Template, TemplateParser};

const ANCHOR: Choice<Anchor> = Choice(&[
    ("top-left", Anchor::TopLeft),
    ("top", Anchor::Top),
    ("top-right", Anchor::TopRight),
    ("left", Anchor::Left),
    ("center", Anchor::Center),
    ("right", Anchor::Right),
    ("bottom-left", Anchor::BottomLeft),
    ("bottom", Anchor::Bottom),
    ("bottom-right", Anchor::BottomRight),
]);

const ALIGN: Choice<TextAlign> = Choice(&[
    ("left", TextAlign::Left),
    ("center", TextAlign::Center),
    ("right", TextAlign::Right),
    ("start", TextAlign::Start),
    ("end", TextAlign::End),
]);

#[derive(Clone)]
pub(crate) struct Text {
    words: Template,
    /// It is drawn only while this holds.
    condition: Option<Formula>,
    /// In the world, and live. With none, it stands at its anchor's part of the canvas.
    position: Option<Rc<Source<Point>>>,
    /// In pixels.
    offset: Vec2,
    anchor: Anchor,
    size: f64,
    font: Font,
    width: Option<f64>,
    align: Option<TextAlign>,
    line_height: Option<f64>,
    fill: Option<Color>,
    stroke: Option<Color>,
    line_width: f64,
    alpha: f64,
    pub layer: f64,
    /// The last body above it in the file, which settles ties of layer.
    follows: Option<BodyId>,
}

impl Text {
    /// The texts by rising layer, and otherwise in their order. A heap does this in far less code than a stable
    /// sort, which the web player would need for nothing else.
    pub fn by_layer(texts: Vec<Self>) -> Vec<Self> {
        // As integers, the bits of floats are in order, but for the negative ones, which are backwards.
        let rank = |text: &Self| {
            text.layer.to_bits() as i64 ^ if text.layer.is_sign_negative() { i64::MAX } else { 0 }
        };
        let order: BinaryHeap<(i64, usize)> = texts.iter().map(rank).zip(0..).collect();
        order.into_sorted_vec().into_iter().map(|(_, place)| texts[place].clone()).collect()
    }

    pub fn read(
        mut table: Table,
        assets: &AssetCache,
        background: Color,
        follows: Option<BodyId>,
    ) -> Result<Self> {
        let stroke = table.get("stroke", Colour)?;
        table.has_units = true;
        let position = table.source("position", PointParser)?.map(Rc::new);
        table.has_units = false;
        let text = Self {
            words: table.get("text", TemplateParser)?.unwrap_or_default(),
            condition: if SMOOTH { table.get("show", Show)? } else { None },
            position,
            offset: table.get("offset", Vector(limits::DISTANCE))?.unwrap_or_default(),
            anchor: table.get("anchor", ANCHOR)?.unwrap_or(Anchor::Center),
            size: table.get("size", Number(0.01..=1e4))?.unwrap_or(20.0),
            font: font::read(&mut table, assets)?,
            width: table.get("width", Number(1.0..=1e6))?,
            align: table.get("align", ALIGN)?,
            line_height: table.get("line_height", Number(0.1..=100.0))?,
            fill: table.get("fill", Colour)?.or(stroke.is_none().then(|| background.contrast())),
            stroke,
            line_width: table.get("line_width", Number(0.0..=1e4))?.unwrap_or(1.0),
            alpha: table.get("alpha", Number::SHARE)?.unwrap_or(1.0),
            layer: table.get("layer", Number::ANY)?.unwrap_or(1.0),
            follows,
        };
        table.finish().map(|()| text)
    }

    #[inline]
    pub fn is_behind(&self, body: &BodyRef<'_, Look>) -> bool {
        self.layer < body.layer() || (self.layer == body.layer() && self.follows < Some(body.id()))
    }

    pub fn draw(&self, canvas: &mut Canvas, moment: Moment) {
        let (size, view) = (canvas.size(), moment.state.view);
        if SMOOTH && self.condition.as_ref().is_some_and(|it| !it.holds(moment).unwrap_or(false)) {
            return;
        }
        let position = self.position.as_ref().map(|at| Draw::values(moment, Random::new(0), &**at));
        let Ok(position) = position.transpose() else { return };
        let placed = position.map(|at| view.to_screen(at.within(view.span(size)), size));
        let at = placed.unwrap_or(self.anchor.within(size)) + self.offset;
        let mut label = canvas.text(self.words.filled(moment), at).anchor(self.anchor);
        label = self.width.into_iter().fold(label.size(self.size).font(&self.font), Label::width);
        label = self.align.into_iter().fold(label, Label::align);
        label = self.line_height.into_iter().fold(label, Label::line_height);
        if let Some(fill) = self.fill {
            label = label.fill(fill);
        }
        if let Some(stroke) = self.stroke {
            label = label.stroke(stroke).line_width(self.line_width);
        }
        label.alpha(self.alpha);
    }
}

/// `{ if }`.
struct Show;

impl ValueParser for Show {
    type Value = Formula;

    fn schema(&self) -> Schema {
        Schema::Table
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Formula>> {
        let mut table = node.table(r#"written as { if = "lives == 0" }"#)?;
        let condition = table.needed("if", Live(Use::Shown));
        node.scope.needs_smooth.set(true);
        table.finish().and(condition).and_then(constant)
    }
}
