use carom_base::{Angle, Rect, Vec2};
use carom_canvas::{Color, LineJoin};

use super::Diagram;
use crate::{Caption, Mix};

/// On the canvas: half the length of a ruler's end stops, and the radius of an angle's arc.
const STOP: f64 = 6.0;
const ARC: f64 = 46.0;
/// A graph's point that is more than so many screens away is left out.
const FARTHEST: f64 = 50.0;

/// A note on a [`Diagram`], whose points are in the world: `Mark::ruler((0, 0), (12, 0)).label("12 m")`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Mark {
    figure: Figure,
    label: Caption,
    color: Option<Color>,
    width: Option<f64>,
    is_dashed: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Figure {
    Ruler([Vec2; 2]),
    Arrow([Vec2; 2]),
    Angle(Vec2, [Angle; 2]),
    Line(Vec<Vec2>),
}

impl Mark {
    /// A measured length, with a stop at each end.
    pub fn ruler(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(Figure::Ruler([from.into(), to.into()]))
    }

    /// An arrow.
    pub fn arrow(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(Figure::Arrow([from.into(), to.into()]))
    }

    /// The arc at a corner from one direction to another.
    pub fn angle(corner: impl Into<Vec2>, from: Angle, to: Angle) -> Self {
        Self::new(Figure::Angle(corner.into(), [from, to]))
    }

    /// A line through the points, with a gap at each that isn't finite.
    pub fn line(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Figure::Line(points.into_iter().map(Into::into).collect()))
    }

    /// The graph of a function, from one x to another, in 240 straight pieces. It has a gap at a jump or a pole.
    pub fn graph(from: f64, to: f64, function: impl Fn(f64) -> f64) -> Self {
        let point = |n: f64| Vec2::new(from.mix(to, n / 240.0), function(from.mix(to, n / 240.0)));
        let mut points = vec![point(0.0)];
        for n in (1..=240).map(f64::from) {
            let (last, middle, next) = (points[points.len() - 1], point(n - 0.5), point(n));
            // A steep piece of a smooth curve passes near its own middle.
            let (rise, stray) = ((next - last).abs(), (middle.y - last.y.mix(next.y, 0.5)).abs());
            points.extend(
                (rise.y > 8.0 * rise.x && stray > 0.45 * rise.y).then_some(Vec2::splat(f64::NAN)),
            );
            points.push(next);
        }
        Self::line(points)
    }

    fn new(figure: Figure) -> Self {
        Self { figure, label: Caption::default(), color: None, width: None, is_dashed: false }
    }

    /// With these words beside it.
    pub fn label(self, label: impl Into<Caption>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// In this colour, and not in the theme's ink.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// With lines of this width on the canvas.
    pub fn line_width(self, width: f64) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Dashed, unless it is an arrow.
    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// Draws it.
    pub fn draw(&self, diagram: &mut Diagram) {
        let (camera, color) = (diagram.camera, self.color.unwrap_or(diagram.theme.ink));
        let upper = |way: Vec2| way.perpendicular() * if way.x > 0.0 { -1.0 } else { 1.0 };
        diagram.canvas.save();
        diagram.canvas.set_stroke(color);
        diagram.canvas.set_line_join(LineJoin::Bevel);
        diagram.canvas.set_line_width(self.width.unwrap_or(1.5));
        diagram.canvas.set_line_dash(if self.is_dashed { &[6.0, 5.0] } else { &[] });
        let subject = match &self.figure {
            Figure::Ruler(ends) => {
                let [from, to] = ends.map(|at| camera.to_screen(at));
                let aside = upper((to - from).unit());
                [from, to]
                    .into_iter()
                    .for_each(|end| stroke(diagram, &[end - aside * STOP, end + aside * STOP]));
                stroke(diagram, &[from, to]);
                ((to - from).length() > 1.0).then_some((from.mix(to, 0.5), aside))
            }
            Figure::Arrow(ends) => {
                let [from, to] = ends.map(|at| camera.to_screen(at));
                diagram.canvas.arrow(from, to).line_width(self.width.unwrap_or(2.5));
                diagram.labels.avoid_line(from, to);
                ((to - from).length() > 1.0).then(|| (to, (to - from).unit()))
            }
            &Figure::Angle(corner, [from, to]) => {
                let way =
                    |share: f64| diagram.direction(Vec2::polar(1.0, from.mix(to, share))).unit();
                let (corner, middle) = (camera.to_screen(corner), way(0.5));
                let arc = (0..=24).map(|n| corner + way(f64::from(n) / 24.0) * ARC);
                let sector: Vec<Vec2> = [corner].into_iter().chain(arc).collect();
                diagram.canvas.polygon(&sector).fill(color).alpha(0.14);
                stroke(diagram, &sector[1..]);
                Some((corner + middle * ARC, middle))
            }
            Figure::Line(points) => {
                let (screen, points): (_, Vec<Vec2>) =
                    (diagram.screen(), points.iter().map(|at| camera.to_screen(*at)).collect());
                let near = screen.grown(screen.size() * FARTHEST);
                let is_gap = |at: &Vec2| !at.is_finite() || points.len() > 2 && !near.contains(*at);
                points.split(is_gap).for_each(|stretch| stroke(diagram, stretch));
                let seen: Vec<_> = points
                    .array_windows()
                    .filter(|[a, b]| screen.contains(a.mix(*b, 0.5)))
                    .collect();
                seen.get(seen.len() / 2)
                    .map(|&&[from, to]| (from.mix(to, 0.5), upper((to - from).unit())))
            }
        };
        diagram.canvas.restore();
        if let Some((at, toward)) = subject {
            diagram.annotate(self.label.clone(), Rect { min: at, max: at }, toward, color);
        }
    }
}

fn stroke(diagram: &mut Diagram, points: &[Vec2]) {
    diagram.canvas.polyline(points);
    diagram.labels.avoid_polyline(points);
}

#[test]
fn a_graph_is_broken_at_poles_and_jumps_but_not_where_it_is_steep() {
    let gaps = |function: fn(f64) -> f64| match Mark::graph(-3.01, 3.0, function).figure {
        Figure::Line(points) => points.iter().filter(|at| !at.is_finite()).count(),
        _ => usize::MAX,
    };
    assert_eq!([f64::tan, f64::signum, |x: f64| 100.0 * x * x * x].map(gaps), [2, 1, 0]);
}
