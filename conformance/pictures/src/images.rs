use carom_base::{Angle, Rect};
use carom_canvas::*;

use super::Expect::{self, *};
use super::pictures;

const NONE: Color = Color::TRANSPARENT;

pictures![
    a_frame_of_a_sheet_takes_nothing_from_its_neighbours,
    a_source_beyond_the_image_is_cut_with_its_place,
    sampling_is_smooth_or_crisp,
    a_negative_size_moves_an_image_and_does_not_mirror_it,
    patterns_repeat_as_they_are_told,
    tiles_have_no_seams,
    turned_tiles_have_no_seams,
];

/// Red, lime and blue, each this many pixels square, in a row.
fn strip(side: u32) -> Image {
    let pixel = |n: u32| [Color::RED, Color::LIME, Color::BLUE][(n / side % 3) as usize].to_rgba();
    Image::from_rgba(3 * side, side, (0..3 * side * side).flat_map(pixel).collect()).unwrap()
}

fn a_frame_of_a_sheet_takes_nothing_from_its_neighbours(c: &mut Canvas) -> Vec<Expect> {
    c.image(&strip(2), (0, 0, 100, 80)).source((2, 0, 2, 2));
    c.image(&strip(100), (0, 90, 5, 5)).source((100, 0, 100, 100));
    vec![Block([0, 0, 99, 79], Color::LIME), Block([0, 90, 4, 94], Color::LIME)]
}

fn a_source_beyond_the_image_is_cut_with_its_place(c: &mut Canvas) -> Vec<Expect> {
    c.image(&strip(4), (0, 0, 100, 100)).source((8, -4, 8, 8));
    vec![Area(2500.0), Block([0, 50, 49, 99], Color::BLUE)]
}

fn sampling_is_smooth_or_crisp(c: &mut Canvas) -> Vec<Expect> {
    c.image(&strip(1), (0.5, 0, 99, 30));
    c.image(&strip(1), (0, 30, 99, 30)).pixelated();
    c.set_image_smoothing(false);
    let pattern =
        Pattern::new(&strip(1), Repeat::Both).with_transform([33.0, 0.0, 0.0, 33.0, 0.0, 0.0]);
    c.rectangle((0, 60, 100, 30)).fill(&pattern);
    vec![
        Pixel(33, 15, Color::rgb(128, 128, 0)),
        Block([33, 30, 65, 89], Color::LIME),
        Block([0, 30, 32, 89], Color::RED),
    ]
}

fn a_negative_size_moves_an_image_and_does_not_mirror_it(c: &mut Canvas) -> Vec<Expect> {
    c.image(&strip(30), (90, 30, -90, -30));
    c.image_at(&strip(30), (0, 50)).mirrored(true).alpha(0.6);
    vec![Pixel(15, 15, Color::RED), Pixel(15, 65, Color::rgba(0, 0, 255, 153)), Area(1.6 * 2700.0)]
}

fn patterns_repeat_as_they_are_told(c: &mut Canvas) -> Vec<Expect> {
    for (repeat, x, y) in
        [(Repeat::Both, 0, 0), (Repeat::X, 50, 0), (Repeat::Y, 0, 50), (Repeat::Neither, 50, 50)]
    {
        c.set_transform([1.0, 0.0, 0.0, 1.0, x.into(), y.into()]);
        c.rectangle((0, 0, 50, 50)).fill(&Pattern::new(&strip(10), repeat));
    }
    let ends = [
        Pixel(95, 5, Color::LIME),
        Pixel(95, 15, NONE),
        Pixel(25, 95, Color::BLUE),
        Pixel(35, 95, NONE),
    ];
    [Area(2500.0 + 500.0 + 1500.0 + 300.0), Pixel(35, 45, Color::RED)]
        .into_iter()
        .chain(ends)
        .collect()
}

/// White tiles on black, as images and as rectangles by turns.
fn tiles(c: &mut Canvas, cells: std::ops::Range<i32>) {
    let white = Image::from_rgba(16, 16, vec![255; 16 * 16 * 4]).unwrap();
    c.clear(Color::BLACK);
    c.set_fill(Color::WHITE);
    for (column, row) in
        cells.clone().flat_map(|row| cells.clone().map(move |column| (column, row)))
    {
        let area = c.seamless(Rect::from((16 * column, 16 * row, 16, 16)));
        if row % 3 == 0 { c.fill_rect(area) } else { _ = c.image(&white, area) }
    }
}

fn tiles_have_no_seams(c: &mut Canvas) -> Vec<Expect> {
    c.scale((1.3, 1.3));
    c.translate((0.5, 0.25));
    tiles(c, 0..10);
    vec![Block([1, 1, 99, 99], Color::WHITE)]
}

fn turned_tiles_have_no_seams(c: &mut Canvas) -> Vec<Expect> {
    c.rotate(Angle::degrees(20.0));
    c.scale((1.3, 1.3));
    tiles(c, -3..8);
    vec![Block([0, 0, 99, 99], Color::WHITE)]
}
