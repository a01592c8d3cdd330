use carom_base::{Rect, Vec2, gates};
use kurbo::PathEl;

use crate::canvas::point;
use crate::list::{PaintStyle, Sprite};
use crate::path::{circle_outline, rect_outline, through};
use crate::style::{Style, style_methods};
use crate::{Canvas, Color, Corners, Path};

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
    style: Style<'a>,
}

impl<'a> Drawing<'a> {
    style_methods!('a);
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
        gates::ROUNDED_CORNERS.open();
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
        gates::ARROWS.open();
        self.drawing(Geometry::Arrow(from.into(), to.into()))
    }

    #[inline]
    fn drawing<'a>(&'a mut self, geometry: Geometry<'a>) -> Drawing<'a> {
        Drawing { style: Style::new(&self.state), canvas: self, geometry }
    }

    /// Adds the shape to the sprite batch, if it is still a circle or an upright rectangle in pixels.
    #[inline]
    fn batch(&mut self, geometry: &Geometry<'_>, color: Color) -> bool {
        match *geometry {
            Geometry::Circle(center, radius) => self.batch_circle(center, radius, color),
            Geometry::Rectangle(Rect { min, max }) => self.batch_rectangle(min, max, color),
            _ => false,
        }
    }

    /// These two take their numbers in registers. Inlined, they would read in pairs what was just written singly, which stalls.
    #[cfg_attr(not(target_family = "wasm"), inline(never))]
    fn batch_circle(&mut self, center: Vec2, radius: f64, color: Color) -> bool {
        let [a, b, c, d, ..] = self.state.transform.as_coeffs();
        ((a == d && b == -c) || (a == -d && b == c))
            && self.push_sprite(center, Vec2::splat(radius * (a * a + b * b).sqrt()), true, color)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(never))]
    fn batch_rectangle(&mut self, min: Vec2, max: Vec2, color: Color) -> bool {
        let ([a, b, c, d, ..], rect) = (self.state.transform.as_coeffs(), Rect { min, max });
        let half = Vec2::new(rect.size().x / 2.0 * a, rect.size().y / 2.0 * d).abs();
        (self.frame.kept.is_some() && self.veil(rect, color))
            || (b == 0.0 && c == 0.0 && self.push_sprite(rect.center(), half, false, color))
    }

    /// Its half size is in pixels already.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn push_sprite(&mut self, center: Vec2, half: Vec2, round: bool, color: Color) -> bool {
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
            return true;
        }
        // What is out of sight may still cast a shadow, or clear the rest.
        self.effects().are_plain()
    }

    /// A translucent rectangle over the whole of a kept picture is how trails are faded. Painted as any
    /// other, it would leave them grey for ever.
    fn veil(&mut self, rect: Rect, color: Color) -> bool {
        let [red, green, blue, alpha] = color.to_rgba();
        let veils = self.is_covered_by(rect) && self.effects().are_plain();
        if veils {
            self.fade(Color::rgb(red, green, blue), f64::from(alpha) / 255.0);
        }
        veils
    }

    fn outline(&mut self, geometry: Geometry<'_>, paint: Option<PaintStyle>) {
        let Some(mut paint) = paint else { return };
        let shaft = matches!(geometry, Geometry::Arrow(..)).then(|| paint.stroke.take()).flatten();
        let (start, Self { list, state, .. }) = (self.list.elements.len(), self);
        let mut add = |element| list.elements.push(element);
        match geometry {
            Geometry::Circle(center, radius) if radius > 0.0 => {
                circle_outline(center, radius).for_each(add);
            }
            Geometry::Rectangle(rect) => rect_outline(rect).for_each(add),
            Geometry::Rounded(rect, radius) => {
                gates::ROUNDED_CORNERS.assert_open();
                Corners::from(radius).outline(rect).for_each(add);
            }
            Geometry::Path(path) => list.elements.extend_from_slice(&path.0),
            Geometry::Polygon(corners @ [_, ..]) => {
                through(corners).for_each(&mut add);
                add(PathEl::ClosePath);
            }
            Geometry::Polyline(points) => through(points).for_each(add),
            Geometry::Line(from, to) => through(&[from, to]).for_each(add),
            Geometry::Arrow(from, to) => {
                through(&arrow(from, to, shaft.unwrap_or_default().width)).for_each(add);
            }
            Geometry::Circle(..) | Geometry::Polygon(_) => {}
        }
        list.end_path(start, state.rule, paint, state.transform);
    }
}

impl Drop for Drawing<'_> {
    // A web page would get a copy for each crate that draws.
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn drop(&mut self) {
        let Self { canvas, geometry, style } = self;
        if matches!(geometry, Geometry::Polyline(_) | Geometry::Line(..) | Geometry::Arrow(..)) {
            return canvas.outline(*geometry, style.line_paint(&canvas.state));
        }
        if !style.fill_color(&canvas.state).is_some_and(|color| canvas.batch(geometry, color)) {
            canvas.outline(*geometry, style.fill_paint(&canvas.state));
        }
        if style.stroke.is_some() {
            canvas.outline(*geometry, style.stroke_paint(&canvas.state));
        }
    }
}

/// An arrow's outline, in one piece so that a translucent one is even. A short arrow shrinks whole.
fn arrow(from: Vec2, to: Vec2, width: f64) -> [Vec2; 7] {
    gates::ARROWS.assert_open();
    let full_head = 6.0 + 2.5 * width;
    let head = full_head.min((to - from).length());
    let along = (to - from).unit();
    let (neck, across) = (to - along * head, along.perpendicular());
    let (shaft, barb) = (across * (width / 2.0 * head / full_head), across * (0.42 * head));
    [from + shaft, neck + shaft, neck + barb, to, neck - barb, neck - shaft, from - shaft]
}
