//! For tests: draws each of the set of pictures, and judges the pixels that the page hands back.

use std::cell::RefCell;

use carom::{Canvas, Color, Error, Game, Image, Result, Settings};
use carom_base::{page, warn};
use pictures::{Expect, Picture, SIDE};

thread_local! {
    static EXPECTED: RefCell<Vec<Expect>> = const { RefCell::new(Vec::new()) };
}

struct Shown(&'static str, Picture);

impl Game for Shown {
    fn settings(&self) -> Settings {
        Settings::new(SIDE.into(), SIDE.into())
            .with_title(self.0)
            .with_background(Color::TRANSPARENT)
    }

    fn draw(&self, canvas: &mut Canvas) {
        EXPECTED.set(self.1(canvas));
    }
}

/// Warns of what is wrong with the pixels on offer.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn judge() {
    let image = Image::from_rgba(SIDE, SIDE, page::offered()).expect("it is a whole picture");
    if let Some(fault) = EXPECTED.with_borrow(|expected| pictures::fault(&image, expected)) {
        warn(fault);
    }
}

/// Each start shows the next picture.
fn main() -> Result {
    let mut all = pictures::all().into_iter();
    carom::run(move || {
        all.next().map(|(name, draw)| Shown(name, draw)).ok_or(Error::new("no more"))
    })
}
