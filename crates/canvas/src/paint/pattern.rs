use std::sync::Arc;

use carom_base::gates;
use kurbo::{Affine, Rect};

use crate::Image;
use crate::transform::is_invertible;

/// An image that fills a shape, with its top left corner at the origin. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Pattern(Arc<Tiling>);

/// Which ways a pattern repeats. Beyond that it is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Repeat {
    Both,
    X,
    Y,
    Neither,
}

/// A pattern as a back end gets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiling {
    /// What repeats.
    pub image: Image,
    /// Whether it does along x, and along y.
    pub repeats: [bool; 2],
    /// From the image's pixels to the brush's coordinates. It has an inverse.
    pub transform: Affine,
}

impl Pattern {
    /// A pattern with one of the image's pixels to a unit.
    pub fn new(image: &Image, repeat: Repeat) -> Self {
        let repeats = [Repeat::X, Repeat::Y].map(|axis| repeat == axis || repeat == Repeat::Both);
        Self(Arc::new(Tiling { image: image.clone(), repeats, transform: Affine::IDENTITY }))
    }

    /// Moved, turned or scaled by a [matrix](crate::Canvas::transform), in place of any earlier one.
    pub fn with_transform(mut self, matrix: [f64; 6]) -> Self {
        Arc::make_mut(&mut self.0).transform = Affine::new(matrix);
        self
    }

    pub(super) fn tiling(&self) -> Option<Arc<Tiling>> {
        gates::IMAGES.assert_open();
        is_invertible(self.0.transform).then(|| Arc::clone(&self.0))
    }
}

impl Tiling {
    /// The part of `area` that it covers. Both are in the image's pixels.
    pub fn within(&self, area: Rect) -> Rect {
        let size = self.image.size();
        let (x0, x1) = if self.repeats[0] { (area.x0, area.x1) } else { (0.0, size.x) };
        let (y0, y1) = if self.repeats[1] { (area.y0, area.y1) } else { (0.0, size.y) };
        Rect::new(x0, y0, x1, y1)
    }
}
