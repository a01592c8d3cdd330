use std::collections::HashMap;
use std::rc::Rc;

use carom_base::Angle;
use carom_canvas::Image;
use carom_canvas::list::ImageDraw;
use kurbo::{Affine, BezPath, Diagonal2, Join, PathEl, Point, Rect, Shape};
use parley::Run;
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::colr::{self, Layer};

/// How far the edges of a glyph move out, in font sizes, where its font has no bold.
const THICKENING: f64 = 1.0 / 48.0;

/// A glyph at a font size of 1, with y down. It has one of an outline, layers and a picture.
#[derive(Debug, Default)]
pub(crate) struct Glyph {
    pub outline: Vec<PathEl>,
    pub layers: Vec<Layer>,
    /// With the transform from its pixels.
    pub picture: Option<(ImageDraw, Affine)>,
    pub bounds: Rect,
}

/// The glyphs that have been read.
#[derive(Default)]
pub(crate) struct Glyphs {
    known: HashMap<Key, Option<Rc<Glyph>>>,
    pub bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    font: (u64, u32),
    id: u32,
    variations: Vec<NormalizedCoord>,
    thickened: bool,
    /// In degrees.
    slant: i8,
}

impl Glyphs {
    /// One of the run's glyphs, unless it is blank or its font can't draw it.
    pub fn get(&mut self, run: &Run<'_, ()>, id: u32) -> Option<Rc<Glyph>> {
        let (font, variations) = (run.font(), run.normalized_coords().iter());
        let key = Key {
            font: (font.data.id(), font.index),
            id,
            variations: variations.map(|at| NormalizedCoord::from_bits(at.to_bits())).collect(),
            thickened: run.synthesis().embolden(),
            slant: run.synthesis().skew().unwrap_or(0.0) as i8,
        };
        let read = |key: &Key| {
            let glyph = read(&FontRef::from_index(font.data.as_ref(), font.index).ok()?, key);
            self.bytes += 2 * size_of::<Key>() + glyph.as_ref().map_or(0, Glyph::bytes);
            glyph.map(Rc::new)
        };
        self.known.entry(key).or_insert_with_key(read).clone()
    }
}

impl Glyph {
    fn bytes(&self) -> usize {
        let layers =
            self.layers.iter().map(|layer| size_of_val(&*layer.outline) + size_of::<Layer>());
        let picture = self.picture.as_ref().map_or(0, |(draw, _)| draw.image.rgba().len());
        size_of::<Self>() + size_of_val(&*self.outline) + layers.sum::<usize>() + picture
    }
}

fn read(font: &FontRef<'_>, key: &Key) -> Option<Glyph> {
    let (id, units) = (GlyphId::new(key.id), f64::from(font.head().ok()?.units_per_em().max(1)));
    let (sin, cos) = Angle::degrees(key.slant.into()).sin_cos();
    let slant = Affine::skew(-sin / cos, 0.0);
    let place = slant * Affine::FLIP_Y.then_scale(units.recip());

    if let Some(layers) = colr::layers(font, id, &key.variations, place) {
        let bounds = layers.iter().map(|layer| (&layer.outline[..]).bounding_box());
        return Some(Glyph {
            bounds: bounds.reduce(|a, b| a.union(b))?,
            layers,
            ..Glyph::default()
        });
    }
    if let Some((draw, placement)) = picture(font, id) {
        let (placement, source) = (slant * placement, draw.source);
        let (picture, bounds) = (Some((draw, placement)), placement.transform_rect_bbox(source));
        return Some(Glyph { picture, bounds, ..Glyph::default() });
    }
    let mut outline = BezPath::from_vec(outline(font, id, &key.variations, place)?);
    if key.thickened {
        let by = Diagonal2::new(THICKENING, THICKENING / 2.0);
        outline = kurbo::expand_path(outline, by, Join::Miter, 4.0, 1e-4);
    }
    let (bounds, outline) = (outline.bounding_box(), outline.elements().to_vec());
    Some(Glyph { outline, bounds, ..Glyph::default() })
}

/// The glyph's largest bitmap, if that is a PNG file, as those of emoji fonts are.
fn picture(font: &FontRef<'_>, id: GlyphId) -> Option<(ImageDraw, Affine)> {
    let bitmap = font.bitmap_strikes().glyph_for_size(Size::unscaled(), id)?;
    let BitmapData::Png(file) = bitmap.data else { return None };
    let image = Image::from_bytes(file).ok()?;
    let source = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    let rise = if bitmap.placement_origin == Origin::BottomLeft { source.y1 } else { 0.0 };
    let corner = (f64::from(bitmap.inner_bearing_x), -f64::from(bitmap.inner_bearing_y) - rise);
    let placement = Affine::translate(corner).then_scale(f64::from(bitmap.ppem_y).recip());
    Some((ImageDraw { image, source, alpha: 1.0, smooth: true }, placement))
}

/// The glyph's outline, if it has one. `place` takes it from the font's units.
pub(crate) fn outline(
    font: &FontRef<'_>,
    id: GlyphId,
    variations: &[NormalizedCoord],
    place: Affine,
) -> Option<Vec<PathEl>> {
    let mut pen = Pen { outline: Vec::new(), place };
    font.outline_glyphs().get(id)?.draw((Size::unscaled(), variations), &mut pen).ok()?;
    matches!(pen.outline[..], [PathEl::MoveTo(_), _, ..]).then_some(pen.outline)
}

struct Pen {
    outline: Vec<PathEl>,
    place: Affine,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        self.place * Point::new(x.into(), y.into())
    }
}

impl OutlinePen for Pen {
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
