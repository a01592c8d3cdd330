use std::ops::Range;
use std::rc::Rc;

use carom_canvas::list::TextStyle;
use carom_canvas::{Extent, Measure};

/// Measures text the same on every host, so that a state's hash doesn't depend on fonts.
pub struct AnyFont;

impl Measure for AnyFont {
    fn measure(&self, line: &str, _: &TextStyle) -> Extent {
        let width = line.len() as f64 / 2.0;
        Extent { width, ascent: 0.75, descent: 0.25, em_top: 0.75, ..Extent::default() }
    }

    fn wrap(&self, paragraph: &str, _: &TextStyle, _: f64) -> Rc<[Range<usize>]> {
        std::iter::once(0..paragraph.len()).collect()
    }
}
