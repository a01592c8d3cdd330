use carom_base::Angle;
use kurbo::{PathEl, Vec2};

use super::sampler::Sample;
use super::{LineCap, LineJoin, StrokeStyle};

/// Outlines what a pen sweeps: out along one side, and back along the other. Every piece of the area is
/// wound the same way, so that overlapping pieces never cancel.
pub(super) struct Sweep<'a> {
    pub outline: &'a mut Vec<PathEl>,
    pub style: &'a StrokeStyle,
    pub tolerance: f64,
}

impl Sweep<'_> {
    pub fn draw(&mut self, samples: &mut [Sample], closed: bool) {
        let Some(&first) = samples.first() else { return };
        self.outline.push(PathEl::MoveTo(first.at + self.normal(&first)));
        self.side(samples, closed);
        reverse(samples);
        if closed {
            let start = samples[0].at + self.normal(&samples[0]);
            self.outline.extend([PathEl::ClosePath, PathEl::MoveTo(start)]);
        }
        self.side(samples, closed);
        self.outline.push(PathEl::ClosePath);
    }

    fn side(&mut self, samples: &[Sample], closed: bool) {
        for (n, [from, to]) in samples.array_windows().enumerate() {
            match (to.join, from.along.cross(to.along) > 0.0) {
                (None, false) => self.line(to, self.normal(to)),
                (None, true) => self.inside_of_curve(from, to),
                (Some(join), false) => self.outside_of_corner(from, to, join),
                (Some(_), true) => {
                    // On a closed path, the samples at its two ends are at one place.
                    let last = samples.len() - 1;
                    let before = &samples[if n == 0 { last - 1 } else { n - 1 }];
                    let after = &samples[if n + 1 == last { 1 } else { n + 2 }];
                    let room = before.at.distance(to.at).min(after.at.distance(to.at)) / 2.0;
                    let ends = !closed && (n == 0 || n + 1 == last);
                    self.inside_of_corner(from, to, if ends { 0.0 } else { room });
                }
            }
        }
        if let Some(end) = samples.last().filter(|_| !closed) {
            self.cap(end);
        }
    }

    /// Where the curve is tighter than the pen, the pen's end moves backwards about a point on the pen.
    /// Going round that triangle once more winds it like the rest.
    fn inside_of_curve(&mut self, from: &Sample, to: &Sample) {
        let (before, after) = (self.normal(from), self.normal(to));
        let pivot = (to.at - from.at).dot(to.along) / before.dot(to.along);
        if (0.0..1.0).contains(&pivot) {
            self.line(from, before * pivot);
            self.line(to, after);
            self.line(from, before);
            self.line(from, before * pivot);
        }
        self.line(to, after);
    }

    /// With room, the two edges meet where they cross. Otherwise they go by the corner's own point.
    fn inside_of_corner(&mut self, from: &Sample, to: &Sample, room: f64) {
        let (sin, cos) = (from.along.cross(to.along), from.along.dot(to.along));
        if self.style.width / 2.0 * sin < room * (1.0 + cos).min(1.0) {
            let crossing = to.at + (self.normal(from) + self.normal(to)) / (1.0 + cos);
            if let Some(PathEl::MoveTo(last) | PathEl::LineTo(last)) = self.outline.last_mut() {
                *last = crossing;
            }
        } else {
            self.line(to, Vec2::ZERO);
            self.line(to, self.normal(to));
        }
    }

    fn outside_of_corner(&mut self, from: &Sample, to: &Sample, join: LineJoin) {
        let (before, after) = (self.normal(from), self.normal(to));
        let (sin, cos) = (from.along.cross(to.along), from.along.dot(to.along));
        match join {
            // A mitre is 1 / cos(θ/2) widths long, for a turn of θ.
            LineJoin::Miter if (1.0 + cos) * self.style.miter_limit.min(1e4).powi(2) >= 2.0 => {
                self.line(to, (before + after) / (1.0 + cos));
            }
            LineJoin::Round => {
                let angle = carom_base::Vec2::new(cos, sin.abs()).angle().to_radians();
                let count = (angle * (self.style.width / 16.0 / self.tolerance).sqrt()).ceil();
                for n in 1..count as u32 {
                    let (sin, cos) = Angle::radians(angle * f64::from(n) / count).sin_cos();
                    self.line(to, before * cos - before.turn_90() * sin);
                }
            }
            _ => {}
        }
        self.line(to, after);
    }

    fn cap(&mut self, end: &Sample) {
        let (normal, back) = (self.normal(end), Sample { along: -end.along, ..*end });
        if self.style.cap == LineCap::Square {
            self.line(end, normal - normal.turn_90());
            self.line(end, -normal - normal.turn_90());
        }
        let join = if self.style.cap == LineCap::Round { LineJoin::Round } else { LineJoin::Bevel };
        self.outside_of_corner(end, &back, join);
    }

    fn normal(&self, sample: &Sample) -> Vec2 {
        sample.along.turn_90() * (self.style.width / 2.0)
    }

    fn line(&mut self, sample: &Sample, offset: Vec2) {
        self.outline.push(PathEl::LineTo(sample.at + offset));
    }
}

/// The same samples for a pen that goes the other way.
fn reverse(samples: &mut [Sample]) {
    samples.reverse();
    let mut join = None;
    for sample in samples {
        sample.along = -sample.along;
        std::mem::swap(&mut sample.join, &mut join);
    }
}
