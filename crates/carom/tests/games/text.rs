//! Labels and fonts.

use std::rc::Rc;
use std::sync::Arc;

use carom::prelude::*;
use carom_canvas::Frame;
use carom_canvas::list::{Command, Family, Figure};
use carom_raster::Raster;
use carom_text::{CACHE_BYTES, Typesetter};

const FRAME: Frame = Frame {
    overlay: false,
    size: Vec2::new(200.0, 100.0),
    scale: 1.0,
    css_scale: None,
    time: 0.0,
    fps: 60.0,
    background: Color::WHITE,
    kept: None,
};
const INTER: &[u8] = include_bytes!("../../../text/font/Inter-Medium.otf");

/// Where each line's baseline starts.
fn origins(draw: impl FnOnce(&mut Canvas)) -> Vec<Vec2> {
    let origin = |command: &Command| match command {
        Command::Paint(.., place) => Some(Vec2::new(place.translation().x, place.translation().y)),
        _ => None,
    };
    Raster::default().record(FRAME, draw).commands.iter().filter_map(origin).collect()
}

#[test]
fn text_that_keeps_growing_takes_no_more_memory() {
    let typesetter = Rc::new(Typesetter::default());
    let mut raster = Raster::new(typesetter.clone());
    let score = |n: u32| {
        move |canvas: &mut Canvas| {
            _ = canvas.text("Score", (5, 5)).size(20.0 + 0.002 * f64::from(n));
        }
    };
    raster.paint(FRAME, score(0));
    let at_first = typesetter.cached_bytes();
    (1..10_000).for_each(|n| _ = raster.paint(FRAME, score(n)));
    assert!(typesetter.cached_bytes() == at_first && at_first < CACHE_BYTES);
    let last = raster.paint(FRAME, score(10_000)).to_image().unwrap();
    assert!(last.rgba().contains(&0));
    assert_eq!(Raster::default().paint(FRAME, score(10_000)).to_image(), Ok(last));
}

#[test]
fn a_label_wraps_within_its_width_and_measuring_draws_nothing() {
    let drawn = origins(|canvas| {
        let label = canvas.text("one two three four five", (100, 50)).size(20.0).width(90.0);
        let bounds = label.line_height(1.5).centered().measure();
        assert_eq!((bounds.center(), bounds.size().y), (Vec2::new(100.0, 50.0), 90.0));
        canvas.set_font_size(20.0);
        assert!(bounds.size().x <= 90.0 && bounds.size().x >= canvas.measure_text("one two").width);
    });
    assert_eq!(drawn, []);
}

#[test]
fn lines_keep_to_the_side_they_are_read_from() {
    let starts = |text, align: Option<TextAlign>| {
        let lines = origins(|canvas| {
            _ = align.into_iter().fold(canvas.text(text, (10, 0)), carom::Label::align);
        });
        [lines[0].x, lines[1].x]
    };
    assert_eq!(starts("long line\nof", None), [10.0, 10.0]);
    assert!(starts("سطر طويل جدا\nمن", None)[1] > 40.0);
    assert!(starts("long line\nof", Some(TextAlign::End))[1] > 40.0);
    assert_eq!(starts("سطر طويل جدا\nمن", Some(TextAlign::Left)), [10.0, 10.0]);
}

#[test]
fn a_font_is_taken_from_its_file_or_name() -> carom::Result {
    let width = |font: Font| {
        let mut widths = [0.0; 2];
        origins(|canvas| {
            canvas.set_font(&font);
            widths = ["iii", "WWW"].map(|text| canvas.measure_text(text).width);
        });
        widths
    };
    let [narrow, wide] = width(Font::named("No Such Font, monospace"));
    assert_eq!(narrow, wide);
    assert_eq!(width(Font::from_bytes(INTER)?), width(Font::default()));
    assert_eq!(width(Font::named("No Such Font")), width(Font::default()));
    Ok(())
}

#[test]
fn a_file_that_is_no_whole_font_is_refused() {
    let error = |bytes| Font::from_bytes(bytes).unwrap_err().to_string();
    assert!(error(b"wOF2 and so on").contains("TrueType or OpenType"));
    assert!(error(&INTER[..INTER.len() / 2]).contains("cut short"));
    assert!(Font::open("no.ttf").unwrap_err().to_string().contains("no.ttf"));
}

#[test]
fn a_font_is_released_with_the_game_that_drew_with_it() -> carom::Result {
    let (mut raster, font) = (Raster::default(), Font::from_bytes(INTER)?);
    let draw = |canvas: &mut Canvas| _ = canvas.text("a b", (5, 5)).font(&font).width(1.0);
    let file = raster.record(FRAME, draw).commands.iter().find_map(|command| match command {
        Command::Paint(Figure::Text(_, _, style), ..) => match &style.face.family {
            Family::File(file) => Some(Arc::downgrade(&file.keep().bytes)),
            _ => None,
        },
        _ => None,
    });
    raster.paint(FRAME, draw);
    drop(font);
    raster.paint(FRAME, |_| {});
    assert_eq!(file.map(|bytes| bytes.strong_count()), Some(0));
    Ok(())
}
