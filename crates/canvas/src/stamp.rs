use carom_base::{Rect, Vec2, gates};
use kurbo::Affine;

use crate::canvas::ordered;
use crate::list::ImageDraw;
use crate::state::share;
use crate::{Canvas, Color, Image};

/// A one-call image, drawn at the end of its statement.
pub struct Stamp<'a> {
    canvas: &'a mut Canvas,
    image: &'a Image,
    source: kurbo::Rect,
    corner: Vec2,
    /// With none, it is the source's.
    size: Option<Vec2>,
    /// −1 along an axis that is reversed.
    signs: Vec2,
    alpha: f64,
    smooth: bool,
    tint: Color,
}

/// Images.
impl Canvas {
    /// Draws an image, stretched over a rectangle.
    pub fn image<'a>(&'a mut self, image: &'a Image, area: impl Into<Rect>) -> Stamp<'a> {
        let area = area.into();
        let mut stamp = self.image_at(image, area.min);
        stamp.size = Some(area.size());
        stamp
    }

    /// Draws an image with one of its pixels to a unit, and its top left corner at a point.
    pub fn image_at<'a>(&'a mut self, image: &'a Image, corner: impl Into<Vec2>) -> Stamp<'a> {
        let (source, corner, smooth) = (whole(image), corner.into(), self.state.smooth);
        let (signs, tint) = (Vec2::splat(1.0), Color::WHITE);
        Stamp { canvas: self, image, source, corner, size: None, signs, alpha: 1.0, smooth, tint }
    }
}

impl Stamp<'_> {
    /// Draws only this part of the image, given in its pixels. Those around it never bleed in.
    pub fn source(mut self, source: impl Into<Rect>) -> Self {
        self.source = ordered(source.into());
        self
    }

    /// Its opacity, from 0 to 1, which multiplies the canvas's.
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
        self
    }

    /// Multiplies its colours by this one, as [`Image::tinted`] does. The canvas keeps the copies that it has lately drawn.
    pub fn tint(mut self, color: Color) -> Self {
        gates::TINTS.open();
        self.tint = color;
        self
    }

    /// Swaps its left and right, if `mirrored` is true.
    pub fn mirrored(mut self, mirrored: bool) -> Self {
        self.signs.x = if mirrored { -1.0 } else { 1.0 };
        self
    }

    /// Swaps its top and bottom, if `flipped` is true.
    pub fn flipped(mut self, flipped: bool) -> Self {
        self.signs.y = if flipped { -1.0 } else { 1.0 };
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
        let Self { canvas, image, source, corner, size, signs, alpha, smooth, tint } = self;
        let size = size.unwrap_or(Vec2::new(source.width(), source.height()));
        let (center, size) = (*corner + size / 2.0, size.abs());
        let (x, y) = (signs.x * size.x / source.width(), signs.y * size.y / source.height());
        let mut place = Affine::new([x, 0.0, 0.0, y, center.x, center.y])
            .pre_translate(-source.center().to_vec2());
        let source = source.intersect(whole(image));
        if source.area() > 0.0 {
            let alpha = share(*alpha) * canvas.state.alpha;
            let mut draw = ImageDraw { image: image.clone(), source, alpha, smooth: *smooth };
            if *tint != Color::WHITE {
                let part = source.expand();
                let sides = [part.x0, part.y0, part.width(), part.height()].map(|it| it as u32);
                draw.image = canvas.tints.get(image, sides, *tint);
                draw.source = source - part.origin().to_vec2();
                place = place.pre_translate(part.origin().to_vec2());
            }
            canvas.list.push_image(draw, canvas.state.transform * place);
        }
    }
}

fn whole(image: &Image) -> kurbo::Rect {
    kurbo::Rect::new(0.0, 0.0, image.width().into(), image.height().into())
}
