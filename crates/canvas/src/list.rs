//! What a canvas recorded: the contract between it and the back ends. Everything in it is finite.

use std::ops::Range;

use kurbo::{Affine, PathEl};

use crate::{Color, Image};

/// One frame's commands in painter's order, and the data that they point into.
#[derive(Debug, Default)]
pub struct DisplayList {
    /// What to do, first to last.
    pub commands: Vec<Command>,
    /// For [`Command::Sprites`].
    pub sprites: Vec<Sprite>,
    /// For [`Figure::Path`].
    pub elements: Vec<PathEl>,
    /// For [`Figure::Text`].
    pub text: String,
}

/// A step in painting a frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Sets every pixel to a colour.
    Clear(Color),
    /// Fills a run of plain circles and upright rectangles.
    Sprites(Range<usize>),
    /// Fills or strokes a figure, with a transform from its coordinates to pixels.
    Paint(Figure, Ink, Affine),
    /// Draws an image, with an invertible transform from its pixels to the picture's.
    Image(Placed, Affine),
}

/// An image, and how it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The image.
    pub image: Image,
    /// Its opacity, above 0 and up to 1.
    pub alpha: f64,
    /// Whether its pixels are blended when it is enlarged.
    pub smooth: bool,
}

/// Something with an outline.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A path, filled by the non-zero rule.
    Path(Range<usize>),
    /// One line of text at this size, with the left end of its baseline at the origin.
    Text(Range<usize>, f64),
}

/// How a figure is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// Inside.
    Fill(Color),
    /// Along the outline with this width, with butt caps and mitred joins.
    Stroke(Color, f64),
}

/// A filled circle or upright rectangle, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl DisplayList {
    /// Empties the list and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.commands.clear();
        self.sprites.clear();
        self.elements.clear();
        self.text.clear();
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

    pub(crate) fn push_path(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        ink: Ink,
        transform: Affine,
    ) {
        let start = self.elements.len();
        self.elements.extend(path);
        let added = &self.elements[start..];
        if added.is_empty() || !added.iter().all(PathEl::is_finite) {
            return self.elements.truncate(start);
        }
        self.commands.push(Command::Paint(
            Figure::Path(start..self.elements.len()),
            ink,
            transform,
        ));
    }

    pub(crate) fn push_text(&mut self, line: &str, size: f64, ink: Ink, transform: Affine) {
        if transform.is_finite() {
            let start = self.text.len();
            self.text.push_str(line);
            let figure = Figure::Text(start..self.text.len(), size);
            self.commands.push(Command::Paint(figure, ink, transform));
        }
    }
}
