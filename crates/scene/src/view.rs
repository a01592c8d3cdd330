//! `view`: the units that the world is written in.

use carom::{Camera, Canvas, Side, Vec2};

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::parser::{Choice, Number, Pair, Source, ValueParser, constant};
use crate::schema::Schema;
use crate::table::Node;
use crate::units::{ORDINARY, Units};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The pixels to one of the solver's units of length.
    pub scale: f64,
    pub units: Units,
    y_up: bool,
    /// The pixel that the world's origin is at, if not a corner.
    origin: Option<Vec2>,
    /// The scene's own size, where a layout makes the canvas larger.
    pub stage: Option<Vec2>,
    /// Where a shot, a layout or an origin has put the world: the stage's corner on the canvas, and its camera.
    lens: Option<(Vec2, Camera)>,
}

impl View {
    pub const PIXELS: Self =
        Self { scale: 1.0, units: Units::SAME, y_up: false, origin: None, stage: None, lens: None };

    /// A canvas's size in the world's units.
    pub fn span(self, size: Vec2) -> Vec2 {
        self.stage.filter(|_| SMOOTH).unwrap_or(size) / self.scale
    }

    /// The least x and y of the world that a canvas of this size shows, with no shot.
    pub fn corner(self, size: Vec2) -> Vec2 {
        let origin = self.origin.filter(|_| SMOOTH);
        origin.map_or(Vec2::ZERO, |at| -self.mirrored(at, self.stage.unwrap_or(size)) / self.scale)
    }

    /// The camera that shows all that on a stage of this size.
    pub fn camera(self, size: Vec2, stage: Vec2) -> Camera {
        let zoom =
            self.stage.filter(|_| SMOOTH).map_or(self.scale, |own| self.scale * stage.x / own.x);
        let camera =
            Camera::new(stage).zoom(zoom).looking_at(self.corner(size) + self.span(size) / 2.0);
        if self.y_up { camera.y_up() } else { camera }
    }

    /// It as seen by the camera of a stage that has its corner here.
    pub fn through(self, corner: Vec2, camera: Camera) -> Self {
        Self { lens: Some((corner, camera)), ..self }
    }

    pub fn to_world(self, point: Vec2, size: Vec2) -> Vec2 {
        match self.lens.filter(|_| SMOOTH) {
            Some((corner, camera)) => camera.to_world(point - corner),
            None => self.span(self.mirrored(point, size)),
        }
    }

    pub fn to_screen(self, point: Vec2, size: Vec2) -> Vec2 {
        match self.lens.filter(|_| SMOOTH) {
            Some((corner, camera)) => camera.to_screen(point) + corner,
            None => self.mirrored(point * self.scale, size),
        }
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
        let (corner, camera) =
            self.lens.filter(|_| SMOOTH).unwrap_or((Vec2::ZERO, self.camera(size, size)));
        canvas.save();
        canvas.translate(corner);
        camera.show(canvas, draw);
        canvas.restore();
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
        let origin = table.showing("origin", Pair(Number::ANY))?;
        table.finish()?;
        let length = if ORDINARY.contains(&scale) { 1.0 } else { scale };
        let units = Units { length, time: speed.map_or(1.0, f64::recip) };
        node.scope.needs_smooth.update(|needs| needs || speed.is_some() || length != 1.0);
        constant(View { scale: scale / length, units, y_up, origin, ..View::PIXELS })
    }
}
