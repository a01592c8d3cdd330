//! The fast path for thin polylines. Each is cut into straight `segment`s, which are painted with no outline
//! being made. A pixel takes the greatest coverage that any segment of a stroke gives it.

mod segment;

use carom_canvas::list::{Brush, Command, DisplayList, Figure};
use carom_canvas::{Color, LineCap, LineJoin};
use fearless_simd::Simd;
use kurbo::{Affine, PathEl, Point, Vec2};

use self::segment::{Segment, Shape, Stroke};
use crate::band::Band;
use crate::bands::ROWS;

/// The widest line, in pixels. Joins are only approximated, which in a wider one would show.
const WIDEST: f64 = 8.0;
/// The mitre limit that it draws, which is the default. A bevel that sharp is as good as a butt end.
const MITER_LIMIT: f64 = 10.0;
/// A side shorter than this many pixels has no direction to speak of.
const SHORTEST: f64 = 1e-6;

/// A stroke whose pen suits the fast path.
pub(crate) struct ThinLine<'a> {
    pub path: &'a [PathEl],
    transform: &'a Affine,
    /// In pixels.
    half_width: f64,
    /// Round caps go with round joins, and the others with mitres.
    cap: LineCap,
    color: Color,
    alpha: f64,
}

impl<'a> ThinLine<'a> {
    /// What the command draws, if that is open polylines with a thin, round pen in one colour.
    #[inline]
    pub fn of(list: &'a DisplayList, command: &'a Command) -> Option<Self> {
        let Command::Paint(Figure::Path(path, _), paint, transform) = command else { return None };
        let (&Brush::Color(color), Some(style)) = (&paint.brush, &paint.stroke) else {
            return None;
        };
        let [a, b, c, d, ..] = transform.as_coeffs();
        let (across, down) = (a * a + b * b, c * c + d * d);
        let is_round = (across - down).abs() + (a * c + b * d).abs() < 1e-6 * across;
        let (path, half_width) = (&list.elements[path.clone()], style.width * across.sqrt() / 2.0);
        let is_joined = match style.cap {
            LineCap::Round => style.join == LineJoin::Round,
            _ => style.join == LineJoin::Miter && style.miter_limit == MITER_LIMIT,
        };
        let suits = is_round
            && half_width <= WIDEST / 2.0
            && style.dashes.is_none()
            && (is_joined || path.len() == 2)
            && path.iter().all(|it| matches!(it, PathEl::MoveTo(_) | PathEl::LineTo(_)));
        suits.then_some(Self {
            path,
            transform,
            half_width,
            cap: style.cap,
            color,
            alpha: paint.alpha,
        })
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
    #[inline(always)]
    fn between(from: Point, to: Point) -> Option<Self> {
        let length = (to - from).length_squared().sqrt();
        (length > SHORTEST).then(|| Self { from, along: (to - from) / length, length })
    }

    /// It runs on by so many pixels at its start and end.
    #[inline(always)]
    fn extended(self, [start, end]: [f64; 2]) -> Self {
        Self { from: self.from - self.along * start, length: start + self.length + end, ..self }
    }

    /// What of it could show in a picture of this size. The rest may be too far away for `f32`.
    #[inline(always)]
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
    /// The one that is being added.
    stroke: Stroke,
    /// How many have had more than one segment.
    masked: u32,
    /// For each band of the picture, the segments that touch it, in painter's order.
    bands: Vec<Vec<Segment>>,
    segments: usize,
    sides: Vec<Side>,
}

impl Lines {
    /// Empties it, for a picture of this size.
    pub fn begin(&mut self, size: [u16; 2]) {
        self.bands.resize_with(usize::from(size[1]).div_ceil(ROWS), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        (self.size, self.segments, self.masked) = (size, 0, 0);
    }

    pub fn segments(&self) -> usize {
        self.segments
    }

    #[inline]
    pub fn add(&mut self, line: &ThinLine) {
        self.stroke = Stroke::new(line.color, line.alpha);
        let placed = |at: Point| *line.transform * at;
        if let [PathEl::MoveTo(from), PathEl::LineTo(to)] = *line.path {
            return self.add_polyline(Side::between(placed(from), placed(to)).as_slice(), line);
        }
        (self.stroke.number, self.masked) = (Some(self.masked), self.masked + 1);
        let mut sides = std::mem::take(&mut self.sides);
        for part in line.path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let mut points = part.iter().filter_map(PathEl::end_point).map(placed);
            let Some(mut from) = points.next() else { continue };
            sides.clear();
            for to in points {
                if let Some(side) = Side::between(from, to) {
                    sides.push(side);
                    from = to;
                }
            }
            self.add_polyline(&sides, line);
        }
        self.sides = sides;
    }

