use std::rc::Rc;

use carom_base::{Angle, Vec2};
use kurbo::{Affine, BezPath, Point};

use crate::list::{Command, DisplayList, Ink};
use crate::{Color, Frame, Measure, TextAlign, TextBaseline};

/// What [`Canvas::save`] keeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    /// From the user's coordinates to pixels.
    pub transform: Affine,
    pub fill: Color,
    pub stroke: Color,
    pub line_width: f64,
    pub alpha: f64,
    pub font_size: f64,
    pub text_align: TextAlign,
    pub text_baseline: TextBaseline,
}

impl State {
    const INITIAL: Self = Self {
        transform: Affine::IDENTITY,
        fill: Color::BLACK,
        stroke: Color::BLACK,
        line_width: 1.0,
        alpha: 1.0,
        font_size: 16.0,
        text_align: TextAlign::Left,
        text_baseline: TextBaseline::Alphabetic,
    };

    pub fn fill_ink(&self) -> Ink {
        Ink::Fill(self.fill.faded(self.alpha))
    }

    pub fn stroke_ink(&self) -> Ink {
        Ink::Stroke(self.stroke.faded(self.alpha), self.line_width)
    }
}

/// What a game draws on. x runs right and y runs down from the top left corner.
///
/// There are two ways to draw, which mix freely: the HTML canvas's calls, which use the current
/// styles, and one-call shapes such as [`circle`](Self::circle), which may name their own. As in a
/// browser, a call with an infinite or NaN argument does nothing.
pub struct Canvas {
    pub(crate) list: DisplayList,
    pub(crate) state: State,
    /// The current path, in pixels.
    pub(crate) path: BezPath,
    pub(crate) measure: Rc<dyn Measure>,
    /// Where a label is formatted.
    pub(crate) scratch: String,
    pub(crate) frame: Frame,
    saved: Vec<State>,
}

/// The frame.
impl Canvas {
    pub(crate) fn new(measure: Rc<dyn Measure>) -> Self {
        let (list, path, scratch, frame, saved) = Default::default();
        Self { list, state: State::INITIAL, path, measure, scratch, frame, saved }
    }

    pub(crate) fn begin(&mut self, frame: Frame) {
        self.frame = frame;
        self.state = State::INITIAL;
        self.saved.clear();
        self.begin_path();
        self.reset_transform();
        self.clear(Color::TRANSPARENT);
    }

    /// The width and height.
    pub fn size(&self) -> Vec2 {
        self.frame.size
    }

    /// The moment that this frame shows, in seconds since the game began. It usually falls inside
    /// the latest step.
    #[inline]
    pub fn time(&self) -> f64 {
        self.frame.time
    }

    /// The frames shown each second: in a window, as measured over the last quarter of a second.
    pub fn fps(&self) -> f64 {
        self.frame.fps
    }

    /// The picture's pixels to one of the canvas's units, before any transform.
    pub fn density(&self) -> f64 {
        self.frame.scale
    }

    /// The colour that it was last cleared to: at first, the game's background.
    pub fn background(&self) -> Color {
        match self.list.commands.first() {
            Some(Command::Clear(color)) => *color,
            _ => Color::TRANSPARENT,
        }
    }

    /// Sets every pixel to the colour, whatever the transform and alpha.
    pub fn clear(&mut self, color: Color) {
        self.list.clear();
        self.list.commands.push(Command::Clear(color));
    }
}

/// Styles.
impl Canvas {
    /// Remembers the styles and the transform.
    pub fn save(&mut self) {
        self.saved.push(self.state);
    }

    /// Goes back to the latest [`save`](Self::save) not yet restored, if there is one.
    pub fn restore(&mut self) {
        self.state = self.saved.pop().unwrap_or(self.state);
    }

    /// Sets the colour that fills. It starts black.
    pub fn set_fill(&mut self, color: Color) {
        self.state.fill = color;
    }

    /// Sets the colour of lines. It starts black.
    pub fn set_stroke(&mut self, color: Color) {
        self.state.stroke = color;
    }

    /// Sets the width of lines, if it is above zero. It starts at 1.
    pub fn set_line_width(&mut self, width: f64) {
        if is_length(width) {
            self.state.line_width = width;
        }
    }

    /// Sets the alpha that multiplies everything drawn, if it is from 0 to 1. It starts at 1.
    pub fn set_alpha(&mut self, alpha: f64) {
        if (0.0..=1.0).contains(&alpha) {
            self.state.alpha = alpha;
        }
    }
}

/// Transforms. Each applies to what is drawn after it.
impl Canvas {
    /// Moves the origin.
    pub fn translate(&mut self, by: impl Into<Vec2>) {
        let by = by.into();
        self.transform([1.0, 0.0, 0.0, 1.0, by.x, by.y]);
    }

    /// Turns clockwise about the origin.
    pub fn rotate(&mut self, angle: Angle) {
        let (sin, cos) = angle.sin_cos();
        self.transform([cos, sin, -sin, cos, 0.0, 0.0]);
    }

    /// Stretches along x and y, from the origin.
    pub fn scale(&mut self, by: impl Into<Vec2>) {
        let by = by.into();
        self.transform([by.x, 0.0, 0.0, by.y, 0.0, 0.0]);
    }

    /// Applies the matrix `[a, b, c, d, e, f]`, which takes (x, y) to (ax + cy + e, bx + dy + f).
    pub fn transform(&mut self, matrix: [f64; 6]) {
        self.use_transform(self.state.transform * Affine::new(matrix));
    }

    /// Replaces all earlier transforms with this matrix.
    pub fn set_transform(&mut self, matrix: [f64; 6]) {
        self.use_transform(Affine::scale(self.frame.scale) * Affine::new(matrix));
    }

    /// The matrix of all the transforms in force, as [`set_transform`](Self::set_transform) takes it.
    pub fn get_transform(&self) -> [f64; 6] {
        self.state.transform.as_coeffs().map(|part| part / self.frame.scale)
    }

    /// Undoes all transforms.
    pub fn reset_transform(&mut self) {
        self.set_transform(Affine::IDENTITY.as_coeffs());
    }

    fn use_transform(&mut self, transform: Affine) {
        if transform.is_finite() {
            self.state.transform = transform;
        }
    }
}

#[inline]
pub(crate) fn is_length(value: f64) -> bool {
    value > 0.0 && value.is_finite()
}

#[inline]
pub(crate) fn point(at: impl Into<Vec2>) -> Point {
    let at = at.into();
    Point::new(at.x, at.y)
}
