//! `[[text]]`.

use carom::physics::{BodyRef, limits};
use carom::{Anchor, BodyId, Canvas, Color, Look, Vec2};

use crate::kind::{Choice, Colour, Number, Vector};
use crate::mistake::Result;
use crate::place::{Point, PointKind};
use crate::quantity::Moment;
use crate::stage::Stage;
use crate::table::Table;
use crate::template::{Template, TemplateKind};
use crate::view::View;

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

#[derive(Clone, Debug)]
pub(crate) struct Text {
    words: Template,
    /// In the world; with none, it stands at its anchor's part of the canvas.
    position: Option<Point>,
    /// In pixels.
    offset: Vec2,
    anchor: Anchor,
    size: f64,
    fill: Option<Color>,
    stroke: Option<Color>,
    line_width: f64,
    alpha: f64,
    pub layer: f64,
    /// The last body above it in the file, which settles ties of layer.
    follows: Option<BodyId>,
}

impl Text {
    pub fn read(
        mut table: Table,
        stage: &Stage,
        background: Color,
        follows: Option<BodyId>,
    ) -> Result<Self> {
        let stroke = table.get("stroke", Colour)?;
        let text = Self {
            words: table.get("text", TemplateKind(stage))?.unwrap_or_default(),
            position: table.get("position", PointKind)?,
            offset: table.get("offset", Vector(limits::DISTANCE))?.unwrap_or_default(),
            anchor: table.get("anchor", ANCHOR)?.unwrap_or(Anchor::Center),
            size: table.get("size", Number(0.01..=1e4))?.unwrap_or(20.0),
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

    pub fn draw(&self, canvas: &mut Canvas, moment: Moment, view: View) {
        let size = canvas.size();
        let placed = self.position.map(|at| view.to_screen(at.within(view.span(size)), size));
        let at = placed.unwrap_or(self.anchor.within(size)) + self.offset;
        let mut label =
            canvas.text(self.words.filled(moment), at).size(self.size).anchor(self.anchor);
        if let Some(fill) = self.fill {
            label = label.fill(fill);
        }
        if let Some(stroke) = self.stroke {
            label = label.stroke(stroke).line_width(self.line_width);
        }
        label.alpha(self.alpha);
    }
}
