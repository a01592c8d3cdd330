use std::f64::consts::PI;

use carom_base::{Angle, Vec2};
use carom_canvas::*;

use super::Expect::{self, *};
use super::pictures;

const INK: Color = Color::BLACK;
const NONE: Color = Color::TRANSPARENT;

pictures![
    a_turned_ellipse,
    a_whole_turn_backwards_is_a_circle,
    arc_to_rounds_a_corner,
    radii_that_are_too_large_shrink_together,
    a_mirrored_rectangle_mirrors_its_corners,
    fill_rules,
    caps,
    joins,
    a_pen_wider_than_its_path_leaves_no_hole,
    a_pen_wider_than_its_curve_sweeps_both_sides,
    lines_of_no_length_have_no_caps,
    dashes_follow_a_circle,
    dashes_of_no_length_are_dots,
    the_last_dash_joins_the_first,
    a_line_goes_on_from_the_start_of_a_closed_part,
    kept_paths_leave_the_current_one_alone,
    clips_intersect_and_are_restored,
    clear_keeps_the_clip,
    clear_rect_obeys_only_the_transform_and_clip,
    what_is_not_finite_draws_nothing,
];

fn a_turned_ellipse(c: &mut Canvas) -> Vec<Expect> {
    c.ellipse((50, 50), (45, 15), Angle::degrees(45.0), Angle::ZERO, Angle::TURN);
    c.fill();
    vec![Area(PI * 45.0 * 15.0), Pixel(78, 78, INK), Pixel(70, 30, NONE)]
}

fn a_whole_turn_backwards_is_a_circle(c: &mut Canvas) -> Vec<Expect> {
    c.arc_counterclockwise((50, 50), 40.0, Angle::ZERO, Angle::radians(2.0 * PI));
    c.fill();
    vec![Area(PI * 1600.0)]
}

fn arc_to_rounds_a_corner(c: &mut Canvas) -> Vec<Expect> {
    c.move_to((10, 10));
    c.arc_to((90, 10), (90, 90), 60.0);
    c.line_to((90, 90));
    c.line_to((10, 90));
    c.fill();
    vec![Area(6400.0 - 3600.0 * (1.0 - PI / 4.0)), Pixel(80, 20, NONE), Pixel(70, 30, INK)]
}

fn radii_that_are_too_large_shrink_together(c: &mut Canvas) -> Vec<Expect> {
    c.round_rect((0, 20, 100, 60), [Vec2::new(500.0, 300.0)]);
    c.fill();
    vec![Area(PI * 50.0 * 30.0)]
}

fn a_mirrored_rectangle_mirrors_its_corners(c: &mut Canvas) -> Vec<Expect> {
    c.round_rect((100, 0, -100, 100), [40.0, 0.0, 0.0, 0.0]);
    c.fill();
    vec![Pixel(96, 3, NONE), Pixel(3, 3, INK), Pixel(96, 96, INK), Pixel(3, 96, INK)]
}

fn fill_rules(c: &mut Canvas) -> Vec<Expect> {
    let rings = Path::from_svg("M0 0h40v40h-40z M10 10h20v20h-20z").unwrap();
    c.fill_path(&rings);
    c.set_fill_rule(FillRule::EvenOdd);
    c.translate((50, 0));
    c.fill_path(&rings);
    c.translate((0, 50));
    c.clip_path(&rings);
    c.fill_rect((-50, -50, 100, 100));
    vec![Area(1600.0 + 2.0 * 1200.0), Pixel(20, 20, INK), Pixel(70, 20, NONE), Pixel(70, 70, NONE)]
}

fn caps(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_width(20.0);
    for (cap, y) in [(LineCap::Butt, 15), (LineCap::Round, 50), (LineCap::Square, 85)] {
        c.set_line_cap(cap);
        c.line((30, y), (70, y));
    }
    let round = [Pixel(77, 50, INK), Pixel(78, 58, NONE)];
    [Area(2400.0 + 100.0 * PI + 400.0), Pixel(71, 15, NONE), Pixel(78, 93, INK)]
        .into_iter()
        .chain(round)
        .collect()
}

fn joins(c: &mut Canvas) -> Vec<Expect> {
    let corner = [(0, 10), (30, 10), (30, 40)].map(Vec2::from);
    c.set_line_width(20.0);
    // A right angle's mitre is √2 widths long.
    let styles = [
        (LineJoin::Miter, 1.42),
        (LineJoin::Miter, 1.41),
        (LineJoin::Round, 9.0),
        (LineJoin::Bevel, 9.0),
    ];
    for (n, (join, limit)) in styles.into_iter().enumerate() {
        c.set_transform([1.0, 0.0, 0.0, 1.0, (n % 2 * 50) as f64, (n / 2 * 50) as f64]);
        c.set_line_join(join);
        c.set_miter_limit(limit);
        c.polyline(&corner);
    }
    vec![
        Pixel(38, 1, INK),
        Pixel(86, 3, NONE),
        Pixel(35, 53, INK),
        Pixel(38, 51, NONE),
        Pixel(86, 53, NONE),
    ]
}

fn a_pen_wider_than_its_path_leaves_no_hole(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_width(70.0);
    c.set_line_join(LineJoin::Round);
    c.polygon(&[(45, 45), (55, 45), (55, 55), (45, 55)].map(Vec2::from)).stroke(INK);
    vec![Area(100.0 + 40.0 * 35.0 + PI * 35.0 * 35.0), Block([25, 25, 75, 75], INK)]
}

