//! Writes a display list as numbers and words, for `web/src/painter.ts` to read in the same order.

use std::rc::Rc;

use carom_canvas::list::{
    Brush, Command, DisplayList, Figure, GradientKind, ImageDraw, PaintStyle, parts_with_length,
};
use carom_canvas::{Color, Frame, Image, Widget};
use kurbo::{Affine, PathEl};

use crate::fonts::Fonts;
use crate::imports;

/// How many frames the browser keeps an image after it was last drawn.
const KEPT_FRAMES: u32 = 30;

#[derive(Default)]
pub(crate) struct Message {
    numbers: Vec<f64>,
    words: String,
}

impl Message {
    #[inline(never)]
    pub fn numbers(&mut self, numbers: &[f64]) {
        self.numbers.extend_from_slice(numbers);
    }

    pub fn words(&mut self, words: &str) {
        self.numbers(&[self.words.len() as f64, words.len() as f64]);
        self.words.push_str(words);
    }

    pub fn send(&mut self, to: extern "C" fn(*const f64, usize, *const u8)) {
        to(self.numbers.as_ptr(), self.numbers.len(), self.words.as_ptr());
        self.numbers.clear();
        self.words.clear();
    }

    fn path(&mut self, path: &[PathEl], place: Affine) {
        for &element in parts_with_length(path).flatten() {
            match place * element {
                PathEl::MoveTo(p) => self.numbers(&[1.0, p.x, p.y]),
                PathEl::LineTo(p) => self.numbers(&[2.0, p.x, p.y]),
                PathEl::QuadTo(p, q) => self.numbers(&[3.0, p.x, p.y, q.x, q.y]),
                PathEl::CurveTo(p, q, r) => self.numbers(&[4.0, p.x, p.y, q.x, q.y, r.x, r.y]),
                PathEl::ClosePath => self.numbers(&[5.0]),
            }
        }
        self.numbers(&[0.0]);
    }
}

pub(crate) struct ListEncoder {
    out: Message,
    fonts: Rc<Fonts>,
    /// Those that the browser has, with the frames since each was drawn.
    images: Vec<(Image, u32)>,
}

impl ListEncoder {
    pub fn new(fonts: Rc<Fonts>) -> Self {
        Self { out: Message::default(), fonts, images: Vec::new() }
    }

    pub fn paint(&mut self, frame: Frame, list: &DisplayList) {
        let [width, height] = frame.pixels().map(f64::from);
        self.out.numbers(&[width, height, frame.scale, color(frame.background)]);
        list.commands.iter().for_each(|command| self.command(list, command));
        self.out.send(imports::paint);
        self.images.retain_mut(|(image, idle)| {
            *idle += 1;
            let kept = *idle <= KEPT_FRAMES;
            if !kept {
                imports::forget_image(image.rgba().as_ptr());
            }
            kept
        });
    }

    /// Writes these for `web/src/widgets.ts`.
    pub fn describe(&mut self, widgets: &[Widget]) {
        for Widget { label, area, track: [start, end], slider } in widgets {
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
            Command::Clear(to) => out.numbers(&[0.0, color(*to)]),
            Command::Fade(to, share) => out.numbers(&[1.0, color(*to), *share]),
            Command::Sprites(run) => {
                let first = list.sprites[run.clone()].as_ptr().addr();
                out.numbers(&[2.0, first as f64, run.len() as f64]);
            }
            Command::Clip(path, rule) => {
                out.numbers(&[3.0, (*rule as u8).into()]);
                out.path(path, Affine::IDENTITY);
            }
            Command::Unclip => out.numbers(&[4.0]),
            Command::Effects(effects) => {
                let shadow = effects.shadow.unwrap_or_default();
                out.numbers(&[
                    5.0,
                    color(shadow.color),
                    shadow.offset.x,
                    shadow.offset.y,
                    shadow.blur,
                ]);
                out.words(effects.blend.name());
            }
            Command::Image(ImageDraw { image, source, alpha, smooth }, transform) => {
                let (image, out) = (self.image(image), &mut self.out);
                out.numbers(&[6.0, *alpha, (*smooth).into()]);
                out.numbers(&transform.as_coeffs());
                out.numbers(&[image, source.x0, source.y0, source.width(), source.height()]);
            }
            Command::Paint(Figure::Path(path, rule), paint, transform) => {
                let (place, _) = self.paint_style(7.0, paint, *transform);
                self.out.numbers(&[(*rule as u8).into()]);
                self.out.path(&list.elements[path.clone()], place);
            }
            Command::Paint(Figure::Text(text, size, text_style), paint, transform) => {
                let (place, zoom) = self.paint_style(8.0, paint, *transform);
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
    fn paint_style(&mut self, code: f64, paint: &PaintStyle, transform: Affine) -> (Affine, f64) {
        let zoom = paint.placement.determinant().abs().sqrt();
        let basis = paint.placement.pre_scale(zoom.recip());
        self.out.numbers(&[code, paint.alpha, paint.smooth.into()]);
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
            Brush::Color(plain) => self.out.numbers(&[0.0, color(*plain)]),
            Brush::Pattern(tiling) => {
                let (image, [x, y]) = (self.image(&tiling.image), tiling.repeats.map(f64::from));
                self.out.numbers(&[1.0, image, x + 2.0 * y]);
                self.out.numbers(&tiling.transform.then_scale(zoom).as_coeffs());
            }
            Brush::Gradient(ramp) => {
                let (kind, start, (from, first), (to, last)) = match ramp.kind {
                    GradientKind::Linear(from, to) => (2.0, 0.0, (from, 0.0), (to, 0.0)),
                    GradientKind::Radial(from, to) => (3.0, 0.0, from, to),
                    GradientKind::Conic(start, at) => {
                        (4.0, start.to_radians(), (at, 0.0), (at, 0.0))
                    }
                };
                self.out.numbers(&[kind, start, ramp.stops.len() as f64]);
                self.out.numbers(&[from.x, from.y, first, to.x, to.y, last].map(|n| n * zoom));
                ramp.stops.iter().for_each(|(at, stop)| self.out.numbers(&[*at, color(*stop)]));
            }
        }
    }

    /// The address that the browser knows the image by.
    fn image(&mut self, image: &Image) -> f64 {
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

fn color(color: Color) -> f64 {
    u32::from_be_bytes(color.to_rgba()).into()
}
