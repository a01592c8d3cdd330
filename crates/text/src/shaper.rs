use std::ops::Range;
use std::rc::Rc;

use carom_canvas::list::TextStyle;
use carom_canvas::{Direction, Extent};
use kurbo::{Rect, Vec2};
use parley::{
    BaseDirection, FontData, FontFamily, FontStyle, FontWeight, Language, Layout, LayoutContext,
    OverflowWrap, PositionedLayoutItem, StyleProperty,
};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

use crate::CACHE_BYTES;
use crate::fonts::{Fonts, LAST_RESORTS, warn_once};
use crate::glyph::Glyphs;
use crate::line::Line;

/// The size that text is laid out at.
const EM: f32 = 1024.0;

/// Chooses fonts and glyphs for text, and orders and places them, through `parley`.
#[derive(Default)]
pub(crate) struct Shaper {
    fonts: Fonts,
    layouts: LayoutContext<()>,
    glyphs: Glyphs,
}

impl Shaper {
    pub fn line(&mut self, text: &str, text_style: &TextStyle) -> Line {
        let mut extent = self.heights(text_style);
        let layout = self.lay_out(text, text_style);
        // How far tabular digits have moved what follows them.
        let (mut glyphs, mut shift) = (Vec::new(), 0.0);
        for item in layout.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let is_tabular = text_style.face.tabular && !layout.is_rtl();
            let digits = is_tabular.then(|| digits(run.run().font())).flatten();
            glyphs.extend(run.positioned_glyphs().filter_map(|glyph| {
                let cell = digits.filter(|(ids, _)| ids.contains(&glyph.id)).map(|it| it.1);
                let spare =
                    cell.map_or(0.0, |it| it + text_style.letter_spacing - ems(glyph.advance));
                let at =
                    Vec2::new(ems(glyph.x) + shift + spare / 2.0, ems(glyph.y - run.baseline()));
                shift += spare;
                Some((self.glyphs.get(run.run(), glyph.id)?, at))
            }));
        }
        let ink = glyphs.iter().map(|(glyph, at)| glyph.bounds + *at).reduce(|a, b| a.union(b));
        let Rect { x0, y0, x1, y1 } = ink.unwrap_or_default();
        extent.ink = (x0, y0, x1 - x0, y1 - y0).into();
        extent.width = if text.is_empty() { 0.0 } else { ems(layout.full_width()) + shift };
        extent.is_rtl = layout.is_rtl();
        Line { glyphs, extent }
    }

    pub fn wrap(&mut self, text: &str, text_style: &TextStyle, width: f64) -> Rc<[Range<usize>]> {
        let mut layout = self.lay_out(text, text_style);
        layout.break_all_lines(Some(width as f32 * EM));
        layout.lines().map(|line| line.text_range()).collect()
    }

    /// Forgets its glyphs if it holds too many, or a font that has been dropped, and says whether it did.
    pub fn tidy(&mut self) -> bool {
        let forgets = self.fonts.release_dropped() || self.bytes() > CACHE_BYTES;
        if forgets {
            (self.layouts, self.glyphs) = Default::default();
        }
        forgets
    }

    pub fn bytes(&self) -> usize {
        self.glyphs.bytes
    }

    /// The text as one line, with whatever fonts it takes.
    pub fn lay_out(&mut self, text: &str, text_style: &TextStyle) -> Layout<()> {
        let mut layout = self.attempt(text, text_style, &[]);
        if !missing(&layout).is_empty() {
            self.fonts.context.collection.load_system_fonts();
            layout = self.attempt(text, text_style, &[]);
        }
        let unusual = missing(&layout);
        if !unusual.is_empty() {
            layout = self.attempt(text, text_style, &unusual);
        }
        for letter in missing(&layout).into_iter().filter_map(|range| text[range].chars().next()) {
            warn_once(format!(
                "no font has the character {letter:?} (U+{:04X}); install or name one that does",
                u32::from(letter)
            ));
        }
        layout
    }

    /// The text as one line, with the last resorts for the `unusual` parts of it.
    fn attempt(
        &mut self,
        text: &str,
        text_style: &TextStyle,
        unusual: &[Range<usize>],
    ) -> Layout<()> {
        let TextStyle { face, direction, letter_spacing, word_spacing } = text_style;
        let stack = self.fonts.stack(&face.family);
        let language = face.language.as_ref().and_then(|tag| {
            let wrong = |_: &_| warn_once(format!("{tag:?} isn't a language tag"));
            Language::parse_prefix(tag).inspect_err(wrong).ok().map(|(language, _)| language)
        });
        let mut builder = self.layouts.ranged_builder(&mut self.fonts.context, text, 1.0, false);
        for property in [
            StyleProperty::FontFamily(FontFamily::List(stack.into())),
            StyleProperty::FontSize(EM),
            StyleProperty::FontWeight(FontWeight::new(face.weight.into())),
            StyleProperty::FontStyle(if face.italic {
                FontStyle::Italic
            } else {
                FontStyle::Normal
            }),
            StyleProperty::Locale(language),
            StyleProperty::LetterSpacing(*letter_spacing as f32 * EM),
            StyleProperty::WordSpacing(*word_spacing as f32 * EM),
            StyleProperty::OverflowWrap(OverflowWrap::BreakWord),
        ] {
            builder.push_default(property);
        }
        for run in unusual.chunk_by(|before, next| before.end == next.start) {
            let range = run[0].start..run[run.len() - 1].end;
            builder.push(FontFamily::List(LAST_RESORTS[..].into()), range);
        }
        builder.set_base_direction(match direction {
            Direction::Auto => BaseDirection::Auto,
            Direction::LeftToRight => BaseDirection::Ltr,
            Direction::RightToLeft => BaseDirection::Rtl,
        });
        let mut layout = builder.build(text);
        layout.break_all_lines(None);
        layout
    }

    /// The heights of the first font that has a space, which is CSS's rule.
    fn heights(&mut self, text_style: &TextStyle) -> Extent {
        let layout = self.attempt(" ", text_style, &[]);
        let Some(run) = layout.lines().flat_map(|line| line.runs()).next() else {
            return Extent::default();
        };
        let [ascent, descent] = [run.font_metrics().ascent, run.font_metrics().descent].map(ems);
        let font = FontRef::from_index(run.font().data.as_ref(), run.font().index);
        let typographic = font.and_then(|font| font.os2()).ok().map(|table| {
            (f64::from(table.s_typo_ascender()), -f64::from(table.s_typo_descender()))
        });
        let share = |(up, down): (f64, f64)| (up + down > 0.0).then(|| up / (up + down));
        let em_top = typographic.and_then(share).or(share((ascent, descent))).unwrap_or(1.0);
        Extent { ascent, descent, em_top, ..Extent::default() }
    }
}

/// A font's glyphs for 0 to 9, and the width of its zero.
fn digits(font: &FontData) -> Option<([u32; 10], f64)> {
    let font = FontRef::from_index(font.data.as_ref(), font.index).ok()?;
    let characters = font.charmap();
    let ids = b"0123456789".map(|digit| characters.map(digit).unwrap_or_default());
    let zero = font.glyph_metrics(Size::new(EM), LocationRef::default()).advance_width(ids[0])?;
    Some((ids.map(|id| id.to_u32()), ems(zero)))
}

fn ems(length: f32) -> f64 {
    f64::from(length / EM)
}

/// The parts of the text that their font has no glyph for.
fn missing(layout: &Layout<()>) -> Vec<Range<usize>> {
    let clusters = layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
    let blank = clusters.filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0));
    blank.map(|cluster| cluster.text_range()).collect()
}
