use std::rc::Rc;
use std::slice;

use carom_canvas::list::{Command, DisplayList, Effects, Figure, ImageDraw};
use carom_canvas::{Blend, Color};
use carom_text::Typesetter;
use kurbo::{Affine, Rect};

use crate::Picture;
use crate::bands::Bands;
use crate::blit::Blit;
use crate::compositor::Compositor;
use crate::layer::Layer;
use crate::lines::{Lines, ThinLine};
use crate::marks::Marks;
use crate::picture::premultiplied;

/// Fewer sprites or images than this, straight after a path, join it on the general path. Changing paths
/// costs a pass over the rows touched, which so few don't win back.
const SHORTEST_BATCH: usize = 16;
/// Under a clip or over a backdrop, changing costs a copy too. Each mark wins back so many of its pixels.
const COPIED_A_MARK: f64 = 1000.0;
/// Thin polylines take their fast path if those in a row have this many points.
const FEWEST_POINTS: usize = 256;

/// Paints commands over a picture, sending each down the fast or the general path.
pub struct Painter {
    pub(crate) typesetter: Rc<Typesetter>,
    bands: Bands,
    blits: Vec<Blit>,
    lines: Lines,
    compositor: Compositor,
    /// A line of text as paths and images.
    glyph_list: DisplayList,
    /// Where a clipped batch is painted first.
    spare: Picture,
}

impl Painter {
    /// One that sets text with this typesetter.
    pub fn new(typesetter: Rc<Typesetter>) -> Self {
        Self {
            typesetter,
            bands: Bands::default(),
            blits: Vec::new(),
            lines: Lines::default(),
            compositor: Compositor::new(),
            glyph_list: DisplayList::default(),
            spare: Picture::default(),
        }
    }

    pub(crate) fn use_threads(&mut self, threads: usize) {
        self.bands.threads = threads;
        self.compositor.use_threads(threads);
    }

    /// The picture of this size that these of the list's commands make, from transparent.
    pub fn picture(&mut self, list: &DisplayList, commands: &[Command], size: [u16; 2]) -> Picture {
        let mut picture = Picture::default();
        picture.resize(size);
        self.paint(list, commands, &mut picture);
        picture
    }

    pub(crate) fn paint(
        &mut self,
        list: &DisplayList,
        commands: &[Command],
        picture: &mut Picture,
    ) {
        self.begin(picture);
        self.add(list, commands, picture);
    }

    pub(crate) fn begin(&mut self, picture: &Picture) {
        self.typesetter.tidy();
        self.compositor.begin(picture.area());
    }

    /// The whole pixels that have been painted on since it was last asked.
    pub(crate) fn take_touched(&mut self) -> Option<Rect> {
        self.compositor.touched.take()
    }

    /// Paints more of the frame, under the clips and effects so far.
    pub(crate) fn add(&mut self, list: &DisplayList, commands: &[Command], picture: &mut Picture) {
        let mut rest = commands;
        while let [first, ..] = rest {
            let images = rest.iter().map_while(blittable).count();
            let (lines, points) = self.gather_lines(list, rest, picture);
            let run;
            (run, rest) = rest.split_at(images.max(lines).max(1));
            match first {
                Command::Clear(color) => self.bands.under = Some(premultiplied(*color)),
                Command::Sprites(run) if self.is_batch(run.len(), picture) => {
                    self.batch(picture, |bands, target| {
                        bands.draw(&list.sprites[run.clone()], target);
                    });
                }
                _ if images > 0 && self.is_batch(images, picture) => self.blit(run, picture),
                _ if points >= FEWEST_POINTS && self.is_batch(points, picture) => {
                    let lines = std::mem::take(&mut self.lines);
                    self.batch(picture, |bands, target| bands.stroke(&lines, target));
                    self.lines = lines;
                }
                _ => {
                    self.clear(picture);
                    run.iter().for_each(|command| self.execute(list, command, picture));
                }
            }
        }
        self.clear(picture);
        self.compositor.flush(picture);
    }

    /// Clears the picture now, if that was left to a batch that didn't come.
    fn clear(&mut self, picture: &mut Picture) {
        if let Some(color) = self.bands.under.take() {
            picture.pixels.fill(color);
        }
    }

