//! What the canvas's calls look like in pixels, judged by area, centre and extent.

use std::f64::consts::PI;

use carom_base::{Angle, Random, Rect, Vec2};
use carom_canvas::*;
use carom_raster::Raster;

const SIDE: usize = 200;

fn paint_at(scale: f64, draw: impl FnOnce(&mut Canvas)) -> Vec<[u8; 4]> {
    let frame = Frame { size: Vec2::splat(SIDE as f64 / scale), scale, ..Frame::default() };
    Raster::default().paint(frame, draw).rows().flatten().copied().collect()
}

fn paint(draw: impl FnOnce(&mut Canvas)) -> Vec<[u8; 4]> {
    paint_at(1.0, draw)
}

struct Ink {
    area: f64,
    center: Vec2,
    bounds: Rect,
}

fn measure(pixels: &[[u8; 4]]) -> Ink {
    let (mut area, mut moment) = (0.0, Vec2::ZERO);
    let mut bounds = Rect { min: Vec2::splat(f64::MAX), max: Vec2::ZERO };
    for (n, pixel) in pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        let at = Vec2::new((n % SIDE) as f64 + 0.5, (n / SIDE) as f64 + 0.5);
        area += f64::from(pixel[3]) / 255.0;
        moment += at * (f64::from(pixel[3]) / 255.0);
        bounds = Rect { min: bounds.min.min(at), max: bounds.max.max(at) };
    }
    Ink { area, center: moment / area, bounds }
}

fn ink(draw: impl FnOnce(&mut Canvas)) -> Ink {
    measure(&paint(draw))
}

#[track_caller]
fn covers(ink: Ink, area: f64, center: impl Into<Vec2>) {
    let within = 0.005 + 0.1 / area.sqrt();
    assert!((ink.area / area - 1.0).abs() < within, "the area is {}, not {area}", ink.area);
    let center = center.into();
    assert!((ink.center - center).length() < 0.15, "the centre is {}, not {center}", ink.center);
}

#[test]
fn sprites_cover_their_area_at_any_size() {
    let mut random = Random::new(1);
    for size in [0.8, 1.0, 1.5, 4.0, 15.0, 80.0].repeat(5) {
        let at = Vec2::new(random.range(90.0..110.0), random.range(90.0..110.0));
        covers(ink(|c| _ = c.circle(at, size)), PI * size * size, at);
        covers(
            ink(|c| c.fill_rect(Rect::centered(at, (2.2 * size, 2.0 * size)))),
            4.4 * size * size,
            at,
        );
    }
}

#[test]
fn sprites_are_cut_at_the_edges() {
    let middle = 4.0 * 50.0 / (3.0 * PI);
    covers(ink(|c| _ = c.circle((0, 0), 50.0)), PI * 625.0, (middle, middle));
    covers(ink(|c| _ = c.circle((200, 200), 50.0)), PI * 625.0, (200.0 - middle, 200.0 - middle));
    for reach in [1e3, 1e9] {
        covers(ink(|c| c.fill_rect((-reach, 10, 2.0 * reach, 20))), 4000.0, (100, 20));
        covers(ink(|c| _ = c.circle((100, 100), reach)), 40_000.0, (100, 100));
    }
}

#[test]
fn a_batch_looks_like_the_general_path() {
    for (count, sizes) in [(300, 5.0..35.0), (4000, 1.5..4.0)] {
        let [batched, general] = [false, true].map(|as_paths| {
            let mut random = Random::new(2);
            paint(|canvas| {
                canvas.clear(Color::hex(0x444444));
                for n in 0..count {
                    let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
                    canvas.set_fill(Color::rgba(red, green, blue, alpha));
                    let at = Vec2::new(random.range(0.0..200.0), random.range(0.0..200.0));
                    let half = Vec2::new(random.range(sizes.clone()), random.range(sizes.clone()));
                    canvas.begin_path();
                    match (n % 2 == 0, as_paths) {
                        (true, false) => _ = canvas.circle(at, half.x),
                        (true, true) => canvas.arc(at, half.x, Angle::ZERO, Angle::TURN),
                        (false, false) => canvas.fill_rect(Rect::centered(at, half * 2.0)),
                        (false, true) => canvas.rect(Rect::centered(at, half * 2.0)),
                    }
                    canvas.fill();
                }
            })
        });
        let channels =
            batched.iter().zip(&general).flat_map(|(a, b)| (0..3).map(|c| a[c].abs_diff(b[c])));
        let mean = channels.map(f64::from).sum::<f64>() / (3 * SIDE * SIDE) as f64;
        assert!(mean < 2.0, "{count} sprites differ by {mean}/255");
    }
}

