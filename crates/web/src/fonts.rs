//! Text, which the browser measures and wraps.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use carom_base::gates;
use carom_base::page::offered_numbers;
use carom_canvas::list::{Family, FontFile, KeptFont, TextStyle};
use carom_canvas::{Extent, Measure};

use crate::imports;
use crate::message::Message;

/// The font files that the browser has been given. It knows each by its address.
#[derive(Default)]
pub(crate) struct Fonts(RefCell<Vec<KeptFont>>);

impl Fonts {
    pub fn write(&self, text: &str, text_style: &TextStyle, out: &mut Message) {
        let TextStyle { face, direction, letter_spacing, word_spacing } = text_style;
        let (names, file) = match &face.family {
            Family::Embedded => ("", 0.0),
            Family::Named(names) => (&**names, 0.0),
            Family::File(file) => ("", self.address(file)),
        };
        for words in [text, names, face.language.as_deref().unwrap_or_default()] {
            out.words(words);
        }
        let [italic, tabular] = [face.italic, face.tabular].map(f64::from);
        out.numbers(&[file, face.weight.into(), italic, tabular, (*direction as u8).into()]);
        out.numbers(&[*letter_spacing, *word_spacing]);
    }

    fn address(&self, file: &FontFile) -> f64 {
        gates::FONT_FILES.assert_open();
        let bytes = file.bytes();
        if !self.0.borrow().iter().any(|kept| kept.is(file)) {
            imports::keep_font(bytes.as_ptr(), bytes.len());
            self.0.borrow_mut().push(file.keep());
        }
        bytes.as_ptr().addr() as f64
    }

    /// Lets go of the files that the game has dropped.
    pub fn release_dropped(&self) {
        self.0.borrow_mut().retain(|kept| {
            gates::FONT_FILES.assert_open();
            let is_dropped = kept.is_dropped();
            if is_dropped {
                imports::forget_font(kept.bytes.as_ptr());
            }
            !is_dropped
        });
    }

    /// With a width under zero, the answer is an extent.
    fn ask(&self, text: &str, text_style: &TextStyle, width: f64) -> Vec<f64> {
        let mut message = Message::default();
        self.write(text, text_style, &mut message);
        message.numbers(&[width]);
        message.send(imports::measure);
        offered_numbers()
    }
}

impl Measure for Fonts {
    fn measure(&self, line: &str, text_style: &TextStyle) -> Extent {
        let answer = self.ask(line, text_style, -1.0).try_into().unwrap_or([0.0; 9]);
        let [width, ascent, descent, em_top, left, top, across, down, is_rtl] = answer;
        let (ink, is_rtl) = ((left, top, across, down).into(), is_rtl > 0.0);
        Extent { width, ascent, descent, em_top, ink, is_rtl }
    }

    fn wrap(&self, paragraph: &str, text_style: &TextStyle, width: f64) -> Rc<[Range<usize>]> {
        gates::WRAPPING_TEXT.assert_open();
        let ends = self.ask(paragraph, text_style, width);
        ends.array_windows().map(|[start, end]| *start as usize..*end as usize).collect()
    }
}
