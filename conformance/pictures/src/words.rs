use carom_canvas::*;

use super::Expect::{self, *};
use super::pictures;

const NONE: Color = Color::TRANSPARENT;

pictures![
    text_is_sharp_under_any_zoom,
    a_gradient_runs_across_text_and_not_with_it,
    text_casts_a_shadow_from_out_of_sight,
    joined_letters_are_even_where_they_overlap,
    emoji_keep_their_own_colours,
    markup_is_only_text,
];

/// A line that is a solid block, with the middle of that at a point.
fn block(c: &mut Canvas, size: f64, at: (f64, f64)) {
    c.set_font_size(size);
    c.set_text_align(TextAlign::Center);
    c.set_text_baseline(TextBaseline::Middle);
    c.fill_text("█", at);
}

fn text_is_sharp_under_any_zoom(c: &mut Canvas) -> Vec<Expect> {
    c.set_font_size(0.001);
    let corner = c.measure_text("H").bounds.min;
    c.translate((50, 50));
    c.scale((1e6, 1e6));
    c.fill_text("H", -corner);
    // A browser gives bounds only to a few thousandths of the font size.
    vec![
        Block([56, 56, 99, 99], Color::BLACK),
        Block([0, 0, 99, 44], NONE),
        Block([0, 0, 44, 99], NONE),
        Edge(112),
    ]
}

fn a_gradient_runs_across_text_and_not_with_it(c: &mut Canvas) -> Vec<Expect> {
    c.set_fill(&Gradient::linear((0, 0), (100, 0)).stop(0.5, Color::RED).stop(0.5, Color::BLUE));
    block(c, 80.0, (50.0, 50.0));
    vec![Pixel(45, 50, Color::RED), Pixel(55, 50, Color::BLUE), Pixel(5, 50, NONE)]
}

fn text_casts_a_shadow_from_out_of_sight(c: &mut Canvas) -> Vec<Expect> {
    c.set_shadow_color(Color::RED);
    c.set_shadow_offset((500, 0));
    block(c, 60.0, (-450.0, 50.0));
    vec![Pixel(50, 50, Color::RED), Pixel(5, 50, NONE)]
}

fn joined_letters_are_even_where_they_overlap(c: &mut Canvas) -> Vec<Expect> {
    c.set_font(&Font::named("Noto Sans Arabic"));
    c.set_font_size(900.0);
    let stroke = c.measure_text("ــ").bounds.center();
    c.set_alpha(0.4);
    c.fill_text("ــ", (50.0 - stroke.x, 50.0 - stroke.y));
    vec![Block([0, 45, 99, 55], Color::rgba(0, 0, 0, 102))]
}

fn emoji_keep_their_own_colours(c: &mut Canvas) -> Vec<Expect> {
    c.text("🟥", (50, 50)).size(70.0).centered().fill(Color::BLUE);
    // Material Design's red, which Noto's emoji use.
    vec![Pixel(50, 50, Color::hex(0xf44336)), Pixel(2, 2, NONE)]
}

fn markup_is_only_text(c: &mut Canvas) -> Vec<Expect> {
    c.text("</text><rect width='99' height='99'/>]]>&amp; \"\u{0}\u{ffff}", (0, 0)).size(8.0);
    c.fill_rect((0, 90, 10, 10));
    vec![Pixel(50, 50, NONE), Pixel(5, 95, Color::BLACK)]
}