#[test]
fn batches_and_paths_share_one_order() {
    let square = [(0, 0), (200, 0), (200, 200), (0, 200)].map(Vec2::from);
    for run in [1, 5000] {
        let pixels = paint(|canvas| {
            canvas.rectangle((0, 0, 200, 200)).fill(Color::LIME);
            canvas.polygon(&square).fill(Color::RED);
            (0..run).for_each(|_| _ = canvas.circle((50, 50), 9.0).fill(Color::WHITE));
            canvas.polygon(&square).fill(Color::BLUE).alpha(0.5);
        });
        assert_eq!([pixels[0], pixels[50 * SIDE + 50]], [[127, 0, 128, 255], [127, 127, 255, 255]]);
    }
}

#[test]
fn transforms_nest_and_are_restored() {
    let turned = ink(|canvas| {
        canvas.save();
        canvas.translate((100, 100));
        canvas.rotate(Angle::degrees(30.0));
        canvas.scale((2, 1));
        canvas.circle((20, 0), 10.0);
        canvas.restore();
        canvas.restore();
        canvas.set_alpha(0.0);
        canvas.fill_rect((0, 0, 9, 9));
    });
    covers(turned, 200.0 * PI, (100.0 + 20.0 * 3f64.sqrt(), 120));
    let dense = paint_at(2.0, |canvas| {
        canvas.scale((9, 9));
        canvas.set_transform([1.0, 0.0, 0.0, -1.0, 0.0, 50.0]);
        canvas.circle((20, 10), 10.0);
    });
    covers(measure(&dense), 400.0 * PI, (40, 80));
}

#[test]
fn arcs_go_the_way_they_are_told() {
    let sector = |clockwise: bool| {
        ink(|canvas| {
            canvas.move_to((100, 100));
            let draw = if clockwise { Canvas::arc } else { Canvas::arc_counterclockwise };
            draw(canvas, (100, 100), 60.0, Angle::ZERO, Angle::degrees(90.0));
            canvas.fill();
        })
    };
    covers(sector(true), 900.0 * PI, Vec2::splat(100.0 + 80.0 / PI));
    covers(sector(false), 2700.0 * PI, Vec2::splat(100.0 - 80.0 / (3.0 * PI)));
}

#[test]
fn curves_enclose_their_area() {
    let parabola = ink(|canvas| {
        canvas.line_to((40, 100));
        canvas.quadratic_curve_to((100, 0), (160, 100));
        canvas.bezier_curve_to((120, 100), (80, 100), (40, 100));
        canvas.fill();
    });
    covers(parabola, 4000.0, (100, 80));
}

#[test]
fn strokes_have_butt_caps_mitres_and_the_pen_in_force() {
    covers(ink(|c| _ = c.line((20, 50), (120, 50)).line_width(6.0)), 600.0, (70, 50));
    covers(
        ink(|c| _ = c.circle((99, 99), 50.0).stroke(Color::RED).line_width(4.0)),
        400.0 * PI,
        (99, 99),
    );
    let frame = ink(|canvas| {
        canvas.rect((50, 50, 100, 100));
        canvas.scale((10, 10));
        canvas.stroke();
    });
    covers(frame, 4000.0, (100, 100));
}

#[test]
fn what_is_not_finite_or_is_vast_does_no_harm() {
    for wrong in [f64::NAN, f64::INFINITY, -1e300] {
        let drawn = ink(|canvas| {
            canvas.circle((wrong, 5), 9.0).fill(Color::RED).stroke(Color::RED);
            canvas.circle((5, 5), wrong).fill(Color::RED).stroke(Color::RED);
            canvas.line((0, 0), (wrong, wrong));
            canvas.arrow((0, 0), (wrong, 5));
            canvas.text("x", (wrong, 5));
            canvas.text("x", (5, 5)).size(wrong);
            canvas.arc((wrong, 5), 9.0, Angle::ZERO, Angle::degrees(wrong));
            canvas.stroke();
            canvas.fill_rect((10, 10, 10, 10));
        });
        covers(drawn, 100.0, (15, 15));
    }
    covers(ink(|c| _ = c.line((-1e9, 50), (1e9, 50)).line_width(2.0)), 400.0, (100, 50));
}

