use carom_base::{Angle, Rect, Vec2};
use carom_canvas::Canvas;

/// A view of a world that is larger than the canvas, or that has other units.
///
/// ```
/// # use carom_kit::Camera;
/// let camera = Camera::new((640, 480)).looking_at((1000, 500)).zoom(2.0);
/// assert_eq!(camera.to_world((340, 240)), (1010, 500).into());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    pub(crate) screen: Vec2,
    pub(crate) center: Vec2,
    pub(crate) zoom: f64,
    angle: Angle,
    y_up: bool,
}

impl Camera {
    /// A camera for a canvas of this size, which shows the world just as the canvas would.
    pub fn new(screen: impl Into<Vec2>) -> Self {
        let screen = screen.into();
        Self { screen, center: screen / 2.0, zoom: 1.0, angle: Angle::ZERO, y_up: false }
    }

    /// With this point of the world in the middle of the canvas.
    pub fn looking_at(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// With so many of the canvas's units to one of the world's, held to the range from 10⁻⁹ to 10⁹.
    pub fn zoom(self, zoom: f64) -> Self {
        Self { zoom: if zoom > 1e-9 { zoom.min(1e9) } else { 1e-9 }, ..self }
    }

    /// Zoomed in by a factor about a point on the canvas, which goes on showing the same place.
    pub fn zoomed_at(self, point: impl Into<Vec2>, factor: f64) -> Self {
        let (point, zoomed) = (point.into(), self.zoom(self.zoom * factor));
        zoomed.looking_at(self.center + self.to_world(point) - zoomed.to_world(point))
    }

    /// Turned so that this direction in the world points right.
    pub fn angle(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// With the world's y running up the canvas, and so its angles anticlockwise.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// Moved just enough to show nothing outside the area, or centred on one too small for that.
    pub fn within(self, area: impl Into<Rect>) -> Self {
        let area = area.into();
        let play = (area.size() - self.visible().size()).max(Vec2::ZERO);
        self.looking_at(Rect::centered(area.center(), play).nearest(self.center))
    }

    /// The upright box around all that it shows of the world.
    pub fn visible(&self) -> Rect {
        let reach = |corner: Vec2| (self.to_world(corner) - self.center).abs();
        Rect::centered(
            self.center,
            reach(Vec2::ZERO).max(reach(Vec2::new(self.screen.x, 0.0))) * 2.0,
        )
    }

    /// Where a point of the world is on the canvas.
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.screen / 2.0
            + self.flipped((point.into() - self.center).rotated(-self.angle)) * self.zoom
    }

    /// Where a point on the canvas, such as the pointer, is in the world.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.center
            + self.flipped((point.into() - self.screen / 2.0) / self.zoom).rotated(self.angle)
    }

    /// Calls `draw` with the canvas in the world's units, and then puts it back as it was.
    pub fn show(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        canvas.save();
        canvas.translate(self.screen / 2.0);
        canvas.scale(self.flipped(Vec2::splat(self.zoom)));
        canvas.rotate(-self.angle);
        canvas.translate(-self.center);
        draw(canvas);
        canvas.restore();
    }

    fn flipped(&self, vector: Vec2) -> Vec2 {
        if self.y_up { Vec2::new(vector.x, -vector.y) } else { vector }
    }
}
