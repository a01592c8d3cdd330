use carom_canvas::list::{
    Brush, Command, DisplayList, Figure, ImageDraw, PaintStyle, Sprite, control_box,
};
use carom_canvas::{FillRule, Stroker};
use kurbo::{Affine, BezPath, Circle, PathEl, Rect, Shape};
use vello_cpu::peniko::{BlendMode, Fill};
use vello_cpu::{
    Pixmap, PixmapMut, RasterizerSettings, RenderContext, ResetOptions, Resources, TargetInit,
};

use crate::brush;
use crate::flatten::flatten;
use crate::images::Images;

/// How far, in pixels, a curve's chords may stray from it. `vello_cpu` allows 0.25, which takes a
/// tenth of the area from a circle of radius 3, so curves are flattened here first.
const TOLERANCE: f64 = 0.02;
/// A figure that reaches further than this many pixels is dropped: `f32` couldn't place its edges.
const FARTHEST: f64 = 1e12;

/// Sprites, paths and images of a list.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub list: &'a DisplayList,
    pub commands: &'a [Command],
}

impl Marks<'_> {
    /// A box around them, in pixels.
    pub fn bounds(self) -> Option<Rect> {
        let around = |command: &Command| match command {
            Command::Sprites(run) => {
                union(self.list.sprites[run.clone()].iter().map(Sprite::bounds))
            }
            Command::Paint(Figure::Path(path, _), paint, transform) => {
                bounds(&self.list.elements[path.clone()], paint, *transform)
            }
            Command::Image(draw, transform) => Some(transform.transform_rect_bbox(draw.source)),
            _ => None,
        };
        union(self.commands.iter().filter_map(around))
    }
}

/// Gives marks to `vello_cpu`.
pub(crate) struct VelloEncoder {
    context: RenderContext,
    resources: Resources,
    /// From the picture's pixels to the target's. It only moves and scales.
    place: Affine,
    stroker: Stroker,
    polyline: BezPath,
}

impl Default for VelloEncoder {
    fn default() -> Self {
        Self {
            context: RenderContext::new(1, 1),
            resources: Resources::default(),
            place: Affine::IDENTITY,
            stroker: Stroker::default(),
            polyline: BezPath::new(),
        }
    }
}

impl VelloEncoder {
    pub fn begin(&mut self, size: [u16; 2], place: Affine) {
        self.context.reset_with(ResetOptions { size: Some(size.into()), ..Default::default() });
        self.place = place;
    }

    pub fn view(&self) -> Rect {
        Rect::new(0.0, 0.0, self.context.width().into(), self.context.height().into())
    }

    pub fn set_blend(&mut self, mode: BlendMode) {
        self.context.set_blend_mode(mode);
    }

    pub fn clip(&mut self, path: &[PathEl], rule: FillRule) {
        match control_box(path).and_then(|bounds| self.tolerance(bounds)) {
            Some(tolerance) => flatten(path.iter().copied(), tolerance, &mut self.polyline),
            None => self.polyline.truncate(0),
        }
        self.use_rule(rule);
        self.context.push_clip_path(&self.polyline);
    }

    pub fn unclip(&mut self) {
        self.context.pop_clip();
    }

    pub fn draw(&mut self, Marks { list, commands }: Marks<'_>, images: &mut Images) {
        for command in commands {
            match command {
                Command::Sprites(run) => {
                    list.sprites[run.clone()].iter().for_each(|sprite| self.sprite(sprite));
                }
                Command::Paint(Figure::Path(path, rule), paint, transform) => {
                    self.path(&list.elements[path.clone()], *rule, paint, *transform, images);
                }
                Command::Image(draw, transform) => self.image(draw, *transform, images),
                _ => {}
            }
        }
    }

    /// Fills an area of the target with a pixmap, whose edges go on for ever.
    pub fn fill_with_pixmap(&mut self, area: Rect, pixmap: Pixmap, place: Affine) {
        self.context.set_paint(brush::image(pixmap.into(), [false; 2], true, 1.0));
        self.context.set_paint_transform(place);
        self.context.fill_rect(&area);
    }

    /// Paints what it was given, and forgets that.
    pub fn render(&mut self, target: PixmapMut<'_>, target_init: TargetInit) {
        let settings = RasterizerSettings { target_init, ..Default::default() };
        self.context.flush();
        self.context.render_with(target, &mut self.resources, settings);
        self.context.reset();
    }

