use std::rc::Rc;

use carom_canvas::list::{DisplayList, ImageDraw, PaintStyle};
use carom_canvas::{Extent, FillRule};
use kurbo::{Affine, Rect, Vec2};

use crate::glyph::Glyph;

/// A line of text at a font size of 1, with the left end of its baseline at the origin.
#[derive(Debug)]
pub struct Line {
    pub(crate) glyphs: Vec<(Rc<Glyph>, Vec2)>,
    pub(crate) extent: Extent,
}

impl Line {
    /// How far it advances.
    pub fn width(&self) -> f64 {
        self.extent.width
    }

    /// Replaces `out` with the paths and images that draw the line at this size. Glyphs that can't
    /// reach `view`, in pixels, are left out. As in a browser, a stroke doesn't outline emoji.
    pub fn emit(
        &self,
        size: f64,
        paint: &PaintStyle,
        transform: Affine,
        view: Rect,
        out: &mut DisplayList,
    ) {
        let reach = paint.stroke.as_ref().map_or(0.0, |stroke| stroke.reach());
        let placed = self.glyphs.iter().filter_map(|(glyph, at)| {
            let place = Affine::scale(size).pre_translate(*at);
            let bounds = place.transform_rect_bbox(glyph.bounds).inflate(reach, reach);
            transform.transform_rect_bbox(bounds).overlaps(view).then_some((glyph, place))
        });
        // One path, so that joined letters are even where they overlap.
        let outlines = placed
            .clone()
            .flat_map(|(glyph, place)| glyph.outline.iter().map(move |&element| place * element));
        out.clear();
        out.push_path(outlines, FillRule::NonZero, paint.clone(), transform);

        let alpha =
            paint.alpha * paint.brush.color().map_or(1.0, |c| f64::from(c.to_rgba()[3]) / 255.0);
        for (glyph, place) in placed.map(|(glyph, place)| (glyph, transform * place)) {
            for layer in &glyph.layers {
                let own = |brush| PaintStyle {
                    alpha,
                    placement: place * layer.placement,
                    ..PaintStyle::of(brush)
                };
                let paint =
                    layer.brush.clone().map_or(PaintStyle { stroke: None, ..paint.clone() }, own);
                out.push_path(layer.outline.iter().copied(), FillRule::NonZero, paint, place);
            }
            if let Some((picture, placement)) = &glyph.picture {
                out.push_image(ImageDraw { alpha, ..picture.clone() }, place * *placement);
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.glyphs.capacity() * size_of::<(Rc<Glyph>, Vec2)>()
    }
}
