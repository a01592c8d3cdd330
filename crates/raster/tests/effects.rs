//! Blends, clips and shadows give the same picture by whichever way is cheapest for them.

use carom_base::{Angle, Random, Vec2};
use carom_canvas::{Blend, Canvas, Color, Frame, Image, LineCap};
use carom_raster::{Picture, Raster};

fn frame() -> Frame {
    Frame {
        size: (400, 300).into(),
        scale: 1.0,
        background: Color::rgb(90, 40, 200),
        ..Frame::default()
    }
}

fn paint(draw: impl FnOnce(&mut Canvas)) -> Picture {
    Raster::default().paint(frame(), draw).clone()
}

fn clip_to_circle(canvas: &mut Canvas, radius: f64) {
    canvas.begin_path();
    canvas.arc((200, 150), radius, Angle::ZERO, Angle::TURN);
    canvas.clip();
}

#[test]
fn a_blend_is_its_formula_on_the_first_mark_and_on_the_thousandth() {
    // The first get patches of the picture as their backdrops, and the last get all of it.
    let corner = |n: usize| (n % 40 * 10, n / 40 * 10);
    let picture = paint(|canvas| {
        for (n, (x, y)) in (0..1200).map(corner).enumerate() {
            canvas.set_blend(if n % 2 == 0 { Blend::Multiply } else { Blend::Difference });
            canvas.rectangle((x as f64, y as f64, 8, 8)).fill(Color::rgb(255, 102, 51));
        }
    });
    for (n, (x, y)) in (0..1200).map(corner).enumerate() {
        let wanted = if n % 2 == 0 { [90, 16, 40, 255] } else { [165, 62, 149, 255] };
        let found = picture.pixel(x + 7, y + 7).to_rgba();
        assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} at {x}, {y}");
        assert_eq!(picture.pixel(x + 8, y + 8), frame().background);
    }
}

#[test]
fn a_patch_keeps_to_the_clip_and_leaves_a_translucent_picture_as_it_was() {
    let veil = Color::rgba(0, 255, 0, 51);
    let picture = paint(|canvas| {
        canvas.clear(veil);
        clip_to_circle(canvas, 10.0);
        canvas.set_blend(Blend::Copy);
        canvas.rectangle((200, 100, 50, 100)).fill(Color::RED);
    });
    let found = [(205, 150), (195, 150), (209, 159), (230, 150)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(found, [Color::RED, Color::TRANSPARENT, veil, veil]);
}

#[test]
fn batches_add_up_with_a_clip_and_without() {
    let glow = Color::rgb(1, 0, 1);
    let image = Image::from_rgba(1, 1, glow.to_rgba().to_vec()).unwrap();
    let marks: [&dyn Fn(&mut Canvas); 3] = [
        &|canvas| _ = canvas.circle((250, 150), 20.0).fill(glow),
        &|canvas| _ = canvas.image(&image, (230, 130, 40, 40)),
        &|canvas| _ = canvas.line((230, 150), (270, 150)).stroke(glow).line_width(6.0),
    ];
    for (mark, clipped) in marks.into_iter().flat_map(|mark| [(mark, false), (mark, true)]) {
        let picture = paint(|canvas| {
            if clipped {
                clip_to_circle(canvas, 50.0);
            }
            canvas.set_blend(Blend::Lighter);
            (0..150).for_each(|_| mark(canvas));
        });
        let sum = Color::rgb(240, 40, 255);
        assert_eq!(picture.pixel(240, 150), sum);
        assert_eq!(picture.pixel(260, 150), if clipped { frame().background } else { sum });
    }
}

#[test]
fn threads_change_no_pixel() {
    let draw = |canvas: &mut Canvas| {
        let mut random = Random::new(5);
        for _ in 0..60 {
            canvas.save();
            match random.bits() % 8 {
                0 => clip_to_circle(canvas, random.range(20.0..200.0)),
                1 => canvas.set_blend(Blend::Multiply),
                2 => canvas.set_blend(Blend::Lighter),
                3 => canvas.set_shadow_blur(3.0),
                4 => canvas.set_line_cap(LineCap::Round),
                _ => {}
            }
            canvas.set_shadow_color(Color::BLACK);
            let kind = random.bits() % 4;
            for _ in 0..random.bits() % 200 {
                let (at, color) =
                    (random.point_in((0, 0, 400, 300)), Color::hex(random.bits() as u32 >> 8));
                let to = at + Vec2::polar(40.0, Angle::degrees(random.range(0.0..360.0)));
                canvas.set_alpha(random.range(0.0..1.5));
                match kind {
                    0 => _ = canvas.circle(at, 9.0).fill(color),
                    1 => _ = canvas.line(at, to).stroke(color),
                    2 => _ = canvas.arrow(at, to).stroke(color).line_width(5.0),
                    _ => _ = canvas.text("Carom", at).fill(color),
                }
            }
            canvas.restore();
        }
    };
    let shared = Raster::default().with_threads(3).paint(frame(), draw).clone();
    assert!(shared.rows().eq(paint(draw).rows()));
}