    fn sprite(&mut self, sprite: &Sprite) {
        let area = self.place.transform_rect_bbox(sprite.bounds());
        self.context.set_paint(brush::color(sprite.color, 1.0));
        if sprite.round {
            let circle = Circle::new(area.center(), area.width() / 2.0).path_elements(TOLERANCE);
            flatten(circle, TOLERANCE, &mut self.polyline);
            self.context.fill_path(&self.polyline);
        } else {
            self.context.fill_rect(&area);
        }
    }

    fn path(
        &mut self,
        path: &[PathEl],
        rule: FillRule,
        paint: &PaintStyle,
        transform: Affine,
        images: &mut Images,
    ) {
        let transform = self.place * transform;
        let Some(bounds) = bounds(path, paint, transform) else { return };
        let Some(tolerance) = self.tolerance(bounds) else { return };
        let cut = self.use_paint(paint, bounds.intersect(self.view()), images);
        let (path, rule) = match &paint.stroke {
            Some(stroke) => {
                let fine = tolerance / transform.spectral_norm();
                (self.stroker.outline(path, stroke, fine), FillRule::NonZero)
            }
            None => (path, rule),
        };
        flatten(path.iter().map(|&element| transform * element), tolerance, &mut self.polyline);
        self.use_rule(rule);
        self.context.fill_path(&self.polyline);
        if cut {
            self.unclip();
        }
    }

    fn image(&mut self, draw: &ImageDraw, transform: Affine, images: &mut Images) {
        let (ImageDraw { image, source, alpha, smooth }, transform) =
            (draw, self.place * transform);
        if self.tolerance(transform.transform_rect_bbox(*source)).is_some() {
            let (pixmap, place) = images.get(image, *source, transform, *smooth);
            self.context.set_paint(brush::image(pixmap, [false; 2], *smooth, *alpha));
            self.context.set_paint_transform(place);
            self.trace(*source, transform);
            self.context.fill_path(&self.polyline);
        }
    }

    /// Sets the paint for drawing within `area`, and says whether that needed a clip.
    fn use_paint(&mut self, paint: &PaintStyle, area: Rect, images: &mut Images) -> bool {
        let placement = self.place * paint.placement;
        match &paint.brush {
            Brush::Color(color) => self.context.set_paint(brush::color(*color, paint.alpha)),
            Brush::Gradient(ramp) => {
                let (gradient, place) = brush::gradient(ramp, paint.alpha);
                self.context.set_paint(gradient);
                self.context.set_paint_transform(placement * place);
            }
            Brush::Pattern(tiling) => {
                let (placement, size) = (placement * tiling.transform, tiling.image.size());
                let whole = Rect::new(0.0, 0.0, size.x, size.y);
                let (pixmap, place) = images.get(&tiling.image, whole, placement, paint.smooth);
                self.context.set_paint(brush::image(
                    pixmap,
                    tiling.repeats,
                    paint.smooth,
                    paint.alpha,
                ));
                self.context.set_paint_transform(place);
                if tiling.repeats != [true; 2] {
                    let area = placement.inverse().transform_rect_bbox(area.inflate(1.0, 1.0));
                    self.trace(tiling.within(area).intersect(area), placement);
                    self.context.push_clip_path(&self.polyline);
                    return true;
                }
            }
        }
        false
    }

    fn use_rule(&mut self, rule: FillRule) {
        let rule = if rule == FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero };
        self.context.set_fill_rule(rule);
    }

    fn trace(&mut self, rect: Rect, transform: Affine) {
        flatten(
            rect.path_elements(0.0).map(|element| transform * element),
            1.0,
            &mut self.polyline,
        );
    }

    /// The tolerance for a figure with these bounds on the target, if it can be seen and placed. A vast
    /// one gets a coarser tolerance, which bounds its number of chords.
    fn tolerance(&self, bounds: Rect) -> Option<f64> {
        let size = bounds.size().max_side();
        let shows = bounds.is_finite() && bounds.overlaps(self.view()) && bounds.area() > 0.0;
        (shows && size < FARTHEST).then(|| TOLERANCE.max(size * 1e-8))
    }
}

fn bounds(path: &[PathEl], paint: &PaintStyle, transform: Affine) -> Option<Rect> {
    let reach = paint.stroke.as_ref().map_or(0.0, |stroke| stroke.reach());
    Some(transform.transform_rect_bbox(control_box(path)?.inflate(reach, reach)))
}

fn union(boxes: impl Iterator<Item = Rect>) -> Option<Rect> {
    boxes.reduce(|a, b| a.union(b))
}
