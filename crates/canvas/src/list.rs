//! What a canvas recorded: the contract between it and the back ends. Everything in it is finite, and
//! the transform of every command has an inverse.

use std::ops::Range;
use std::sync::Arc;

use carom_base::{Vec2, gates};
use kurbo::{Affine, PathEl, Rect};

pub use crate::paint::{Brush, GradientKind, Ramp, Tiling};
pub use crate::stroke::StrokeStyle;
pub use crate::text::{Face, Family, FontFile, KeptFont, TextStyle};
use crate::transform::is_invertible;
use crate::{Blend, Color, FillRule, Image};

/// One frame's commands in painter's order, and the data that they point into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DisplayList {
    /// What to do, first to last.
    pub commands: Vec<Command>,
    /// For [`Command::Sprites`].
    pub sprites: Vec<Sprite>,
    /// For [`Figure::Path`].
    pub elements: Vec<PathEl>,
    /// For [`Figure::Text`]. It holds no control character.
    pub text: String,
    /// Those in force after the last command.
    effects: Effects,
}

/// A step in painting a frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Sets every pixel to a colour. It comes first or not at all.
    Clear(Color),
    /// Moves every pixel a share of the way to a colour, and at least one level.
    Fade(Color, f64),
    /// Fills a run of plain circles and upright rectangles.
    Sprites(Range<usize>),
    /// Fills or strokes a figure, with a transform from its coordinates to pixels.
    Paint(Figure, PaintStyle, Affine),
    /// Draws an image, with a transform from its pixels to the picture's.
    Image(ImageDraw, Affine),
    /// Keeps what follows inside this path too, which is in pixels.
    Clip(Arc<Vec<PathEl>>, FillRule),
    /// Ends the latest clip.
    Unclip,
    /// Replaces the effects for what follows.
    Effects(Effects),
}

/// What happens to each thing drawn on its way to the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effects {
    /// How it, and its shadow before it, combine with the picture.
    pub blend: Blend,
    /// Its shadow, in pixels.
    pub shadow: Option<Shadow>,
}

impl Effects {
    /// Whether there are none.
    pub fn are_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Where a thing must reach for it or its shadow to show in the view.
    pub fn reach(&self, view: Rect) -> Rect {
        self.shadow.map_or(view, |shadow| view.union(shadow.casters(view)))
    }
}

/// A blurred copy of a thing's alpha, in one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadow {
    /// Its colour.
    pub color: Color,
    /// From the thing to the shadow.
    pub offset: Vec2,
    /// Twice the standard deviation of its Gaussian blur.
    pub blur: f64,
}

impl Shadow {
    /// Where a thing must reach for this shadow of it to fall in the view.
    pub fn casters(&self, view: Rect) -> Rect {
        view.inflate(2.0 * self.blur, 2.0 * self.blur)
            - kurbo::Vec2::new(self.offset.x, self.offset.y)
    }
}

/// A part of an image, and how it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageDraw {
    /// The image.
    pub image: Image,
    /// The part, which has an area and lies within it. No pixel outside it may show.
    pub source: Rect,
    /// Its opacity.
    pub alpha: f64,
    /// Whether its pixels are blended.
    pub smooth: bool,
}

/// Something with an outline.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A path. Each of its parts starts with a move.
    Path(Range<usize>, FillRule),
    /// One line of text at this size, with the left end of its baseline at the origin.
    Text(Range<usize>, f64, TextStyle),
}

/// How a figure is painted.
#[derive(Clone, Debug, PartialEq)]
pub struct PaintStyle {
    /// What with.
    pub brush: Brush,
    /// Its opacity.
    pub alpha: f64,
    /// From the brush's coordinates to pixels.
    pub placement: Affine,
    /// Whether a pattern's pixels are blended.
    pub smooth: bool,
    /// The line along the figure's outline, in the figure's coordinates. With none, it is filled.
    pub stroke: Option<StrokeStyle>,
}

impl PaintStyle {
    /// A fill with this brush, whose coordinates are pixels.
    pub fn of(brush: Brush) -> Self {
        Self { brush, alpha: 1.0, placement: Affine::IDENTITY, smooth: true, stroke: None }
    }
}