fn a_pen_wider_than_its_curve_sweeps_both_sides(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_width(70.0);
    c.arc((50, 50), 10.0, Angle::ZERO, Angle::degrees(90.0));
    c.stroke();
    vec![Pixel(70, 70, INK), Pixel(40, 40, INK), Pixel(70, 40, NONE), Pixel(40, 70, NONE)]
}

fn lines_of_no_length_have_no_caps(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_width(30.0);
    c.set_line_cap(LineCap::Round);
    c.line((30, 30), (30, 30));
    c.stroke_rect((70, 70, 0, 0));
    vec![Area(0.0)]
}

fn dashes_follow_a_circle(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_dash(&[40.0 * PI / 4.0]);
    c.set_line_dash_offset(40.0 * PI / 8.0);
    c.circle((50, 50), 40.0).stroke(INK).line_width(10.0);
    vec![Area(PI * 400.0), Pixel(90, 50, INK), Pixel(50, 10, INK), Pixel(78, 78, NONE)]
}

fn dashes_of_no_length_are_dots(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_dash(&[0.0, 25.0]);
    c.set_line_cap(LineCap::Round);
    c.line((12, 50), (95, 50)).line_width(20.0);
    vec![Pixel(12, 50, INK), Pixel(24, 50, NONE), Pixel(37, 57, INK), Pixel(87, 50, INK)]
}

fn the_last_dash_joins_the_first(c: &mut Canvas) -> Vec<Expect> {
    c.set_line_width(10.0);
    c.set_line_dash(&[40.0, 20.0]);
    c.set_line_dash_offset(20.0);
    c.stroke_rect((20, 20, 60, 60));
    vec![Area(1600.0), Pixel(16, 16, INK), Pixel(50, 20, NONE)]
}

fn a_line_goes_on_from_the_start_of_a_closed_part(c: &mut Canvas) -> Vec<Expect> {
    c.rect((50, 50, 40, 40));
    c.quadratic_curve_to((30, 50), (10, 50));
    c.set_line_width(4.0);
    c.stroke();
    vec![Pixel(20, 50, INK), Pixel(30, 70, NONE)]
}

fn kept_paths_leave_the_current_one_alone(c: &mut Canvas) -> Vec<Expect> {
    let mut square = Path::new();
    square.rect((0, 0, 10, 10));
    let mut pair = square.transformed([2.0, 0.0, 0.0, 2.0, 70.0, 70.0]);
    pair.add_path(&square);
    c.rect((40, 40, 20, 20));
    c.path(&pair).fill(Color::RED);
    c.fill();
    vec![Area(900.0), Pixel(5, 5, Color::RED), Pixel(88, 88, Color::RED), Pixel(50, 50, INK)]
}

fn clips_intersect_and_are_restored(c: &mut Canvas) -> Vec<Expect> {
    c.rect((0, 0, 50, 100));
    c.clip();
    c.save();
    c.begin_path();
    c.arc((50, 50), 40.0, Angle::ZERO, Angle::TURN);
    c.clip();
    c.fill_rect((0, 0, 100, 100));
    c.restore();
    c.fill_rect((0, 0, 100, 5));
    vec![Area(PI * 800.0 + 250.0), Pixel(60, 50, NONE), Pixel(5, 90, NONE)]
}

fn clear_keeps_the_clip(c: &mut Canvas) -> Vec<Expect> {
    c.rect((0, 0, 50, 100));
    c.clip();
    c.clear(Color::RED);
    c.fill_rect((0, 0, 100, 100));
    vec![Pixel(25, 50, INK), Pixel(75, 50, Color::RED)]
}

fn clear_rect_obeys_only_the_transform_and_clip(c: &mut Canvas) -> Vec<Expect> {
    c.clear(Color::RED);
    c.rect((0, 0, 100, 50));
    c.clip();
    c.set_alpha(0.1);
    c.set_blend(Blend::Copy);
    c.set_shadow_color(INK);
    c.set_shadow_offset((-30, 0));
    c.translate((50, 0));
    c.clear_rect((0, 0, 100, 100));
    vec![Area(7500.0), Pixel(75, 25, NONE), Pixel(25, 25, Color::RED)]
}

fn what_is_not_finite_draws_nothing(c: &mut Canvas) -> Vec<Expect> {
    c.set_blend(Blend::Copy);
    c.move_to((10, 10));
    c.line_to((90, 10));
    for wrong in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        c.line_to((wrong, 50));
        c.bezier_curve_to((0, 0), (wrong, 0), (0, 0));
        c.arc_to((0, 0), (0, 99), wrong);
        c.ellipse((0, 0), (50, 50), Angle::radians(wrong), Angle::ZERO, Angle::TURN);
        c.round_rect((0, 0, 50, 50), [1.0, wrong]);
        c.rect((0, 0, 50, wrong));
        c.scale((wrong, 1));
    }
    c.line_to((90, 90));
    c.fill();
    c.fill_rect((0, 0, f64::NAN, 9));
    c.clear_rect((0, 0, f64::INFINITY, f64::INFINITY));
    c.fill_text("x", (f64::NAN, 9));
    vec![Area(3200.0)]
}
