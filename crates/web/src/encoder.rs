//! Writes a display list as numbers and words, for `web/src/painter.ts` to read in the same order.

use std::rc::Rc;

use carom_base::gates;
use carom_canvas::list::{
    Brush, Command, DisplayList, Figure, GradientKind, ImageDraw, PaintStyle, parts_with_length,
};
use carom_canvas::{Color, Frame, Image, Recorder, Widget};
use carom_game::AnyLoop;
use kurbo::{Affine, PathEl};

use crate::fonts::Fonts;
use crate::message::Message;
use crate::{Presenter, imports};

/// How many frames the browser keeps an image after it was last drawn.
const KEPT_FRAMES: u32 = 30;

/// What the next part of a frame does.
// Shared with the script.
enum DrawOp {
    Clear,
    Fade,
    Sprites,
    Clip,
    Unclip,
    Effects,
    Image,
    Path,
    Text,
}

// Shared with the script.
enum PathVerb {
    End,
    Move,
    Line,
    Quadratic,
    Cubic,
    Close,
}

// Shared with the script.
enum BrushKind {
    Color,
    Pattern,
    Linear,
    Radial,
    Conic,
}

macro_rules! code {
    ($variant:expr) => {
        f64::from($variant as u8)
    };
}

/// Has a game draw its display list, and sends that.
pub(crate) struct ListPresenter {
    recorder: Recorder,
    encoder: ListEncoder,
    widgets: Vec<Widget>,
}

impl ListPresenter {
    pub fn new() -> Self {
        let fonts = Rc::new(Fonts::default());
        let recorder = Recorder::new(fonts.clone());
        let encoder = ListEncoder { out: Message::default(), fonts, images: Vec::new() };
        Self { recorder, encoder, widgets: Vec::new() }
    }
}

impl Presenter for ListPresenter {
    fn present(&mut self, frame: Frame, game: Option<&AnyLoop>) {
        let list = self.recorder.record(frame, |canvas| {
            let Some(game) = game else { return };
            game.draw(canvas);
            if frame.css_scale.is_some() {
                self.widgets = Widget::take_all(canvas);
                self.encoder.describe(&self.widgets);
            }
        });
        self.encoder.paint(frame, list);
    }

    fn widgets(&self) -> &[Widget] {
        &self.widgets
    }
}

struct ListEncoder {
    out: Message,
    fonts: Rc<Fonts>,
    /// Those that the browser has, with the frames since each was drawn.
    images: Vec<(Image, u32)>,
}

impl ListEncoder {
    fn paint(&mut self, frame: Frame, list: &DisplayList) {
        let [width, height] = frame.pixels().map(f64::from);
        self.out.numbers(&[width, height, frame.scale, color(frame.background)]);
        list.commands.iter().for_each(|command| self.command(list, command));
        self.out.send(imports::paint);
        self.fonts.release_dropped();
        self.images.retain_mut(|(image, idle)| {
            gates::IMAGES.assert_open();
            *idle += 1;
            let kept = *idle <= KEPT_FRAMES;
            if !kept {
                imports::forget_image(image.rgba().as_ptr());
            }
            kept
        });
    }

    /// Writes these for `web/src/widgets.ts`.
    fn describe(&mut self, widgets: &[Widget]) {
        for Widget { label, area, track: [start, end], slider } in widgets {
            gates::WIDGETS.assert_open();
            self.out.words(label);
            self.out.numbers(&[area.min.x, area.min.y, area.max.x, area.max.y]);
            self.out.numbers(&[start.x, start.y, end.x, end.y, slider.is_some().into()]);
            if let Some(slider) = slider {
                self.out.numbers(&[slider.min, slider.max, slider.step, slider.value]);
                self.out.words(&slider.text);
            }
        }
        self.out.send(imports::widgets);
    }

    fn command(&mut self, list: &DisplayList, command: &Command) {
        let out = &mut self.out;
        match command {
            Command::Clear(to) => out.numbers(&[code!(DrawOp::Clear), color(*to)]),
            Command::Fade(to, share) => out.numbers(&[code!(DrawOp::Fade), color(*to), *share]),
            Command::Sprites(run) => {
                let first = list.sprites[run.clone()].as_ptr().addr();
                out.numbers(&[code!(DrawOp::Sprites), first as f64, run.len() as f64]);
            }
            Command::Clip(path, rule) => {
                gates::CLIPS.assert_open();
                out.numbers(&[code!(DrawOp::Clip), code!(*rule)]);
                write_path(out, path, Affine::IDENTITY);
            }
            Command::Unclip => out.numbers(&[code!(DrawOp::Unclip)]),
            Command::Effects(effects) => {
                gates::EFFECTS.assert_open();
                let shadow = effects.shadow.unwrap_or_default();
                out.numbers(&[
                    code!(DrawOp::Effects),
                    color(shadow.color),
                    shadow.offset.x,
                    shadow.offset.y,
                    shadow.blur,
                ]);
                out.words(effects.blend.name());
            }
            Command::Image(ImageDraw { image, source, alpha, smooth }, transform) => {
                let (image, out) = (self.image(image), &mut self.out);
                out.numbers(&[code!(DrawOp::Image), *alpha, (*smooth).into()]);
                out.numbers(&transform.as_coeffs());
                out.numbers(&[image, source.x0, source.y0, source.width(), source.height()]);
            }
            Command::Paint(Figure::Path(path, rule), paint, transform) => {
                let (place, _) = self.paint_style(DrawOp::Path, paint, *transform);
                self.out.numbers(&[code!(*rule)]);
                write_path(&mut self.out, &list.elements[path.clone()], place);
            }
            Command::Paint(Figure::Text(text, size, text_style), paint, transform) => {
                let (place, zoom) = self.paint_style(DrawOp::Text, paint, *transform);
                let [wide, .., x, y] = place.as_coeffs();
                // Indexing would bring 4 kB of Unicode tables, for its panic.
                let line = list.text.get(text.clone()).unwrap_or_default();
                self.fonts.write(line, text_style, &mut self.out);
                self.out.numbers(&[size * zoom, x, y, wide / zoom]);
            }
        }
    }

