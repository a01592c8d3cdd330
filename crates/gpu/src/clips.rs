//! The clips in force. The shaders apply upright rectangles themselves, and any other shape needs a layer.

use kurbo::{PathEl, PathSeg, Rect};

#[derive(Default)]
pub(crate) struct Clips {
    /// Each rectangle that the frame has been clipped to, starting with the whole of it.
    pub rectangles: Vec<Rect>,
    /// For each clip, which of those it and the clips before it leave, if they are all rectangles.
    stack: Vec<Option<usize>>,
}

impl Clips {
    pub fn begin(&mut self, view: Rect) {
        self.stack.clear();
        self.rectangles.clear();
        self.rectangles.push(view);
    }

    /// Which rectangle is in force, if one is.
    pub fn current(&self) -> Option<usize> {
        self.stack.last().copied().unwrap_or(Some(0))
    }

    pub fn push(&mut self, path: &[PathEl]) {
        let both = self.current().zip(upright_rectangle(path));
        self.stack.push(both.map(|(outer, own)| {
            self.rectangles.push(self.rectangles[outer].intersect(own));
            self.rectangles.len() - 1
        }));
    }

    pub fn pop(&mut self) {
        self.stack.pop();
    }
}

/// Four sides that close up, and are by turns upright and level.
fn upright_rectangle(path: &[PathEl]) -> Option<Rect> {
    let sides = kurbo::segments(path.iter().copied()).take(5).collect::<Vec<_>>();
    let [PathSeg::Line(a), PathSeg::Line(b), PathSeg::Line(c), PathSeg::Line(d)] = sides[..] else {
        return None;
    };
    let is_joined = [(a, b), (b, c), (c, d), (d, a)].iter().all(|(side, next)| {
        side.p1 == next.p0
            && (side.p0.x == side.p1.x) != (side.p0.y == side.p1.y)
            && (side.p0.x == side.p1.x) != (next.p0.x == next.p1.x)
    });
    is_joined.then(|| Rect::from_points(a.p0, c.p0))
}
