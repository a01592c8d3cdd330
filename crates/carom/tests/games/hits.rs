//! Hit tests.

use carom::Path;
use carom::prelude::*;
use carom_canvas::Frame;

/// Runs `test` on a canvas with two pixels to a unit.
fn on_canvas(test: impl FnOnce(&mut Canvas)) {
    let frame = Frame { size: (100, 100).into(), scale: 2.0, ..Frame::default() };
    carom_raster::Raster::default().record(frame, test);
}

#[test]
fn a_point_is_in_a_path_by_its_rule_and_on_its_edge() {
    let rings = Path::from_svg("M0 0h40v40h-40z M10 10h20v20h-20").unwrap();
    let points =
        [(5.0, 5.0), (20.0, 20.0), (40.0, 40.0), (10.0, 20.0), (40.01, 0.0), (f64::NAN, 5.0)];
    let inside = |rule| points.map(|at| rings.contains(at, rule));
    assert_eq!(inside(FillRule::NonZero), [true, true, true, true, false, false]);
    assert_eq!(inside(FillRule::EvenOdd), [true, false, true, true, false, false]);
    assert!(!Path::new().contains((0, 0), FillRule::NonZero));
}

#[test]
fn the_point_is_not_transformed() {
    on_canvas(|canvas| {
        canvas.translate((50, 50));
        canvas.arc((0, 0), 10.0, Angle::ZERO, Angle::TURN);
        canvas.scale((3, 3));
        for degrees in (0..360).step_by(7) {
            let at =
                |radius| Vec2::splat(50.0) + Vec2::polar(radius, Angle::degrees(degrees.into()));
            assert_eq!([9.999, 10.001].map(|r| canvas.is_point_in_path(at(r))), [true, false]);
            let stroked = [8.49, 8.51, 11.49, 11.51].map(|r| canvas.is_point_in_stroke(at(r)));
            assert_eq!(stroked, [false, true, true, false], "at {degrees}°");
        }
    });
}

#[test]
fn a_stroke_is_hit_on_its_dashes_and_caps() {
    on_canvas(|canvas| {
        canvas.move_to((10, 50));
        canvas.line_to((90, 50));
        canvas.set_line_width(4.0);
        canvas.set_line_cap(LineCap::Square);
        canvas.set_line_dash(&[10.0]);
        let hits = [7, 9, 21, 25, 29].map(|x| canvas.is_point_in_stroke((x, 51)));
        assert_eq!(hits, [false, true, true, false, true]);
    });
}
