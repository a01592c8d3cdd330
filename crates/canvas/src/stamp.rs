use carom_base::Rect;
use kurbo::Affine;

use crate::list::{Command, Placed};
use crate::{Canvas, Image};

/// A one-call image, drawn at the end of its statement.
pub struct Stamp<'a> {
    canvas: &'a mut Canvas,
    image: &'a Image,
    area: Rect,
    alpha: f64,
    smooth: bool,
}

/// Images.
impl Canvas {
    /// Draws an image, stretched over a rectangle.
    pub fn image<'a>(&'a mut self, image: &'a Image, area: impl Into<Rect>) -> Stamp<'a> {
        Stamp { canvas: self, image, area: area.into(), alpha: 1.0, smooth: true }
    }
}

impl Stamp<'_> {
    /// Its opacity, from 0 to 1, which multiplies the canvas's.
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
        self
    }

    /// Swaps its left and right, if `mirrored` is true.
    pub fn mirrored(mut self, mirrored: bool) -> Self {
        if mirrored {
            std::mem::swap(&mut self.area.min.x, &mut self.area.max.x);
        }
        self
    }

    /// Enlarges its pixels as sharp squares.
    pub fn pixelated(mut self) -> Self {
        self.smooth = false;
        self
    }
}

impl Drop for Stamp<'_> {
    fn drop(&mut self) {
        let (corner, size, pixels) = (self.area.min, self.area.size(), self.image.size());
        let stretch = [size.x / pixels.x, 0.0, 0.0, size.y / pixels.y, corner.x, corner.y];
        let transform = self.canvas.state.transform * Affine::new(stretch);
        let alpha = self.alpha.clamp(0.0, 1.0) * self.canvas.state.alpha;
        if alpha > 0.0 && transform.is_finite() && transform.inverse().is_finite() {
            let placed = Placed { image: self.image.clone(), alpha, smooth: self.smooth };
            self.canvas.list.commands.push(Command::Image(placed, transform));
        }
    }
}
