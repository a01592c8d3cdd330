//! The boxes that a moving box passes. Each level is walked from the start, a column of cells at a time, so a search
//! for the first hit stops soon after it has one.

use carom_base::{Rect, Vec2};

use super::{Grid, Level, NONE};

/// How far rounding may put a corner beyond the side of its cell, in cells.
const SPILL: f64 = 1.0 / 128.0;

/// A box that moves by `way` in a time of 1, of which the part from `from` to `until` is of interest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweptBox {
    start: Rect,
    way: Vec2,
    /// 1 / `way`, which is huge and not infinite along an axis that it doesn't move on.
    inverse: Vec2,
    from: f64,
    until: f64,
}

impl SweptBox {
    /// For the time that it spends in `extent`, if it gets there.
    pub fn new(start: Rect, way: Vec2, extent: Rect) -> Option<Self> {
        let inverse = |part: f64| part.recip().clamp(-1e250, 1e250);
        // The margin outweighs rounding, here and in the exact test that follows.
        let margin = 1e-6 + 1e-15 * (start.min.abs() + way.abs()).dot(Vec2::splat(1.0));
        let (start, inverse) =
            (start.grown(Vec2::splat(margin)), Vec2::new(inverse(way.x), inverse(way.y)));
        let whole = Self { start, way, inverse, from: 0.0, until: 1.0 };
        let (from, until) = whole.overlap(extent);
        (margin.is_finite() && from <= until).then_some(Self { from, until, ..whole })
    }

    /// When it starts and stops overlapping a box, by the slab test.
    #[inline]
    fn overlap(&self, other: Rect) -> (f64, f64) {
        // These compile to one instruction each, which `f64::min` doesn't.
        let lower = |a: f64, b: f64| if a < b { a } else { b };
        let higher = |a: f64, b: f64| if a > b { a } else { b };
        let (low, high) = (other.min - self.start.max, other.max - self.start.min);
        let (left, right) = (low.x * self.inverse.x, high.x * self.inverse.x);
        let (top, bottom) = (low.y * self.inverse.y, high.y * self.inverse.y);
        (
            higher(higher(lower(left, right), lower(top, bottom)), self.from),
            lower(lower(higher(left, right), higher(top, bottom)), self.until),
        )
    }

    #[inline]
    fn test(&mut self, index: u32, bounds: Rect, visit: &mut dyn FnMut(u32) -> f64) {
        let (enters, leaves) = self.overlap(bounds);
        if enters <= leaves {
            self.until = self.until.min(visit(index));
        }
    }
}

impl Grid {
    /// Calls `visit` once for each item that the box passes, on the layers whose bits are set. That answers with the
    /// latest time that is still wanted.
    pub fn sweep(&self, mut swept: SweptBox, layers: u64, visit: &mut dyn FnMut(u32) -> f64) {
        let levels = (0..).zip(&self.levels).filter(|(_, level)| layers >> level.layer & 1 == 1);
        for (number, level) in levels {
            let cells = |size: Vec2| size.x.max(size.y) * level.cells_per_pixel + 2.0;
            let span = swept.start.size() + level.largest;
            let length = swept.way.abs() * (swept.until - swept.from);
            if cells(length + span) * cells(span) < level.members.len() as f64 {
                self.walk(number, level, &mut swept, visit);
            } else {
                level.members.iter().for_each(|&item| swept.test(item, self.bounds(item), visit));
            }
        }
    }

    /// The same for a box that stands still.
    pub fn visit(&self, bounds: Rect, layers: u64, visit: &mut dyn FnMut(u32)) {
        // It is swept along its longer side, as a box with no length that way.
        let (size, mut start, mut way) = (bounds.size(), bounds, Vec2::ZERO);
        let along = usize::from(size.y > size.x);
        (start.max[along], way[along]) = (start.min[along], size[along]);
        if let Some(swept) = SweptBox::new(start, way, bounds) {
            self.sweep(swept, layers, &mut |item| {
                visit(item);
                1.0
            });
        }
    }

    /// Columns lie across the axis along which the box moves furthest.
    fn walk(
        &self,
        number: u32,
        level: &Level,
        swept: &mut SweptBox,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let along = usize::from(swept.way.y.abs() > swept.way.x.abs());
        let (across, sign) = (1 - along, swept.inverse[along].signum());
        // At time 0, the corner of any item that it overlaps lies in this.
        let corners = Rect { min: swept.start.min - level.largest, max: swept.start.max };
        let (rear, front) = match sign > 0.0 {
            true => (corners.min[along], corners.max[along]),
            false => (corners.max[along], corners.min[along]),
        };
        let (width, drift) = (level.cells_per_pixel.recip(), swept.way[across]);
        let first = (rear + swept.way[along] * swept.from) * level.cells_per_pixel - sign * SPILL;
        let (mut middle, reach) = ((first.floor() + 0.5) * width, sign * (0.5 + SPILL) * width);
        loop {
            let enters = ((middle - reach - front) * swept.inverse[along]).max(swept.from);
            if enters > swept.until || middle + width == middle {
                return;
            }
            let leaves = ((middle + reach - rear) * swept.inverse[along]).min(swept.until);
            let [early, late] = [enters, leaves.max(enters)].map(|time| drift * time);
            let [mut low, mut high] = [Vec2::splat(middle); 2];
            low[across] = corners.min[across] + early.min(late);
            high[across] = corners.max[across] + early.max(late);
            let (mut cell, last) = (level.cell(low), level.cell(high));
            for _ in 0..=last[across].wrapping_sub(cell[across]) {
                let mut index = self.heads[self.bucket(number, cell)];
                while index != NONE {
                    let item = &self.items[index as usize];
                    if (item.cell == cell) & (item.level == number) {
                        swept.test(index, item.bounds, visit);
                    }
                    index = item.next;
                }
                cell[across] = cell[across].wrapping_add(1);
            }
            middle += sign * width;
        }
    }
}
