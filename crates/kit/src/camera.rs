use carom_base::{Angle, Rect, Vec2, gates, math};
use carom_canvas::Canvas;
use carom_game::Step;

use crate::Mix;

/// The seconds that a shake lasts.
const SHAKE_SECONDS: f64 = 0.4;
/// How fast it swings along x and y, in radians a second. They differ, so that it doesn't keep to a line.
const SHAKE_RATES: Vec2 = Vec2::new(71.0, 93.0);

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
    motion: Motion,
}

/// What a camera does from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Motion {
    bounds: Option<Rect>,
    lag: f64,
    /// Where it was as it last followed something, and that step's start and length.
    before: Option<(Vec2, f64, f64)>,
    /// The strength of the latest shake, and its time.
    shake: (f64, f64),
}

impl Motion {
    /// The strength that is left of the shake.
    fn shaking(&self, time: f64) -> f64 {
        let left = 1.0 - (time - self.shake.1) / SHAKE_SECONDS;
        if left > 0.0 { self.shake.0 * (left * left).min(1.0) } else { 0.0 }
    }
}

impl Camera {
    /// A camera for a canvas of this size, which shows the world just as the canvas would.
    pub fn new(screen: impl Into<Vec2>) -> Self {
        let screen = screen.into();
        let (center, motion) = (screen / 2.0, Motion::default());
        Self { screen, center, zoom: 1.0, angle: Angle::ZERO, y_up: false, motion }
    }

    /// For a canvas of this size instead.
    pub fn resized(self, screen: impl Into<Vec2>) -> Self {
        Self { screen: screen.into(), ..self }.confined()
    }

    /// With this point of the world in the middle of the canvas.
    pub fn looking_at(self, center: impl Into<Vec2>) -> Self {
        let motion = Motion { before: None, ..self.motion };
        Self { center: center.into(), motion, ..self }.confined()
    }

    /// With so many of the canvas's units to one of the world's, held to the range from 10⁻⁹ to 10⁹.
    pub fn zoom(self, zoom: f64) -> Self {
        Self { zoom: if zoom > 1e-9 { zoom.min(1e9) } else { 1e-9 }, ..self }.confined()
    }

    /// Zoomed in by a factor about a point on the canvas, which goes on showing the same place.
    pub fn zoomed_at(self, point: impl Into<Vec2>, factor: f64) -> Self {
        let (point, zoomed) = (point.into(), self.zoom(self.zoom * factor));
        let center = zoomed.center + self.to_world(point) - zoomed.to_world(point);
        Self { center, ..zoomed }.confined()
    }

    /// Turned so that this direction in the world points right.
    pub fn angle(self, angle: Angle) -> Self {
        Self { angle, ..self }.confined()
    }

    /// With the world's y running up the canvas, and so its angles anticlockwise.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// Moved just enough to show nothing outside the area, or centred on one too small for that. It may be moved
    /// out again, unless it is [`bounded`](Self::bounded).
    pub fn within(self, area: impl Into<Rect>) -> Self {
        let area = area.into();
        let play = (area.size() - self.visible().size()).max(Vec2::ZERO);
        Self { center: Rect::centered(area.center(), play).nearest(self.center), ..self }
    }

    /// The point of the world in the middle of the canvas.
    pub fn center(&self) -> Vec2 {
        self.center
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

    /// Calls `draw` with the canvas in the world's units, as seen [at](Self::at) the frame's moment, and then puts it
    /// back as it was.
    pub fn show(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        canvas.save();
        canvas.translate(self.screen / 2.0);
        canvas.scale(self.flipped(Vec2::splat(self.zoom)));
        canvas.rotate(-self.angle);
        canvas.translate(-self.at(canvas.time()).center);
        draw(canvas);
        canvas.restore();
    }

    fn flipped(&self, vector: Vec2) -> Vec2 {
        if self.y_up { Vec2::new(vector.x, -vector.y) } else { vector }
    }
}

/// Its motion, for a game that keeps one.
impl Camera {
    /// Kept [`within`](Self::within) this area from now on, however it is moved, zoomed or shaken.
    pub fn bounded(mut self, area: impl Into<Rect>) -> Self {
        gates::CAMERA_MOTION.open();
        self.motion.bounds = Some(area.into());
        self.confined()
    }

    /// Trailing what it [follows](Self::follow) by so many seconds. With none, as at first, it keeps that in the middle.
    pub fn lag(mut self, seconds: f64) -> Self {
        self.motion.lag = seconds;
        self
    }

    /// Moves towards a point in the course of this step. The first call jumps there, as does the first after
    /// [`looking_at`](Self::looking_at).
    pub fn follow(&mut self, step: &Step, target: impl Into<Vec2>) {
        gates::CAMERA_MOTION.open();
        let (target, lag) = (target.into(), self.motion.lag);
        if !target.is_finite() {
            return;
        }
        if self.motion.before.is_none() {
            *self = self.looking_at(target);
        }
        self.motion.before = Some((self.center, step.time, step.dt));
        let left = if lag > 0.0 { math::exp(-step.dt / lag) } else { 0.0 };
        *self = Self { center: target.mix(self.center, left), ..*self }.confined();
    }

    /// Shakes by up to so many of the canvas's units, for 0.4 s. A weaker shake doesn't cut a stronger one short.
    pub fn shake(&mut self, step: &Step, strength: f64) {
        gates::CAMERA_MOTION.open();
        if strength.is_finite() && strength > self.motion.shaking(step.time) {
            self.motion.shake = (strength, step.time);
        }
    }

    /// A still camera that shows what this one does at a moment, part way through the latest step and with its shake.
    pub fn at(mut self, time: f64) -> Self {
        let Motion { bounds, before, shake: (strength, since), .. } = self.motion;
        if bounds.is_some() || before.is_some() || strength > 0.0 {
            gates::CAMERA_MOTION.assert_open();
            if let Some((before, start, seconds)) = before.filter(|it| it.2 > 0.0) {
                self.center = before.mix(self.center, ((time - start) / seconds).clamp(0.0, 1.0));
            }
            let phase = SHAKE_RATES * (time - since);
            let swing = Vec2::new(math::sin(phase.x), math::sin(phase.y));
            self.center += swing * (self.motion.shaking(time) / self.zoom);
        }
        Self { motion: Motion::default(), ..self.confined() }
    }

    fn confined(self) -> Self {
        let Some(bounds) = self.motion.bounds else { return self };
        gates::CAMERA_MOTION.assert_open();
        self.within(bounds)
    }
}