    /// Paints what falls in a band. `mask` is room to work in.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, band: &mut Band, mask: &mut Vec<[u8; 4]>) {
        let (mut cleared_for, mut band) = (None, band.reborrow());
        for &segment in &self.bands[band.rows.start / ROWS] {
            let lap = segment.lap();
            if lap > cleared_for {
                mask.clear();
                mask.resize(band.pixels.len(), [0; 4]);
                cleared_for = lap;
            }
            segment.draw(simd, &mut band, mask);
        }
    }

    #[inline(always)]
    fn add_polyline(&mut self, sides: &[Side], &ThinLine { half_width, cap, .. }: &ThinLine) {
        if cap == LineCap::Round {
            for &side in sides {
                self.push(side, half_width, Shape::Capsule);
            }
            return;
        }
        let cap = if cap == LineCap::Square { half_width } else { 0.0 };
        let (mut behind, mut ahead) =
            (cap, cap + sides.iter().map(|side| side.length).sum::<f64>());
        let mut back = cap;
        for (n, side) in sides.iter().enumerate() {
            (behind, ahead) = (behind + side.length, ahead - side.length);
            let overlap = sides.get(n + 1).map_or(cap, |next| self.join(side, next, half_width));
            self.push(side.extended([back, lesser(overlap, ahead)]), half_width, Shape::Rectangle);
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
            self.push(Side { from: after.from - along * 0.5, along, length }, base, Shape::Wedge);
        }
        0.0
    }

    #[inline(always)]
    fn push(&mut self, side: Side, half_width: f64, shape: Shape) {
        let side = side.trimmed(self.size);
        if let Some(segment) = Segment::new(side, half_width, shape, self.stroke, self.size) {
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
    use fearless_simd::{Level, dispatch};
    use kurbo::{Line, Shape as _};

    use super::*;
    use crate::bands::band_of;
    use crate::bands::tests::assert_paints;

    const CAPS: [LineCap; 3] = [LineCap::Butt, LineCap::Round, LineCap::Square];

    fn any_path(random: &mut Random, sides: usize) -> Vec<PathEl> {
        let mut point = || Point::new(random.range(-10.0..110.0), random.range(-10.0..110.0));
        let mut path = vec![PathEl::MoveTo(point())];
        path.extend((0..sides).map(|_| PathEl::LineTo(point())));
        path
    }

    pub fn add_any(lines: &mut Lines, random: &mut Random) {
        let (sides, cap) =
            (if random.chance(0.5) { 1 } else { 30 }, CAPS[random.bits() as usize % 3]);
        let (color, half_width) = (Color::hex(random.bits() as u32 >> 8), random.range(0.1..4.0));
        let (path, transform) = (&any_path(random, sides), &Affine::IDENTITY);
        lines.add(&ThinLine { path, transform, half_width, cap, color, alpha: 0.02 });
    }

    #[test]
    fn it_paints_what_the_distance_from_a_line_gives() {
        let mut random = Random::new(3);
        for (cap, sides) in
            CAPS.map(|cap| (cap, 1)).into_iter().chain([(LineCap::Round, 2)]).cycle().take(60)
        {
            let (path, half_width) = (&any_path(&mut random, sides), random.range(0.1..4.0));
            let (color, transform, mut lines) =
                (Color::rgb(250, 9, 90), &Affine::IDENTITY, Lines::default());
            lines.begin([121, 99]);
            lines.add(&ThinLine { path, transform, half_width, cap, color, alpha: 0.7 });
            let within =
                |distance: f64, half: f64| (half + 0.5 - distance).clamp(0.0, half.min(0.5) * 2.0);
            let coverage = |side: Line, at: Point| {
                let (along, offset) = ((side.p1 - side.p0).normalize(), at - side.midpoint());
                let half_length =
                    side.length() / 2.0 + if cap == LineCap::Square { half_width } else { 0.0 };
                let (across, along) = (offset.cross(along).abs(), offset.dot(along).abs());
                if cap == LineCap::Round {
                    return within(across.hypot((along - half_length).max(0.0)), half_width);
                }
                within(across, half_width) * within(along, half_length)
            };
            let plain = |at| {
                let sides = kurbo::segments(path.iter().copied()).filter_map(|it| it.as_line());
                let most = sides.map(|side| coverage(side, at)).fold(0.0, f64::max);
                [250.0, 9.0, 90.0, 255.0].map(|level| level * most * 0.7)
            };
            assert_paints(2.0, plain, |whole| {
                for number in 0..whole.rows.len().div_ceil(ROWS) {
                    let mut band = band_of(whole, number);
                    dispatch!(Level::new(), simd => lines.draw(simd, &mut band, &mut Vec::new()));
                }
            });
        }
    }
}
