use std::process::Command;
use std::sync::Arc;

use carom_canvas::list::{Command as Draw, DisplayList, Face, Family, FontFile, PaintStyle};
use carom_canvas::{Color, Direction};
use kurbo::{Affine, Rect};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::*;

fn of(face: Face) -> TextStyle {
    TextStyle { face, ..TextStyle::default() }
}

fn from_file(bytes: &[u8]) -> TextStyle {
    of(Face { family: Family::File(FontFile::new(bytes)), ..Face::default() })
}

fn extent(text: &str, text_style: &TextStyle) -> Extent {
    Typesetter::default().measure(text, text_style)
}

fn output(command: &mut Command) -> String {
    String::from_utf8(command.output().expect("the program is installed").stdout).unwrap()
}

/// The glyphs from left to right, each with the part of the text that it shows.
fn glyphs(text: &str, text_style: &TextStyle) -> Vec<(u32, usize)> {
    let layout = Shaper::default().lay_out(text, text_style);
    let runs = layout.lines().flat_map(|line| line.runs());
    let clusters = runs.flat_map(|run| run.visual_clusters());
    clusters.flat_map(|c| c.glyphs().map(move |glyph| (glyph.id, c.text_range().start))).collect()
}

fn wrapped(text: &str, ems: f64) -> Vec<&str> {
    let lines = Typesetter::default().wrap(text, &TextStyle::default(), ems);
    lines.iter().map(|line| text[line.clone()].trim_end()).collect()
}

#[test]
fn metrics_are_the_fonts_own() {
    let font = FontRef::new(INTER).unwrap();
    let (size, location) = (Size::new(1.0), LocationRef::default());
    let h = font.charmap().map('H').unwrap();
    let advance = font.glyph_metrics(size, location).advance_width(h).unwrap();
    let Extent { width, ascent, descent, ink, .. } = extent("HHH", &TextStyle::default());
    let metrics = font.metrics(size, location);
    let expected = [3.0 * advance, metrics.ascent, -metrics.descent, -metrics.cap_height.unwrap()];
    for (found, expected) in [width, ascent, descent, ink.min.y].into_iter().zip(expected) {
        assert!((found - f64::from(expected)).abs() < 0.02, "{found} isn't {expected}");
    }
}

#[test]
fn pairs_are_kerned_and_an_empty_line_has_height() {
    let width = |text| extent(text, &TextStyle::default()).width;
    assert!(width("AV") < width("A") + width("V") - 0.02);
    let empty = extent("", &TextStyle::default());
    assert!(empty.width == 0.0 && empty.ascent > 0.5);
}

#[test]
fn arabic_is_joined_and_runs_from_the_right() {
    let file = output(Command::new("fc-match").args(["--format=%{file}", "Noto Sans Arabic"]));
    let options = ["--no-glyph-names", "--no-positions", "--no-clusters", &file, "سلام"];
    let reference = output(Command::new("hb-shape").args(options));
    let reference = reference.trim().trim_matches(['[', ']']).split('|');
    let reference: Vec<u32> = reference.map(|id| id.parse().unwrap()).collect();

    let bytes = std::fs::read(file).unwrap();
    let (ids, starts): (Vec<_>, Vec<_>) = glyphs("سلام", &from_file(&bytes)).into_iter().unzip();
    assert_eq!(ids, reference);
    assert!(starts.is_sorted_by(|left, right| left >= right) && starts.ends_with(&[0]));
    let alone = |letter| FontRef::new(&bytes).unwrap().charmap().map(letter).unwrap().to_u32();
    assert!("سلا".chars().all(|letter| !ids.contains(&alone(letter))), "each is in a joined form");
}

#[test]
fn mixed_directions_are_ordered_by_the_first_letter_or_as_told() {
    let order = |direction| {
        let text_style = TextStyle { direction, ..TextStyle::default() };
        glyphs("אב cd", &text_style).into_iter().map(|(_, start)| start).collect::<Vec<_>>()
    };
    assert_eq!(order(Direction::Auto), [5, 6, 4, 2, 0]);
    assert_eq!(order(Direction::LeftToRight), [2, 0, 4, 5, 6]);
}

#[test]
fn what_a_font_lacks_comes_from_the_system() {
    for text in ["سلام", "你好", "ひらがな", "हिन्दी", "ไทย", "a ⇶ ♞ ∰", "👍🏽"]
    {
        let glyphs = glyphs(text, &TextStyle::default());
        assert!(!glyphs.is_empty() && glyphs.iter().all(|(id, _)| *id != 0), "{text}");
    }
    assert_eq!(glyphs("👨‍👩‍👧", &TextStyle::default()).len(), 1, "a family is one picture");
}

