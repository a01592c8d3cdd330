use carom_base::{Angle, Rect, Vec2};
use carom_game::Animation;

use crate::layer::{Placed, Properties};

/// A tile or an object that was [found](crate::TileMap::find) in a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    name: String,
    area: Rect,
    angle: Angle,
    points: Vec<Vec2>,
    image: Option<Animation>,
    properties: Properties,
}

impl Spot {
    pub(crate) fn of(placed: Placed) -> Self {
        let Placed { kind, angle, .. } = placed;
        let points = kind.tile.figures.iter().take(1).flat_map(|figure| &figure.points);
        Self {
            name: kind.names.iter().find(|name| !name.is_empty()).cloned().unwrap_or_default(),
            area: Rect::centered(placed.point(Vec2::splat(0.5)), kind.area.size()),
            angle,
            points: points.map(|&shares| placed.point(shares)).collect(),
            image: kind.tile.image.clone(),
            properties: kind.properties.clone(),
        }
    }

    /// Its character, or in Tiled its name or else its class.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.area.center()
    }

    /// What it covers, before it is turned about its middle.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// How far it is turned.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// The points of its polygon or line, if it has one.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its picture, if it has one.
    pub fn image(&self) -> Option<&Animation> {
        self.image.as_ref()
    }

    /// One of its custom properties in Tiled, as text.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(|value| &**value)
    }

    /// All of those, by name.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.properties.iter().map(|(name, value)| (&**name, &**value))
    }
}
