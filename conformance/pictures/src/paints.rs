use carom_base::Angle;
use carom_canvas::*;

use super::Expect::{self, *};
use super::pictures;

const NONE: Color = Color::TRANSPARENT;

pictures![
    a_linear_gradient_takes_the_transform_it_is_drawn_under,
    gradients_mix_without_premultiplying,
    a_radial_gradient_may_run_inwards,
    a_radial_gradient_may_form_a_cone,
    a_conic_gradient_runs_clockwise,
    a_gradient_of_no_length_paints_nothing,
    a_shadow_is_a_gaussian,
    a_shadow_ignores_the_transform_and_comes_from_out_of_sight,
    blend_modes_follow_their_formulas,
    operators_follow_their_formulas,
    an_operator_reaches_beyond_the_shape_but_not_the_clip,
    drawing_goes_on_after_an_operator,
];

fn gray(level: f64) -> Color {
    let level = (level * 255.0).round() as u8;
    Color::rgb(level, level, level)
}

fn ramp(gradient: Gradient) -> Gradient {
    gradient.stop(1.0, Color::WHITE).stop(0.0, Color::BLACK)
}

fn a_linear_gradient_takes_the_transform_it_is_drawn_under(c: &mut Canvas) -> Vec<Expect> {
    c.set_fill(&ramp(Gradient::linear((0, 0), (1e-7, 0))));
    c.rect((0, 0, 100, 100));
    c.translate((0, 25));
    c.rotate(Angle::degrees(90.0));
    c.scale((5e8, 5e8));
    c.fill();
    vec![Pixel(9, 10, gray(0.0)), Pixel(80, 37, gray(0.25)), Pixel(50, 90, gray(1.0))]
}

fn gradients_mix_without_premultiplying(c: &mut Canvas) -> Vec<Expect> {
    let fading = Gradient::linear((0.5, 0), (100.5, 0)).stop(0.0, Color::RED);
    c.rectangle((0, 0, 100, 100)).fill(&fading.stop(1.0, Color::rgba(0, 0, 255, 0)));
    vec![Pixel(50, 50, Color::rgba(128, 0, 128, 128))]
}

fn a_radial_gradient_may_run_inwards(c: &mut Canvas) -> Vec<Expect> {
    c.set_fill(&ramp(Gradient::radial((50.5, 50.5), 45.0, (50.5, 50.5), 5.0)));
    c.fill_rect((0, 0, 100, 100));
    vec![Pixel(50, 50, gray(1.0)), Pixel(65, 50, gray(0.75)), Pixel(2, 2, gray(0.0))]
}

fn a_radial_gradient_may_form_a_cone(c: &mut Canvas) -> Vec<Expect> {
    c.set_fill(&Gradient::radial((40, 50), 10.0, (80, 50), 20.0).stop(0.5, Color::RED));
    c.fill_rect((0, 0, 100, 100));
    vec![Pixel(80, 65, Color::RED), Pixel(40, 65, NONE), Pixel(10, 50, Color::RED)]
}

fn a_conic_gradient_runs_clockwise(c: &mut Canvas) -> Vec<Expect> {
    let gradient = ramp(Gradient::conic(Angle::degrees(-90.0), (50.5, 50.5)));
    c.circle((50.5, 50.5), 40.0).stroke(&gradient).line_width(10.0);
    vec![
        Pixel(90, 50, gray(0.25)),
        Pixel(50, 90, gray(0.5)),
        Pixel(10, 50, gray(0.75)),
        Pixel(50, 50, NONE),
    ]
}

fn a_gradient_of_no_length_paints_nothing(c: &mut Canvas) -> Vec<Expect> {
    c.rectangle((0, 0, 100, 100)).fill(&ramp(Gradient::linear((5, 5), (5, 5))));
    c.rectangle((0, 0, 100, 100)).fill(&ramp(Gradient::radial((5, 5), 9.0, (5, 5), 9.0)));
    c.rectangle((0, 0, 100, 100)).fill(&Gradient::linear((0, 0), (5, 5)));
    vec![Area(0.0)]
}

fn a_shadow_is_a_gaussian(c: &mut Canvas) -> Vec<Expect> {
    c.clear(Color::WHITE);
    c.set_shadow_color(Color::BLACK);
    c.set_shadow_blur(20.0);
    c.set_shadow_offset((50, 0));
    c.fill_rect((-200, -200, 200, 500));
    // The normal distribution at 0.05, 2.05, 1.55 and −4.45 standard deviations.
    vec![
        Pixel(50, 50, gray(0.52)),
        Pixel(70, 1, gray(0.98)),
        Pixel(65, 50, gray(0.939)),
        Pixel(5, 98, gray(0.0)),
    ]
}