/// The size of a [`Sprite`].
// Shared with the script.
const SPRITE_BYTES: usize = 24;
const _: () = assert!(size_of::<Sprite>() == SPRITE_BYTES);

/// A filled circle or upright rectangle, in pixels. WebGL reads it as it lies in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Sprite {
    /// Its centre.
    pub center: [f32; 2],
    /// Half its width and height, which for a circle are equal.
    pub half_size: [f32; 2],
    /// Its colour.
    pub color: Color,
    /// Whether it is a circle.
    pub round: bool,
}

impl Sprite {
    /// The largest half size, in pixels, at which `f32` still places an edge to a hundredth of one.
    pub const LARGEST: f64 = 20_000.0;

    /// The rectangle around it.
    pub fn bounds(&self) -> Rect {
        let ([x, y], [dx, dy]) = (self.center.map(f64::from), self.half_size.map(f64::from));
        Rect::new(x - dx, y - dy, x + dx, y + dy)
    }
}

impl DisplayList {
    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.sprites.clear();
        self.elements.clear();
        self.text.clear();
        self.effects = Effects::default();
    }

    /// Adds a path, unless it is empty or can't be placed.
    pub fn push_path(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        rule: FillRule,
        paint: PaintStyle,
        transform: Affine,
    ) {
        let start = self.elements.len();
        self.elements.extend(path);
        self.end_path(start, rule, paint, transform);
    }

    /// The same, for the elements that have been added from `start` on.
    pub(crate) fn end_path(
        &mut self,
        start: usize,
        rule: FillRule,
        paint: PaintStyle,
        transform: Affine,
    ) {
        let added = &self.elements[start..];
        let placed = is_invertible(transform) && is_invertible(paint.placement);
        if added.is_empty() || !added.iter().all(PathEl::is_finite) || !placed {
            return self.elements.truncate(start);
        }
        let figure = Figure::Path(start..self.elements.len(), rule);
        self.commands.push(Command::Paint(figure, paint, transform));
    }

    /// Adds an image, unless it can't be placed.
    pub fn push_image(&mut self, placed: ImageDraw, transform: Affine) {
        if is_invertible(transform) {
            self.commands.push(Command::Image(placed, transform));
        }
    }

    #[inline]
    pub(crate) fn push_sprite(&mut self, sprite: Sprite) {
        self.sprites.push(sprite);
        let end = self.sprites.len();
        match self.commands.last_mut() {
            Some(Command::Sprites(run)) => run.end = end,
            _ => self.commands.push(Command::Sprites(end - 1..end)),
        }
    }

    pub(crate) fn push_text(
        &mut self,
        line: &str,
        (size, text_style): (f64, &TextStyle),
        paint: PaintStyle,
        transform: Affine,
    ) {
        if is_invertible(transform) && is_invertible(paint.placement) {
            let start = self.text.len();
            self.text.push_str(line);
            let figure = Figure::Text(start..self.text.len(), size, text_style.clone());
            self.commands.push(Command::Paint(figure, paint, transform));
        }
    }

    pub(crate) fn push_effects(&mut self, effects: Effects) {
        if effects != std::mem::replace(&mut self.effects, effects) {
            gates::EFFECTS.assert_open();
            self.commands.pop_if(|last| matches!(last, Command::Effects(_)));
            self.commands.push(Command::Effects(effects));
        }
    }
}

/// The box around a path's points, control points included, and so around the path.
pub fn control_box(path: &[PathEl]) -> Option<Rect> {
    let points = path.iter().flat_map(|&element| crate::path::points(element));
    points.map(|at| Rect::from_points(at, at)).reduce(|a, b| a.union(b))
}

/// The parts of a path that have a length at the precision of `f32`. A canvas draws no caps on the rest,
/// but browsers would.
pub fn parts_with_length(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).filter(|part| {
        let points = part.iter().flat_map(|&element| crate::path::points(element));
        let mut points = points.map(|at| (at.x as f32, at.y as f32));
        let start = points.next();
        points.any(|at| Some(at) != start)
    })
}
