use std::f64::consts::TAU;

use carom_base::{Rect, Vec2};
use kurbo::PathEl;

use crate::canvas::{State, is_length, point};
use crate::list::{Ink, Sprite};
use crate::path::{arc_outline, rect_outline, rounded_outline};
use crate::{Canvas, Color, Path};

/// The styles that a one-call shape or label names for itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub fill: Option<Color>,
    pub stroke: Option<Color>,
    pub line_width: f64,
    pub alpha: f64,
}

impl Style {
    #[inline]
    pub fn new(state: &State) -> Self {
        Self { fill: None, stroke: None, line_width: state.line_width, alpha: 1.0 }
    }

    /// The fill, which is the canvas's if neither a fill nor a stroke was named.
    #[inline]
    pub fn fill_color(&self, state: &State) -> Option<Color> {
        let color = self.fill.or(self.stroke.is_none().then_some(state.fill))?;
        Some(color.faded(self.alpha * state.alpha))
    }

    #[inline]
    pub fn stroke_ink(&self, state: &State) -> Option<Ink> {
        let color = self.stroke.filter(|_| is_length(self.line_width))?;
        Some(Ink::Stroke(color.faded(self.alpha * state.alpha), self.line_width))
    }
}

/// Gives a type with a `style` field its builder methods.
macro_rules! style_methods {
    () => {
        /// Fills it with this colour.
        #[inline]
        pub fn fill(mut self, color: Color) -> Self {
            self.style.fill = Some(color);
            self
        }

        /// Outlines it in this colour. It is then filled only if a fill is named too.
        #[inline]
        pub fn stroke(mut self, color: Color) -> Self {
            self.style.stroke = Some(color);
            self
        }

        /// The width of its line.
        #[inline]
        pub fn line_width(mut self, width: f64) -> Self {
            self.style.line_width = width;
            self
        }

        /// Its opacity, from 0 to 1, which multiplies the canvas's.
        #[inline]
        pub fn alpha(mut self, alpha: f64) -> Self {
            self.style.alpha = alpha;
            self
        }
    };
}
pub(crate) use style_methods;

#[derive(Clone, Copy)]
enum Geometry<'a> {
    Circle(Vec2, f64),
    Rectangle(Rect),
    Rounded(Rect, f64),
    Path(&'a Path),
    Polygon(&'a [Vec2]),
    Polyline(&'a [Vec2]),
    Line(Vec2, Vec2),
    Arrow(Vec2, Vec2),
}

/// A one-call shape, drawn at the end of its statement. What it doesn't name, it takes from the canvas.
pub struct Drawing<'a> {
    canvas: &'a mut Canvas,
    geometry: Geometry<'a>,
    style: Style,
}

impl Drawing<'_> {
    style_methods!();
}

