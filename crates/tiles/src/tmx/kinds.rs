//! Tiled's tiles and objects, as a map's kinds.

use carom_base::{Angle, Rect, Result, Vec2};
use carom_canvas::Color;
use tiled::{ObjectAlignment, ObjectData, ObjectShape, PropertyValue, Tileset};

use super::pictures::{Flips, Pictures};
use crate::Tile;
use crate::layer::{Kind, Properties};
use crate::tile::{Figure, SQUARE, over, times};

/// The corners that stand for an ellipse.
const CORNERS: u32 = 32;

/// These, over any earlier ones of the same names.
pub(super) fn properties(earlier: &Properties, own: &tiled::Properties) -> Properties {
    let text = |value: &PropertyValue| match value {
        PropertyValue::BoolValue(value) => Some(value.to_string()),
        PropertyValue::FloatValue(value) => Some(value.to_string()),
        PropertyValue::IntValue(value) => Some(value.to_string()),
        PropertyValue::ObjectValue(value) => Some(value.to_string()),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Some(text.clone()),
        PropertyValue::ColorValue(it) => {
            Some(format!("#{:08x}", u32::from_be_bytes([it.red, it.green, it.blue, it.alpha])))
        }
        PropertyValue::ListValue(_) | PropertyValue::ClassValue { .. } => None,
    };
    let mut all = (**earlier).clone();
    all.extend(own.iter().filter_map(|(name, value)| Some((name.clone(), text(value)?))));
    all.into()
}

pub(super) fn flag(properties: &Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| value == "true")
}

impl Kind {
    /// A picture with its top left corner at its pivot, which stops nothing.
    pub(super) fn of(tile: Tile, size: Vec2) -> Self {
        Self {
            names: Default::default(),
            is_shown: tile.image.is_some(),
            tile,
            area: Rect { min: Vec2::ZERO, max: size },
            properties: Properties::default(),
            is_solid: false,
            is_gone: false,
        }
    }

    /// With these properties too, and what `solid` and `one_way` among them ask for.
    fn with(mut self, own: &tiled::Properties) -> Self {
        self.properties = properties(&self.properties, own);
        self.tile.is_one_way = flag(&self.properties, "one_way") == Some(true);
        self.is_solid =
            flag(&self.properties, "solid").unwrap_or(self.is_solid || self.tile.is_one_way);
        if self.is_solid && self.tile.figures.is_empty() {
            self.tile.figures = Tile::block().figures;
        }
        self
    }
}

/// A tile of its own size, which is solid where its collision shapes are.
pub(super) fn tile(
    pictures: &mut Pictures,
    (set, id): (&Tileset, u32),
    flips: Flips,
    tint: Color,
) -> Result<Kind> {
    let image = pictures.animation(set, id, flips, tint)?;
    let size = image.frame(0.0).size();
    let mut kind = Kind::of(Tile::scenery().image(image), size);
    let Some(data) = set.get_tile(id) else { return Ok(kind) };
    let unflipped = if flips.diagonal { Vec2::new(size.y, size.x) } else { size };
    let place = |object: &ObjectData| {
        let mut figure = outline(&object.shape).filter(|figure| figure.points.len() > 1)?;
        let (pivot, angle) = pose(object);
        for point in &mut figure.points {
            *point = flips.apply(over(pivot + point.rotated(angle), unflipped));
        }
        Some(figure)
    };
    kind.tile.figures =
        data.collision.iter().flat_map(|it| it.object_data()).filter_map(place).collect();
    (kind.names[1], kind.is_solid) = (data.user_type.clone(), !kind.tile.figures.is_empty());
    Ok(kind.with(&data.properties))
}

pub(super) fn pose(object: &ObjectData) -> (Vec2, Angle) {
    ((object.x, object.y).into(), Angle::degrees(object.rotation.into()))
}

/// An object, which may show a tile from a set.
pub(super) fn object(object: &ObjectData, tile: Option<(Kind, &Tileset)>) -> Kind {
    let figure =
        outline(&object.shape).unwrap_or(Figure { points: vec![Vec2::ZERO], is_closed: true });
    let bounds = figure.points.iter().map(|&at| Rect { min: at, max: at });
    let bounds = bounds.reduce(Rect::union);
    let bounds = bounds.unwrap_or_default();
    let mut kind = match tile {
        Some((kind, set)) => {
            let size =
                Some(bounds.size()).filter(|it| it.x * it.y > 0.0).unwrap_or(kind.area.size());
            let offset = times((set.offset_x, set.offset_y).into(), over(size, kind.area.size()));
            let min = offset - times(size, anchor(set.object_alignment));
            Kind { area: Rect { min, max: min + size }, is_shown: object.visible, ..kind }
        }
        None => {
            let size = bounds.size().max(Vec2::splat(f64::MIN_POSITIVE));
            let points = figure.points.iter().map(|&at| over(at - bounds.min, size)).collect();
            let tile = Tile { figures: [Figure { points, ..figure }].into(), ..Tile::scenery() };
            Kind { area: bounds, ..Kind::of(tile, size) }
        }
    };
    kind.names[0].clone_from(&object.name);
    if !object.user_type.is_empty() {
        kind.names[1].clone_from(&object.user_type);
    }
    kind.with(&object.properties)
}

/// Where an object's place is on its tile, in shares of that.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    Vec2::from(match alignment {
        TopLeft => (0.0, 0.0),
        Top => (0.5, 0.0),
        TopRight => (1.0, 0.0),
        Left => (0.0, 0.5),
        Center => (0.5, 0.5),
        Right => (1.0, 0.5),
        Unspecified | BottomLeft => (0.0, 1.0),
        Bottom => (0.5, 1.0),
        BottomRight => (1.0, 1.0),
    })
}

/// A shape's points about its pivot, in pixels.
fn outline(shape: &ObjectShape) -> Option<Figure> {
    // Each quarter of an ellipse with these radii lies in a corner of the box.
    let rounded = |size: Vec2, radii: Vec2| {
        let corner = |n: u32| {
            let way = Vec2::polar(1.0, Angle::degrees(360.0 * f64::from(n) / f64::from(CORNERS)));
            let side = |part: f64| if part == 0.0 { 0.0 } else { part.signum() };
            size / 2.0
                + times(size / 2.0 - radii, (side(way.x), side(way.y)).into())
                + times(radii, way)
        };
        (0..CORNERS).map(corner).collect()
    };
    let points = match *shape {
        ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. } => {
            SQUARE.map(|corner| times(corner, (width, height).into())).into()
        }
        ObjectShape::Ellipse { width, height } => {
            rounded((width, height).into(), Vec2::from((width, height)) / 2.0)
        }
        ObjectShape::Capsule { width, height } => {
            rounded((width, height).into(), Vec2::splat(f64::from(width.min(height)) / 2.0))
        }
        ObjectShape::Polyline { ref points } | ObjectShape::Polygon { ref points } => {
            points.iter().map(|&point| point.into()).collect()
        }
        ObjectShape::Point(..) => return None,
    };
    Some(Figure { points, is_closed: !matches!(shape, ObjectShape::Polyline { .. }) })
}
