//! The processor's share of a frame: sorts a list's marks into batches of instances, in painter's order.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use carom_canvas::list::{Brush, Command, DisplayList, Effects, Figure};
use carom_canvas::{Blend, Color};
use carom_raster::{Images, Layer, LayerPainter, Placement, Tracer, premultiplied};
use carom_text::Typesetter;
use kurbo::{Affine, Rect};
use vello_common::fearless_simd::Level;
use vello_common::geometry::RectU16;
use vello_common::peniko::Fill;
use vello_common::pixmap::Pixmap;
use vello_common::strip::{StripFillSegment, visit_strip_fill_segments};
use vello_common::strip_generator::{StripGenerator, StripStorage};
use vello_common::tile::Tile;

use crate::clips::Clips;
use crate::instances::{ImageInstance, Kind, StripInstance};

/// The sides, in pixels, of an image whose edges `f32` can place.
const SIDES: RangeInclusive<f64> = 1.0..=40_000.0;
/// Layers may hold twice the frame's pixels, and this many more. Past that, the processor had better paint it all.
const SPARE_PIXELS: f64 = 1e6;

/// Instances that one call draws.
pub(crate) struct Batch {
    pub kind: Kind,
    pub adds: bool,
    /// Which of the rectangles it is clipped to.
    pub clip: usize,
    pub instances: Range<u32>,
}

/// All that the GPU needs for a frame, but for the list's own sprites.
#[derive(Default)]
pub(crate) struct Batches {
    /// Premultiplied.
    pub background: [u8; 4],
    pub all: Vec<Batch>,
    pub clips: Clips,
    pub images: Vec<ImageInstance>,
    pub pixmaps: Vec<Arc<Pixmap>>,
    pub strips: Vec<StripInstance>,
    pub coverage: StripStorage,
}

pub(crate) struct Batcher {
    pub batches: Batches,
    typesetter: Rc<Typesetter>,
    /// A line of text as paths and images.
    glyph_list: DisplayList,
    tracer: Tracer,
    generator: StripGenerator,
    images: Images,
    layers: LayerPainter,
    view: Rect,
    effects: Effects,
    /// The rectangle that what is added is clipped to.
    clip: usize,
    /// The pixels that layers may still hold.
    allowance: f64,
}

