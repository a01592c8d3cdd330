//! The fast path for thin polylines, beside geometry and beside the general path.

use carom_base::{Angle, Random, Vec2};
use carom_canvas::{Canvas, Color, Frame};
use carom_raster::Raster;

const SIZE: (u32, u32) = (101, 99);

/// Each pixel's alpha, from 0 to 1. A long line out of sight makes a batch of whatever comes next to it.
fn coverage(batched: bool, draw: impl Fn(&mut Canvas)) -> Vec<f64> {
    let background = Color::TRANSPARENT;
    let frame = Frame { size: SIZE.into(), scale: 1.0, background, ..Frame::default() };
    let unseen: Vec<_> = (0..300).filter(|_| batched).map(|x| Vec2::from((x, -50))).collect();
    let mut raster = Raster::default();
    let picture = raster.paint(frame, |canvas| {
        canvas.polyline(&unseen);
        draw(canvas);
    });
    picture.rows().flatten().map(|pixel| f64::from(pixel[3]) / 255.0).collect()
}

/// The greatest difference between the two paths in a pixel, and the ratio of their ink.
fn compared(draw: impl Fn(&mut Canvas)) -> (f64, f64) {
    let [fast, general] = [true, false].map(|batched| coverage(batched, &draw));
    let worst = fast.iter().zip(&general).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    (worst, fast.iter().sum::<f64>() / general.iter().sum::<f64>())
}

fn towards(degrees: f64) -> Vec2 {
    let (sin, cos) = Angle::degrees(degrees).sin_cos();
    Vec2::new(cos, sin)
}

#[test]
fn a_line_covers_its_length_times_its_width_at_any_angle() {
    let middle = Vec2::new(50.3, 49.6);
    for degrees in (0..360).step_by(5).map(f64::from).chain([0.001, 179.9]) {
        for width in [0.5, 1.0, 2.0, 3.3, 8.0] {
            let points = [-40.0, -13.0, -12.9, 5.0, 40.0].map(|by| middle + towards(degrees) * by);
            let draw = |canvas: &mut Canvas| _ = canvas.polyline(&points).line_width(width);
            let area: f64 = coverage(true, draw).iter().sum();
            assert!((area / 80.0 - width).abs() < 0.09, "{area} at {degrees}°, {width} wide");
            assert!(compared(draw).0 < 0.16, "{:?} at {degrees}°, {width} wide", compared(draw));
        }
    }
}

#[test]
fn corners_and_curves_look_as_on_the_general_path() {
    for width in [1.0, 2.0, 8.0] {
        for turn in (0..180).step_by(7).map(f64::from) {
            let corner = Vec2::new(50.3, 49.6);
            let points =
                [corner - towards(20.0) * 45.0, corner, corner + towards(20.0 + turn) * 45.0];
            let found = compared(|canvas| _ = canvas.polyline(&points).line_width(width));
            assert!(found.0 < 0.5 && (found.1 - 1.0).abs() < 0.1, "{found:?}: {turn}°, {width}");
        }
        for sides in [30, 2000] {
            let at =
                |n| Vec2::splat(50.0) + towards(300.0 * f64::from(n) / f64::from(sides)) * 40.0;
            let arc: Vec<_> = (0..=sides).map(at).collect();
            let ink: f64 =
                coverage(true, |it| _ = it.polyline(&arc).line_width(width)).iter().sum();
            let area = 40.0 * 300_f64.to_radians() * width;
            assert!((ink / area - 1.0).abs() < 0.02, "{ink} for {area}, with {sides} sides");
        }
    }
}

#[test]
fn a_translucent_stroke_is_even_where_it_crosses_itself_but_not_another() {
    let mut random = Random::new(1);
    let point = |_| Vec2::new(random.range(-20.0..120.0), random.range(-20.0..120.0));
    let scribble: Vec<_> = (0..100).map(point).collect();
    for (strokes, alpha) in [(1, 0.5), (2, 0.75)] {
        let drawn = coverage(true, |canvas| {
            (0..strokes).for_each(|_| _ = canvas.polyline(&scribble).line_width(2.0).alpha(0.5));
        });
        assert!((drawn.into_iter().fold(0.0, f64::max) - alpha).abs() < 0.012);
    }
}

#[test]
fn a_line_from_far_away_is_in_its_place() {
    let points = [Vec2::new(-3e9, 10.0 - 1e9), Vec2::new(3e9, 10.0 + 1e9)];
    let near = [Vec2::new(-30.0, 0.0), Vec2::new(150.0, 60.0)];
    let [far, near] = [points, near].map(|ends| coverage(true, |it| _ = it.polyline(&ends)));
    assert!(near.iter().sum::<f64>() > 100.0);
    assert!(far.iter().zip(near).all(|(far, near)| (far - near).abs() < 0.01));
}
