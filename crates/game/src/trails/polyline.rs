//! A path's vertices, in blocks that copies share, and ranked so that it can be drawn at any level of detail.

use std::sync::Arc;

use carom_base::Vec2;

/// The vertices in a block.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub time: f64,
    pub at: Vec2,
    /// Whether the body was wrapped or put here, so that no line leads to it.
    pub jumped: bool,
    /// Without the vertices of this rank or less, the path strays by no more than this distance.
    pub rank: f32,
}

impl Vertex {
    pub fn new(time: f64, at: Vec2, jumped: bool) -> Self {
        Self { time, at, jumped, rank: f32::INFINITY }
    }
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Polyline {
    blocks: Vec<Arc<[Vertex; BLOCK]>>,
    /// The rest, which aren't ranked yet.
    newest: Vec<Vertex>,
}

impl Polyline {
    /// Adds a vertex, and drops the blocks that are wholly from before `since`.
    pub fn push(&mut self, vertex: Vertex, since: f64) {
        match self.newest.last_mut() {
            // While the game is paused, each step ends at the same time.
            Some(last) if last.time == vertex.time => {
                *last = Vertex { jumped: last.jumped || vertex.jumped, ..vertex };
            }
            _ => self.newest.push(vertex),
        }
        if self.newest.len() > BLOCK {
            rank(&mut self.newest, f32::INFINITY);
            self.blocks.retain(|block| block[BLOCK - 1].time >= since);
            self.blocks.extend(self.newest.first_chunk().copied().map(Arc::new));
            self.newest.clear();
            self.newest.push(vertex);
        }
    }

    /// The vertices that it has room for.
    pub fn capacity(&self) -> usize {
        (self.blocks.len() + 2) * BLOCK
    }

    pub fn len(&self) -> usize {
        self.blocks.len() * BLOCK + self.newest.len()
    }

    pub fn get(&self, index: usize) -> &Vertex {
        match self.blocks.get(index / BLOCK) {
            Some(block) => &block[index % BLOCK],
            None => &self.newest[index - self.blocks.len() * BLOCK],
        }
    }

    /// The vertices up to and at a time, which is expected to be recent.
    pub fn count_until(&self, time: f64) -> usize {
        (0..self.len()).rfind(|&index| self.get(index).time <= time).map_or(0, |index| index + 1)
    }
}

/// Gives each vertex between the ends the tolerance at which the Douglas–Peucker algorithm would drop it, up
/// to `most`. Both ends of a jump always stay.
fn rank(vertices: &mut [Vertex], most: f32) {
    let [first, _, .., last] = *vertices else { return };
    let chord = last.at - first.at;
    let (mut farthest, mut split) = (0.0, vertices.len() / 2);
    for n in 1..vertices.len() - 1 {
        let offset = vertices[n].at - first.at;
        let along = offset.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
        let jumps = vertices[n].jumped || vertices[n + 1].jumped;
        let squared = if jumps {
            f64::INFINITY
        } else {
            (offset - chord * along.clamp(0.0, 1.0)).length_squared()
        };
        if squared > farthest {
            (farthest, split) = (squared, n);
        }
    }
    let most = most.min(farthest.sqrt() as f32);
    vertices[split].rank = most;
    rank(&mut vertices[..=split], most);
    rank(&mut vertices[split..], most);
}
