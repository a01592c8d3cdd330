use carom_base::{Angle, Rect, Vec2};
use kurbo::Affine;

use crate::Canvas;
use crate::canvas::{ordered, vector};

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

    /// The upright box around all that the canvas shows, under the transform in force.
    pub fn visible(&self) -> Rect {
        let size = self.frame.size * self.frame.scale;
        let pixels = kurbo::Rect::new(0.0, 0.0, size.x, size.y);
        let seen = self.state.transform.inverse().transform_rect_bbox(pixels);
        let seen = Some(seen).filter(|seen| seen.is_finite()).unwrap_or_default();
        Rect { min: vector(seen.origin()), max: Vec2::new(seen.x1, seen.y1) }
    }

    /// The rectangle to draw a tile over so that no seam shows between it and its neighbours, under the
    /// transform in force: `canvas.image(&grass, canvas.seamless(cell));`. Its sides move to whole
    /// pixels. Where the transform turns it, it overlaps its neighbours by about a pixel instead.
    pub fn seamless(&self, tile: impl Into<Rect>) -> Rect {
        let (tile, transform) = (ordered(tile.into()), self.state.transform);
        let back = transform.inverse();
        let tile = if is_upright(transform) {
            // Two tiles may put their common side a rounding error apart, and a camera often puts it
            // on a half. The nudge makes both round the same way.
            let nudge = kurbo::Vec2::splat(1.0 / 4096.0);
            back.transform_rect_bbox((transform.transform_rect_bbox(tile) + nudge).round())
        } else {
            // Every pixel then lies wholly inside the tile that its centre is in.
            let [a, b, c, d, ..] = back.as_coeffs().map(f64::abs);
            tile.inflate((a + c) / 2.0, (b + d) / 2.0)
        };
        Rect { min: vector(tile.origin()), max: Vec2::new(tile.x1, tile.y1) }
    }

    fn use_transform(&mut self, transform: Affine) {
        if transform.is_finite() {
            self.state.transform = transform;
        }
    }
}

/// Whether it keeps an upright rectangle upright.
pub(crate) fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0)
}

pub(crate) fn is_invertible(transform: Affine) -> bool {
    transform.is_finite() && transform.inverse().is_finite()
}
