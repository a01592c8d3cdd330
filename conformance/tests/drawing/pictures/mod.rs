//! One set of pictures for every back end. What each must show follows from the standard.

mod images;
mod paints;
mod paths;
mod sprites;
mod words;

use carom_canvas::{Canvas, Color, Frame, Image};
use carom_raster::Raster;

use crate::browser;
use crate::compare::{TOLERANCE, assert_none, mismatch, save};

const SIDE: u32 = 100;
/// How far a channel may be from what is expected, out of 255.
const ROUNDING: u8 = 3;

/// Draws on a transparent canvas, and says what must then be seen.
type Picture = fn(&mut Canvas) -> Vec<Expect>;

enum Expect {
    /// This pixel has this colour.
    Pixel(u32, u32, Color),
    /// Every pixel from one corner to the other has this colour.
    Block([u32; 4], Color),
    /// The alphas add up to this many whole pixels, within 2%.
    Area(f64),
    /// The two halves of the picture, left and right, differ by under 2/255 on average.
    HalvesMatch,
}

macro_rules! pictures {
    ($($name:ident),* $(,)?) => {
        pub(super) const ALL: &[(&str, super::Picture)] = &[$((stringify!($name), $name)),*];
    };
}
use pictures;

fn all() -> Vec<(&'static str, Picture)> {
    [paths::ALL, paints::ALL, images::ALL, sprites::ALL, words::ALL].concat()
}

fn frame(scale: u32) -> Frame {
    Frame { size: (SIDE, SIDE).into(), scale: scale.into(), ..Frame::default() }
}

fn raster(draw: Picture, scale: u32) -> (Image, Vec<Expect>) {
    let mut expected = Vec::new();
    let image = Raster::default().paint(frame(scale), |canvas| expected = draw(canvas)).to_image();
    (image.unwrap(), expected)
}

impl Expect {
    fn fault(&self, image: &Image) -> Option<String> {
        let at = |x, y| image.pixel(x, y).unwrap().to_rgba();
        match *self {
            Self::Pixel(x, y, color) => {
                let (found, wanted) = (at(x, y), color.to_rgba());
                // A transparent pixel has no colour.
                let channels = if wanted[3] == 0 { 3..4 } else { 0..4 };
                let near = channels.into_iter().all(|n| found[n].abs_diff(wanted[n]) <= ROUNDING);
                (!near).then(|| format!("({x}, {y}) is {found:?}, not {wanted:?}"))
            }
            Self::Block([left, top, right, bottom], color) => (top..=bottom)
                .flat_map(|y| (left..=right).map(move |x| (x, y)))
                .find_map(|(x, y)| Self::Pixel(x, y, color).fault(image)),
            Self::Area(wanted) => {
                let alphas = image.rgba().chunks(4).map(|pixel| f64::from(pixel[3]) / 255.0);
                let found: f64 = alphas.sum();
                ((found - wanted).abs() > 0.02 * wanted)
                    .then(|| format!("its area is {found}, not {wanted}"))
            }
            Self::HalvesMatch => {
                let pairs = (0..SIDE)
                    .flat_map(|y| (0..SIDE / 2).map(move |x| (at(x, y), at(x + SIDE / 2, y))));
                let levels =
                    pairs.flat_map(|(a, b)| (0..3).map(move |n| f64::from(a[n].abs_diff(b[n]))));
                let mean = levels.sum::<f64>() / f64::from(3 * SIDE * SIDE / 2);
                (mean >= 2.0).then(|| format!("its halves differ by {mean}"))
            }
        }
    }
}

fn fault(name: &str, image: &Image, expected: &[Expect]) -> Option<String> {
    assert!(!expected.is_empty(), "{name} expects nothing");
    let fault = expected.iter().find_map(|expect| expect.fault(image))?;
    Some(format!("{name}: {fault}: {}", save(name, &[image])))
}

fn in_chromium(scale: u32) -> Vec<Image> {
    let job = |(_, draw): (_, Picture)| {
        let svg = carom_svg::document(frame(scale), |canvas| _ = draw(canvas));
        browser::showing(svg.unwrap(), [SIDE * scale; 2])
    };
    browser::draw(&all().into_iter().map(job).collect::<Vec<_>>())
}

#[test]
fn raster_draws_the_pictures() {
    assert_none(all().into_iter().filter_map(|(name, draw)| {
        let (image, expected) = raster(draw, 1);
        fault(name, &image, &expected)
    }));
}

#[test]
fn svg_draws_the_pictures() {
    let shown = all().into_iter().zip(in_chromium(1));
    assert_none(shown.filter_map(|((name, draw), image)| fault(name, &image, &raster(draw, 1).1)));
}

#[test]
fn both_agree_on_a_dense_screen() {
    let shown = all().into_iter().zip(in_chromium(2));
    assert_none(
        shown.filter_map(|((name, draw), svg)| mismatch(name, &raster(draw, 2).0, &svg, TOLERANCE)),
    );
}
