use std::rc::Rc;
use std::slice;

use carom_base::Result;
use carom_canvas::list::{Command, DisplayList, Effects, Figure, ImageDraw, Shadow};
use carom_canvas::{Blend, Image};
use carom_raster::Painter;
use carom_text::Typesetter;
use kurbo::{Affine, Rect};

use crate::definitions::{Definitions, has_brush};
use crate::marks;
use crate::syntax::{matrix, number};

pub(crate) struct Writer {
    size: [u16; 2],
    typesetter: Rc<Typesetter>,
    painter: Painter,
    definitions: Definitions,
    body: String,
    clips: Vec<String>,
    effects: Effects,
}

/// How many commands there are up to the last that SVG can't combine with those before it. If the list
/// lies on something `is_opaque`, a fade is a translucent sheet.
pub(crate) fn painted_commands(list: &DisplayList, is_opaque: bool) -> usize {
    let Effects { mut blend, mut shadow } = Effects::default();
    let mut count = 0;
    for (n, command) in list.commands.iter().enumerate() {
        match command {
            Command::Effects(effects) => Effects { blend, shadow } = *effects,
            Command::Clear(_) | Command::Clip(..) | Command::Unclip => {}
            Command::Fade(color, _) if is_opaque && color.to_rgba()[3] == 255 => {}
            Command::Fade(..) => count = n + 1,
            _ if style_of(blend).is_none() => count = n + 1,
            // A picture of it by itself would hold its shadow, which must be blended first.
            _ if lacks_brush(command) && shadow.is_some() && blend != Blend::SourceOver => {
                count = n + 1;
            }
            _ => {}
        }
    }
    count
}

fn lacks_brush(command: &Command) -> bool {
    matches!(command, Command::Paint(_, paint, _) if !has_brush(&paint.brush))
}

