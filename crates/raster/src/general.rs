use carom_canvas::Color;
use carom_canvas::list::{Ink, Placed, Sprite};
use kurbo::{
    Affine, BezPath, Cap, Circle, Join, PathEl, Rect, Shape, Stroke, StrokeCtx, StrokeOpts,
};
use vello_cpu::color::AlphaColor;
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{
    Image, ImageSource, PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit,
};

use crate::Picture;
use crate::images::Images;

/// How far, in pixels, a curve's chords may stray from it. `vello_cpu` allows 0.25, which takes a
/// tenth of the area from a circle of radius 3, so curves are flattened here first.
const TOLERANCE: f64 = 0.02;
/// The mitre limit that the HTML canvas starts with.
const MITRE_LIMIT: f64 = 10.0;
/// A figure that reaches further than this many pixels is dropped: `f32` couldn't place its edges.
const FARTHEST: f64 = 1e12;

/// The general path: figures wait in `vello_cpu` until they are flushed onto the picture.
pub(crate) struct General {
    context: RenderContext,
    resources: Resources,
    waiting: bool,
    stroker: StrokeCtx,
    chords: BezPath,
    images: Images,
}

impl Default for General {
    fn default() -> Self {
        let (resources, stroker, chords, images) = Default::default();
        Self {
            context: RenderContext::new(1, 1),
            resources,
            waiting: false,
            stroker,
            chords,
            images,
        }
    }
}

impl General {
    /// Starts a frame of this size.
    pub fn begin(&mut self, [width, height]: [u16; 2]) {
        self.images.begin_frame();
        if (width, height) != (self.context.width(), self.context.height()) {
            self.context = RenderContext::new(width, height);
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub fn sprite(&mut self, sprite: &Sprite) {
        let ([x, y], [dx, dy]) = (sprite.center.map(f64::from), sprite.half_size.map(f64::from));
        if sprite.round {
            let circle = Circle::new((x, y), dx).path_elements(TOLERANCE);
            flatten(circle, TOLERANCE, &mut self.chords);
            self.fill_chords(sprite.color);
        } else {
            self.use_color(sprite.color);
            self.context.fill_rect(&Rect::new(x - dx, y - dy, x + dx, y + dy));
        }
    }

    pub fn paint(
        &mut self,
        path: impl Iterator<Item = PathEl> + Clone,
        ink: Ink,
        transform: Affine,
    ) {
        let (color, width) = match ink {
            Ink::Fill(color) => (color, 0.0),
            Ink::Stroke(color, width) => (color, width),
        };
        let Some(bounds) = control_box(path.clone()) else { return };
        let reach = width * MITRE_LIMIT / 2.0;
        let bounds = transform.transform_rect_bbox(bounds.inflate(reach, reach));
        if !self.shows(bounds) {
            return;
        }
        // A vast curve gets a coarser tolerance, which bounds its number of chords.
        let tolerance = TOLERANCE.max(bounds.size().max_side() * 1e-8);
        let place = |element| transform * element;
        if let Ink::Stroke(..) = ink {
            let pen = Stroke::new(width).with_caps(Cap::Butt).with_join(Join::Miter);
            let (pen, options) = (pen.with_miter_limit(MITRE_LIMIT), StrokeOpts::default());
            let fine = tolerance / transform.spectral_norm();
            kurbo::stroke_with(path, &pen, &options, fine, &mut self.stroker);
            flatten(self.stroker.output().iter().map(place), tolerance, &mut self.chords);
        } else {
            flatten(path.map(place), tolerance, &mut self.chords);
        }
        self.fill_chords(color);
    }

    pub fn image(&mut self, Placed { image, alpha, smooth }: &Placed, transform: Affine) {
        let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        if !self.shows(transform.transform_rect_bbox(whole)) {
            return;
        }
        let pixmap = self.images.get(image, transform.spectral_norm());
        let (width, height) = (f64::from(pixmap.width()), f64::from(pixmap.height()));
        let stretch = Affine::scale_non_uniform(whole.x1 / width, whole.y1 / height);
        let quality = if *smooth { ImageQuality::Medium } else { ImageQuality::Low };
        let sampler = ImageSampler::default().with_quality(quality).with_alpha(*alpha as f32);
        self.context.set_paint(Image { image: ImageSource::Pixmap(pixmap), sampler });
        self.context.set_paint_transform(transform * stretch);
        flatten(whole.path_elements(0.0).map(|element| transform * element), 1.0, &mut self.chords);
        self.context.fill_path(&self.chords);
        self.waiting = true;
    }

    /// Whether a figure with these bounds, in pixels, can be seen and placed.
    fn shows(&self, bounds: Rect) -> bool {
        let view = Rect::new(0.0, 0.0, self.context.width().into(), self.context.height().into());
        let placed = bounds.is_finite() && bounds.size().max_side() < FARTHEST;
        placed && bounds.overlaps(view) && bounds.area() > 0.0
    }

    /// Paints whatever is waiting over the picture.
    pub fn flush(&mut self, picture: &mut Picture) {
        if std::mem::take(&mut self.waiting) {
            let (stride, height) = (picture.stride() as u16, picture.height() as u16);
            let target = PixmapMut::new(stride, height, picture.pixels.as_flattened_mut())
                .expect("a picture holds stride × height pixels");
            let over =
                RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
            self.context.flush();
            self.context.render_with(target, &mut self.resources, over);
            self.context.reset();
        }
    }

    fn fill_chords(&mut self, color: Color) {
        self.use_color(color);
        self.context.fill_path(&self.chords);
    }

    fn use_color(&mut self, color: Color) {
        let [red, green, blue, alpha] = color.to_rgba();
        self.context.set_paint(AlphaColor::from_rgba8(red, green, blue, alpha));
        self.waiting = true;
    }
}

fn flatten(path: impl Iterator<Item = PathEl>, tolerance: f64, chords: &mut BezPath) {
    chords.truncate(0);
    kurbo::flatten(path, tolerance, |chord| chords.push(chord));
}

/// The box around a path's points, control points included, and so around the path.
fn control_box(path: impl Iterator<Item = PathEl>) -> Option<Rect> {
    let boxed = |element| match element {
        PathEl::MoveTo(p) | PathEl::LineTo(p) => Some(Rect::from_points(p, p)),
        PathEl::QuadTo(p, q) => Some(Rect::from_points(p, q)),
        PathEl::CurveTo(p, q, r) => Some(Rect::from_points(p, q).union_pt(r)),
        PathEl::ClosePath => None,
    };
    path.filter_map(boxed).reduce(|a, b| a.union(b))
}