    /// A browser has one transform for a figure, its stroke and its brush, and mishandles tiny numbers. So
    /// all are given in the brush's axes, scaled to about a pixel. This gives the figure's transform to
    /// those, and that scale.
    fn paint_style(&mut self, op: DrawOp, paint: &PaintStyle, transform: Affine) -> (Affine, f64) {
        let zoom = paint.placement.determinant().abs().sqrt();
        let basis = paint.placement.pre_scale(zoom.recip());
        self.out.numbers(&[code!(op), paint.alpha, paint.smooth.into()]);
        self.out.numbers(&basis.as_coeffs());
        self.brush(&paint.brush, zoom);
        self.out.numbers(&[paint.stroke.is_some().into()]);
        if let Some(stroke) = &paint.stroke {
            let dashes = stroke.dashes.as_deref().unwrap_or_default();
            let [cap, join] = [stroke.cap as u8, stroke.join as u8].map(f64::from);
            let (width, offset) = (stroke.width * zoom, stroke.dash_offset * zoom);
            self.out.numbers(&[width, cap, join, stroke.miter_limit, offset, dashes.len() as f64]);
            dashes.iter().for_each(|length| self.out.numbers(&[length * zoom]));
        }
        (basis.inverse() * transform, zoom)
    }

    fn brush(&mut self, brush: &Brush, zoom: f64) {
        match brush {
            Brush::Color(plain) => self.out.numbers(&[code!(BrushKind::Color), color(*plain)]),
            Brush::Pattern(tiling) => {
                let (image, [x, y]) = (self.image(&tiling.image), tiling.repeats.map(f64::from));
                self.out.numbers(&[code!(BrushKind::Pattern), image, x, y]);
                self.out.numbers(&tiling.transform.then_scale(zoom).as_coeffs());
            }
            Brush::Gradient(ramp) => {
                gates::GRADIENTS.assert_open();
                let (kind, start, (from, first), (to, last)) = match ramp.kind {
                    GradientKind::Linear(from, to) => {
                        (BrushKind::Linear, 0.0, (from, 0.0), (to, 0.0))
                    }
                    GradientKind::Radial(from, to) => (BrushKind::Radial, 0.0, from, to),
                    GradientKind::Conic(start, at) => {
                        (BrushKind::Conic, start.to_radians(), (at, 0.0), (at, 0.0))
                    }
                };
                self.out.numbers(&[code!(kind), start, ramp.stops.len() as f64]);
                self.out.numbers(&[from.x, from.y, first, to.x, to.y, last].map(|n| n * zoom));
                ramp.stops.iter().for_each(|(at, stop)| self.out.numbers(&[*at, color(*stop)]));
            }
        }
    }

    /// The address that the browser knows the image by.
    fn image(&mut self, image: &Image) -> f64 {
        gates::IMAGES.assert_open();
        let pixels = image.rgba().as_ptr();
        match self.images.iter_mut().find(|(known, _)| known.rgba().as_ptr() == pixels) {
            Some((_, idle)) => *idle = 0,
            None => {
                imports::keep_image(pixels, image.width(), image.height());
                self.images.push((image.clone(), 0));
            }
        }
        pixels.addr() as f64
    }
}

fn write_path(out: &mut Message, path: &[PathEl], place: Affine) {
    for &element in parts_with_length(path).flatten() {
        match place * element {
            PathEl::MoveTo(p) => out.numbers(&[code!(PathVerb::Move), p.x, p.y]),
            PathEl::LineTo(p) => out.numbers(&[code!(PathVerb::Line), p.x, p.y]),
            PathEl::QuadTo(p, q) => out.numbers(&[code!(PathVerb::Quadratic), p.x, p.y, q.x, q.y]),
            PathEl::CurveTo(p, q, r) => {
                out.numbers(&[code!(PathVerb::Cubic), p.x, p.y, q.x, q.y, r.x, r.y]);
            }
            PathEl::ClosePath => out.numbers(&[code!(PathVerb::Close)]),
        }
    }
    out.numbers(&[code!(PathVerb::End)]);
}

fn color(color: Color) -> f64 {
    u32::from_be_bytes(color.to_rgba()).into()
}
