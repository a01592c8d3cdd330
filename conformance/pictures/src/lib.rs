//! One set of pictures for every back end. What each must show follows from the standard.

mod images;
mod paints;
mod paths;
mod sprites;
mod words;

use carom_canvas::{Canvas, Color, Image};

/// The width and height of each.
pub const SIDE: u32 = 100;
/// How far a channel may be from what is expected, out of 255.
const ROUNDING: u8 = 3;

/// Draws on a transparent canvas, and says what must then be seen.
pub type Picture = fn(&mut Canvas) -> Vec<Expect>;

/// Something that must be seen.
pub enum Expect {
    /// This pixel has this colour.
    Pixel(u32, u32, Color),
    /// Every pixel from one corner to the other has this colour.
    Block([u32; 4], Color),
    /// The alphas add up to this many whole pixels, within 2%.
    Area(f64),
    /// At most this many pixels are neither opaque nor transparent.
    Edge(usize),
    /// The two halves of the picture, left and right, differ by under 2/255 on average.
    HalvesMatch,
}

macro_rules! pictures {
    ($($name:ident),* $(,)?) => {
        pub(super) const ALL: &[(&str, super::Picture)] = &[$((stringify!($name), $name)),*];
    };
}
use pictures;

/// Every picture, with its name.
pub fn all() -> Vec<(&'static str, Picture)> {
    [paths::ALL, paints::ALL, images::ALL, sprites::ALL, words::ALL].concat()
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
            Self::Edge(most) => {
                let found = image.rgba().chunks(4).filter(|pixel| pixel[3] % 255 != 0).count();
                (found > most).then(|| format!("its edge takes {found} pixels"))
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

/// The first thing that should be seen in the image and isn't.
pub fn fault(image: &Image, expected: &[Expect]) -> Option<String> {
    assert!(!expected.is_empty(), "a picture must expect something");
    expected.iter().find_map(|expect| expect.fault(image))
}
