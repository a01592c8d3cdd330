//! Typesets TeX with RaTeX and KaTeX's fonts. Programs reach it through `carom::Math`.
//!
//! The result is text, so that a page can carry it, or get it from a wasm module apart from its player. Its first line
//! is the width, the height above the baseline and the depth below it. Each other line is one shape: a colour or `-`,
//! `fill` or `stroke`, and SVG path data. Lengths are in thousandths of the font size, from the top left corner.

use std::fmt::Write;

use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{LayoutOptions, layout, to_display_list, validate_layout};
use ratex_types::{Color, DisplayItem, PathCommand};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

/// The units to a font size.
const EM: f64 = 1000.0;
/// The most bytes in a formula.
const LONGEST: usize = 10_000;
/// Stands for the colour of whatever names none. TeX can't write it.
const UNNAMED: Color = Color { r: -1.0, g: 0.0, b: 0.0, a: 1.0 };

/// A formula's outlines, or what is wrong with it.
pub fn outlines(tex: &str) -> Result<String, String> {
    if tex.len() > LONGEST {
        return Err(format!("it is over {LONGEST} bytes long"));
    }
    let nodes = ratex_parser::parse(tex).map_err(|cause| cause.message)?;
    let boxes = layout(&nodes, &LayoutOptions::default().with_color(UNNAMED));
    validate_layout(&boxes)?;
    let list = to_display_list(&boxes);
    let [width, height, depth] = [list.width, list.height, list.depth].map(|length| length * EM);
    let mut text = format!("{width:.0} {height:.0} {depth:.0}");
    list.items.iter().try_for_each(|item| write_item(item, &mut text)).map(|()| text)
}

fn write_item(item: &DisplayItem, text: &mut String) -> Result<(), String> {
    match *item {
        DisplayItem::GlyphPath { x, y, scale, ref font, char_code, color } => {
            let mut pen = Pen::new(text, color, true, [x, y], [scale / EM, -scale / EM]);
            return pen.glyph(font, char_code).ok_or_else(|| {
                let letter = char::from_u32(char_code).unwrap_or(char::REPLACEMENT_CHARACTER);
                format!("the maths fonts have no {letter:?}")
            });
        }
        DisplayItem::Line { x, y, width, thickness, color, .. } => {
            Pen::new(text, color, true, [x, y - thickness / 2.0], [width, thickness]).unit_square();
        }
        DisplayItem::Rect { x, y, width, height, color } => {
            Pen::new(text, color, true, [x, y], [width, height]).unit_square();
        }
        DisplayItem::Path { x, y, ref commands, fill, color } => {
            let mut pen = Pen::new(text, color, fill, [x, y], [1.0; 2]);
            for command in commands {
                match *command {
                    PathCommand::MoveTo { x, y } => pen.write('M', &[[x, y]]),
                    PathCommand::LineTo { x, y } => pen.write('L', &[[x, y]]),
                    PathCommand::QuadTo { x1, y1, x, y } => pen.write('Q', &[[x1, y1], [x, y]]),
                    PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                        pen.write('C', &[[x1, y1], [x2, y2], [x, y]]);
                    }
                    PathCommand::Close => pen.close(),
                }
            }
        }
    }
    Ok(())
}

/// Writes one shape, whose points are scaled and then moved.
struct Pen<'a> {
    text: &'a mut String,
    origin: [f64; 2],
    scale: [f64; 2],
}

impl<'a> Pen<'a> {
    fn new(
        text: &'a mut String,
        color: Color,
        fill: bool,
        origin: [f64; 2],
        scale: [f64; 2],
    ) -> Self {
        let rgba = [color.r, color.g, color.b, color.a].map(|part| (part * 255.0).round() as u8);
        let named = (color != UNNAMED).then(|| format!("#{:08x}", u32::from_be_bytes(rgba)));
        _ = write!(
            text,
            "\n{} {} ",
            named.as_deref().unwrap_or("-"),
            if fill { "fill" } else { "stroke" }
        );
        Self { text, origin, scale }
    }

    fn write(&mut self, command: char, points: &[[impl Into<f64> + Copy; 2]]) {
        self.text.push(command);
        for point in points {
            let [x, y] = [0, 1].map(|n| (self.origin[n] + self.scale[n] * point[n].into()) * EM);
            _ = write!(self.text, "{x:.0} {y:.0} ");
        }
    }

    fn unit_square(&mut self) {
        self.write('M', &[[0, 0], [1, 0], [1, 1], [0, 1]]);
        self.close();
    }

    fn glyph(&mut self, font: &str, code: u32) -> Option<()> {
        let letter = katex_ttf_glyph_char(FontId::parse(font)?, code);
        let bytes = ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{font}.ttf"))?;
        let font = FontRef::new(&bytes).ok()?;
        let glyph = font.outline_glyphs().get(font.charmap().map(letter)?)?;
        let settings = DrawSettings::unhinted(Size::new(EM as f32), LocationRef::default());
        glyph.draw(settings, self).ok().map(drop)
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.write('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.write('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.write('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.write('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.text.push('Z');
    }
}
