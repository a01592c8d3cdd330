use crate::Vec2;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    #[inline]
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(left + width, top + height) }
    }

    /// The rectangle with this centre and size.
    #[inline]
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, half) = (center.into(), size.into() / 2.0);
        Self { min: center - half, max: center + half }
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The rectangle with its sides moved out by `margin`, or in if that is negative.
    #[inline]
    pub fn grown(self, margin: impl Into<Vec2>) -> Self {
        let margin = margin.into();
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the point is inside or on the edge.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.overlaps(Self { min: point, max: point })
    }

    /// The point itself if it is inside, and otherwise the nearest on the edge.
    pub fn nearest(self, point: impl Into<Vec2>) -> Vec2 {
        point.into().max(self.min).min(self.max)
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        // `&` rather than `&&`: in a broad phase, these branches can't be predicted.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}

/// From `(left, top, width, height)`.
impl<L: Into<f64>, T: Into<f64>, W: Into<f64>, H: Into<f64>> From<(L, T, W, H)> for Rect {
    #[inline]
    fn from((left, top, width, height): (L, T, W, H)) -> Self {
        Self::new(left.into(), top.into(), width.into(), height.into())
    }
}
