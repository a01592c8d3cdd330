//! The drawings that the frame workloads are made of, at 1280 × 720. Each is the same every time.

use std::hint::black_box;

use carom::{Angle, Canvas, Color, Image, Random, Vec2};
use carom_canvas::Frame;
use carom_raster::Raster;

pub const SIZE: [u16; 2] = [1280, 720];

/// Paints a frame from black, and records its display list first.
pub fn paint(raster: &mut Raster, draw: impl FnOnce(&mut Canvas)) {
    let size = SIZE.into();
    let frame = Frame { size, scale: 1.0, background: Color::BLACK, ..Frame::default() };
    black_box(raster.paint(frame, draw));
}

/// Where a mark is, and how it looks.
#[derive(Clone, Copy)]
pub struct Mark {
    pub at: Vec2,
    /// In radians.
    pub turn: f64,
    /// From 0.5 to 1.5.
    pub scale: f64,
    pub color: Color,
}

pub fn scattered(count: usize) -> Vec<Mark> {
    let mut random = Random::new(1);
    let mark = |_| {
        let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
        Mark {
            at: random.point_in((0, 0, SIZE[0], SIZE[1])),
            turn: random.range(0.0..6.3),
            scale: random.range(0.5..1.5),
            color: Color::rgba(red, green, blue, alpha | 0x40),
        }
    };
    (0..count).map(mark).collect()
}

pub fn circles(canvas: &mut Canvas, marks: &[Mark], radius: f64) {
    marks.iter().for_each(|mark| _ = canvas.circle(mark.at, radius * mark.scale).fill(mark.color));
}

/// The pixels of a ball with a soft edge, 32 × 32.
pub fn ball_pixels() -> Vec<u8> {
    let pixel = |n: u32| {
        let (x, y) = (n % 32, n / 32);
        let inside = 16.0 - (Vec2::from((x, y)) - Vec2::splat(15.5)).length();
        [8 * x as u8, 8 * y as u8, 200, (inside * 128.0) as u8]
    };
    (0..32 * 32).flat_map(pixel).collect()
}

pub fn ball() -> Image {
    Image::from_rgba(32, 32, ball_pixels()).expect("its size is right")
}

pub fn images(canvas: &mut Canvas, marks: &[Mark], image: &Image) {
    for &Mark { at, turn, scale, .. } in marks {
        canvas.set_transform([scale, 0.0, 0.0, scale, at.x, at.y]);
        canvas.rotate(Angle::radians(turn));
        canvas.image_at(image, (-16, -16));
    }
    canvas.reset_transform();
}

/// Leaves of two curves, 30 to 90 px long, filled and outlined.
pub fn leaves(canvas: &mut Canvas, marks: &[Mark]) {
    canvas.set_line_width(2.0);
    canvas.set_stroke(Color::WHITE);
    for &Mark { at, turn, scale, color } in marks {
        let along = Vec2::polar(30.0 * scale, Angle::radians(turn));
        let across = along.perpendicular();
        canvas.begin_path();
        canvas.move_to(at - along);
        canvas.bezier_curve_to(at - along + across, at + across, at + along);
        canvas.bezier_curve_to(at - across, at - along - across, at - along);
        canvas.set_fill(color);
        canvas.fill();
        canvas.stroke();
    }
}

pub fn labels(canvas: &mut Canvas, marks: &[Mark]) {
    for (n, mark) in marks.iter().enumerate() {
        let label = canvas.text(format_args!("Ball {n} has speed 4.25 m/s"), mark.at);
        label.centered().size(16.0 * mark.scale).fill(mark.color);
    }
}
