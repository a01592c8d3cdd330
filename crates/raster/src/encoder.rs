use carom_canvas::FillRule;
use carom_canvas::list::{Brush, Command, Figure, ImageDraw, PaintStyle, Sprite, control_box};
use kurbo::{Affine, BezPath, Circle, PathEl, Point, Rect, Shape};
use vello_cpu::peniko::BlendMode;
use vello_cpu::{
    Pixmap, PixmapMut, RasterizerSettings, RenderContext, RenderSettings, ResetOptions, Resources,
    TargetInit,
};

use crate::flatten::flatten;
use crate::images::Images;
use crate::layer::Layer;
use crate::marks::Marks;
use crate::tracer::{self, TOLERANCE, Tracer, tolerance};
use crate::{Picture, brush};

/// Gives marks to `vello_cpu`.
pub(crate) struct VelloEncoder {
    context: RenderContext,
    resources: Resources,
    /// Where its target's top left pixel is.
    corner: Point,
    /// From the list's pixels to the target's. It only moves and scales.
    place: Affine,
    tracer: Tracer,
    /// Of an image or a pattern.
    corners: BezPath,
}

impl VelloEncoder {
    /// With `workers`, so many threads share its work. The pixels are the same.
    pub fn new(workers: u16) -> Self {
        let settings = RenderSettings { num_threads: workers, ..RenderSettings::default() };
        Self {
            context: RenderContext::new_with(1, 1, settings),
            resources: Resources::default(),
            corner: Point::ZERO,
            place: Affine::IDENTITY,
            tracer: Tracer::default(),
            corners: BezPath::new(),
        }
    }

    /// Starts on an area of whole pixels, which is given after the transform.
    pub fn begin(&mut self, area: Rect, transform: Affine) {
        let size = [area.width(), area.height()].map(|side| side as u16);
        self.context.reset_with(ResetOptions { size: Some(size.into()), ..Default::default() });
        (self.corner, self.place) =
            (area.origin(), transform.then_translate(-area.origin().to_vec2()));
    }

    fn view(&self) -> Rect {
        Rect::new(0.0, 0.0, self.context.width().into(), self.context.height().into())
    }

    pub fn set_blend(&mut self, mode: BlendMode) {
        self.context.set_blend_mode(mode);
    }

    pub fn clip(&mut self, path: &[PathEl], rule: FillRule) {
        let (place, placed) = (self.place, |&element| self.place * element);
        match control_box(path)
            .and_then(|bounds| tolerance(place.transform_rect_bbox(bounds), self.view()))
        {
            Some(tolerance) => {
                flatten(path.iter().map(placed), tolerance, &mut self.tracer.polyline);
            }
            None => self.tracer.polyline.truncate(0),
        }
        self.context.set_fill_rule(tracer::fill(rule));
        self.context.push_clip_path(&self.tracer.polyline);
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

    /// Fills an area with a layer, whose edges go on for ever.
    pub fn fill(&mut self, area: Rect, Layer { pixmap, place }: Layer) {
        self.context.set_paint(brush::image(pixmap.into(), [false; 2], true, 1.0));
        self.context.set_paint_transform(self.place * place);
        self.context.fill_rect(&self.place.transform_rect_bbox(area));
    }

    /// What it was given, by itself.
    pub fn render(&mut self) -> Pixmap {
        let mut pixmap = Pixmap::new(self.context.width(), self.context.height());
        self.context.flush();
        self.context.render(&mut pixmap, &mut self.resources);
        pixmap
    }

    /// Paints what it was given over its area of the picture.
    pub fn render_onto(&mut self, picture: &mut Picture) {
        let (stride, height) = (picture.stride() as u16, picture.height() as u16);
        let target = PixmapMut::new(stride, height, picture.pixels.as_flattened_mut())
            .expect("a picture holds stride × height pixels");
        let (target_init, offset) =
            (TargetInit::SrcOver, (self.corner.x as i32, self.corner.y as i32));
        let settings = RasterizerSettings { target_init, offset, ..Default::default() };
        self.context.flush();
        self.context.render_with(target, &mut self.resources, settings);
    }

    fn sprite(&mut self, sprite: &Sprite) {
        let area = self.place.transform_rect_bbox(sprite.bounds());
        self.context.set_paint(brush::color(sprite.color, 1.0));
        if sprite.round {
            let circle = Circle::new(area.center(), area.width() / 2.0).path_elements(TOLERANCE);
            flatten(circle, TOLERANCE, &mut self.tracer.polyline);
            self.context.fill_path(&self.tracer.polyline);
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
        let (transform, view) = (self.place * transform, self.view());
        let Some((fill, bounds)) = self.tracer.trace(path, rule, paint, transform, view) else {
            return;
        };
        let cut = self.use_paint(paint, bounds.intersect(view), images);
        self.context.set_fill_rule(fill);
        self.context.fill_path(&self.tracer.polyline);
        if cut {
            self.unclip();
        }
    }

    fn image(&mut self, draw: &ImageDraw, transform: Affine, images: &mut Images) {
        let (ImageDraw { image, source, alpha, smooth }, transform) =
            (draw, self.place * transform);
        if tolerance(transform.transform_rect_bbox(*source), self.view()).is_some() {
            let (pixmap, place) = images.get(image, *source, transform, *smooth);
            self.context.set_paint(brush::image(pixmap, [false; 2], *smooth, *alpha));
            self.context.set_paint_transform(place);
            trace(*source, transform, &mut self.corners);
            self.context.fill_path(&self.corners);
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
                    trace(tiling.within(area).intersect(area), placement, &mut self.corners);
                    self.context.push_clip_path(&self.corners);
                    return true;
                }
            }
        }
        false
    }
}

fn trace(rect: Rect, transform: Affine, corners: &mut BezPath) {
    flatten(rect.path_elements(0.0).map(|element| transform * element), 1.0, corners);
}
