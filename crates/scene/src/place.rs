//! Points and areas whose coordinates may be shares of the scene's size.

use carom::physics::limits;
use carom::{Rect, Vec2};

use crate::diagnostic::Result;
use crate::feature::SMOOTH;
use crate::parser::{Number, Source, ValueParser, Vector, bounds, constant};
use crate::schema::Schema;
use crate::table::Node;

/// So many pixels, plus a share of the scene's width or height.
#[derive(Clone, Copy, Debug, Default)]
struct Coordinate {
    pixels: f64,
    share: f64,
}

/// A number, or a formula or a percentage in quotes.
struct CoordinateParser;

impl ValueParser for CoordinateParser {
    type Value = Coordinate;

    fn schema(&self) -> Schema {
        Schema::Either(vec![Number::ANY.schema(), Schema::Text])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Coordinate>> {
        let of = |node: &Node| -> Result<Source<Coordinate>> {
            let Some(share) = node.value.as_str().and_then(|text| text.trim().strip_suffix('%'))
            else {
                let pixels = Number::ANY.one(node)?;
                return Ok(Box::new(move |draw| Coordinate { pixels: pixels(draw), share: 0.0 }));
            };
            let percent = share.trim().parse::<f64>().ok().filter(|percent| percent.abs() <= 1e6);
            let percent =
                percent.ok_or_else(|| node.is_not(r#"a number, or a share like "50%""#))?;
            constant(Coordinate { pixels: 0.0, share: percent / 100.0 })
        };
        let Some([min, max]) = bounds(node, of)? else { return of(node) };
        Ok(Box::new(move |draw| {
            let (min, max, along) = (min(draw), max(draw), draw.random.range(0.0..1.0));
            let between = |min: f64, max: f64| min + along * (max - min);
            Coordinate {
                pixels: between(min.pixels, max.pixels),
                share: between(min.share, max.share),
            }
        }))
    }
}

/// A point, which moves when a scene that fills its window is resized.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub pixels: Vec2,
    pub share: Vec2,
}

impl Point {
    fn new(x: Coordinate, y: Coordinate) -> Self {
        Self { pixels: Vec2::new(x.pixels, y.pixels), share: Vec2::new(x.share, y.share) }
    }

    pub fn within(self, size: Vec2) -> Vec2 {
        self.pixels + Vec2::new(self.share.x * size.x, self.share.y * size.y)
    }
}

/// `[x, y]` in coordinates, or `{ length, angle }`.
pub(crate) struct PointParser;

impl ValueParser for PointParser {
    type Value = Point;

    fn schema(&self) -> Schema {
        Schema::Either(vec![Schema::List(CoordinateParser.schema().into(), Some(2)), Schema::Polar])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Point>> {
        if node.value.is_table() {
            let vector = Vector(limits::DISTANCE).read_plain(node)?;
            return Ok(Box::new(move |draw| Point { pixels: vector(draw), share: Vec2::ZERO }));
        }
        let [x, y] = node.tuple(r#"a point, as in [320, 40] or ["50%", 40]"#)?;
        let (x, y) = (CoordinateParser.read(&x)?, CoordinateParser.read(&y)?);
        Ok(Box::new(move |draw| Point::new(x(draw), y(draw))))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    corner: Point,
    size: Point,
    /// Whether it is only where something goes that names no area, so that a layout may move it.
    is_usual: bool,
    /// What it is instead on a canvas of this size.
    other: Option<(Vec2, Rect)>,
}

impl Area {
    pub const SCENE: Self = Self {
        corner: Point { pixels: Vec2::ZERO, share: Vec2::ZERO },
        size: Point { pixels: Vec2::ZERO, share: Vec2::splat(1.0) },
        is_usual: false,
        other: None,
    };

    /// So many pixels from this share of the scene, for something that names no area.
    pub fn usual(pixels: Rect, share: Vec2) -> Self {
        let size = Point { pixels: pixels.size(), share: Vec2::ZERO };
        Self { corner: Point { pixels: pixels.min, share }, size, is_usual: true, other: None }
    }

    /// One rectangle, or on a canvas of a certain size, another.
    pub fn either(pixels: Rect, other: (Vec2, Rect)) -> Self {
        Self { is_usual: false, other: Some(other), ..Self::usual(pixels, Vec2::ZERO) }
    }

    pub fn is_usual(&self) -> bool {
        self.is_usual
    }

    pub fn moved(mut self, by: Vec2) -> Self {
        self.corner.pixels += by;
        self
    }

    pub fn within(self, size: Vec2) -> Rect {
        if let Some((_, other)) = self.other.filter(|other| SMOOTH && other.0 == size) {
            return other;
        }
        let min = self.corner.within(size);
        Rect { min, max: min + self.size.within(size) }
    }
}

/// `[left, top, width, height]`.
pub(crate) struct AreaParser;

impl ValueParser for AreaParser {
    type Value = Area;

    fn schema(&self) -> Schema {
        Schema::List(CoordinateParser.schema().into(), Some(4))
    }

    fn read_plain(&self, node: &Node) -> Result<Source<Area>> {
        let parts = node.tuple("[left, top, width, height]")?;
        let [left, top, width, height] = parts.map(|part| CoordinateParser.read(&part));
        let (left, top, width, height) = (left?, top?, width?, height?);
        Ok(Box::new(move |draw| Area {
            corner: Point::new(left(draw), top(draw)),
            size: Point::new(width(draw), height(draw)),
            ..Area::SCENE
        }))
    }
}
