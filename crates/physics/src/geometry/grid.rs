mod sweep;

use carom_base::{Rect, Vec2};

pub(crate) use self::sweep::SweptBox;

const NONE: u32 = u32::MAX;

/// Finds the boxes that overlap a box, among any mix of sizes and in a world of any
/// extent. There is a level of cells for each power of two. A box is kept once, in the cell of its top
/// left corner on the finest level whose cells could hold it, and cells are hashed into one table.
///
/// Each box is on a layer, which has levels of its own, so a query can pass over a layer at no cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    items: Vec<Item>,
    levels: Vec<Level>,
    /// The first item of each chain. Its length is a power of two.
    heads: Vec<u32>,
    /// Cells are this many levels coarser than their boxes need.
    coarseness: i32,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    bounds: Rect,
    cell: [i32; 2],
    next: u32,
    previous: u32,
    /// `NONE` while the item isn't in the grid.
    level: u32,
    /// Its place among its level's members.
    member: u32,
}

#[derive(Clone, Debug)]
struct Level {
    layer: u8,
    /// Cells are 2 to this power wide.
    power: i32,
    cells_per_pixel: f64,
    /// No member has been larger than this.
    largest: Vec2,
    members: Vec<u32>,
}

impl Level {
    #[inline]
    fn cell(&self, at: Vec2) -> [i32; 2] {
        // Adding a bias makes truncation a floor. Far cells wrap, which costs nothing but a test.
        let floor = |part: f64| (part * self.cells_per_pixel + (1u64 << 44) as f64) as i64 as i32;
        [floor(at.x), floor(at.y)]
    }
}

impl Grid {
    /// One whose cells are four times as wide, so that a ray crosses fewer.
    pub fn coarse() -> Self {
        Self { coarseness: 2, ..Self::default() }
    }

    #[inline]
    pub fn bounds(&self, index: u32) -> Rect {
        self.items[index as usize].bounds
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.levels.iter().map(|level| level.members.len()).sum()
    }

    /// Every item that it holds, with its box.
    pub fn all(&self) -> impl Iterator<Item = (u32, Rect)> + Clone {
        let held = (0..).zip(&self.items).filter(|(_, item)| item.level != NONE);
        held.map(|(index, item)| (index, item.bounds))
    }

    /// Puts an item in the grid, or moves it.
    #[inline]
    pub fn set(&mut self, index: u32, layer: u8, bounds: Rect) {
        if index as usize >= self.items.len() {
            self.grow(index as usize + 1);
        }
        let (size, old) = (bounds.size(), self.items[index as usize]);
        let level = self.level_for(layer, size.x.max(size.y));
        let cell = self.levels[level].cell(bounds.min);
        self.levels[level].largest = self.levels[level].largest.max(size);
        self.items[index as usize].bounds = bounds;
        if old.level != level as u32 {
            self.remove(index);
            let members = &mut self.levels[level].members;
            let (level, member) = (level as u32, members.len() as u32);
            members.push(index);
            self.items[index as usize] = Item { bounds, cell, level, member, ..old };
            self.chain(index);
        } else if old.cell != cell {
            self.unchain(index);
            self.items[index as usize].cell = cell;
            self.chain(index);
        }
    }

    pub fn remove(&mut self, index: u32) {
        let Some(&Item { level, member, .. }) = self.items.get(index as usize) else { return };
        if level != NONE {
            self.unchain(index);
            let members = &mut self.levels[level as usize].members;
            members.swap_remove(member as usize);
            if let Some(&moved) = members.get(member as usize) {
                self.items[moved as usize].member = member;
            }
            self.items[index as usize].level = NONE;
        }
    }

    /// Lists in `found` the items that overlap `bounds`, on the layers that are wanted. It may leave a level once
    /// it has `enough` from there.
    #[inline]
    pub fn query(
        &self,
        bounds: Rect,
        wanted: impl Fn(u8) -> bool,
        enough: usize,
        found: &mut Vec<u32>,
    ) {
        found.clear();
        for (number, level) in
            self.levels.iter().enumerate().filter(|(_, level)| wanted(level.layer))
        {
            let most = found.len().saturating_add(enough);
            let from = bounds.min - level.largest;
            let cells = (bounds.max - from) * level.cells_per_pixel + Vec2::splat(1.0);
            if cells.x * cells.y >= level.members.len() as f64 {
                for &item in &level.members {
                    if found.len() < most && self.bounds(item).overlaps(bounds) {
                        found.push(item);
                    }
                }
                continue;
            }
            let (first, last) = (level.cell(from), level.cell(bounds.max));
            for row in 0..=last[1].wrapping_sub(first[1]) {
                for column in 0..=last[0].wrapping_sub(first[0]) {
                    let cell = [first[0].wrapping_add(column), first[1].wrapping_add(row)];
                    let mut index = self.heads[self.bucket(number as u32, cell)];
                    while index != NONE && found.len() < most {
                        let item = &self.items[index as usize];
                        let is_found = item.bounds.overlaps(bounds)
                            & (item.cell == cell)
                            & (item.level == number as u32);
                        // It is written, and then kept or not: a branch here couldn't be predicted.
                        found.push(index);
                        found.truncate(found.len() - usize::from(!is_found));
                        index = item.next;
                    }
                }
            }
        }
    }

