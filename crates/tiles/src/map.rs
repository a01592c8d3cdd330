use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use carom_base::{Error, Rect, Result, Vec2, within};
use carom_canvas::Color;
use carom_game::{Body, Styled};

use crate::layer::{Cells, Kind, Layer};
use crate::tile::times;
use crate::{Spot, Tile, outlines};

/// A level that is made of tiles, with its top left corner at the origin and y running down. It is cheap to clone.
///
/// ```
/// # use carom_tiles::{Tile, TileMap};
/// let map = TileMap::new("@  /#\n#####", 16.0)?.tile('#', Tile::block()).tile('/', Tile::slope(0.0, 1.0));
/// assert_eq!(map.find('@')[0].center(), (8, 8).into());
/// assert_eq!(map.bodies().len(), 1);
/// # Ok::<(), carom_base::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TileMap {
    pub(crate) cell: Vec2,
    pub(crate) area: Rect,
    pub(crate) kinds: Arc<Vec<Kind>>,
    pub(crate) layers: Vec<Layer>,
    /// No tile reaches further from its cell's top left corner than this.
    pub(crate) reach: Rect,
    pub(crate) background: Option<Color>,
    /// The middle of the view in which layers with parallax lie where they are said to.
    pub(crate) parallax_origin: Vec2,
}

/// Making one.
impl TileMap {
    /// A character for each square cell of this size, and a line for each row. A first or last line that is blank
    /// doesn't count. Cells are empty until [`tile`](Self::tile) says what their character is.
    pub fn new(rows: &str, size: f64) -> Result<Self> {
        within("a tile's size", size, 1e-3..=1e4)?;
        let mut rows: Vec<&str> = rows.trim_start_matches('\u{feff}').lines().collect();
        rows.pop_if(|last| last.trim().is_empty());
        let rows = &rows[usize::from(rows.first().is_some_and(|row| row.trim().is_empty()))..];
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if columns == 0 {
            return Err(Error::new("a map needs at least one row of characters"));
        }
        let (cell, mut cells) =
            (Vec2::splat(size), Cells::new(columns as u64, rows.len() as u64, &mut 0)?);
        let (reach, mut kinds, mut numbers) =
            (Rect::new(0.0, 0.0, size, size), Vec::new(), BTreeMap::new());
        for (row, numbered) in rows.iter().zip(cells.kinds.chunks_mut(columns)) {
            for (character, number) in row.chars().zip(numbered) {
                *number = *numbers.entry(character).or_insert_with(|| {
                    kinds.push(Kind {
                        names: [character.into(), String::new()],
                        tile: Tile::scenery(),
                        area: reach,
                        properties: Arc::default(),
                        is_shown: false,
                        is_solid: false,
                        is_gone: false,
                    });
                    kinds.len() as u32
                });
            }
        }
        Ok(Self {
            cell,
            area: Rect {
                min: Vec2::ZERO,
                max: times(cell, Vec2::new(columns as f64, rows.len() as f64)),
            },
            kinds: kinds.into(),
            layers: vec![Layer { cells: cells.into(), ..Layer::default() }],
            reach,
            background: None,
            parallax_origin: Vec2::ZERO,
        })
    }

    /// With this tile wherever the map has a character, or in Tiled a class or a name. One from Tiled keeps its
    /// picture, unless this has a look of its own.
    pub fn tile(self, name: impl Display, tile: Tile) -> Self {
        self.change(&name.to_string(), &|kind| {
            let image = kind.tile.image.take().filter(|_| tile.fill.is_none());
            kind.tile = Tile { image: tile.image.clone().or(image), ..tile.clone() };
            (kind.is_shown, kind.is_solid) = (true, true);
        })
    }

    /// Without drawing or colliding with what has this name, as when the game has made bodies of it. It can still be
    /// [found](Self::find).
    pub fn without(self, name: impl Display) -> Self {
        self.change(&name.to_string(), &|kind| kind.is_gone = true)
    }

    fn change(mut self, name: &str, change: &dyn Fn(&mut Kind)) -> Self {
        Arc::make_mut(&mut self.kinds).iter_mut().filter(|it| it.answers_to(name)).for_each(change);
        self
    }

    /// With all in one of Tiled's layers or groups made solid, as its property `solid` would.
    pub fn solid_layer(mut self, name: &str) -> Result<Self> {
        let named = self.layers.iter_mut().filter(|layer| layer.names.iter().any(|it| it == name));
        if named.map(|layer| layer.is_solid = true).count() > 0 {
            return Ok(self);
        }
        let names: Vec<&str> =
            self.layers.iter().filter_map(|it| Some(&**it.names.last()?)).collect();
        Err(Error::new(format!("the map has no layer `{name}`; it has: {}", names.join(", "))))
    }
}

/// What is in it.
impl TileMap {
    /// All that it covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell
    }

    /// The colour that Tiled has behind it, if any.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// Every tile and object with this character, name or class: layer by layer, and row by row.
    pub fn find(&self, name: impl Display) -> Vec<Spot> {
        self.find_named(&name.to_string())
    }

    fn find_named(&self, name: &str) -> Vec<Spot> {
        let all = self.layers.iter().flat_map(|layer| layer.all(&self.kinds, self.cell));
        all.filter(|placed| placed.kind.answers_to(name)).map(Spot::of).collect()
    }

    /// The front tile in the cell that holds a point, if there is one.
    pub fn tile_at(&self, point: impl Into<Vec2>) -> Option<Spot> {
        let point = Some(point.into()).filter(|point| point.is_finite())?;
        let (mut layers, area) = (self.layers.iter().rev(), Rect { min: point, max: point });
        layers.find_map(|layer| layer.tiles(&self.kinds, self.cell, area).next()).map(Spot::of)
    }

    /// Its solid parts, as fixed lines around them that have no seams. They are [hidden](Styled::hidden), since the map
    /// draws itself. Add each to a world, with whatever group, friction or tag it should have.
    pub fn bodies(&self) -> Vec<Body> {
        let body = |(points, is_one_way): (Vec<Vec2>, bool)| {
            let body = Body::line(points).hidden(true);
            if is_one_way { body.one_way() } else { body }
        };
        outlines(self).into_iter().map(body).collect()
    }
}
