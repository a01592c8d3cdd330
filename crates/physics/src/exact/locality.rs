//! Keeps neighbours near each other in memory, where there are more movers than the cache holds.

use super::Exact;
use super::mover::Mode;
use crate::Other;
use crate::sort::sort;

/// From so many movers on, they are sorted once in so many steps.
const MANY: usize = 2048;
const EVERY: u32 = 128;
/// The height of the strips that they are sorted along, in sizes of a mover.
const STRIP: f64 = 32.0;

impl Exact {
    /// Has the movers in free flight exchange their numbers, so that those run strip by strip.
    pub(super) fn renumber(&mut self) {
        self.steps += u32::from(self.movers.0.len() >= MANY);
        self.steps %= EVERY;
        if self.steps != 1 || self.movers.0.len() < MANY {
            return;
        }
        let (mut keys, mut strip) = (Vec::new(), 0.0);
        for index in self.movers.bodies() {
            let mover = &self.movers[index];
            if mover.mode == Mode::Free && mover.collides && self.links.first(index).is_none() {
                strip = if keys.is_empty() { STRIP * mover.size() } else { strip };
                let at = self.grid.bounds(index).min;
                keys.push((
                    (at.y / strip) as i32,
                    (at.x * STRIP / strip) as i32,
                    index,
                    keys.len(),
                ));
            }
        }
        let numbers: Vec<u32> = keys.iter().map(|key| key.2).collect();
        sort(&mut keys, Ord::cmp);
        // Each place's key now names the place whose mover it is to get, which makes cycles.
        for start in 0..keys.len() {
            let mut place = start;
            loop {
                let from = std::mem::replace(&mut keys[place].3, place);
                if from == start || from == place {
                    break;
                }
                self.exchange(numbers[place], numbers[from]);
                place = from;
            }
            if let Other::Body(id) = self.movers[numbers[start]].owner {
                self.output.numbers.push((id.slot(), numbers[start]));
            }
        }
    }

    fn exchange(&mut self, a: u32, b: u32) {
        let bounds = [a, b].map(|index| self.grid.bounds(index));
        self.grid.set(a, bounds[1]);
        self.grid.set(b, bounds[0]);
        self.movers.0.swap(a as usize, b as usize);
    }
}