    #[inline]
    fn level_for(&mut self, layer: u8, size: f64) -> usize {
        let power = ((size.to_bits() >> 52) as i32 - 1022 + self.coarseness).clamp(-12, 200);
        self.levels
            .iter()
            .position(|level| level.power == power && level.layer == layer)
            .unwrap_or_else(|| {
                let cells_per_pixel = libm::scalbn(1.0, -power);
                self.levels.push(Level {
                    layer,
                    power,
                    cells_per_pixel,
                    largest: Vec2::ZERO,
                    members: Vec::new(),
                });
                self.levels.len() - 1
            })
    }

    /// Neighbours in a row stay neighbours in the table, and rows are spread by the golden ratio.
    #[inline]
    fn bucket(&self, level: u32, [x, y]: [i32; 2]) -> usize {
        let row = (y as u32).wrapping_add(level << 20).wrapping_mul(0x9e37_79b9);
        let spread = (u64::from(row) * self.heads.len() as u64) >> 32;
        (spread as u32).wrapping_add(x as u32) as usize & (self.heads.len() - 1)
    }

    #[inline]
    fn chain(&mut self, index: u32) {
        let Item { level, cell, .. } = self.items[index as usize];
        let bucket = self.bucket(level, cell);
        let next = std::mem::replace(&mut self.heads[bucket], index);
        (self.items[index as usize].next, self.items[index as usize].previous) = (next, NONE);
        if next != NONE {
            self.items[next as usize].previous = index;
        }
    }

    #[inline]
    fn unchain(&mut self, index: u32) {
        let Item { level, cell, next, previous, .. } = self.items[index as usize];
        if next != NONE {
            self.items[next as usize].previous = previous;
        }
        if previous == NONE {
            let bucket = self.bucket(level, cell);
            self.heads[bucket] = next;
        } else {
            self.items[previous as usize].next = next;
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let absent = Item {
            bounds: Rect::default(),
            cell: [0; 2],
            next: NONE,
            previous: NONE,
            level: NONE,
            member: 0,
        };
        self.items.resize(count, absent);
        if 2 * count > self.heads.len() {
            self.heads = vec![NONE; (2 * count).next_power_of_two()];
            for index in 0..count as u32 {
                if self.items[index as usize].level != NONE {
                    self.chain(index);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use carom_base::Random;

    use super::*;

    #[test]
    fn a_query_finds_what_a_plain_search_does() {
        let mut random = Random::new(3);
        let any_box = |random: &mut Random| {
            let center = *random.pick(&[0.0, -1e9]).unwrap();
            let side = *random.pick(&[0.001, 3.0, 3.0, 3.0, 40.0, 5000.0]).unwrap();
            let mut pair =
                |range: std::ops::Range<f64>| (random.range(range.clone()), random.range(range));
            Rect::centered(pair(center - 99.0..center + 99.0), pair(0.0..side))
        };
        let (mut grid, mut plain, mut found) = (Grid::default(), vec![None; 2000], Vec::new());
        for _ in 0..8000 {
            let (index, bounds) = (random.range(0.0..2000.0) as u32, any_box(&mut random));
            plain[index as usize] = (random.range(0.0..1.0) < 0.9).then_some(bounds);
            match plain[index as usize] {
                Some(bounds) => grid.set(index, (index % 3) as u8, bounds),
                None => grid.remove(index),
            }
            let probe = any_box(&mut random);
            grid.query(probe, |layer| layer != 2, usize::MAX, &mut found);
            found.sort_unstable();
            let overlaps = |&index: &u32| {
                index % 3 != 2 && plain[index as usize].is_some_and(|b| b.overlaps(probe))
            };
            assert_eq!(found, (0..2000).filter(overlaps).collect::<Vec<_>>());
        }
    }
}
