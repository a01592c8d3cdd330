//! Turns text into outlines and pictures, for the back ends that have no browser to do it.

mod cache;
mod colr;
mod fonts;
mod glyph;
mod line;
mod shaper;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use carom_canvas::list::TextStyle;
use carom_canvas::{Extent, Measure};

use crate::cache::Cache;
pub use crate::fonts::{INTER, INTER_LICENCE};
pub use crate::line::Line;
use crate::shaper::Shaper;

/// The most bytes that each of a typesetter's three caches holds: of glyphs, lines and line breaks.
pub const CACHE_BYTES: usize = 16 << 20;

/// Lays out text, and remembers the recent results. Nothing is hinted, so they serve every size.
#[derive(Default)]
pub struct Typesetter {
    shaper: RefCell<Shaper>,
    lines: RefCell<Cache<Rc<Line>>>,
    breaks: RefCell<Cache<Rc<[Range<usize>]>>>,
}

impl Typesetter {
    /// The text as one line.
    pub fn line(&self, text: &str, text_style: &TextStyle) -> Rc<Line> {
        self.tidy();
        self.lines.borrow_mut().get(text, text_style, 0.0, || {
            let line = self.shaper.borrow_mut().line(text, text_style);
            (line.bytes(), Rc::new(line))
        })
    }

    /// Lets go of the font files that their users have dropped, and of its glyphs if they are too many.
    pub fn tidy(&self) {
        // Lines hold their glyphs, and both caches know a file by an address that may now be reused.
        if self.shaper.borrow_mut().tidy() {
            self.lines.take();
            self.breaks.take();
        }
    }

    /// The bytes in its caches.
    pub fn cached_bytes(&self) -> usize {
        self.shaper.borrow().bytes() + self.lines.borrow().bytes() + self.breaks.borrow().bytes()
    }
}

impl Measure for Typesetter {
    fn measure(&self, line: &str, text_style: &TextStyle) -> Extent {
        self.line(line, text_style).extent
    }

    fn wrap(&self, paragraph: &str, text_style: &TextStyle, width: f64) -> Rc<[Range<usize>]> {
        self.breaks.borrow_mut().get(paragraph, text_style, width, || {
            let lines = self.shaper.borrow_mut().wrap(paragraph, text_style, width);
            (size_of_val(&*lines), lines)
        })
    }
}

#[cfg(test)]
mod tests;