    /// Takes the thin lines that these commands start with, and counts them and their points.
    fn gather_lines(
        &mut self,
        list: &DisplayList,
        commands: &[Command],
        picture: &Picture,
    ) -> (usize, usize) {
        let (mut count, mut points) = (0, 0);
        for line in commands.iter().map_while(|it| ThinLine::of(list, it)) {
            if count == 0 {
                self.lines.begin(picture.size());
            }
            self.lines.add(&line);
            (count, points) = (count + 1, points + line.path.len());
        }
        (count, points)
    }

    /// On the general path.
    fn execute(&mut self, list: &DisplayList, command: &Command, picture: &mut Picture) {
        let Self { typesetter, compositor, glyph_list, .. } = self;
        match command {
            Command::Clear(color) => picture.clear(*color),
            Command::Fade(color, share) => {
                compositor.flush(picture);
                picture.fade(*color, *share);
            }
            Command::Clip(path, rule) => compositor.clip(path, *rule),
            Command::Unclip => compositor.unclip(),
            Command::Effects(effects) => compositor.effects = *effects,
            Command::Sprites(run) => {
                for n in run.clone() {
                    compositor
                        .draw(Marks { list, commands: &[Command::Sprites(n..n + 1)] }, picture);
                }
            }
            Command::Paint(Figure::Text(text, size, text_style), paint, transform) => {
                let line = typesetter.line(&list.text[text.clone()], text_style);
                line.emit(*size, paint, *transform, compositor.reach(), glyph_list);
                compositor
                    .draw(Marks { list: glyph_list, commands: &glyph_list.commands }, picture);
            }
            Command::Paint(..) | Command::Image(..) => {
                compositor.draw(Marks { list, commands: slice::from_ref(command) }, picture);
            }
        }
    }

    /// Resizes the picture, and scales what it shows over the background.
    pub(crate) fn refit(
        &mut self,
        picture: &mut Picture,
        size: [u16; 2],
        scale: f64,
        under: Color,
    ) {
        let pixmap = picture.lift(picture.area());
        picture.resize(size);
        picture.clear(under);
        self.compositor.begin(picture.area());
        self.compositor.lay(Some(Layer { pixmap, place: Affine::scale(scale) }), picture);
        self.compositor.flush(picture);
    }

    /// Whether so many marks in a row should take a fast path.
    fn is_batch(&self, marks: usize, picture: &Picture) -> bool {
        let (compositor, Effects { blend, shadow }) = (&self.compositor, self.compositor.effects);
        let backdrop = compositor.has_backdrop().then(|| picture.area());
        let copied = compositor.clip_bounds().or(backdrop).map_or(0.0, |area| area.area());
        // On the general path, an added mark would flush what is waiting too.
        let could_join = compositor.is_waiting() && blend == Blend::SourceOver;
        matches!((blend, shadow), (Blend::SourceOver | Blend::Lighter, None))
            && marks as f64 * COPIED_A_MARK >= copied
            && (marks >= SHORTEST_BATCH || !could_join)
    }

    /// Paints a batch on the picture, or under a clip on a layer that is then laid there.
    fn batch(&mut self, picture: &mut Picture, paint: impl FnOnce(&mut Bands, &mut Picture)) {
        let Self { bands, compositor, spare, .. } = self;
        bands.adds = compositor.effects.blend == Blend::Lighter;
        let Some(area) = compositor.clip_bounds() else {
            compositor.flush(picture);
            compositor.touch(picture.area());
            return paint(bands, picture);
        };
        if area.area() > 0.0 {
            spare.resize(picture.size());
            spare.rows_in(area).for_each(|row| row.fill([0; 4]));
            paint(bands, spare);
            compositor.lay(Some(Layer::lift(spare, area)), picture);
        }
    }

    fn blit(&mut self, run: &[Command], picture: &mut Picture) {
        let (mut blits, images) = (std::mem::take(&mut self.blits), &mut self.compositor.images);
        blits.extend(
            run.iter().filter_map(blittable).map(|(draw, place)| Blit::new(draw, place, images)),
        );
        self.batch(picture, |bands, target| bands.blit(&blits, target));
        blits.clear();
        self.blits = blits;
    }
}

/// The image that a command draws, if the fast path can.
fn blittable(command: &Command) -> Option<(&ImageDraw, Affine)> {
    let Command::Image(draw, transform) = command else { return None };
    Blit::suits(draw, *transform).then_some((draw, *transform))
}
