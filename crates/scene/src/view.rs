//! `view`: the units that the world is written in.

use carom::{Camera, Canvas, Side, Vec2};

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::parser::{Choice, Number, Source, ValueParser, constant};
use crate::schema::Schema;
use crate::table::Node;
use crate::units::{ORDINARY, Units};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The pixels to one of the solver's units of length.
    pub scale: f64,
    pub units: Units,
    y_up: bool,
}

impl View {
    pub const PIXELS: Self = Self { scale: 1.0, units: Units::SAME, y_up: false };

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
        let scale = table
            .get("scale", Number(if SMOOTH { 1e-24..=1e24 } else { ORDINARY }))?
            .unwrap_or(1.0);
        let speed = if SMOOTH { table.get("speed", Number(1e-30..=1e18))? } else { None };
        let y_up = table.get("y", Choice(&[("down", false), ("up", true)]))?.unwrap_or_default();
        table.finish()?;
        let length = if ORDINARY.contains(&scale) { 1.0 } else { scale };
        let units = Units { length, time: speed.map_or(1.0, f64::recip) };
        node.scope.needs_smooth.update(|needs| needs || speed.is_some() || length != 1.0);
        constant(View { scale: scale / length, units, y_up })
    }
}
