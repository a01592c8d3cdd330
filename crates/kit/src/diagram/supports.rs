//! What holds bodies: walls, fixed surfaces and joints.

use std::f64::consts::{PI, TAU};

use carom_base::{Angle, Rect, Vec2};
use carom_canvas::{Color, LineCap, LineJoin};
use carom_game::{Look, World, draw_joint};
use carom_physics::{BodyRef, JointKind, JointRef, Shape, Side, Wall};

use super::Diagram;
use crate::Mix;

/// On the canvas: the room between the strokes that shade a fixed surface, and their depth.
const HATCH_PITCH: f64 = 9.0;
const HATCH_DEPTH: f64 = 8.0;
/// A spring's radius, in its line widths, and the straight pieces in each of its turns.
const COIL_RADIUS: f64 = 6.0;
const COIL_PIECES: u32 = 14;

impl Diagram<'_> {
    /// Draws the walls that bodies bounce off, shaded on the outside. One that meets no other runs on out of sight.
    pub fn walls(&mut self, world: &World, color: Color) {
        let (area, seen) = (world.area(), self.camera.visible());
        let is_solid = |side: Side| world.walls().get(side) == Wall::Bounce;
        let edge = |side: Side, wall: f64, beyond: f64| if is_solid(side) { wall } else { beyond };
        let min = Vec2::new(
            edge(Side::Left, area.min.x, seen.min.x),
            edge(Side::Top, area.min.y, seen.min.y),
        );
        let max = Vec2::new(
            edge(Side::Right, area.max.x, seen.max.x),
            edge(Side::Bottom, area.max.y, seen.max.y),
        );
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
        let sides = [Side::Top, Side::Right, Side::Bottom, Side::Left];
        for (side, ends) in sides.into_iter().zip(corners.array_windows::<2>()) {
            if is_solid(side) {
                let outward = self.direction(side.outward()).unit();
                self.surface(ends.map(|at| self.camera.to_screen(at)), outward, color);
            }
        }
    }

    /// Shades a body as something fixed: a line on its right-hand side, which is below one that runs to the right, and
    /// any other shape within.
    pub fn hatch(&mut self, body: BodyRef<'_, Look>) {
        let (body, color) = (body.at(self.canvas.time()), self.theme.muted);
        let outline = self.outline(body);
        if matches!(body.shape(), Shape::Line(_) | Shape::Track(_)) {
            return self.shade_line(&outline, color);
        }
        let bounds = self.on_canvas(body.bounds());
        let seen =
            Rect { min: self.screen().nearest(bounds.min), max: self.screen().nearest(bounds.max) };
        self.canvas.save();
        self.canvas.begin_path();
        if outline.is_empty() {
            self.canvas.arc(bounds.center(), bounds.size().x / 2.0, Angle::ZERO, Angle::TURN);
        }
        outline.iter().for_each(|&at| self.canvas.line_to(at));
        self.canvas.clip();
        self.canvas.begin_path();
        // Each stroke is a line x + y = c, counted from the body so that it moves with it.
        let origin = bounds.min.x + bounds.min.y;
        let [first, last] =
            [seen.min, seen.max].map(|at| ((at.x + at.y - origin) / HATCH_PITCH) as i64);
        for sum in (first..=last).map(|n| origin + n as f64 * HATCH_PITCH) {
            self.canvas.move_to((sum - seen.min.y, seen.min.y));
            self.canvas.line_to((sum - seen.max.y, seen.max.y));
        }
        self.stroke_hatching(color);
        self.canvas.restore();
    }

    /// Draws a joint, with a bracket under each pivot and over each pulley. Draw it before the bodies that it holds.
    pub fn joint(&mut self, joint: JointRef<'_, Look>) {
        let (joint, camera) = (joint.at(self.canvas.time()), self.camera);
        let (look, [from, to]) = (joint.data(), joint.ends().map(|at| camera.to_screen(at)));
        let width = look.outline_width() * camera.zoom;
        let color = look.stroke_color().unwrap_or(self.theme.muted).faded(look.opacity());
        if look.opacity() == 0.0 {
            return;
        }
        if let Some([p, q]) = joint.over().map(|over| over.map(|at| camera.to_screen(at))) {
            self.labels.avoid_polyline(&[from, p, q, to]);
            let radius = (q - p).length() / 2.0;
            if (p.y - q.y).abs() < 1.0 && radius <= 30.0 * width {
                self.bracket(p.mix(q, 0.5), radius + 6.0 * width, 3.5 * width);
            }
        } else {
            self.labels.avoid_line(from, to);
        }
        for (body, end) in joint.bodies().into_iter().zip([from, to]) {
            if let (true, Shape::Circle(radius)) = (body.is_fixed(), body.shape())
                && let radius = radius * camera.zoom
                && radius <= 6.0 * width.max(2.0)
            {
                self.bracket(end, radius + 12.0, radius.max(4.0));
            }
        }
        if joint.kind() == JointKind::Spring {
            let turns = (joint.length() / look.outline_width() / 5.0).clamp(6.0, 16.0) as u32;
            self.canvas.save();
            self.canvas.set_line_join(LineJoin::Round);
            self.canvas
                .polyline(&coil(from, to, turns, COIL_RADIUS * width))
                .stroke(color)
                .line_width(width);
            self.canvas.restore();
        } else {
            self.show(|canvas| draw_joint(canvas, joint));
        }
    }

    /// A plate from a piece of ceiling, so far above a point, that narrows to this radius around it.
    fn bracket(&mut self, at: Vec2, height: f64, radius: f64) {
        let (theme, half) = (self.theme, radius + 7.0);
        let [left, right] = [-half, half].map(|x| at + Vec2::new(x, -height));
        self.canvas.save();
        self.canvas.begin_path();
        self.canvas.move_to(right);
        self.canvas.arc(at, radius, Angle::ZERO, Angle::radians(PI));
        self.canvas.line_to(left);
        self.canvas.set_fill(theme.faint);
        self.canvas.set_stroke(theme.muted);
        self.canvas.set_line_width(1.0);
        self.canvas.fill();
        self.canvas.stroke();
        self.canvas.restore();
        let overhang = Vec2::new(14.0, 0.0);
        self.surface([left - overhang, right + overhang], Vec2::new(0.0, -1.0), theme.muted);
    }

    /// A line that is shaded on its outward side, and lies just beyond its ends' line so that bodies rest on it.
    fn surface(&mut self, ends: [Vec2; 2], outward: Vec2, color: Color) {
        let [from, to] = ends.map(|end| end + outward);
        self.canvas.save();
        self.canvas.set_line_cap(LineCap::Square);
        self.canvas.line(from, to).stroke(color).line_width(2.0);
        self.canvas.restore();
        self.labels.avoid_line(from, to);
        let is_right = (to - from).cross(outward) > 0.0;
        self.shade_line(&if is_right { [from, to] } else { [to, from] }, color);
    }

    /// Shades the right-hand side of a line, which is below one that runs to the right.
    fn shade_line(&mut self, points: &[Vec2], color: Color) {
        let screen = self.screen();
        let (mut next, reach) = (HATCH_DEPTH, screen.size().length() / 2.0 + HATCH_DEPTH);
        self.canvas.begin_path();
        for &[from, to] in points.array_windows() {
            let (length, along) = ((to - from).length(), (to - from).unit());
            let middle = (screen.center() - from).dot(along);
            let skipped = ((middle - reach - next) / HATCH_PITCH).floor().max(0.0);
            let strokes = (0..4096).map(|n| next + (skipped + f64::from(n)) * HATCH_PITCH);
            for at in strokes.take_while(|at| *at <= length.min(middle + reach)) {
                self.canvas.move_to(from + along * at);
                self.canvas.line_to(
                    from + along * (at - HATCH_DEPTH) + along.perpendicular() * HATCH_DEPTH,
                );
            }
            next = (next - length).rem_euclid(HATCH_PITCH);
        }
        self.stroke_hatching(color);
    }

    fn stroke_hatching(&mut self, color: Color) {
        self.canvas.save();
        self.canvas.set_stroke(color.faded(0.6));
        self.canvas.set_line_width(1.0);
        self.canvas.stroke();
        self.canvas.restore();
    }
}

/// A helix seen a little from one end, between two straight leads.
fn coil(from: Vec2, to: Vec2, turns: u32, radius: f64) -> Vec<Vec2> {
    let (length, along) = ((to - from).length(), (to - from).unit());
    let lead = (1.2 * radius).min(0.2 * length);
    let lean = (0.35 * length / f64::from(turns)).min(0.55 * radius);
    let pieces = turns * COIL_PIECES + COIL_PIECES / 2;
    let point = |n: u32| {
        let (sin, cos) = Angle::radians(TAU * f64::from(n) / f64::from(COIL_PIECES)).sin_cos();
        let axis = (lead + lean).mix(length - lead - lean, f64::from(n) / f64::from(pieces));
        from + along * (axis - lean * cos) + along.perpendicular() * (radius * sin)
    };
    [from].into_iter().chain((0..=pieces).map(point)).chain([to]).collect()
}
