use std::sync::Arc;

use carom_base::{Error, Rect, Result, Vec2, malformed};
use carom_canvas::{Anchor, Canvas, Color, Path};

/// The units to a font size in the outlines of `carom_math`, and the width of a rule in them.
const EM: f64 = 1000.0;
const RULE: f64 = 40.0;

/// A formula, typeset from TeX as KaTeX would. It needs the cargo feature `math`, and is cheap to clone.
///
/// ```no_run
/// # use carom_canvas::{Anchor, Canvas, Color};
/// # use carom_kit::Math;
/// # fn draw(canvas: &mut Canvas) -> carom_base::Result {
/// let law = Math::new(r"v = \sqrt{2gh}")?;
/// law.draw(canvas, (320, 40), Anchor::Top, 28.0, Color::BLACK);
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Math {
    size: Vec2,
    /// From its top to its baseline.
    ascent: f64,
    shapes: Arc<[Shape]>,
}

#[derive(Debug, PartialEq)]
struct Shape {
    color: Option<Color>,
    is_filled: bool,
    path: Path,
}

impl Math {
    /// Typesets a formula in display style, or says what is wrong with it.
    pub fn new(tex: &str) -> Result<Self> {
        let outlines = outlines(tex).map_err(malformed)?;
        Self::from_outlines(&outlines).ok_or_else(|| Error::new("it is too large to draw"))
    }

    fn from_outlines(outlines: &str) -> Option<Self> {
        let mut lines = outlines.lines();
        let mut lengths = lines.next()?.split(' ').map(|length| length.parse::<f64>().ok());
        let [width, ascent, depth] = [lengths.next()??, lengths.next()??, lengths.next()??];
        let shape = |line: &str| {
            let (color, rest) = line.split_once(' ')?;
            let (paint, data) = rest.split_once(' ')?;
            let path = Path::from_svg(data).ok()?;
            Some(Shape { color: Color::css(color).ok(), is_filled: paint == "fill", path })
        };
        let (size, shapes) = (Vec2::new(width, ascent + depth), lines.map(shape));
        Some(Self { size: size / EM, ascent: ascent / EM, shapes: shapes.collect::<Option<_>>()? })
    }

    /// Its width and height at a font size of 1.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far its baseline is below its top, at a font size of 1.
    pub fn ascent(&self) -> f64 {
        self.ascent
    }

    /// Draws it with this part of it at a point, at a font size and in a colour, and gives the box that it takes.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        at: impl Into<Vec2>,
        anchor: Anchor,
        size: f64,
        color: Color,
    ) -> Rect {
        let min = at.into() - anchor.within(self.size * size);
        canvas.save();
        canvas.translate(min);
        canvas.scale(Vec2::splat(size / EM));
        for shape in self.shapes.iter() {
            let (drawing, color) = (canvas.path(&shape.path), shape.color.unwrap_or(color));
            if shape.is_filled {
                drawing.fill(color)
            } else {
                drawing.stroke(color).line_width(RULE)
            };
        }
        canvas.restore();
        Rect { min, max: min + self.size * size }
    }
}

#[cfg(feature = "math")]
use carom_math::outlines;

/// The typesetter is larger than a web player, so a page brings a formula's outlines, or else a module that makes them.
#[cfg(not(feature = "math"))]
#[cfg_attr(not(target_family = "wasm"), expect(unused_variables))]
fn outlines(tex: &str) -> Result<String, String> {
    #[cfg(target_family = "wasm")]
    if let Ok(answer) = carom_base::page::file(format!("carom:math:{tex}").as_ref(), false) {
        let answer = String::from_utf8(answer).unwrap_or_default();
        return if let Some(problem) = answer.strip_prefix('!') {
            Err(problem.into())
        } else {
            Ok(answer)
        };
    }
    Err("typesetting needs Carom's cargo feature `math`".into())
}