#[test]
fn each_script_wraps_by_its_own_rules() {
    assert_eq!(wrapped("one two three", 4.0), ["one two", "three"]);
    assert_eq!(
        wrapped("一二三。四五", 3.2),
        ["一二", "三。四", "五"],
        "no line starts with a full stop"
    );
    assert_eq!(
        wrapped("ภาษาไทย", 3.0),
        ["ภาษา", "ไทย"],
        "Thai breaks between words, with no space"
    );
    assert_eq!(wrapped("mmmm", 1.9), ["mm", "mm"]);
    assert_eq!(wrapped("ab", 0.0), ["a", "b"]);
}

#[test]
fn a_font_with_no_bold_or_italic_is_thickened_and_slanted() {
    let ink =
        |weight, italic| extent("I", &of(Face { weight, italic, ..Face::default() })).ink.size();
    let (plain, bold, italic) = (ink(400, false), ink(700, false), ink(400, true));
    assert!(bold.x > 1.2 * plain.x);
    assert!((italic.x - plain.x - plain.y * 14f64.to_radians().tan()).abs() < 1e-3);
}

#[test]
fn a_variable_font_takes_its_weight() {
    let mut text_style = from_file(font_test_data::VAZIRMATN_VAR);
    let mut ink = |weight| {
        text_style.face.weight = weight;
        extent("A", &text_style).ink.size().x
    };
    assert!(ink(100) < ink(400) && ink(400) < ink(550));
}

#[test]
fn layered_glyphs_keep_their_colours() {
    // In this font of tests, the character is a square with a gradient from red to blue.
    let line = Typesetter::default().line("\u{f0100}", &from_file(font_test_data::COLRV0V1));
    let (mut list, view) = (DisplayList::default(), Rect::new(0.0, -99.0, 99.0, 99.0));
    line.emit(50.0, &PaintStyle::of(Color::LIME.into()), Affine::IDENTITY, view, &mut list);
    let [Draw::Paint(_, PaintStyle { brush: carom_canvas::list::Brush::Gradient(ramp), .. }, _)] =
        &list.commands[..]
    else {
        panic!("{:?}", list.commands)
    };
    assert_eq!(ramp.stops, [(0.0, Color::RED), (1.0, Color::BLUE)]);
}

#[test]
fn the_caches_are_bounded() {
    let (typesetter, mut most) = (Typesetter::default(), 0);
    let first = Rc::downgrade(&typesetter.line("Score: 0", &TextStyle::default()));
    assert!(first.upgrade().is_some());
    for score in 1..40_000 {
        typesetter.line(&format!("Score: {score}"), &TextStyle::default());
        most = most.max(typesetter.cached_bytes());
    }
    assert!(first.upgrade().is_none() && most < CACHE_BYTES + (1 << 20));
}

#[test]
fn fonts_that_are_opened_again_and_again_are_let_go() {
    let (typesetter, file) = (Typesetter::default(), FontFile::new(INTER));
    typesetter.line("a", &of(Face { family: Family::File(file.clone()), ..Face::default() }));
    let bytes = Arc::downgrade(&file.keep().bytes);
    assert!(bytes.strong_count() > 1);
    (0..300).for_each(|_| _ = typesetter.line("a", &from_file(INTER)));
    assert_eq!(bytes.strong_count(), 1);
}

#[test]
fn a_font_is_freed_once_its_users_have_dropped_it() {
    let (dropped, kept) = (from_file(INTER), from_file(INTER));
    let Family::File(file) = &dropped.face.family else { unreachable!() };
    let bytes = Arc::downgrade(&file.keep().bytes);
    // A film has a typesetter on each core.
    let typesetters = [Typesetter::default(), Typesetter::default()];
    let extent = typesetters[0].measure("a b", &kept);
    for typesetter in &typesetters {
        let line = typesetter.line("a b", &dropped);
        typesetter.wrap("a b", &dropped, 0.5);
        typesetter.tidy();
        assert!(Rc::ptr_eq(&line, &typesetter.line("a b", &dropped)));
    }
    drop(dropped);
    typesetters.iter().for_each(Typesetter::tidy);
    assert_eq!(bytes.strong_count(), 0);
    assert_eq!(typesetters[0].measure("a b", &kept), extent);
}

#[test]
fn a_very_long_line_is_as_wide_as_its_parts() {
    let width = |count| extent(&"H".repeat(count), &TextStyle::default()).width;
    assert!((width(100_000) / width(100) / 1000.0 - 1.0).abs() < 0.01);
}
