use std::sync::Arc;

use carom_canvas::list::{Effects, control_box};
use carom_canvas::{Blend, FillRule};
use kurbo::{Affine, PathEl, Rect};

use crate::Picture;
use crate::bands::PIXELS_A_THREAD;
use crate::blend::{is_unbounded, mode};
use crate::encoder::VelloEncoder;
use crate::images::Images;
use crate::layer::Layer;
use crate::marks::Marks;
use crate::shadow::Caster;

/// The most bytes of layers that may wait to be painted.
const MOST_WAITING: usize = 64 << 20;
/// The pixels that take as long to paint as a part of an outline takes to trace, and as a patch takes to set up.
const PIXELS_AN_ELEMENT: f64 = 500.0;
const PIXELS_A_PATCH: f64 = 1000.0;

/// The general path: marks get their clip, shadow and blend, and wait in `vello_cpu` until they are
/// flushed onto the picture.
///
/// `vello_cpu` blends only with what it drew itself, so a blended mark is drawn over a backdrop: the patch of the picture
/// that lies under it. Once such patches have cost as much as the whole picture would, that is the backdrop until the next flush.
pub(crate) struct Compositor {
    pub effects: Effects,
    pub images: Images,
    /// The whole pixels that it has drawn in since this was last taken.
    pub touched: Option<Rect>,
    view: Rect,
    encoder: VelloEncoder,
    /// With more than one core, a second encoder has threads, and the two change places while there is much to do.
    other: Option<VelloEncoder>,
    /// Where layers and patches are drawn.
    aside: VelloEncoder,
    caster: Option<Caster>,
    clips: Vec<Clip>,
    waiting: Option<Waiting>,
    /// What patches have cost, in pixels.
    patched: f64,
}

struct Clip {
    path: Arc<Vec<PathEl>>,
    rule: FillRule,
    /// The whole pixels that it and those before it leave.
    bounds: Rect,
}

/// What the encoder has been given since it began.
#[derive(Default)]
struct Waiting {
    /// How many of the clips.
    clips: usize,
    layer_bytes: usize,
    /// In pixels.
    work: f64,
    has_backdrop: bool,
    is_shared: bool,
}

impl Compositor {
    pub fn new() -> Self {
        Self {
            effects: Effects::default(),
            images: Images::default(),
            touched: None,
            view: Rect::ZERO,
            encoder: VelloEncoder::new(0),
            other: None,
            aside: VelloEncoder::new(0),
            caster: None,
            clips: Vec::new(),
            waiting: None,
            patched: 0.0,
        }
    }

    pub fn use_threads(&mut self, threads: usize) {
        // `vello_cpu` numbers its workers in a byte, and gains little past eight.
        self.other = (threads > 1).then(|| VelloEncoder::new(threads.min(8) as u16));
    }