#[test]
fn text_is_aligned_by_its_measure() {
    let mut width = 0.0;
    let left = ink(|canvas| {
        canvas.set_font_size(40.0);
        width = canvas.measure_text("HOH").width;
        canvas.fill_text("HOH", (100, 100));
    });
    assert!((left.bounds.center().x - (100.0 + width / 2.0)).abs() < 1.0);
    assert!((left.bounds.max.y - 100.0).abs() < 1.0, "it stands on the baseline");
    let right = ink(|canvas| {
        canvas.set_font_size(40.0);
        canvas.set_text_align(TextAlign::Right);
        canvas.set_text_baseline(TextBaseline::Middle);
        canvas.stroke_text("HOH", (100, 100));
    });
    // The middle of Inter's em square is 0.3 above the baseline, and its capitals are 0.727 high.
    let middle = Vec2::new(100.0 - width / 2.0, 100.0 + 40.0 * (0.3 - 0.727 / 2.0));
    assert!((right.bounds.center() - middle).length() < 1.0);
    assert!(right.area < 0.8 * left.area, "an outline has less ink");
}

#[test]
fn labels_are_anchored_as_a_block() {
    let centered = ink(|canvas| _ = canvas.text("HHH\nH", (100, 100)).size(30.0).centered());
    assert!((centered.bounds.center() - Vec2::splat(100.0)).length() < 1.0);
    let cornered = ink(|canvas| _ = canvas.text(42, (100, 100)).anchor(Anchor::BottomRight));
    assert!(Rect::new(75.0, 80.0, 25.0, 20.0).contains(cornered.bounds.min));
    assert!(Rect::new(95.0, 93.0, 5.0, 7.0).contains(cornered.bounds.max));
}

#[test]
fn an_edge_that_is_all_but_upright_leaves_no_specks() {
    let mut random = Random::new(8);
    for _ in 0..300 {
        let mut stray = || random.range(-1.0..1.0) * 10f64.powf(random.range(-6.0..-3.0));
        let corners = [(120.0, 20.3), (160.0, 20.3), (160.0, 180.6), (120.0, 180.6)];
        let corners = corners.map(|(x, y)| Vec2::new(x + stray(), y));
        let pixels = paint(|canvas| _ = canvas.polygon(&corners));
        for (n, pixel) in pixels.iter().enumerate().take(180 * SIDE).skip(21 * SIDE) {
            let wanted = if (120..160).contains(&(n % SIDE)) { 255 } else { 0 };
            assert!(pixel[3].abs_diff(wanted) < 8, "{pixel:?} at {n}, within {corners:?}");
        }
    }
}

#[test]
fn a_wide_opaque_rectangle_is_its_narrow_parts() {
    for (y, height) in [(10.25, 0.5), (10.5, 1.0), (20.3, 150.4), (-9.0, 300.0)] {
        let whole = paint(|canvas| _ = canvas.rectangle((10.4, y, 180.3, height)));
        let parts = paint(|canvas| {
            for (x, width) in [(10.4, 69.6), (80.0, 60.0), (140.0, 50.7)] {
                canvas.rectangle((x, y, width, height));
            }
        });
        assert!(whole.iter().zip(parts).all(|(a, b)| a[3].abs_diff(b[3]) <= 1), "{y} {height}");
    }
}

#[test]
fn a_refresh_paints_only_what_has_changed() {
    let (mut raster, frame) =
        (Raster::default(), Frame { size: (9, 9).into(), scale: 1.0, ..Frame::default() });
    let mut show = |frame, color| {
        let changes = raster.update(frame, |canvas| _ = canvas.circle((4, 4), 3.0).fill(color));
        raster.finish();
        changes
    };
    let wider = Frame { size: (10, 9).into(), ..frame };
    let shown = [
        show(frame, Color::RED),
        show(frame, Color::RED),
        show(frame, Color::BLUE),
        show(wider, Color::BLUE),
    ];
    assert_eq!((shown, raster.picture().pixel(4, 4)), ([true, false, true, true], Color::BLUE));
}
