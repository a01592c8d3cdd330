use carom_base::Vec2;
use carom_canvas::{Canvas, Color};
use carom_physics::{JointKind, JointRef};

use crate::Look;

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
    let (points, line, dot) = match joint.kind() {
        JointKind::Pin => (Vec::new(), 0.0, 2.5),
        JointKind::Rope => (rope(from, to, joint.length(), downwards(canvas)), 1.0, 1.5),
        JointKind::Spring => (coil(from, to, joint.length(), 4.0 * width), 1.0, 1.5),
        _ => (vec![from, to], 1.75, 2.0),
    };
    let alpha = look.alpha.into();
    canvas.polyline(&points).stroke(color).line_width(line * width).alpha(alpha);
    for end in &[from, to][usize::from(points.is_empty())..] {
        canvas.circle(*end, dot * width).fill(color).alpha(alpha);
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
