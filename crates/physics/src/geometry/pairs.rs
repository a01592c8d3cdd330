use std::ops::Range;

use carom_base::{Rect, Vec2};

/// The most cells, places in strips and tests of two boxes that are spent on each box.
const BUDGET: usize = 32;
/// The parts of a cell along each side, and as many cells along a side as leave those a `u32`.
const PARTS: u32 = 1 << 16;
const MOST_CELLS: f64 = (u32::MAX / PARTS) as f64;

/// Finds all the overlaps among many boxes at once, which is several times faster than asking the
/// [`Grid`](super::Grid) about each. Boxes are dealt into level strips, from left to right by a counting
/// sort, and each is tested against those that start before it ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    /// The overlaps, and any that miss by a rounding error, each with its lower number first.
    pub found: Vec<[u32; 2]>,
    boxes: Vec<Entry>,
    /// A box appears here once for each strip that it reaches.
    dealt: Vec<Entry>,
    /// By cell, where its boxes end in `dealt`.
    ends: Vec<u32>,
}

/// A box, measured in parts of a cell. Rounding keeps the order of sides, so it loses no overlap.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    min: [u32; 2],
    max: [u32; 2],
    number: u32,
}

impl Entry {
    #[inline]
    fn strips(&self) -> Range<u32> {
        self.min[1] / PARTS..self.max[1] / PARTS + 1
    }

    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        let along =
            |axis: usize| (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]);
        along(0) & along(1)
    }
}

impl Pairs {
    /// Fills `found`, unless the boxes are spread or heaped too unevenly for that to be quick.
    pub fn find(&mut self, boxes: impl Iterator<Item = (u32, Rect)> + Clone) -> Option<()> {
        let width = self.deal(boxes)?;
        let (mut count, mut tests, mut place) = (0, BUDGET * self.boxes.len(), 0);
        for (strip, ends) in self.ends.chunks(width).enumerate() {
            let top = strip as u32 * PARTS;
            for one in &self.dealt[place..ends[width - 1] as usize] {
                place += 1;
                let others = &self.dealt[place..ends[(one.max[0] / PARTS) as usize] as usize];
                tests = tests.checked_sub(others.len())?;
                if self.found.len() < count + others.len() {
                    self.found.resize(2 * (count + others.len()), [0; 2]);
                }
                // Each pair is written, and then kept or not: a branch here couldn't be predicted.
                for other in others {
                    let first_shared = (one.min[1] >= top) | (other.min[1] >= top);
                    self.found[count] =
                        [one.number.min(other.number), one.number.max(other.number)];
                    count += usize::from(one.overlaps(other) & first_shared);
                }
            }
        }
        self.found.truncate(count);
        Some(())
    }

    /// Gives the cells in a strip.
    fn deal(&mut self, boxes: impl Iterator<Item = (u32, Rect)> + Clone) -> Option<usize> {
        let (mut all, mut total, mut count) = (boxes.clone().next()?.1, Vec2::ZERO, 0.0);
        for (_, bounds) in boxes.clone() {
            all = super::union(all, bounds);
            (total, count) = (total + bounds.size(), count + 1.0);
        }
        // Cells are as wide as the mean box, and three times as high.
        let (density, budget) = (
            Vec2::new(count / total.x, count / (3.0 * total.y)) * f64::from(PARTS),
            BUDGET * count as usize,
        );
        let scaled = |at: Vec2| {
            [((at.x - all.min.x) * density.x) as u32, ((at.y - all.min.y) * density.y) as u32]
        };
        let [columns, strips] = scaled(all.max).map(|parts| f64::from(parts / PARTS + 1));
        (columns * strips <= budget as f64 && columns.max(strips) <= MOST_CELLS).then_some(())?;
        let (width, mut places) = (columns as u32, budget);

        self.boxes.clear();
        self.ends.clear();
        self.ends.resize(width as usize * strips as usize, 0);
        for (number, bounds) in boxes {
            let entry = Entry { min: scaled(bounds.min), max: scaled(bounds.max), number };
            places = places.checked_sub(entry.strips().len())?;
            entry
                .strips()
                .for_each(|y| self.ends[(y * width + entry.min[0] / PARTS) as usize] += 1);
            self.boxes.push(entry);
        }
        // Each cell's count becomes its start, which moves on to its end as it is filled.
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.dealt.resize(budget - places, Entry::default());
        for entry in &self.boxes {
            for y in entry.strips() {
                let end = &mut self.ends[(y * width + entry.min[0] / PARTS) as usize];
                self.dealt[*end as usize] = *entry;
                *end += 1;
            }
        }
        Some(width as usize)
    }
}

#[cfg(test)]
mod tests {
    use carom_base::Random;

    use super::*;

    fn find(boxes: &[Rect]) -> Option<Vec<[u32; 2]>> {
        let mut pairs = Pairs::default();
        pairs.find((0..).zip(boxes.iter().copied()))?;
        pairs.found.sort_unstable();
        Some(pairs.found)
    }

    #[test]
    fn it_finds_what_a_plain_search_does() {
        let mut random = Random::new(5);
        let mut any_box = || {
            let side = if random.chance(0.01) { 200.0 } else { 12.0 };
            Rect::centered(
                random.point_in((-300, 0, 600, 400)),
                random.point_in((0.0, 0.0, side, side)),
            )
        };
        let boxes: Vec<Rect> = (0..1500).map(|_| any_box()).collect();
        let all = (0..1500).flat_map(|a| (a + 1..1500).map(move |b| [a, b]));
        let plain: Vec<_> =
            all.filter(|&[a, b]| boxes[a as usize].overlaps(boxes[b as usize])).collect();
        assert!(plain.len() > 500);
        assert_eq!(find(&boxes), Some(plain));
    }

    #[test]
    fn it_leaves_a_heap_or_a_far_stray_to_the_grid() {
        let at = |x: f64| Rect::centered((x, 0.0), (1.0, 1.0));
        assert_eq!(find(&[at(0.0); 1000]), None);
        assert_eq!(find(&[at(0.0), at(0.5), at(1e9)]), None);
    }
}
