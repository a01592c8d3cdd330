use super::StrokeStyle;
use super::sampler::Sample;

/// The most dashes and gaps along one path. A part that would pass it is drawn solid.
pub(super) const MOST: f64 = 200_000.0;

/// A place in a pen's dashes.
pub(super) struct Dashes<'a> {
    lengths: &'a [f64],
    /// Even in a dash, and odd in a gap.
    index: usize,
    /// How much of that is left.
    left: f64,
}

impl<'a> Dashes<'a> {
    /// The start of the pen's dashes, if it has any and these samples need no more than are allowed.
    pub fn of(style: &'a StrokeStyle, samples: &[Sample], allowed: &mut f64) -> Option<Self> {
        let lengths = style.dashes.as_deref().filter(|_| !samples.is_empty())?;
        let period: f64 = lengths.iter().sum();
        let length: f64 = samples.array_windows().map(|[a, b]| a.at.distance(b.at)).sum();
        *allowed -= length / period * lengths.len() as f64;
        let (mut index, mut into) = (0, style.dash_offset.rem_euclid(period));
        while index + 1 < lengths.len() && into > 0.0 && into >= lengths[index] {
            (index, into) = (index + 1, into - lengths[index]);
        }
        let left = (lengths[index] - into).max(0.0);
        (*allowed >= 0.0).then_some(Self { lengths, index, left })
    }

    /// Calls `draw` with the samples of each dash, and whether it is closed.
    pub fn cut(
        mut self,
        samples: &[Sample],
        closed: bool,
        [dash, first]: &mut [Vec<Sample>; 2],
        mut draw: impl FnMut(&mut [Sample], bool),
    ) {
        // On a closed path the last dash runs on into the first, so the first waits.
        let mut waits = closed && self.is_on();
        first.clear();
        dash.clear();
        dash.push(samples[0]);
        for [from, to] in samples.array_windows() {
            let (length, mut done) = (from.at.distance(to.at), 0.0);
            while length > 0.0 && self.left <= length - done {
                done += self.left;
                let along = from.along.lerp(to.along, done / length).normalize();
                let cut = Sample { at: from.at.lerp(to.at, done / length), along, join: None };
                dash.push(cut);
                if std::mem::take(&mut waits) {
                    std::mem::swap(dash, first);
                } else if self.is_on() {
                    draw(dash, false);
                }
                dash.clear();
                dash.push(cut);
                self.index = (self.index + 1) % self.lengths.len();
                self.left = self.lengths[self.index];
            }
            self.left -= length - done;
            match (&mut dash[..], to.join) {
                // A dash that starts on a corner has no join there.
                ([only], Some(_)) => *only = Sample { join: None, ..*to },
                (_, None) if done >= length => {}
                _ => dash.push(*to),
            }
        }
        if !self.is_on() || dash.len() == 1 {
            dash.clear();
        }
        dash.append(first);
        draw(dash, waits);
    }

    fn is_on(&self) -> bool {
        self.index.is_multiple_of(2)
    }
}
