//! The fast path for thin polylines. Each is cut into straight `segment`s, which are painted with no outline
//! being made. A pixel takes the greatest coverage that any segment of a stroke gives it.

mod segment;

use carom_canvas::list::{Brush, Command, DisplayList, Figure, StrokeStyle};
use carom_canvas::{Color, LineCap, LineJoin};
use fearless_simd::Simd;
use kurbo::{Affine, PathEl, Point, Vec2};

use self::segment::{Segment, Stroke};
use crate::bands::ROWS;
use crate::kernel::Band;

/// The widest line, in pixels. Joins are only approximated, which in a wider one would show.
const WIDEST: f64 = 8.0;
/// The mitre limit that it draws, which is the default. A bevel that sharp is as good as a butt end.
const MITER_LIMIT: f64 = 10.0;
/// A side shorter than this many pixels has no direction to speak of.
const SHORTEST: f64 = 1e-6;

/// A stroke whose pen suits the fast path.
pub(crate) struct ThinLine<'a> {
    pub path: &'a [PathEl],
    transform: Affine,
    /// In pixels.
    half_width: f64,
    color: Color,
    alpha: f64,
}

impl<'a> ThinLine<'a> {
    /// What the command draws, if that has a thin, round pen in one colour and the default styles.
    pub fn of(list: &'a DisplayList, command: &Command) -> Option<Self> {
        let Command::Paint(Figure::Path(path, _), paint, transform) = command else { return None };
        let (Brush::Color(color), Some(style)) = (&paint.brush, &paint.stroke) else { return None };
        let StrokeStyle { cap: LineCap::Butt, join: LineJoin::Miter, dashes: None, .. } = style
        else {
            return None;
        };
        let [a, b, c, d, ..] = transform.as_coeffs();
        let (across, down) = (a * a + b * b, c * c + d * d);
        let is_round = (across - down).abs() + (a * c + b * d).abs() < 1e-6 * across;
        let (path, width) = (&list.elements[path.clone()], style.width * across.sqrt());
        (is_round && width <= WIDEST && style.miter_limit == MITER_LIMIT).then_some(Self {
            path,
            transform: *transform,
            half_width: width / 2.0,
            color: *color,
            alpha: paint.alpha,
        })
    }

    /// Whether its path is open polylines, as it must be.
    pub fn is_straight(&self) -> bool {
        self.path.iter().all(|element| matches!(element, PathEl::MoveTo(_) | PathEl::LineTo(_)))
    }
}

/// A side of a polyline, in pixels.
#[derive(Clone, Copy)]
struct Side {
    from: Point,
    /// Its unit direction.
    along: Vec2,
    length: f64,
}

impl Side {
    /// What of it could show in a picture of this size. The rest may be too far away for `f32`.
    fn trimmed(self, size: [u16; 2]) -> Self {
        let reach = f64::from(size[0]) + f64::from(size[1]) + WIDEST;
        if self.length < reach {
            return self;
        }
        let nearest = -self.from.to_vec2().dot(self.along);
        let [start, end] = [-reach, reach].map(|by| (nearest + by).max(0.0).min(self.length));
        Self { from: self.from + self.along * start, length: end - start, ..self }
    }
}

/// Strokes that wait to be painted, as segments sorted into bands.
#[derive(Default)]
pub(crate) struct Lines {
    size: [u16; 2],
    strokes: Vec<Stroke>,
    /// For each band of the picture, the segments that touch it, in painter's order.
    bands: Vec<Vec<Segment>>,
    segments: usize,
    sides: Vec<Side>,
}

impl Lines {
    /// The most strokes that it takes. A mask holds a stroke's number and a weight in one `f32`, to 1/64 of a level.
    pub const MOST: usize = 512;