fn a_shadow_ignores_the_transform_and_comes_from_out_of_sight(c: &mut Canvas) -> Vec<Expect> {
    c.set_shadow_color(Color::rgba(255, 0, 0, 128));
    c.set_shadow_offset((0, 1000));
    c.scale((2, 2));
    c.circle((25, -475), 20.0).alpha(0.5);
    vec![
        Pixel(50, 50, Color::rgba(255, 0, 0, 64)),
        Pixel(50, 88, Color::rgba(255, 0, 0, 64)),
        Pixel(50, 92, NONE),
    ]
}

fn blend_modes_follow_their_formulas(c: &mut Canvas) -> Vec<Expect> {
    let (under, over) = (0.4, 0.2);
    c.clear(gray(under));
    let results = [
        (Blend::Multiply, under * over),
        (Blend::Screen, under + over - under * over),
        (Blend::Overlay, 2.0 * under * over),
        (Blend::Lighten, under),
        (Blend::Difference, under - over),
        (Blend::ColorDodge, under / (1.0 - over)),
        (Blend::Luminosity, over),
        (Blend::Lighter, under + over),
    ];
    let draw = |(n, (blend, level)): (u32, (Blend, f64))| {
        c.set_blend(blend);
        c.rectangle((10 * n, 0, 10, 100)).fill(gray(over));
        Pixel(10 * n + 5, 50, gray(level))
    };
    (0..).zip(results).map(draw).collect()
}

fn operators_follow_their_formulas(c: &mut Canvas) -> Vec<Expect> {
    let (under, over) = (0.8, 0.6);
    c.clear(Color::RED.faded(under));
    // How much of the source, and of the destination, each keeps.
    let shares = [
        (Blend::SourceIn, under, 0.0),
        (Blend::SourceOut, 1.0 - under, 0.0),
        (Blend::SourceAtop, under, 1.0 - over),
        (Blend::DestinationOver, 1.0 - under, 1.0),
        (Blend::DestinationIn, 0.0, over),
        (Blend::DestinationOut, 0.0, 1.0 - over),
        (Blend::DestinationAtop, 1.0 - under, over),
        (Blend::Xor, 1.0 - under, 1.0 - over),
        (Blend::Copy, 1.0, 0.0),
        (Blend::Clear, 0.0, 0.0),
    ];
    let draw = |(n, (blend, source, destination)): (u32, (Blend, f64, f64))| {
        c.save();
        c.begin_path();
        c.rect((10 * n, 0, 10, 100));
        c.clip();
        c.set_blend(blend);
        c.rectangle((0, 0, 100, 100)).fill(Color::BLUE).alpha(over);
        c.restore();
        let (red, blue) = (under * destination, over * source);
        let [red, blue, alpha] = [red / (red + blue), blue / (red + blue), red + blue]
            .map(|share| (255.0 * share).round() as u8);
        Pixel(10 * n + 5, 50, Color::rgba(red, 0, blue, alpha))
    };
    (0..).zip(shares).map(draw).collect()
}

fn an_operator_reaches_beyond_the_shape_but_not_the_clip(c: &mut Canvas) -> Vec<Expect> {
    c.clear(Color::RED);
    c.rect((0, 0, 100, 50));
    c.clip();
    c.set_blend(Blend::SourceIn);
    c.rectangle((40, 0, 20, 100)).fill(Color::BLUE);
    c.set_blend(Blend::SourceOver);
    c.begin_path();
    c.rect((0, 0, 100, 10));
    c.clip();
    c.set_blend(Blend::Copy);
    c.circle((500, 500), 5.0);
    vec![Area(5800.0), Pixel(50, 25, Color::BLUE), Pixel(10, 25, NONE), Pixel(50, 75, Color::RED)]
}

fn drawing_goes_on_after_an_operator(c: &mut Canvas) -> Vec<Expect> {
    c.clear(Color::RED);
    c.save();
    c.set_blend(Blend::DestinationOut);
    c.fill_rect((0, 0, 50, 100));
    c.restore();
    c.rectangle((0, 0, 100, 50)).fill(Color::BLUE).alpha(0.6);
    vec![
        Pixel(25, 25, Color::rgba(0, 0, 255, 153)),
        Pixel(75, 25, Color::rgb(102, 0, 153)),
        Pixel(25, 75, NONE),
    ]
}
