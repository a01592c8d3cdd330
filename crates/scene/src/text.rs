//! `[[text]]`.

use carom::physics::{BodyRef, limits};
use carom::{Anchor, BodyId, Canvas, Color, Look, Vec2};

use crate::kind::{Choice, Colour, Number, Vector, Words};
use crate::mistake::Result;
use crate::place::{Point, PointKind};
use crate::table::Table;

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
    words: String,
    position: Point,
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
    pub fn read(mut table: Table, background: Color, follows: Option<BodyId>) -> Result<Self> {
        let anchor = table.get("anchor", ANCHOR)?.unwrap_or(Anchor::Center);
        let at_anchor = Point { pixels: Vec2::ZERO, share: anchor.within((1, 1)) };
        let mut position = table.get("position", PointKind)?.unwrap_or(at_anchor);
        position.pixels += table.get("offset", Vector(limits::DISTANCE))?.unwrap_or_default();
        let stroke = table.get("stroke", Colour)?;
        let text = Self {
            words: table.get("text", Words)?.unwrap_or_default(),
            position,
            anchor,
            size: table.get("size", Number(0.01..=1e4))?.unwrap_or(20.0),
            fill: table.get("fill", Colour)?.or(stroke.is_none().then(|| legible_on(background))),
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

    pub fn draw(&self, canvas: &mut Canvas) {
        let at = self.position.within(canvas.size());
        let mut label = canvas.text(&self.words, at).size(self.size).anchor(self.anchor);
        if let Some(fill) = self.fill {
            label = label.fill(fill);
        }
        if let Some(stroke) = self.stroke {
            label = label.stroke(stroke).line_width(self.line_width);
        }
        label.alpha(self.alpha);
    }
}

/// White on a dark background, and otherwise black.
fn legible_on(background: Color) -> Color {
    let [red, green, blue, alpha] = background.to_rgba().map(f64::from);
    let dark = alpha > 0.0 && 0.3 * red + 0.59 * green + 0.11 * blue < 128.0;
    if dark { Color::WHITE } else { Color::BLACK }
}