    /// Empties it, for a picture of this size.
    pub fn begin(&mut self, size: [u16; 2]) {
        self.bands.resize_with(usize::from(size[1]).div_ceil(ROWS), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.strokes.clear();
        (self.size, self.segments) = (size, 0);
    }

    pub fn segments(&self) -> usize {
        self.segments
    }

    pub fn add(&mut self, line: &ThinLine) {
        let mut sides = std::mem::take(&mut self.sides);
        for part in line.path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let mut points =
                part.iter().filter_map(PathEl::end_point).map(|at| line.transform * at);
            let Some(mut from) = points.next() else { continue };
            sides.clear();
            for to in points {
                let length = (to - from).length_squared().sqrt();
                if length > SHORTEST {
                    sides.push(Side { from, along: (to - from) / length, length });
                    from = to;
                }
            }
            self.add_polyline(&sides, line.half_width);
        }
        self.sides = sides;
        self.strokes.push(Stroke::new(line.color, line.alpha));
    }

    /// Paints what falls in a band. `mask` is room to work in.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, band: &mut Band, mask: &mut Vec<[u8; 4]>) {
        let segments = &self.bands[band.rows.start / ROWS];
        if !segments.is_empty() {
            mask.clear();
            mask.resize(band.pixels.len(), [0; 4]);
            for segment in segments {
                segment.draw(simd, &self.strokes, band, mask);
            }
        }
    }

    fn add_polyline(&mut self, sides: &[Side], half_width: f64) {
        let (mut behind, mut ahead) = (0.0, sides.iter().map(|side| side.length).sum::<f64>());
        let mut back = 0.0;
        for (n, side) in sides.iter().enumerate() {
            (behind, ahead) = (behind + side.length, ahead - side.length);
            let overlap = sides.get(n + 1).map_or(0.0, |next| self.join(side, next, half_width));
            let length = back + side.length + lesser(overlap, ahead);
            let from = side.from - side.along * back;
            self.push(Side { from, length, ..*side }.trimmed(self.size), [half_width; 2]);
            back = lesser(overlap, behind);
        }
    }

    /// How far each of two sides runs on past their corner, in pixels. Up to a right angle, running on to the
    /// mitre's tip fills the mitre, and a little further hides the smoothed end. A sharper one gets a wedge.
    #[inline(always)]
    fn join(&mut self, before: &Side, after: &Side, half_width: f64) -> f64 {
        let (sin, cos) = (before.along.cross(after.along).abs(), before.along.dot(after.along));
        if cos >= 0.0 {
            return half_width * sin / (1.0 + cos) + 0.5 * cos;
        }
        // For a turn of θ, the tip is 1 / cos(θ/2) half widths from the corner.
        let (half_sin, half_cos) = (((1.0 - cos) / 2.0).sqrt(), ((1.0 + cos) / 2.0).sqrt());
        if half_cos * MITER_LIMIT >= 1.0 {
            let along = (before.along - after.along) / (2.0 * half_sin);
            let length = half_width / half_cos + 0.5;
            let base = length * half_cos / half_sin;
            self.push(Side { from: after.from - along * 0.5, along, length }, [base, 0.0]);
        }
        0.0
    }

    #[inline(always)]
    fn push(&mut self, side: Side, half_widths: [f64; 2]) {
        if let Some(segment) = Segment::new(side, half_widths, self.strokes.len(), self.size) {
            let rows = segment.rows();
            for band in &mut self.bands[rows.start / ROWS..rows.end.div_ceil(ROWS)] {
                band.push(segment);
            }
            self.segments += 1;
        }
    }
}

/// As `min`, with no time spent on NaN.
#[inline(always)]
fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[cfg(test)]
pub(crate) mod tests {
    use carom_base::Random;

    use super::*;

    pub fn add_any(lines: &mut Lines, random: &mut Random) {
        let mut point = || Point::new(random.range(-10.0..110.0), random.range(-10.0..110.0));
        let mut path = vec![PathEl::MoveTo(point())];
        path.extend((0..30).map(|_| PathEl::LineTo(point())));
        let (color, half_width) = (Color::hex(random.bits() as u32 >> 8), random.range(0.1..4.0));
        lines.add(&ThinLine {
            path: &path,
            transform: Affine::IDENTITY,
            half_width,
            color,
            alpha: 0.02,
        });
    }
}
