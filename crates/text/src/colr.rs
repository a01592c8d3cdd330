//! Colour glyphs that are drawn as layers of outlines, as the emoji of Windows and of newer Linux are.
//! A layer is cut by its innermost outline alone, and those that shade others are left out.

use carom_base::{Angle, Vec2};
use carom_canvas::list::Brush;
use carom_canvas::{Color, Gradient};
use kurbo::{Affine, PathEl};
use skrifa::color::{self, ColorPainter, ColorStop, CompositeMode, Transform};
use skrifa::instance::NormalizedCoord;
use skrifa::raw::types::{BoundingBox, Point};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::glyph::outline;

#[derive(Debug)]
pub(crate) struct Layer {
    pub outline: Vec<PathEl>,
    /// With none, it is painted as the text is.
    pub brush: Option<Brush>,
    /// From the brush's coordinates.
    pub placement: Affine,
}

/// The glyph's layers, if it has any. `place` takes them from the font's units.
pub(crate) fn layers(
    font: &FontRef<'_>,
    id: GlyphId,
    variations: &[NormalizedCoord],
    place: Affine,
) -> Option<Vec<Layer>> {
    let glyph = font.color_glyphs().get(id)?;
    let color = |c: &color::Color| Color::rgba(c.red, c.green, c.blue, c.alpha);
    let palette = font.color_palettes().get(0)?.colors().iter().map(color).collect();
    let mut painter = Painter {
        font,
        variations,
        palette,
        places: vec![place],
        clips: Vec::new(),
        modes: Vec::new(),
        layers: Vec::new(),
    };
    glyph.paint(variations, &mut painter).ok().map(|()| painter.layers)
}

struct Painter<'a> {
    font: &'a FontRef<'a>,
    variations: &'a [NormalizedCoord],
    palette: Vec<Color>,
    places: Vec<Affine>,
    clips: Vec<Option<Vec<PathEl>>>,
    modes: Vec<CompositeMode>,
    layers: Vec<Layer>,
}

impl Painter<'_> {
    fn place(&self) -> Affine {
        self.places.last().copied().unwrap_or_default()
    }

    fn color(&self, index: u16, alpha: f32) -> Option<Color> {
        Some(self.palette.get(usize::from(index))?.faded(alpha.into()))
    }

    fn brush(&self, brush: color::Brush<'_>) -> Option<Brush> {
        let at = |point: Point<f32>| Vec2::from((point.x, point.y));
        let (gradient, stops, share) = match brush {
            color::Brush::Solid { palette_index, alpha } => {
                return self.color(palette_index, alpha).map(Brush::from);
            }
            color::Brush::LinearGradient { p0, p1, color_stops, .. } => {
                (Gradient::linear(at(p0), at(p1)), color_stops, 1.0)
            }
            color::Brush::RadialGradient { c0, r0, c1, r1, color_stops, .. } => {
                let [r0, r1] = [r0, r1].map(|radius| radius.max(0.0).into());
                (Gradient::radial(at(c0), r0, at(c1), r1), color_stops, 1.0)
            }
            color::Brush::SweepGradient { c0, start_angle, end_angle, color_stops, .. } => {
                let share = (end_angle - start_angle) / 360.0;
                (Gradient::conic(Angle::degrees(start_angle.into()), at(c0)), color_stops, share)
            }
        };
        let add = |gradient: Gradient, stop: &ColorStop| {
            let color = self.color(stop.palette_index, stop.alpha).unwrap_or(Color::BLACK);
            gradient.stop((stop.offset * share).into(), color)
        };
        Some(Brush::from(&stops.iter().fold(gradient, add)))
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, by: Transform) {
        let matrix = [by.xx, by.yx, by.xy, by.yy, by.dx, by.dy].map(f64::from);
        self.places.push(self.place() * Affine::new(matrix));
    }

    fn pop_transform(&mut self) {
        self.places.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        self.clips.push(outline(self.font, id, self.variations, self.place()));
    }

    fn push_clip_box(&mut self, _: BoundingBox<f32>) {
        self.clips.push(self.clips.last().cloned().flatten());
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: color::Brush<'_>) {
        let plain = self.modes.iter().all(|mode| *mode == CompositeMode::SrcOver);
        if let Some(outline) = self.clips.last().cloned().flatten().filter(|_| plain) {
            self.layers.push(Layer { outline, brush: self.brush(brush), placement: self.place() });
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.modes.push(mode);
    }

    fn pop_layer(&mut self) {
        self.modes.pop();
    }
}
