//! Turns a line of text into outlines, for the back ends that have no browser to do it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use carom_canvas::Measure;
use kurbo::{Affine, BezPath, PathEl, Point};
use parley::fontique::{Blob, GenericFamily};
use parley::{FontContext, GlyphRun, LayoutContext, PositionedLayoutItem, StyleProperty};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

const FONT: &[u8] = include_bytes!("../font/Inter-Medium.otf");
/// The size that lines are laid out at. Outlines aren't hinted, so one layout serves every size.
const EM: f32 = 1024.0;
/// The cache is emptied when it passes this many bytes.
const CACHE_BYTES: usize = 16 << 20;

/// A line of text at a font size of 1, with the left end of its baseline at the origin.
#[derive(Debug, Default)]
pub struct Line {
    /// Its glyphs' outlines.
    pub outline: BezPath,
    metrics: [f64; 3],
}

/// Lays out lines in the embedded font, and remembers the recent ones.
pub struct Typesetter(RefCell<Workshop>);

struct Workshop {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    cache: HashMap<String, Rc<Line>>,
    cached_bytes: usize,
}

impl Default for Typesetter {
    fn default() -> Self {
        let mut fonts = FontContext::new();
        let families = fonts.collection.register_fonts(Blob::new(Arc::new(FONT)), None);
        let ids = families.into_iter().map(|(id, _)| id);
        fonts.collection.set_generic_families(GenericFamily::SansSerif, ids);
        let (layouts, cache) = Default::default();
        Self(RefCell::new(Workshop { fonts, layouts, cache, cached_bytes: 0 }))
    }
}

impl Typesetter {
    /// The text as one line. As on the HTML canvas, tabs and line breaks become spaces.
    pub fn line(&self, text: &str) -> Rc<Line> {
        let shop = &mut *self.0.borrow_mut();
        if let Some(line) = shop.cache.get(text) {
            return Rc::clone(line);
        }
        let line = Rc::new(shop.lay_out(text));
        if shop.cached_bytes > CACHE_BYTES {
            shop.cache.clear();
            shop.cached_bytes = 0;
        }
        shop.cached_bytes += size_of::<Line>() + text.len() + size_of_val(line.outline.elements());
        shop.cache.insert(text.to_owned(), Rc::clone(&line));
        line
    }
}

impl Measure for Typesetter {
    fn measure(&self, line: &str) -> [f64; 3] {
        self.line(line).metrics
    }
}

impl Workshop {
    fn lay_out(&mut self, text: &str) -> Line {
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ");
        // An empty line has no run to give it a height.
        let shaped = if text.is_empty() { " " } else { &text };
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, shaped, 1.0, false);
        builder.push_default(StyleProperty::FontSize(EM));
        builder.push_default(GenericFamily::SansSerif);
        let mut layout = builder.build(shaped);
        layout.break_all_lines(None);

        let (mut outline, mut ascent, mut descent) = (BezPath::new(), 0f32, 0f32);
        for item in layout.lines().flat_map(|line| line.items()) {
            if let PositionedLayoutItem::GlyphRun(run) = item {
                ascent = ascent.max(run.run().font_metrics().ascent);
                descent = descent.max(run.run().font_metrics().descent);
                trace(&run, &mut outline);
            }
        }
        let width = if text.is_empty() { 0.0 } else { layout.full_width() };
        Line { outline, metrics: [width, ascent, descent].map(|length| f64::from(length / EM)) }
    }
}

/// Adds the run's glyphs to the outline. A glyph that the font can't draw adds nothing.
fn trace(run: &GlyphRun<'_, ()>, outline: &mut BezPath) {
    let font = run.run().font();
    let Ok(font) = FontRef::from_index(font.data.as_ref(), font.index) else { return };
    let glyphs = font.outline_glyphs();
    for glyph in run.positioned_glyphs() {
        let origin = (f64::from(glyph.x), f64::from(glyph.y - run.baseline()));
        let place = Affine::FLIP_Y.then_translate(origin.into()).then_scale(f64::from(EM).recip());
        if let Some(shape) = glyphs.get(GlyphId::new(glyph.id)) {
            _ = shape.draw((Size::new(EM), LocationRef::default()), &mut Pen { outline, place });
        }
    }
}

struct Pen<'a> {
    outline: &'a mut BezPath,
    place: Affine,
}

impl Pen<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.place * Point::new(x.into(), y.into())
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.outline.push(PathEl::MoveTo(self.at(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.outline.push(PathEl::LineTo(self.at(x, y)));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.outline.push(PathEl::QuadTo(self.at(x0, y0), self.at(x, y)));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.outline.push(PathEl::CurveTo(self.at(x0, y0), self.at(x1, y1), self.at(x, y)));
    }

    fn close(&mut self) {
        self.outline.push(PathEl::ClosePath);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn metrics_are_the_fonts_own() {
        let font = FontRef::new(FONT).unwrap();
        let (size, location) = (Size::new(1.0), LocationRef::default());
        let h = font.charmap().map('H').unwrap();
        let advance = font.glyph_metrics(size, location).advance_width(h).unwrap();
        let [width, ascent, descent] = Typesetter::default().measure("HHH");
        assert!((width - 3.0 * f64::from(advance)).abs() < 2e-3);
        assert!((ascent - f64::from(font.metrics(size, location).ascent)).abs() < 2e-3);
        assert!((descent + f64::from(font.metrics(size, location).descent)).abs() < 2e-3);
    }

    #[test]
    fn pairs_are_kerned_and_an_empty_line_has_height() {
        let width = |text| Typesetter::default().measure(text)[0];
        assert!(width("AV") < width("A") + width("V") - 0.02);
        let [width, ascent, _] = Typesetter::default().measure("");
        assert!(width == 0.0 && ascent > 0.5);
    }

    #[test]
    fn the_cache_is_bounded() {
        let typesetter = Typesetter::default();
        let first = Rc::downgrade(&typesetter.line("Score: 0"));
        assert!(first.upgrade().is_some());
        for score in 1..3000 {
            typesetter.line(&format!("Score: {score}"));
        }
        assert!(first.upgrade().is_none());
    }
}
