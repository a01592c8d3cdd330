//! Where the grid's headings and tiles go. Tiles are numbered through all the groups.

use std::ops::Range;

use carom::{Rect, Vec2};

/// The most rows of tiles, which with three headings fit a screen 768 px high.
const ROWS: usize = 5;
/// It has the shape of a lesson.
const TILE: Vec2 = Vec2::new(140.0, 85.0);
/// From one tile to the next, with room for its name.
const PITCH: Vec2 = Vec2::new(154.0, 110.0);
/// The room for a heading, and above the first for the title.
const HEADING: f64 = 28.0;
const TITLE: f64 = 44.0;
pub(super) const MARGIN: f64 = 24.0;

pub(super) struct Layout {
    pub size: Vec2,
    /// The middle of each one's left end.
    pub headings: Vec<Vec2>,
    pub tiles: Vec<Rect>,
    /// The tiles in each.
    rows: Vec<Range<usize>>,
}

impl Layout {
    /// For groups of so many tiles, in as few columns as will do.
    pub fn new(counts: &[usize]) -> Self {
        let rows_in = |columns| counts.iter().map(|count| count.div_ceil(columns)).sum::<usize>();
        let widest = counts.iter().copied().max().unwrap_or(1);
        let columns = (1..widest).find(|&columns| rows_in(columns) <= ROWS).unwrap_or(widest);
        let (mut headings, mut tiles, mut rows, mut y) = (vec![], vec![], vec![], TITLE);
        for count in counts {
            headings.push(Vec2::new(MARGIN, y + HEADING / 2.0 - 2.0));
            y += HEADING;
            let end = tiles.len() + count;
            while tiles.len() < end {
                let row = tiles.len()..end.min(tiles.len() + columns);
                let corners = (0..row.len()).map(|n| Vec2::new(MARGIN + n as f64 * PITCH.x, y));
                tiles.extend(corners.map(|min| Rect { min, max: min + TILE }));
                rows.push(row);
                y += PITCH.y;
            }
        }
        let width = 2.0 * MARGIN + (columns - 1) as f64 * PITCH.x + TILE.x;
        Self { size: Vec2::new(width, y + 6.0), headings, tiles, rows }
    }

    /// The tile whose picture or name is there.
    pub fn tile_at(&self, point: Vec2) -> Option<usize> {
        self.tiles.iter().position(|tile| tile.grown((4, 12)).contains(point - Vec2::new(0.0, 9.0)))
    }

    /// The tile so many places on, round from the last to the first.
    pub fn along(&self, tile: usize, places: isize) -> usize {
        wrapped(tile, places, self.tiles.len())
    }

    /// The nearest tile so many rows down, round from the bottom to the top.
    pub fn down(&self, tile: usize, rows: isize) -> usize {
        let from = self.rows.partition_point(|row| row.end <= tile);
        let to = &self.rows[wrapped(from, rows, self.rows.len())];
        (to.start + tile - self.rows[from].start).min(to.end - 1)
    }
}

fn wrapped(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count as isize) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::GROUPS;

    #[test]
    fn the_demos_fit_a_small_laptop_beside_its_title_bar_and_task_bar() {
        let counts: Vec<_> = GROUPS.iter().map(|group| group.demos.len()).collect();
        for layout in [Layout::new(&counts), Layout::new(&[16, 16, 8])] {
            assert!(layout.size.x <= 1366.0 && layout.size.y <= 768.0 - 80.0, "{:?}", layout.size);
            for (n, tile) in layout.tiles.iter().enumerate() {
                assert_eq!(layout.tile_at(tile.center()), Some(n));
            }
            assert!(layout.headings.iter().all(|&at| layout.tile_at(at).is_none()));
        }
    }

    #[test]
    fn arrows_keep_to_a_column_across_groups_and_take_the_end_of_a_short_row() {
        // The rows start at 0, 8, 13, 21 and 29.
        let layout = Layout::new(&[13, 16, 5]);
        assert_eq!([1, 2, 3, 4, 5].map(|rows| layout.down(2, rows)), [10, 15, 23, 31, 2]);
        assert_eq!([layout.down(7, 1), layout.down(20, -1), layout.down(7, -1)], [12, 12, 33]);
        assert_eq!([layout.along(12, 1), layout.along(33, 1), layout.along(0, -1)], [13, 0, 33]);
    }
}
