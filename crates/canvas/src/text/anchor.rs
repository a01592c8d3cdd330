use carom_base::Vec2;

/// A corner of a box, the middle of a side, or its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// Where it lies in a box of this size, from the top left corner.
    pub fn within(self, size: impl Into<Vec2>) -> Vec2 {
        let (size, column, row) = (size.into(), self as u8 % 3, self as u8 / 3);
        Vec2::new(size.x * f64::from(column), size.y * f64::from(row)) / 2.0
    }
}
