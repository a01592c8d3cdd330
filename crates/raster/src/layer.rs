use kurbo::{Affine, Rect};
use vello_cpu::Pixmap;

use crate::Picture;
use crate::encoder::VelloEncoder;
use crate::images::Images;
use crate::marks::Marks;

/// Pixels that are drawn by themselves, and then laid on the picture.
pub struct Layer {
    /// Premultiplied.
    pub pixmap: Pixmap,
    /// From its pixels to the picture's.
    pub place: Affine,
}

impl Layer {
    pub(crate) fn empty() -> Self {
        Self { pixmap: Pixmap::new(1, 1), place: Affine::IDENTITY }
    }

    /// Takes an area of whole pixels out of a picture.
    pub(crate) fn lift(picture: &mut Picture, area: Rect) -> Self {
        Self { pixmap: picture.lift(area), place: Affine::translate(area.origin().to_vec2()) }
    }

    /// The marks under a transform, within an area that is given after it.
    pub(crate) fn draw(
        marks: Marks<'_>,
        transform: Affine,
        area: Rect,
        encoder: &mut VelloEncoder,
        images: &mut Images,
    ) -> Option<Self> {
        let area = Some(area.expand()).filter(|_| area.is_finite() && area.area() > 0.0)?;
        encoder.begin(area, transform);
        encoder.draw(marks, images);
        Some(Self { pixmap: encoder.render(), place: Affine::translate(area.origin().to_vec2()) })
    }

    /// In the picture.
    pub(crate) fn bounds(&self) -> Rect {
        let own = Rect::new(0.0, 0.0, self.pixmap.width().into(), self.pixmap.height().into());
        self.place.transform_rect_bbox(own)
    }
}