/// The attribute that blends so, if SVG can.
fn style_of(blend: Blend) -> Option<String> {
    use Blend::*;
    match blend {
        SourceOver => Some(String::new()),
        Lighter => Some(r#" style="mix-blend-mode:plus-lighter""#.to_owned()),
        SourceIn | SourceOut | SourceAtop | Copy | Xor | Clear => None,
        DestinationOver | DestinationIn | DestinationOut | DestinationAtop => None,
        _ => Some(format!(r#" style="mix-blend-mode:{blend}""#)),
    }
}

impl Writer {
    pub fn new(size: [u16; 2], typesetter: Rc<Typesetter>) -> Self {
        Self {
            size,
            painter: Painter::new(typesetter.clone()),
            typesetter,
            definitions: Definitions::default(),
            body: String::new(),
            clips: Vec::new(),
            effects: Effects::default(),
        }
    }

    /// Adds a list, of which so many commands become a picture.
    pub fn write(&mut self, list: &DisplayList, painted: usize) -> Result {
        (self.clips, self.effects) = Default::default();
        if painted > 0 {
            let picture = self.picture(list, &list.commands[..painted])?;
            self.add(&picture);
        }
        for (n, command) in list.commands.iter().enumerate() {
            self.follow(command);
            if n >= painted {
                self.draw(list, command)?;
            }
            self.label(list, command);
        }
        Ok(())
    }

    pub fn finish(self) -> String {
        let ([width, height], body, definitions) = (self.size, self.body, self.definitions.text);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" style="isolation:isolate">
<defs>
{definitions}</defs>
{body}</svg>
"#
        )
    }

    fn view(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0].into(), self.size[1].into())
    }

    fn follow(&mut self, command: &Command) {
        match command {
            Command::Clip(path, rule) => {
                self.clips.push(self.definitions.clip(path, *rule, self.clips.last()));
            }
            Command::Unclip => _ = self.clips.pop(),
            Command::Effects(effects) => self.effects = *effects,
            _ => {}
        }
    }

    fn draw(&mut self, list: &DisplayList, command: &Command) -> Result {
        match command {
            Command::Clear(color) if color.to_rgba()[3] > 0 => {
                self.add(&marks::rectangle(self.view(), *color));
                Ok(())
            }
            Command::Fade(color, share) => {
                let sheet = marks::rectangle(self.view(), *color);
                self.body += &format!("<g opacity=\"{}\">{sheet}</g>\n", number(*share));
                Ok(())
            }
            Command::Sprites(run) => {
                run.clone().try_for_each(|n| self.mark(list, &[Command::Sprites(n..n + 1)]))
            }
            Command::Paint(Figure::Text(text, size, text_style), paint, transform) => {
                let line = self.typesetter.line(&list.text[text.clone()], text_style);
                let reach = self.effects.reach(self.view());
                let mut glyph_list = DisplayList::default();
                line.emit(*size, paint, *transform, reach, &mut glyph_list);
                self.mark(&glyph_list, &glyph_list.commands)
            }
            Command::Paint(..) | Command::Image(..) => self.mark(list, slice::from_ref(command)),
            _ => Ok(()),
        }
    }

    /// Text is drawn as outlines. An unseen copy lets it be searched, selected and read aloud.
    fn label(&mut self, list: &DisplayList, command: &Command) {
        if let Command::Paint(Figure::Text(text, size, text_style), _, transform) = command {
            let (text, place) = (&list.text[text.clone()], matrix("transform", *transform));
            let width = self.typesetter.line(text, text_style).width() * size;
            let ([size, width], text) =
                ([*size, width.max(0.0)].map(number), html_escape::encode_text(text));
            self.body += &format!(
                r#"<text{place} font-size="{size}" textLength="{width}" fill-opacity="0" xml:space="preserve">{text}</text>"#
            );
            self.body.push('\n');
        }
    }

    /// Draws the commands as one thing, after its shadow.
    fn mark(&mut self, list: &DisplayList, commands: &[Command]) -> Result {
        let shadow = self.effects.shadow;
        if commands.iter().any(lacks_brush) {
            let cast = Command::Effects(Effects { shadow, ..Effects::default() });
            let picture = self.picture(list, &[&[cast], commands].concat())?;
            self.add(&picture);
            return Ok(());
        }
        let elements = marks::elements(list, commands, &mut self.definitions)?;
        if let Some(shadow @ Shadow { offset, .. }) = shadow {
            let filter = self.definitions.shadow(shadow, self.view());
            let moved = matrix("transform", Affine::translate((offset.x, offset.y)));
            self.add(&format!(r#"<g filter="url({filter})"><g{moved}>{elements}</g></g>"#));
        }
        self.add(&elements);
        Ok(())
    }

    /// Adds elements under the clip and blend. These share a group, since a clipped group is isolated.
    fn add(&mut self, elements: &str) {
        let clip = self.clips.last().map(|clip| format!(r#" clip-path="url({clip})""#));
        let group = clip.unwrap_or_default() + &style_of(self.effects.blend).unwrap_or_default();
        if group.is_empty() {
            self.body += elements;
        } else {
            self.body += &format!("<g{group}>{elements}</g>");
        }
        self.body.push('\n');
    }

    /// An element that shows what the raster back end makes of the commands.
    fn picture(&mut self, list: &DisplayList, commands: &[Command]) -> Result<String> {
        let image = self.painter.picture(list, commands, self.size).to_image()?;
        let Some(source) = marked_part(&image) else { return Ok(String::new()) };
        let draw = ImageDraw { image, source, alpha: 1.0, smooth: true };
        let element = marks::image(&draw, Affine::IDENTITY, &mut self.definitions);
        self.definitions.forget(&draw.image);
        element
    }
}

/// The box around the pixels that aren't transparent.
fn marked_part(image: &Image) -> Option<Rect> {
    let (pixels, width) = (image.rgba().as_chunks::<4>().0, image.width() as usize);
    let marked = pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0);
    let corners = marked.map(|(n, _)| ((n % width) as f64, (n / width) as f64));
    corners.map(|corner| Rect::from_origin_size(corner, (1.0, 1.0))).reduce(|a, b| a.union(b))
}
