use carom_base::{Rect, Vec2};

/// The most cells, places in strips and tests of two boxes that are spent on each box.
const BUDGET: usize = 32;

/// Finds all the overlaps among many boxes at once, which is several times faster than asking the
/// [`Grid`](super::Grid) about each. Boxes are dealt into level strips, from left to right by a counting
/// sort, and each is tested against those that start before it ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    /// The overlaps, each with its lower number first.
    pub found: Vec<[u32; 2]>,
    boxes: Vec<Entry>,
    /// A box appears here once for each strip that it reaches.
    dealt: Vec<Entry>,
    /// By cell, where its boxes end in `dealt`.
    ends: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    bounds: Rect,
    number: u32,
    /// The cell that holds its right side, in this strip.
    last: u32,
    /// Whether this is the top strip that it reaches.
    top: bool,
}

impl Pairs {
    /// Fills `found`, unless the boxes are spread or heaped too unevenly for that to be quick.
    pub fn find(&mut self, boxes: impl Iterator<Item = (u32, Rect)>) -> Option<()> {
        self.boxes.clear();
        self.boxes.extend(boxes.map(|(number, bounds)| Entry {
            bounds,
            number,
            ..Entry::default()
        }));
        self.deal()?;
        let (mut count, mut tests) = (0, BUDGET * self.boxes.len());
        for (place, one) in self.dealt.iter().enumerate() {
            let others = &self.dealt[place + 1..self.ends[one.last as usize] as usize];
            tests = tests.checked_sub(others.len())?;
            if self.found.len() < count + others.len() {
                self.found.resize(2 * (count + others.len()), [0; 2]);
            }
            // Each pair is written, and then kept or not: a branch here couldn't be predicted.
            for other in others {
                self.found[count] = [one.number.min(other.number), one.number.max(other.number)];
                count += usize::from(one.bounds.overlaps(other.bounds) & (one.top | other.top));
            }
        }
        self.found.truncate(count);
        Some(())
    }

    fn deal(&mut self) -> Option<()> {
        let (mut all, mut total) = (self.boxes.first()?.bounds, Vec2::ZERO);
        for Entry { bounds, .. } in &self.boxes {
            all = Rect { min: all.min.min(bounds.min), max: all.max.max(bounds.max) };
            total += bounds.size();
        }
        // Cells are half as wide as the mean box, and three times as high.
        let (count, budget) = (self.boxes.len() as f64, BUDGET * self.boxes.len());
        let density = Vec2::new(2.0 * count / total.x, count / (3.0 * total.y));
        let scaled = |at: Vec2| [(at.x - all.min.x) * density.x, (at.y - all.min.y) * density.y];
        let [columns, strips] = scaled(all.max).map(|cells| cells + 1.0);
        (columns * strips <= budget as f64).then_some(())?;
        let (width, cell) = (columns as u32, |at: Vec2| scaled(at).map(|cells| cells as u32));
        let cells = |bounds: Rect| {
            let ([left, top], [right, bottom]) = (cell(bounds.min), cell(bounds.max));
            (top..bottom + 1).map(move |y| (y * width + left, y * width + right, y == top))
        };

        self.ends.clear();
        self.ends.resize(width as usize * strips as usize, 0);
        let mut places = budget;
        for (first, ..) in self.boxes.iter().flat_map(|entry| cells(entry.bounds)) {
            self.ends[first as usize] += 1;
            places = places.checked_sub(1)?;
        }
        // Each cell's count becomes its start, which moves on to its end as it is filled.
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.dealt.resize(budget - places, Entry::default());
        for entry in &self.boxes {
            for (first, last, top) in cells(entry.bounds) {
                self.dealt[self.ends[first as usize] as usize] = Entry { last, top, ..*entry };
                self.ends[first as usize] += 1;
            }
        }
        Some(())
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