impl Batcher {
    pub fn new(typesetter: Rc<Typesetter>) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            batches: Batches::default(),
            layers: LayerPainter::new(Rc::clone(&typesetter), threads),
            typesetter,
            glyph_list: DisplayList::default(),
            tracer: Tracer::default(),
            generator: StripGenerator::new(1, 1, Level::new()),
            images: Images::default(),
            view: Rect::ZERO,
            effects: Effects::default(),
            clip: 0,
            allowance: 0.0,
        }
    }

    /// Fills the batches, unless the frame is one for the processor.
    pub fn sort(&mut self, list: &DisplayList, size: [u16; 2]) -> Option<()> {
        if list.commands.iter().any(needs_backdrop) {
            return None;
        }
        self.begin(size);
        // The commands from `unpainted` on are left for the next layer.
        let (mut unpainted, mut lines) = (0, (0, false));
        for (n, command) in list.commands.iter().enumerate() {
            if n >= lines.0 {
                let (count, are_dense) = self.layers.thin_lines(list, &list.commands[n..]);
                lines = (n + count, are_dense);
            }
            match command {
                Command::Clear(color) => {
                    (self.batches.background, unpainted) = (premultiplied(*color), n + 1);
                }
                Command::Clip(path, _) => self.batches.clips.push(path),
                Command::Unclip => self.batches.clips.pop(),
                Command::Effects(effects) => {
                    if effects.blend != self.effects.blend {
                        self.lay(list, std::mem::replace(&mut unpainted, n)..n)?;
                    }
                    self.effects = *effects;
                }
                _ if self.effects.shadow.is_some() || lines.1 => {}
                _ => {
                    if let Some(clip) =
                        self.batches.clips.current().filter(|_| self.takes(list, command))
                    {
                        self.lay(list, std::mem::replace(&mut unpainted, n + 1)..n)?;
                        self.clip = clip;
                        self.add(list, command);
                    }
                }
            }
        }
        self.lay(list, unpainted..list.commands.len())
    }

    fn begin(&mut self, size @ [width, height]: [u16; 2]) {
        let Batches { background, all, images, pixmaps, strips, coverage, .. } = &mut self.batches;
        *background = [0; 4];
        all.clear();
        images.clear();
        pixmaps.clear();
        strips.clear();
        coverage.clear();
        self.generator.reset(width, height);
        self.images.begin_frame();
        self.layers.begin(size);
        (self.view, self.effects) =
            (Rect::new(0.0, 0.0, width.into(), height.into()), Effects::default());
        self.batches.clips.begin(self.view);
        self.allowance = 2.0 * self.view.area() + SPARE_PIXELS;
    }

    /// Whether instances can draw it. Text is set to find out, and stays in the glyph list.
    fn takes(&mut self, list: &DisplayList, command: &Command) -> bool {
        let Command::Paint(Figure::Text(text, size, style), paint, transform) = command else {
            return suits(command);
        };
        let line = self.typesetter.line(&list.text[text.clone()], style);
        line.emit(*size, paint, *transform, self.view, &mut self.glyph_list);
        self.glyph_list.commands.iter().all(suits)
    }

    fn add(&mut self, list: &DisplayList, command: &Command) {
        match command {
            Command::Sprites(run) => self.push(Kind::Sprite, run.clone()),
            Command::Image(draw, transform)
                if transform.transform_rect_bbox(draw.source).overlaps(self.view) =>
            {
                let (pixmap, place) =
                    self.images.get(&draw.image, draw.source, *transform, draw.smooth);
                self.add_image(
                    pixmap,
                    Placement::new(draw.source, *transform, place),
                    draw.alpha,
                    draw.smooth,
                );
            }
            Command::Paint(Figure::Path(path, rule), paint, transform) => {
                let traced = self.tracer.trace(
                    &list.elements[path.clone()],
                    *rule,
                    paint,
                    *transform,
                    self.view,
                );
                if let Some(((fill, _), color)) = traced.zip(paint.brush.color()) {
                    self.add_strips(fill, color.faded(paint.alpha));
                }
            }
            Command::Paint(Figure::Text(..), ..) => {
                let glyph_list = std::mem::take(&mut self.glyph_list);
                glyph_list.commands.iter().for_each(|command| self.add(&glyph_list, command));
                self.glyph_list = glyph_list;
            }
            _ => {}
        }
    }

    /// Has the processor paint these commands, and adds what it made of them.
    fn lay(&mut self, list: &DisplayList, commands: Range<usize>) -> Option<()> {
        if let Some(Layer { pixmap, place }) = self.layers.paint(list, &list.commands[commands]) {
            let whole = Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into());
            // It has been clipped already.
            (self.clip, self.allowance) = (0, self.allowance - whole.area());
            self.add_image(pixmap.into(), Placement::new(whole, place, place), 1.0, false);
        }
        (self.allowance >= 0.0).then_some(())
    }

    fn add_image(&mut self, pixmap: Arc<Pixmap>, placement: Placement, alpha: f64, smooth: bool) {
        let Batches { images, pixmaps, .. } = &mut self.batches;
        let mut instance =
            ImageInstance::new(placement, [pixmap.width(), pixmap.height()], alpha, smooth);
        if !pixmaps.last().is_some_and(|last| Arc::ptr_eq(last, &pixmap)) {
            pixmaps.push(pixmap);
        }
        instance.pixels = pixmaps.len() as u32 - 1;
        images.push(instance);
        self.push(Kind::Image, self.batches.images.len() - 1..self.batches.images.len());
    }

    /// Of what was last traced.
    fn add_strips(&mut self, fill: Fill, color: Color) {
        let (Batches { strips, coverage, .. }, color) = (&mut self.batches, premultiplied(color));
        self.generator.generate_filled_path(
            &self.tracer.polyline,
            fill,
            Affine::IDENTITY,
            None,
            coverage,
            None,
        );
        let instance = |segment: StripFillSegment, column| {
            let RectU16 { x0, y0, x1, y1 } = segment.pixel_rect();
            StripInstance { sides: [x0, y0, x1, y1], column, color }
        };
        let start = strips.len();
        visit_strip_fill_segments(
            &coverage.strips,
            RectU16::new(0, 0, u16::MAX, u16::MAX),
            strips,
            |strips, edge| {
                strips.push(instance(edge.fill, edge.alpha_idx / u32::from(Tile::HEIGHT)));
            },
            |strips, inside| strips.push(instance(inside, StripInstance::SOLID)),
        );
        self.push(Kind::Strip, start..self.batches.strips.len());
    }

    fn push(&mut self, kind: Kind, instances: Range<usize>) {
        let instances = instances.start as u32..instances.end as u32;
        let (adds, clip) = (self.effects.blend == Blend::Lighter, self.clip);
        match self.batches.all.last_mut() {
            Some(last)
                if (last.kind, last.adds, last.clip, last.instances.end)
                    == (kind, adds, clip, instances.start) =>
            {
                last.instances.end = instances.end;
            }
            _ if instances.is_empty() => {}
            _ => self.batches.all.push(Batch { kind, adds, clip, instances }),
        }
    }
}

/// Whether it does more with the pixels under it than cover them or add to them.
fn needs_backdrop(command: &Command) -> bool {
    match command {
        Command::Effects(effects) => !matches!(effects.blend, Blend::SourceOver | Blend::Lighter),
        other => matches!(other, Command::Fade(..)),
    }
}

fn suits(command: &Command) -> bool {
    match command {
        Command::Image(draw, transform) => Placement::suits(draw, *transform, SIDES),
        Command::Paint(_, paint, _) => matches!(paint.brush, Brush::Color(_)),
        other => matches!(other, Command::Sprites(_)),
    }
}
