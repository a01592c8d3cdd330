//! `view`: the units that the world is written in.

use carom::{Camera, Canvas, Side, Vec2};

use crate::diagnostic::Result;
use crate::parser::{Choice, Number, Source, ValueParser, constant};
use crate::schema::Schema;
use crate::table::Node;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The pixels to one of the world's units.
    pub scale: f64,
    y_up: bool,
}

impl View {
    pub const PIXELS: Self = Self { scale: 1.0, y_up: false };

    /// A canvas's size in the world's units.
    pub fn span(self, size: Vec2) -> Vec2 {
        size / self.scale
    }

    pub fn to_world(self, point: Vec2, size: Vec2) -> Vec2 {
        self.span(self.mirrored(point, size))
    }

    pub fn to_screen(self, point: Vec2, size: Vec2) -> Vec2 {
        self.mirrored(point * self.scale, size)
    }

    /// A direction on the screen as it is in the world, or the reverse.
    pub fn flipped(self, direction: Vec2) -> Vec2 {
        self.mirrored(direction, Vec2::ZERO)
    }

    /// −1 where the world is shown mirrored, so that what points out of the screen points into the world's plane.
    pub fn handedness(self) -> f64 {
        if self.y_up { -1.0 } else { 1.0 }
    }

    /// The world's name for the wall on this side of the screen, or the reverse.
    pub fn side(self, side: Side) -> Side {
        match side {
            Side::Top if self.y_up => Side::Bottom,
            Side::Bottom if self.y_up => Side::Top,
            side => side,
        }
    }

    /// Calls `draw` with the canvas in the world's units.
    pub fn show(self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        let size = canvas.size();
        let camera = Camera::new(size).zoom(self.scale).looking_at(self.span(size) / 2.0);
        if self.y_up { camera.y_up() } else { camera }.show(canvas, draw);
    }

    fn mirrored(self, point: Vec2, size: Vec2) -> Vec2 {
        if self.y_up { Vec2::new(point.x, size.y - point.y) } else { point }
    }
}

pub(crate) struct ViewParser;

impl ValueParser for ViewParser {
    type Value = View;

    fn schema(&self) -> Schema {
        Schema::Table
    }

    fn read_plain(&self, node: &Node) -> Result<Source<View>> {
        let mut table = node.table(r#"written as { scale = 100, y = "up" }"#)?;
        let scale = table.get("scale", Number(1e-4..=1e4))?.unwrap_or(1.0);
        let y_up = table.get("y", Choice(&[("down", false), ("up", true)]))?.unwrap_or_default();
        table.finish()?;
        constant(View { scale, y_up })
    }
}
