//! Where a pulley's wheels and rope are drawn.
//!
//! ```text
//!    ╭─╮      ╭╮────────╭╮
//!   P│ │Q    P╰╯        ╰╯Q     The wheels lie between the two points, so that a rope
//!    │ │      │          │      that hangs straight down leaves from the point itself.
//! ```

use std::f64::consts::SQRT_2;

use carom_base::Vec2;

/// In line widths: the least radius of a wheel, the greatest of a single one, and that of each of two.
const SMALLEST: f64 = 3.0;
const LARGEST: f64 = 30.0;
const PAIRED: f64 = 8.0;

/// A circle that the rope runs around: clockwise if its radius is positive. An end of the rope has none.
#[derive(Clone, Copy)]
pub(crate) struct Wheel {
    pub center: Vec2,
    pub radius: f64,
}

/// One wheel that spans the two points, or if they are far apart, one at each.
pub(crate) fn wheels([from, to]: [Vec2; 2], [p, q]: [Vec2; 2], width: f64) -> Vec<Wheel> {
    let (half, along) = ((q - p).length() / 2.0, (q - p).unit());
    let (arriving, leaving) = ((p - from).unit(), (to - q).unit());
    let turns = [arriving.cross(along), along.cross(leaving)];
    if half > 0.0 && half <= LARGEST * width && (along.x.abs() - along.y.abs()).abs() < 1e-6 {
        // Points on a diagonal are a quarter of a turn apart, as at the edge of a table.
        let signed = half.copysign(turns[0] + turns[1]);
        vec![Wheel {
            center: (p + q) / 2.0 + along.perpendicular() * signed,
            radius: signed * SQRT_2,
        }]
    } else if half <= LARGEST * width {
        let turn = if half > 0.0 { turns[0] + turns[1] } else { arriving.cross(leaving) };
        vec![Wheel { center: (p + q) / 2.0, radius: half.max(SMALLEST * width).copysign(turn) }]
    } else {
        let radius = PAIRED * width;
        let wheel = |(center, turn)| Wheel { center, radius: radius.copysign(turn) };
        [(p + along * radius, turns[0]), (q - along * radius, turns[1])].map(wheel).into()
    }
}

/// The ends of the rope from one wheel to the next, which is a tangent of both.
pub(crate) fn strand(first: Wheel, second: Wheel) -> [Vec2; 2] {
    let way = second.center - first.center;
    let sine =
        ((second.radius - first.radius) / way.length().max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
    let inwards = way.unit().perpendicular() * (1.0 - sine * sine).sqrt() + way.unit() * sine;
    [first, second].map(|wheel| wheel.center - inwards * wheel.radius)
}
