use std::ops::Range;
use std::rc::Rc;
use std::slice;

use carom_canvas::Color;
use carom_canvas::list::{Command, DisplayList, Figure, ImageDraw};
use carom_text::Typesetter;
use kurbo::Affine;

use crate::Picture;
use crate::bands::Bands;
use crate::blit::Blit;
use crate::compositor::Compositor;
use crate::encoder::Marks;
use crate::lines::{Lines, ThinLine};
use crate::picture::premultiplied;

/// Fewer sprites or images than this, straight after a path, join it on the general path. Changing paths
/// costs a pass over the rows touched, which so few don't win back.
const SHORTEST_BATCH: usize = 16;
/// Likewise where changing costs a copy of the whole picture: under a clip, or after a blend.
const SHORTEST_COPIED_BATCH: usize = 1024;
/// Thin polylines take their fast path if those in a row have this many points.
const FEWEST_POINTS: usize = 256;

/// Paints commands over a picture, sending each down the fast or the general path.
pub struct Painter {
    typesetter: Rc<Typesetter>,
    pub(crate) bands: Bands,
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
            compositor: Compositor::default(),
            glyph_list: DisplayList::default(),
            spare: Picture::default(),
        }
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
        self.typesetter.tidy();
        self.compositor.begin(picture.size());
        let mut rest = match commands {
            [Command::Clear(color), Command::Sprites(run), rest @ ..] => {
                self.bands.draw(&list.sprites[run.clone()], Some(premultiplied(*color)), picture);
                rest
            }
            all => all,
        };
        while !rest.is_empty() {
            let images = rest.iter().map_while(blittable).count();
            let lines = rest
                .iter()
                .take(Lines::MOST)
                .map_while(|it| ThinLine::of(list, it).filter(ThinLine::is_straight));
            let (lines, points) =
                lines.fold((0, 0), |(n, sum), line| (n + 1, sum + line.path.len()));
            let run;
            (run, rest) = rest.split_at(images.max(lines).max(1));
            let is_fast = self.is_batch(images.max(points)) && !self.compositor.is_clipped();
            if is_fast && images > 0 {
                self.blit(run, picture);
            } else if is_fast && points >= FEWEST_POINTS {
                self.stroke(list, run, picture);
            } else {
                run.iter().for_each(|command| self.execute(list, command, picture));
            }
        }
        self.compositor.flush(picture);
    }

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
            Command::Sprites(run) => self.sprites(list, run.clone(), picture),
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
        self.compositor.begin(size);
        self.compositor.cover(picture, scale);
        picture.resize(size);
        picture.clear(under);
        self.compositor.flush(picture);
    }

    /// Whether so many marks in a row should take a fast path.
    fn is_batch(&self, marks: usize) -> bool {
        let compositor = &self.compositor;
        let copies = compositor.is_clipped() || compositor.holds_backdrop();
        let shortest = match (copies, compositor.is_waiting()) {
            (true, _) => SHORTEST_COPIED_BATCH,
            (false, true) => SHORTEST_BATCH,
            (false, false) => 0,
        };
        marks >= shortest && compositor.effects.are_plain()
    }

    fn sprites(&mut self, list: &DisplayList, run: Range<usize>, picture: &mut Picture) {
        let batched = self.is_batch(run.len());
        let Self { bands, compositor, spare, .. } = self;
        if !batched {
            for n in run {
                compositor.draw(Marks { list, commands: &[Command::Sprites(n..n + 1)] }, picture);
            }
        } else if compositor.is_clipped() {
            spare.resize(picture.size());
            bands.draw(&list.sprites[run], Some([0; 4]), spare);
            compositor.cover(spare, 1.0);
            compositor.flush(picture);
        } else {
            compositor.flush(picture);
            bands.draw(&list.sprites[run], None, picture);
        }
    }

    fn stroke(&mut self, list: &DisplayList, run: &[Command], picture: &mut Picture) {
        let Self { bands, compositor, lines, .. } = self;
        compositor.flush(picture);
        lines.begin(picture.size());
        run.iter().filter_map(|it| ThinLine::of(list, it)).for_each(|line| lines.add(&line));
        bands.stroke(lines, picture);
    }

    fn blit(&mut self, run: &[Command], picture: &mut Picture) {
        let Self { bands, compositor, blits, .. } = self;
        compositor.flush(picture);
        let images = run.iter().filter_map(blittable);
        blits.extend(
            images.map(|(draw, transform)| Blit::new(draw, transform, &mut compositor.images)),
        );
        bands.blit(blits, picture);
        blits.clear();
    }
}

/// The image that a command draws, if the fast path can.
fn blittable(command: &Command) -> Option<(&ImageDraw, Affine)> {
    let Command::Image(draw, transform) = command else { return None };
    Blit::suits(draw, *transform).then_some((draw, *transform))
}
