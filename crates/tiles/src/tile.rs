use std::sync::Arc;

use carom_base::{Rect, Vec2};
use carom_canvas::Color;
use carom_game::Animation;

pub(crate) const SQUARE: [Vec2; 4] =
    [Vec2::new(0.0, 0.0), Vec2::new(1.0, 0.0), Vec2::new(1.0, 1.0), Vec2::new(0.0, 1.0)];

/// A polygon or a line, in shares of its tile's width and height.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

/// What a kind of tile stops, and how it looks: `Tile::slope(0.0, 1.0).fill(Color::GREEN)`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tile {
    /// What is solid in it.
    pub(crate) figures: Arc<[Figure]>,
    pub(crate) is_one_way: bool,
    pub(crate) fill: Option<Color>,
    pub(crate) image: Option<Animation>,
}

impl Tile {
    /// What a tile that names no colour and no image gets.
    pub(crate) const COLOR: Color = Color::hex(0x64748b);

    /// One that stops nothing.
    pub fn scenery() -> Self {
        Self { figures: Arc::default(), is_one_way: false, fill: None, image: None }
    }

    /// One that is solid throughout.
    pub fn block() -> Self {
        Self::polygon(SQUARE)
    }

    /// Solid ground whose top runs between these heights, as shares of the tile's: `slope(0.0, 1.0)` rises to the right.
    pub fn slope(left: f64, right: f64) -> Self {
        Self::polygon([(0.0, 1.0 - left), (1.0, 1.0 - right), (1.0, 1.0), (0.0, 1.0)])
    }

    /// A [one-way](Self::one_way) shelf across its top quarter.
    pub fn ledge() -> Self {
        Self::polygon([(0.0, 0.0), (1.0, 0.0), (1.0, 0.25), (0.0, 0.25)]).one_way()
    }

    /// A solid polygon, with (0, 0) at the tile's top left and (1, 1) at its bottom right.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = corners.into_iter().map(Into::into).collect();
        Self { figures: [Figure { points, is_closed: true }].into(), ..Self::scenery() }
    }

    /// It stops only what comes down on it.
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Its solid part is drawn in this colour, or all of it if it has none.
    pub fn fill(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// It is drawn as an image or an [`Animation`], stretched over it.
    pub fn image(self, image: impl Into<Animation>) -> Self {
        Self { image: Some(image.into()), ..self }
    }

    /// Whether it is solid throughout.
    pub(crate) fn is_full(&self) -> bool {
        matches!(&*self.figures, [Figure { points, is_closed: true }] if *points == SQUARE)
    }
}

/// The point at these shares of an area's width and height.
pub(crate) fn within(area: Rect, shares: Vec2) -> Vec2 {
    area.min + times(area.size(), shares)
}

pub(crate) fn times(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x * b.x, a.y * b.y)
}

pub(crate) fn over(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x / b.x, a.y / b.y)
}
