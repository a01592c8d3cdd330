//! The area that a pen covers, as the HTML canvas defines it: all that a line of the pen's width sweeps
//! as it moves square to the path, with joins and caps added. `kurbo`'s stroker leaves holes where the
//! pen is wider than a curve or a side, so this one is our own.

mod dashes;
mod sampler;
mod sweep;

use std::sync::Arc;

use kurbo::PathEl;

use self::sampler::{Sample, Sampler};
use self::sweep::Sweep;

/// How a line ends.
// Shared with the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineCap {
    /// Square, at its end point.
    #[default]
    Butt,
    /// With half a circle.
    Round,
    /// Square, half its width beyond.
    Square,
}

/// How a line turns a corner.
// Shared with the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineJoin {
    /// With a point, unless that would pass the mitre limit.
    #[default]
    Miter,
    /// With an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

/// The styles of a line.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct StrokeStyle {
    pub width: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f64,
    /// An even number of lengths, with a sum above zero.
    pub dashes: Option<Arc<[f64]>>,
    pub dash_offset: f64,
}

impl Default for StrokeStyle {
    fn default() -> Self {
        Self {
            width: 1.0,
            cap: LineCap::default(),
            join: LineJoin::default(),
            miter_limit: 10.0,
            dashes: None,
            dash_offset: 0.0,
        }
    }
}

impl StrokeStyle {
    /// The farthest that it marks from its path. A mitre is taken to be 10,000 widths at most.
    pub fn reach(&self) -> f64 {
        let mitre = if self.join == LineJoin::Miter { self.miter_limit.min(1e4) } else { 0.0 };
        self.width / 2.0 * mitre.max(std::f64::consts::SQRT_2)
    }
}

/// Turns lines into areas, and reuses its memory.
#[derive(Debug, Default)]
pub struct Stroker {
    samples: Vec<Sample>,
    dashes: [Vec<Sample>; 2],
    outline: Vec<PathEl>,
}

impl Stroker {
    /// Straight lines that enclose, by the non-zero rule, what the pen covers to within `tolerance`.
    pub fn outline(&mut self, path: &[PathEl], style: &StrokeStyle, tolerance: f64) -> &[PathEl] {
        self.outline.clear();
        let mut sweep = Sweep { outline: &mut self.outline, style, tolerance };
        let mut allowed = dashes::MOST;
        for part in path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let closed = Sampler { samples: &mut self.samples, style, tolerance }.follow(part);
            let mut draw = |samples: &mut [Sample], closed| sweep.draw(samples, closed);
            match dashes::Dashes::of(style, &self.samples, &mut allowed) {
                Some(dashes) => dashes.cut(&self.samples, closed, &mut self.dashes, draw),
                None => draw(&mut self.samples, closed),
            }
        }
        &self.outline
    }
}
