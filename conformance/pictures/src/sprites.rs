//! The same shapes as a batch on the left, and as paths on the right.

use carom_base::{Angle, Random, Rect, Vec2};
use carom_canvas::*;

use super::Expect::{self, *};
use super::pictures;

pictures![
    sprites_under_a_transform,
    a_few_sprites_under_a_clip,
    many_sprites_under_a_clip,
    sprites_under_a_blend_mode,
    sprites_with_shadows,
    batches_keep_their_order_among_blends,
];

/// Calls `set_up` before each half, which is 50 wide and has its origin in its middle.
fn twice(c: &mut Canvas, count: usize, set_up: fn(&mut Canvas)) -> Vec<Expect> {
    c.clear(Color::hex(0x806040));
    for as_paths in [false, true] {
        let mut random = Random::new(3);
        c.save();
        c.translate((if as_paths { 75 } else { 25 }, 50));
        set_up(c);
        for n in 0..count {
            let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
            let at = Vec2::new(random.range(-12.0..12.0), random.range(-35.0..35.0));
            let (radius, round) = (random.range(2.0..6.0), n % 2 == 0);
            c.set_fill(Color::rgba(red, green, blue, alpha));
            c.begin_path();
            match (round, as_paths) {
                (true, false) => _ = c.circle(at, radius),
                (true, true) => c.arc(at, radius, Angle::ZERO, Angle::TURN),
                (false, false) => c.fill_rect(Rect::centered(at, (radius, 2.0 * radius))),
                (false, true) => c.rect(Rect::centered(at, (radius, 2.0 * radius))),
            }
            c.fill();
        }
        c.restore();
    }
    vec![HalvesMatch]
}

fn clip(c: &mut Canvas) {
    c.begin_path();
    c.ellipse((0, 0), (12, 30), Angle::ZERO, Angle::ZERO, Angle::TURN);
    c.clip();
}

fn sprites_under_a_transform(c: &mut Canvas) -> Vec<Expect> {
    twice(c, 200, |c| c.scale((-1.2, 1.2)))
}

fn a_few_sprites_under_a_clip(c: &mut Canvas) -> Vec<Expect> {
    twice(c, 100, clip)
}

fn many_sprites_under_a_clip(c: &mut Canvas) -> Vec<Expect> {
    twice(c, 1500, clip)
}

fn sprites_under_a_blend_mode(c: &mut Canvas) -> Vec<Expect> {
    twice(c, 100, |c| c.set_blend(Blend::Difference))
}

fn sprites_with_shadows(c: &mut Canvas) -> Vec<Expect> {
    twice(c, 30, |c| {
        c.set_shadow_color(Color::WHITE);
        c.set_shadow_offset((3, 3));
    })
}

fn batches_keep_their_order_among_blends(c: &mut Canvas) -> Vec<Expect> {
    let batch = |c: &mut Canvas, top: f64, color: Color| {
        (0..2000).for_each(|n| _ = c.rectangle((n % 100, top, 1, 100)).fill(color));
    };
    batch(c, 0.0, Color::YELLOW);
    c.set_blend(Blend::Multiply);
    c.rectangle((0, 25, 100, 100)).fill(Color::CYAN);
    c.set_blend(Blend::SourceOver);
    batch(c, 50.0, Color::MAGENTA);
    c.set_blend(Blend::Multiply);
    c.rectangle((0, 75, 100, 100)).fill(Color::CYAN);
    let rows = [Color::YELLOW, Color::LIME, Color::MAGENTA, Color::BLUE];
    (0..).zip(rows).map(|(n, color)| Block([0, 25 * n, 99, 25 * n + 24], color)).collect()
}
