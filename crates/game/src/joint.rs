use carom_base::{Angle, Vec2};
use carom_canvas::{Canvas, Color};
use carom_physics::{JointKind, JointRef};

use crate::Look;
use crate::pulley::{self, Wheel};

/// A joint with a [`Look`], which [`Styled`](crate::Styled) sets.
pub type Joint = carom_physics::Joint<Look>;

/// What a joint that names no colour gets: it shows on white and on black.
const COLOR: Color = Color::hex(0x64748b);
/// The straight pieces that a slack rope is drawn in.
const PIECES: u32 = 24;

/// Draws one joint as it is at the frame's time. Its sizes go by its line width.
pub fn draw_joint(canvas: &mut Canvas, joint: JointRef<'_, Look>) {
    let joint = joint.at(canvas.time());
    let (look, [from, to]) = (joint.data(), joint.ends());
    let (color, width) = (look.stroke.unwrap_or(COLOR), f64::from(look.line_width));
    let alpha = look.alpha.into();
    if let Some(over) = joint.over() {
        return draw_pulley(canvas, &joint, pulley::wheels([from, to], over, width), color);
    }
    let (points, line, dot) = match joint.kind() {
        JointKind::Pin => (Vec::new(), 0.0, 2.5),
        JointKind::Rope => (rope(from, to, joint.length(), downwards(canvas)), 1.0, 1.5),
        JointKind::Spring => (coil(from, to, joint.length(), 4.0 * width), 1.0, 1.5),
        _ => (vec![from, to], 1.75, 2.0),
    };
    canvas.polyline(&points).stroke(color).line_width(line * width).alpha(alpha);
    for end in &[from, to][usize::from(points.is_empty())..] {
        canvas.circle(*end, dot * width).fill(color).alpha(alpha);
    }
}

fn draw_pulley(canvas: &mut Canvas, joint: &JointRef<'_, Look>, wheels: Vec<Wheel>, color: Color) {
    let (width, alpha) = (f64::from(joint.data().line_width), f64::from(joint.data().alpha));
    let [first, last] = joint.ends().map(|center| Wheel { center, radius: 0.0 });
    let stops = [&[first], &wheels[..], &[last]].concat();
    let slack = (joint.length() - joint.span()).max(0.0) / (stops.len() - 1) as f64;
    for pair in stops.windows(2) {
        let [from, to] = pulley::strand(pair[0], pair[1]);
        let points = rope(from, to, (to - from).length() + slack, downwards(canvas));
        canvas.polyline(&points).stroke(color).line_width(width).alpha(alpha);
    }
    // The wheels turn by as much rope as has run over them.
    let run = -(wheels[0].center - first.center).length();
    for Wheel { center, radius } in wheels {
        let rim = canvas.circle(center, radius.abs()).fill(color.faded(0.15));
        rim.stroke(color).line_width(width).alpha(alpha);
        let spoke = Vec2::polar(radius, Angle::radians(run / radius));
        for spoke in [spoke, spoke.perpendicular()] {
            let line = canvas.line(center - spoke, center + spoke);
            line.stroke(color).line_width(width / 2.0).alpha(alpha / 2.0);
        }
    }
    for Wheel { center, radius } in stops {
        let dot = if radius == 0.0 { 1.5 } else { 2.0 };
        canvas.circle(center, dot * width).fill(color).alpha(alpha);
    }
}

/// Down the screen, which is towards the lesser y where the canvas is flipped.
fn downwards(canvas: &Canvas) -> Vec2 {
    let [a, b, c, d, ..] = canvas.get_transform();
    Vec2::new(0.0, (a * d - b * c).signum())
}

/// A parabola that sags by about as much as a rope of this length would.
fn rope(from: Vec2, to: Vec2, length: f64, down: Vec2) -> Vec<Vec2> {
    let sag = 0.45 * (length * length - (to - from).length_squared()).max(0.0).sqrt();
    let along = (0..=PIECES).map(|n| f64::from(n) / f64::from(PIECES));
    along.map(|t| from + (to - from) * t + down * (4.0 * sag * t * (1.0 - t))).collect()
}

/// A zigzag between two short straight ends, with a number of turns that doesn't change as it stretches.
fn coil(from: Vec2, to: Vec2, length: f64, radius: f64) -> Vec<Vec2> {
    let (corners, aside) =
        ((length / radius).clamp(8.0, 40.0) as u32, (to - from).unit().perpendicular());
    let on_line = |t: f64| from + (to - from) * (0.1 + 0.8 * t);
    let corner = |n: u32| {
        let side = if n.is_multiple_of(2) { radius } else { -radius };
        on_line((f64::from(n) + 0.5) / f64::from(corners)) + aside * side
    };
    [from, on_line(0.0)]
        .into_iter()
        .chain((0..corners).map(corner))
        .chain([on_line(1.0), to])
        .collect()
}