/// One-call shapes: `canvas.circle(at, 20.0).fill(Color::RED);`. They leave the current path alone.
impl Canvas {
    /// Draws a circle.
    #[inline]
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f64) -> Drawing<'_> {
        self.drawing(Geometry::Circle(center.into(), radius))
    }

    /// Draws a rectangle.
    #[inline]
    pub fn rectangle(&mut self, rect: impl Into<Rect>) -> Drawing<'_> {
        self.drawing(Geometry::Rectangle(rect.into()))
    }

    /// Draws a rectangle whose corners are rounded with this radius.
    pub fn rounded_rectangle(&mut self, rect: impl Into<Rect>, radius: f64) -> Drawing<'_> {
        self.drawing(Geometry::Rounded(rect.into(), radius))
    }

    /// Draws a kept path.
    pub fn path<'a>(&'a mut self, path: &'a Path) -> Drawing<'a> {
        self.drawing(Geometry::Path(path))
    }

    /// Draws a polygon.
    pub fn polygon<'a>(&'a mut self, corners: &'a [Vec2]) -> Drawing<'a> {
        self.drawing(Geometry::Polygon(corners))
    }

    /// Draws a line through the points. Its colour is its stroke.
    pub fn polyline<'a>(&'a mut self, points: &'a [Vec2]) -> Drawing<'a> {
        self.drawing(Geometry::Polyline(points))
    }

    /// Draws a straight line. Its colour is its stroke.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Drawing<'_> {
        self.drawing(Geometry::Line(from.into(), to.into()))
    }

    /// Draws a line with a head at `to`. Its colour is its stroke.
    pub fn arrow(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Drawing<'_> {
        self.drawing(Geometry::Arrow(from.into(), to.into()))
    }

    #[inline]
    fn drawing<'a>(&'a mut self, geometry: Geometry<'a>) -> Drawing<'a> {
        Drawing { style: Style::new(&self.state), canvas: self, geometry }
    }

    /// Adds the shape to the sprite batch, if it is still a circle or an upright rectangle in pixels.
    #[inline]
    fn batch(&mut self, geometry: Geometry<'_>, color: Color) -> bool {
        let [a, b, c, d, ..] = self.state.transform.as_coeffs();
        let (center, half, round) = match geometry {
            Geometry::Circle(center, radius) if (a == d && b == -c) || (a == -d && b == c) => {
                (center, Vec2::splat(radius * (a * a + b * b).sqrt()), true)
            }
            Geometry::Rectangle(rect) if b == 0.0 && c == 0.0 => {
                let half = rect.size() / 2.0;
                (rect.center(), Vec2::new(half.x * a, half.y * d).abs(), false)
            }
            _ => return false,
        };
        if half.x > Sprite::LARGEST || half.y > Sprite::LARGEST {
            return false;
        }
        let center = self.state.transform * point(center);
        // This also drops what is empty or not finite. The margin covers smoothing and rounding.
        let near = |at: f64, half: f64, size: f64| {
            (half > 0.0) & (at + half > -1.0) & (at - half < size * self.frame.scale + 2.0)
        };
        if near(center.x, half.x, self.frame.size.x) & near(center.y, half.y, self.frame.size.y) {
            let (center, half_size) =
                ([center.x as f32, center.y as f32], [half.x as f32, half.y as f32]);
            self.list.push_sprite(Sprite { center, half_size, color, round });
        }
        true
    }

    fn outline(&mut self, geometry: Geometry<'_>, ink: Ink) {
        let (list, transform) = (&mut self.list, self.state.transform);
        let close = [PathEl::ClosePath];
        match (geometry, ink) {
            (Geometry::Circle(center, radius), _) if radius > 0.0 => {
                let circle = arc_outline(point(center), radius, 0.0, TAU);
                list.push_path(circle.chain(close), ink, transform);
            }
            (Geometry::Rectangle(rect), _) => list.push_path(rect_outline(rect), ink, transform),
            (Geometry::Rounded(rect, radius), _) => {
                list.push_path(rounded_outline(rect, radius), ink, transform);
            }
            (Geometry::Path(path), _) => list.push_path(path.0.iter().copied(), ink, transform),
            (Geometry::Polygon(corners @ [_, ..]), _) => {
                list.push_path(through(corners).chain(close), ink, transform);
            }
            (Geometry::Polyline(points), _) => list.push_path(through(points), ink, transform),
            (Geometry::Line(from, to), _) => list.push_path(through(&[from, to]), ink, transform),
            (Geometry::Arrow(from, to), Ink::Stroke(color, width)) => {
                list.push_path(through(&arrow(from, to, width)), Ink::Fill(color), transform);
            }
            _ => {}
        }
    }
}

impl Drop for Drawing<'_> {
    #[inline]
    fn drop(&mut self) {
        let Self { canvas, geometry, style } = self;
        if matches!(geometry, Geometry::Polyline(_) | Geometry::Line(..) | Geometry::Arrow(..)) {
            style.stroke = style.stroke.or(style.fill.take()).or(Some(canvas.state.stroke));
        }
        if let Some(color) = style.fill_color(&canvas.state)
            && !canvas.batch(*geometry, color)
        {
            canvas.outline(*geometry, Ink::Fill(color));
        }
        if let Some(ink) = style.stroke_ink(&canvas.state) {
            canvas.outline(*geometry, ink);
        }
    }
}

fn through(points: &[Vec2]) -> impl Iterator<Item = PathEl> {
    let join =
        |(n, &at)| if n == 0 { PathEl::MoveTo(point(at)) } else { PathEl::LineTo(point(at)) };
    points.iter().enumerate().map(join)
}

/// An arrow's outline, in one piece so that a translucent one is even. A short arrow shrinks whole.
fn arrow(from: Vec2, to: Vec2, width: f64) -> [Vec2; 7] {
    let full_head = 6.0 + 2.5 * width;
    let head = full_head.min((to - from).length());
    let along = (to - from).unit();
    let (neck, across) = (to - along * head, along.perpendicular());
    let (shaft, barb) = (across * (width / 2.0 * head / full_head), across * (0.42 * head));
    [from + shaft, neck + shaft, neck + barb, to, neck - barb, neck - shaft, from - shaft]
}
