//! A textbook's figure of a world. Shapes go by the camera, while lines and words keep their size on the canvas.

mod grid;
mod labels;
mod mark;
mod quantity;
mod scales;
mod strobe;
mod supports;
mod vectors;

use carom_base::{Angle, Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color};
use carom_game::Look;
use carom_physics::{BodyRef, Shape};

pub use self::grid::Grid;
use self::labels::{FONT, Labels};
pub use self::mark::Mark;
pub use self::{quantity::Quantity, scales::ArrowScales, strobe::Strobe, vectors::Arrow};
use crate::{Camera, Caption, Theme};

/// Draws over a world as a textbook would. Its labels are drawn when it is dropped, each where it hides least.
///
/// ```
/// # use carom_canvas::Canvas;
/// # use carom_game::{Game, World};
/// # use carom_kit::{Camera, Diagram, Grid, Mark, Theme};
/// # fn draw(canvas: &mut Canvas, world: &World) {
/// let camera = Camera::new(canvas.size()).zoom(100.0).looking_at((3, 2)).y_up();
/// let mut diagram = Diagram::new(canvas, camera, Theme::LIGHT);
/// Grid::new().numbers().unit("m").draw(&mut diagram);
/// diagram.show(|canvas| world.draw(canvas));
/// Mark::ruler((1, 1), (4, 1)).label("3 m").draw(&mut diagram);
/// # }
/// ```
pub struct Diagram<'a> {
    canvas: &'a mut Canvas,
    camera: Camera,
    theme: Theme,
    alpha: f64,
    labels: Labels,
}

impl<'a> Diagram<'a> {
    /// One on a canvas that the camera hasn't been applied to.
    pub fn new(canvas: &'a mut Canvas, camera: Camera, theme: Theme) -> Self {
        let camera = camera.at(canvas.time());
        canvas.save();
        Self { canvas, camera, theme, alpha: 1.0, labels: Labels::default() }
    }

    /// The canvas, in its own units.
    pub fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }

    /// Calls `draw` with the canvas in the world's units.
    pub fn show(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.camera.show(self.canvas, draw);
    }

    /// Sets the opacity of what follows, labels included.
    pub fn set_alpha(&mut self, alpha: f64) {
        self.alpha = alpha;
        self.canvas.set_alpha(alpha);
    }

    /// Keeps labels off this area of the canvas.
    pub fn avoid(&mut self, area: impl Into<Rect>) {
        self.labels.avoid(area.into());
    }

    /// Keeps labels off a body. Unless it is a circle or an upright rectangle, that is off its outline.
    pub fn avoid_body(&mut self, body: BodyRef<'_, Look>) {
        let body = body.at(self.canvas.time());
        match body.shape() {
            Shape::Rect(_) if body.angle() == Angle::ZERO => {
                self.avoid(self.on_canvas(body.bounds()));
            }
            Shape::Circle(_) => self.avoid(self.on_canvas(body.bounds())),
            _ => self.labels.avoid_polyline(&self.outline(body)),
        }
    }

    /// A body's corners on the canvas, which end where they began unless it is a line or a track. A circle has none.
    fn outline(&self, body: BodyRef<'_, Look>) -> Vec<Vec2> {
        let Vec2 { x, y } = body.shape().half_size();
        let corners = [(-x, -y), (x, -y), (x, y), (-x, y)].map(Vec2::from);
        let (points, is_closed): (&[Vec2], _) = match body.shape() {
            Shape::Line(points) => (points, false),
            Shape::Track(track) => (track.outline(), false),
            Shape::Polygon(points) => (points, true),
            Shape::Circle(_) => (&[], true),
            _ => (&corners, true),
        };
        let place = |at: &Vec2| self.camera.to_screen(body.position() + at.rotated(body.angle()));
        points.iter().chain(points.first().filter(|_| is_closed)).map(place).collect()
    }

    /// Names a body: on it if there is room, and otherwise beside it.
    pub fn label(&mut self, body: BodyRef<'_, Look>, label: impl Into<Caption>) {
        let (body, label) = (body.at(self.canvas.time()), label.into());
        let middle = self.camera.to_screen(body.center_of_mass());
        let whole = label.measure(self.canvas, 1.0);
        let fits = |font: &f64| {
            let half = Vec2::new(whole.x * font / 2.0 + 1.0, whole.y * font / 3.0);
            let corners = [half, -half, Vec2::new(half.x, -half.y), Vec2::new(-half.x, half.y)];
            corners.into_iter().all(|corner| body.contains(self.camera.to_world(middle + corner)))
        };
        if let Some(font) = [FONT, FONT - 2.0].into_iter().find(fits) {
            let color = body.data().fill_color().map_or(self.theme.ink, Color::contrast);
            label.draw(self.canvas, middle, Anchor::Center, font, color);
        } else {
            self.annotate(
                label,
                self.on_canvas(body.bounds()),
                Vec2::new(0.0, -1.0),
                self.theme.ink,
            );
        }
    }

    /// Adds a label beside a part of the canvas, if that is in sight, on the side that `toward` points to if it can.
    fn annotate(&mut self, label: Caption, beside: Rect, toward: Vec2, color: Color) {
        if !label.is_empty() && self.screen().grown((1, 1)).overlaps(beside.grown((1, 1))) {
            self.labels.add(label, beside, toward, color.faded(self.alpha));
        }
    }

    fn screen(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.camera.screen }
    }

    fn on_canvas(&self, area: Rect) -> Rect {
        let [a, b] = [area.min, area.max].map(|corner| self.camera.to_screen(corner));
        Rect { min: a.min(b), max: a.max(b) }
    }

    /// A vector of the world's as it is on the canvas.
    fn direction(&self, vector: Vec2) -> Vec2 {
        self.camera.looking_at(Vec2::ZERO).to_screen(vector) - self.camera.screen / 2.0
    }
}

impl Drop for Diagram<'_> {
    fn drop(&mut self) {
        self.canvas.restore();
        let screen = self.screen();
        std::mem::take(&mut self.labels).draw(self.canvas, screen, &self.theme);
    }
}