    /// Starts a frame that has this area.
    pub fn begin(&mut self, view: Rect) {
        self.images.begin_frame();
        self.clips.clear();
        (self.view, self.effects, self.patched) = (view, Effects::default(), 0.0);
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn has_backdrop(&self) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| waiting.has_backdrop)
    }

    /// The whole pixels that the clips leave, if there are any.
    pub fn clip_bounds(&self) -> Option<Rect> {
        self.clips.last().map(|clip| clip.bounds)
    }

    /// Where a mark must reach for it or its shadow to show.
    pub fn reach(&self) -> Rect {
        self.effects.reach(self.view)
    }

    pub fn clip(&mut self, path: &Arc<Vec<PathEl>>, rule: FillRule) {
        let bounds = control_box(path).and_then(|it| self.visible(it)).unwrap_or_default();
        self.clips.push(Clip { path: Arc::clone(path), rule, bounds });
    }

    pub fn unclip(&mut self) {
        self.clips.pop();
        if let Some(waiting) = self.waiting.as_mut().filter(|it| it.clips > self.clips.len()) {
            self.encoder.unclip();
            waiting.clips -= 1;
        }
    }

    /// Draws the marks as one thing.
    pub fn draw(&mut self, marks: Marks<'_>, picture: &mut Picture) {
        let Effects { blend, shadow } = self.effects;
        if let Some(shadow) = shadow {
            self.caster.take_if(|caster| caster.shadow != shadow);
            let caster = self.caster.get_or_insert_with(|| Caster::new(shadow));
            let layer = caster.cast(marks, self.view, &mut self.aside, &mut self.images);
            self.lay(layer, picture);
        }
        let area = marks.bounds().map(|bounds| bounds.inflate(1.0, 1.0));
        if is_unbounded(blend) {
            let Self { view, aside, images, .. } = self;
            let draw = |area: Rect| {
                Layer::draw(marks, Affine::IDENTITY, area.intersect(*view), aside, images)
            };
            let layer = area.and_then(draw);
            self.lay(layer, picture);
        } else if let Some(area) = area {
            self.within(area, marks.elements(), picture, |encoder, images| {
                encoder.draw(marks, images);
            });
        }
    }

    /// Draws a layer with the clip and the blend. Beyond its edge, an unbounded blend meets what is at that edge.
    pub fn lay(&mut self, layer: Option<Layer>, picture: &mut Picture) {
        let everywhere = is_unbounded(self.effects.blend);
        let Some(layer) = layer.or_else(|| everywhere.then(Layer::empty)) else { return };
        let area = if everywhere { self.view } else { layer.bounds() };
        let bytes = layer.pixmap.data_as_u8_slice().len();
        self.within(area, 0, picture, |encoder, _| encoder.fill(area, layer));
        if let Some(waiting) = &mut self.waiting {
            waiting.layer_bytes += bytes;
        }
    }

    /// Paints whatever is waiting onto the picture.
    pub fn flush(&mut self, picture: &mut Picture) {
        let Some(Waiting { is_shared, .. }) = self.waiting.take() else { return };
        self.encoder.render_onto(picture);
        if let Some(other) = self.other.as_mut().filter(|_| is_shared) {
            std::mem::swap(&mut self.encoder, other);
        }
    }

    pub fn touch(&mut self, area: Rect) {
        self.touched = Some(self.touched.map_or(area, |touched| touched.union(area)));
    }

    /// The whole pixels in which something with these bounds could show.
    fn visible(&self, bounds: Rect) -> Option<Rect> {
        let area = bounds.intersect(self.clip_bounds().unwrap_or(self.view));
        (area.area() > 0.0).then(|| area.expand())
    }

    /// Has something drawn, which has these bounds and so many elements, by an encoder that has the clips and the blend.
    fn within(
        &mut self,
        bounds: Rect,
        elements: usize,
        picture: &mut Picture,
        draw: impl FnOnce(&mut VelloEncoder, &mut Images),
    ) {
        let (Some(area), blend) = (self.visible(bounds), self.effects.blend) else { return };
        self.touch(area);
        if self.waiting.as_ref().is_some_and(|waiting| waiting.layer_bytes > MOST_WAITING) {
            self.flush(picture);
        }
        if blend != Blend::SourceOver && !self.has_backdrop() {
            self.flush(picture);
            let clipping = self.clips.iter().map(|clip| clip.path.len()).sum::<usize>();
            self.patched += area.area() + PIXELS_A_PATCH + clipping as f64 * PIXELS_AN_ELEMENT;
            if self.patched < self.view.area() {
                self.aside.begin(area, Affine::IDENTITY);
                self.aside.fill(area, Layer::lift(picture, area));
                prepare(&mut self.aside, &self.clips, blend);
                draw(&mut self.aside, &mut self.images);
                return self.aside.render_onto(picture);
            }
            self.expect(self.view.area(), picture).has_backdrop = true;
            self.encoder.fill(self.view, Layer::lift(picture, self.view));
            self.patched = 0.0;
        }
        let (work, clips) = (area.area() + elements as f64 * PIXELS_AN_ELEMENT, self.clips.len());
        let given = std::mem::replace(&mut self.expect(work, picture).clips, clips);
        prepare(&mut self.encoder, &self.clips[given..], blend);
        draw(&mut self.encoder, &mut self.images);
    }

    /// Readies the encoder for so much more work, and changes to the one with threads once they would pay.
    fn expect(&mut self, work: f64, picture: &mut Picture) -> &mut Waiting {
        let Waiting { work: so_far, is_shared, has_backdrop, .. } =
            *self.waiting.as_ref().unwrap_or(&Waiting::default());
        let shares = so_far + work > PIXELS_A_THREAD as f64
            && !is_shared
            && !has_backdrop
            && self.other.is_some();
        if shares {
            self.flush(picture);
            self.other.iter_mut().for_each(|other| std::mem::swap(&mut self.encoder, other));
        }
        let waiting = self.waiting.get_or_insert_with(|| {
            self.encoder.begin(self.view, Affine::IDENTITY);
            Waiting { is_shared: shares, ..Waiting::default() }
        });
        waiting.work += work;
        waiting
    }
}

fn prepare(encoder: &mut VelloEncoder, clips: &[Clip], blend: Blend) {
    clips.iter().for_each(|clip| encoder.clip(&clip.path, clip.rule));
    encoder.set_blend(mode(blend));
}
