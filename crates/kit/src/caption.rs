use carom_base::{Rect, Vec2};
use carom_canvas::{Anchor, Canvas, Color, Font, TextAlign, TextBaseline};

use crate::Math;

/// In font sizes: how far text reaches above its baseline and below it.
const ASCENT: f64 = 0.86;
const DESCENT: f64 = 0.24;
/// The maths fonts have smaller letters than Inter, and look the same size beside it when so much larger.
const MATH_SIZE: f64 = 1.15;

/// One line of text and [`Math`], whose digits are all of one width: `Caption::from(theta).then(" = 30°")`.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Caption(Vec<Run>);

#[derive(Clone, Debug, PartialEq)]
enum Run {
    Text(String),
    Math(Math),
}

impl From<&str> for Caption {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Caption {
    fn from(text: String) -> Self {
        Self((!text.is_empty()).then_some(Run::Text(text)).into_iter().collect())
    }
}

impl From<Math> for Caption {
    fn from(math: Math) -> Self {
        Self(vec![Run::Math(math)])
    }
}

impl Caption {
    /// With more after it.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        for run in more.into().0 {
            match (self.0.last_mut(), run) {
                (Some(Run::Text(last)), Run::Text(text)) => *last += &text,
                (_, run) => self.0.push(run),
            }
        }
        self
    }

    /// Whether it has nothing to show.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its width and height at a font size.
    pub fn measure(&self, canvas: &mut Canvas, size: f64) -> Vec2 {
        let width: f64 = self.0.iter().map(|run| run.width(canvas)).sum();
        Vec2::new(width, self.reach().iter().sum()) * size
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
        let whole = self.measure(canvas, size);
        let min = at.into() - anchor.within(whole);
        self.draw_from(canvas, min + Vec2::new(0.0, self.reach()[0] * size), size, color);
        Rect { min, max: min + whole }
    }

    /// Draws it from the left end of its baseline.
    pub(crate) fn draw_from(&self, canvas: &mut Canvas, mut at: Vec2, size: f64, color: Color) {
        for run in &self.0 {
            match run {
                Run::Text(text) => with_font(canvas, size, |canvas| {
                    canvas.set_fill(color);
                    canvas.fill_text(text, at);
                }),
                Run::Math(math) => {
                    let top = at - Vec2::new(0.0, math.ascent() * MATH_SIZE * size);
                    math.draw(canvas, top, Anchor::TopLeft, MATH_SIZE * size, color);
                }
            }
            at.x += run.width(canvas) * size;
        }
    }

    /// How far it reaches above its baseline and below it, in font sizes.
    pub(crate) fn reach(&self) -> [f64; 2] {
        self.0.iter().fold([ASCENT, DESCENT], |[above, below], run| match run {
            Run::Text(_) => [above, below],
            Run::Math(math) => [
                above.max(math.ascent() * MATH_SIZE),
                below.max((math.size().y - math.ascent()) * MATH_SIZE),
            ],
        })
    }

    /// If it starts with a number, or with the dash that stands for none: that up to its decimal point.
    pub(crate) fn whole_part(&self) -> Option<Self> {
        let Some(Run::Text(text)) = self.0.first() else { return None };
        let rest = text.trim_start_matches(|it: char| it.is_ascii_digit() || "+-−–".contains(it));
        (rest.len() < text.len()).then(|| text[..text.len() - rest.len()].into())
    }
}

impl Run {
    /// In font sizes.
    fn width(&self, canvas: &mut Canvas) -> f64 {
        match self {
            Self::Text(text) => with_font(canvas, 1.0, |canvas| canvas.measure_text(text).width),
            Self::Math(math) => math.size().x * MATH_SIZE,
        }
    }
}

fn with_font<T>(canvas: &mut Canvas, size: f64, act: impl FnOnce(&mut Canvas) -> T) -> T {
    canvas.save();
    canvas.set_font(&Font::default().tabular());
    canvas.set_font_size(size);
    canvas.set_text_align(TextAlign::Left);
    canvas.set_text_baseline(TextBaseline::Alphabetic);
    let result = act(canvas);
    canvas.restore();
    result
}
