//! `[[text]]`.

use std::collections::BinaryHeap;
use std::fmt::Display;
use std::rc::Rc;

use carom::physics::{BodyRef, limits};
use carom::{Anchor, BodyId, Canvas, Color, Font, Label, Look, Random, Rect, TextAlign, Vec2};

use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::draw::{Draw, Source};
use crate::feature::SMOOTH;
use crate::font;
use crate::names::Subject;
use crate::parser::{Choice, Colour, Number, Vector, Words};
use crate::place::{Point, PointParser};
use crate::show::{Cue, MathTemplate, Sight};
use crate::table::Table;
use crate::template::{Template, TemplateParser};

/// In a themed scene, the pixels between the edge and text that is anchored there.
const MARGIN: f64 = 16.0;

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
    math: Option<MathTemplate>,
    cue: Option<Cue>,
    is_themed: bool,
    /// The body that it stands beside.
    follow: Option<Subject>,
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
    above: Option<BodyId>,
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
        above: Option<BodyId>,
    ) -> Result<Self> {
        let stroke = table.get("stroke", Colour)?;
        table.has_units = true;
        let position = table.source("position", PointParser)?.map(Rc::new);
        table.has_units = false;
        let (scope, font) = (table.node.scope, font::read(&mut table, assets)?);
        let ink = scope.theme().map_or(background.contrast(), |theme| theme.ink);
        let follow = table.showing("follow", Words)?;
        let find =
            |name: String| Subject::find_bodies(&name, &table.key("follow"), &scope.state(), 0);
        let follow = follow.map(find).transpose()?;
        for [one, other] in [["text", "math"], ["position", "follow"]] {
            if SMOOTH && table.node.has(one) && table.node.has(other) {
                return Err(table
                    .key(other)
                    .error(format_args!("takes the place of `{one}`"), "keep one"));
            }
        }
        let text = Self {
            words: table.get("text", TemplateParser)?.unwrap_or_default(),
            math: table.showing("math", MathTemplate::parser(assets))?,
            cue: Cue::read(&mut table)?,
            is_themed: scope.theme().is_some(),
            follow,
            position,
            offset: table.get("offset", Vector(limits::DISTANCE))?.unwrap_or_default(),
            anchor: table
                .get("anchor", ANCHOR)?
                .unwrap_or(follow.map_or(Anchor::Center, |_| Anchor::Bottom)),
            size: table.get("size", Number(0.01..=1e4))?.unwrap_or(20.0),
            font: if scope.theme().is_some() { font.tabular() } else { font },
            width: table.get("width", Number(1.0..=1e6))?,
            align: table.get("align", ALIGN)?,
            line_height: table.get("line_height", Number(0.1..=100.0))?,
            fill: table.get("fill", Colour)?.or(stroke.is_none().then_some(ink)),
            stroke,
            line_width: table.get("line_width", Number(0.0..=1e4))?.unwrap_or(1.0),
            alpha: table.get("alpha", Number::SHARE)?.unwrap_or(1.0),
            layer: table.get("layer", Number::ANY)?.unwrap_or(1.0),
            above,
        };
        table.finish().map(|()| text)
    }

    #[inline]
    pub fn is_behind(&self, body: &BodyRef<'_, Look>) -> bool {
        self.layer < body.layer() || (self.layer == body.layer() && self.above < Some(body.id()))
    }

    /// Draws it, and in a themed scene gives the area that it took.
    pub fn draw(&self, canvas: &mut Canvas, sight: &Sight) -> Option<Rect> {
        let alpha = Some(self.alpha * sight.alpha(&self.cue))
            .filter(|it| *it > 0.0 || self.alpha == 0.0)?;
        let at = self.place(sight)? + self.offset;
        if let Some(math) = self.math.as_ref().filter(|_| SMOOTH) {
            let (math, color) =
                (math.filled(sight.moment)?, self.fill.or(self.stroke)?.faded(alpha));
            let size = self.size.min(self.room(sight).unwrap_or(f64::MAX) / math.size().x);
            let area = self.kept_in(math.size() * size, at, sight);
            return Some(math.draw(canvas, area.min, Anchor::TopLeft, size, color));
        }
        let words = self.words.filled(sight.moment);
        let area = (SMOOTH && self.is_themed).then(|| {
            self.kept_in(self.label(canvas, &words, at, sight).measure().size(), at, sight)
        });
        let at = area.map_or(at, |area| area.min + self.anchor.within(area.size()));
        let mut label = self.label(canvas, &words, at, sight);
        if let Some(fill) = self.fill {
            label = label.fill(fill);
        }
        if let Some(stroke) = self.stroke {
            label = label.stroke(stroke).line_width(self.line_width);
        }
        label.alpha(alpha);
        area
    }

    /// Where its anchor is on the stage, before its offset.
    fn place(&self, Sight { moment, view, size, .. }: &Sight) -> Option<Vec2> {
        if let Some(subject) = self.follow.filter(|_| SMOOTH) {
            // It stands off the side of the body that its anchor faces.
            let Rect { min, max } = moment.bodies(subject.bodies(moment)).last()?.bounds();
            let [a, b] = [min, max].map(|corner| view.to_screen(corner, *size));
            let around = Rect { min: a.min(b), max: a.max(b) }.grown((6, 6));
            return Some(around.max - self.anchor.within(around.size()));
        }
        let Some(position) = &self.position else {
            let margin = Vec2::splat(if SMOOTH && self.is_themed { MARGIN } else { 0.0 });
            return Some(margin + self.anchor.within(*size - margin * 2.0));
        };
        let at = Draw::values(*moment, Random::new(0), &**position).ok()?;
        Some(view.to_screen(at.within(view.span(*size)), *size))
    }

    /// The width that it must keep to.
    fn room(&self, sight: &Sight) -> Option<f64> {
        self.width.or((SMOOTH && self.is_themed).then(|| (sight.size.x - 2.0 * MARGIN).max(1.0)))
    }

    /// The area of this size that is anchored at a point. If it follows a body that is in sight, it is kept on the stage.
    fn kept_in(&self, size: Vec2, at: Vec2, sight: &Sight) -> Rect {
        let stage = Rect { min: Vec2::ZERO, max: sight.size };
        let center = at - self.anchor.within(size) + size / 2.0;
        let room = Rect::centered(
            stage.center(),
            (sight.size - size - Vec2::splat(MARGIN)).max(Vec2::ZERO),
        );
        let is_kept =
            self.follow.is_some() && stage.grown((MARGIN, MARGIN)).contains(at - self.offset);
        Rect::centered(if is_kept { room.nearest(center) } else { center }, size)
    }

    fn label<'a>(
        &self,
        canvas: &'a mut Canvas,
        words: &dyn Display,
        at: Vec2,
        sight: &Sight,
    ) -> Label<'a> {
        let label = canvas.text(words, at).anchor(self.anchor).size(self.size).font(&self.font);
        let label = self.room(sight).into_iter().fold(label, Label::width);
        let label = self.align.into_iter().fold(label, Label::align);
        self.line_height.into_iter().fold(label, Label::line_height)
    }
}
