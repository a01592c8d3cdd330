//! Maps from the editor Tiled, through its crate. `screen` readies each file for that, and `kinds` and `pictures`
//! turn what it reads into our tiles.

mod kinds;
mod pictures;
mod screen;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};

use carom_base::{
    Angle, Error, Rect, Result, Vec2, malformed, read_file, unread, unsupported, warn, within,
};
use carom_canvas::Color;
use tiled::{
    ChunkData, DrawOrder, LayerTileData, LayerType, Loader, Map, Orientation, TileLayer,
    TileRenderSize,
};

use self::pictures::{Flips, Pictures};
use crate::layer::{Cells, Kind, Layer};
use crate::tile::times;
use crate::{Tile, TileMap};

/// The largest file, in megabytes.
const LARGEST: u64 = 256;

impl TileMap {
    /// Reads an orthogonal map in Tiled's TMX format, with its tilesets, templates and pictures. It needs the cargo
    /// feature `tiled`.
    ///
    /// A tile is solid where its collision shapes are. A layer, a tile or an object with the property `solid` or
    /// `one_way` is so throughout.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Converter::convert(&load(path)?).map_err(|cause| unread(path, cause))
    }
}

fn load(path: &Path) -> Result<Map> {
    let read = |file: &Path| read_file(&tidied(file), LARGEST, screen::screened).map(Cursor::new);
    Loader::with_reader(read).load_tmx_map(path).map_err(|cause| match cause {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast::<Error>().map_or_else(malformed, |own| *own)
        }
        other => unread(path, malformed(other)),
    })
}

/// Without any `folder/..`, as Tiled reads it and as a page names its files.
fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
        tidy
    })
}

struct Converter<'a> {
    map: &'a Map,
    cell: Vec2,
    pictures: Pictures,
    kinds: Vec<Kind>,
    /// The kinds of cells, by their tileset, tile, flips and tint.
    numbers: BTreeMap<(usize, u32, Flips, [u8; 4]), u32>,
    layers: Vec<Layer>,
    cells: u64,
}

impl<'a> Converter<'a> {
    fn convert(map: &'a Map) -> Result<TileMap> {
        if map.orientation != Orientation::Orthogonal {
            let orientation = map.orientation;
            return Err(unsupported(format!(
                "it is {orientation}, and Carom reads orthogonal maps"
            )));
        }
        let cell = Vec2::from((map.tile_width, map.tile_height));
        within("a tile's width", cell.x, 1.0..=1e4).and(within(
            "a tile's height",
            cell.y,
            1.0..=1e4,
        ))?;
        let (pictures, kinds, numbers, layers) = Default::default();
        let mut this = Self { map, cell, pictures, kinds, numbers, layers, cells: 0 };
        map.layers().try_for_each(|layer| this.add(layer, &Layer::default(), Color::WHITE))?;

        let covered =
            this.layers.iter().filter(|it| map.infinite() && it.cells.columns > 0).map(|it| {
                let size = Vec2::new(it.cells.columns as f64, it.cells.rows() as f64);
                Rect { min: it.origin, max: it.origin + times(cell, size) }
            });
        let nominal = Rect { min: Vec2::ZERO, max: times(cell, (map.width, map.height).into()) };
        let areas = this.numbers.values().map(|&number| this.kinds[number as usize - 1].area);
        Ok(TileMap {
            cell,
            area: covered.reduce(Rect::union).unwrap_or(nominal),
            reach: areas.fold(Rect { min: Vec2::ZERO, max: cell }, Rect::union),
            background: map
                .background_color
                .map(|it| Color::rgba(it.red, it.green, it.blue, it.alpha)),
            parallax_origin: (map.parallax_origin_x, map.parallax_origin_y).into(),
            kinds: this.kinds.into(),
            layers: this.layers,
        })
    }

    fn add(&mut self, from: tiled::Layer<'a>, group: &Layer, tint: Color) -> Result {
        let flags = kinds::properties(&Default::default(), &from.properties);
        let is_one_way = kinds::flag(&flags, "one_way").unwrap_or(group.is_one_way);
        let mut layer = Layer {
            names: [&group.names[..], std::slice::from_ref(&from.name)].concat(),
            origin: group.origin + (from.offset_x, from.offset_y).into(),
            alpha: group.alpha * f64::from(from.opacity),
            parallax: times(group.parallax, (from.parallax_x, from.parallax_y).into()),
            is_shown: group.is_shown && from.visible,
            is_solid: kinds::flag(&flags, "solid").unwrap_or(group.is_solid || is_one_way),
            is_one_way,
            ..Layer::default()
        };
        let tint = from.tint_color.map_or(tint, |own| {
            let (own, outer) = ([own.red, own.green, own.blue, own.alpha], tint.to_rgba());
            let [red, green, blue, alpha] =
                [0, 1, 2, 3].map(|n| (u16::from(own[n]) * u16::from(outer[n]) / 255) as u8);
            Color::rgba(red, green, blue, alpha)
        });
        let lacks = |what: &str| {
            warn(format_args!("the layer `{}` is drawn without its {what}", from.name));
        };
        if !["", "normal"].contains(&&*from.blend_mode) {
            lacks("blend mode");
        }
        match from.layer_type() {
            LayerType::Group(inner) => {
                return inner.layers().try_for_each(|inner| self.add(inner, &layer, tint));
            }
            LayerType::Tiles(tiles) => self.add_cells(&mut layer, &tiles, tint)?,
            LayerType::Objects(objects) => {
                let mut placed = Vec::new();
                for object in objects.objects() {
                    placed.push(self.add_object(&object, layer.origin, tint)?);
                }
                if objects.draw_order == DrawOrder::TopDown {
                    placed.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
                }
                layer.objects = placed.into();
            }
            LayerType::Image(picture) => {
                let Some(source) = &picture.image else { return Ok(()) };
                if picture.repeat_x || picture.repeat_y {
                    lacks("repeats");
                }
                let sheet = self.pictures.sheet(source)?;
                let image =
                    pictures::cut(&sheet, source, pictures::whole(&sheet), Flips::default(), tint)?;
                layer.objects = [(self.kinds.len(), layer.origin, Angle::ZERO)].into();
                self.kinds.push(Kind::of(Tile::scenery().image(image), sheet.size()));
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    fn add_cells(&mut self, layer: &mut Layer, tiles: &TileLayer, tint: Color) -> Result {
        let chunk = [ChunkData::WIDTH, ChunkData::HEIGHT].map(i64::from);
        let ([left, top], [right, bottom]) = match tiles {
            TileLayer::Finite(it) => ([0; 2], [it.width(), it.height()].map(i64::from)),
            TileLayer::Infinite(it) => {
                let starts = |axis: usize| {
                    it.chunk_data().map(move |((x, y), _)| i64::from([x, y][axis]) * chunk[axis])
                };
                let end = |axis: usize| starts(axis).max().map_or(0, |last| last + chunk[axis]);
                ([0, 1].map(|axis| starts(axis).min().unwrap_or(0)), [0, 1].map(end))
            }
        };
        let mut cells = Cells::new((right - left) as u64, (bottom - top) as u64, &mut self.cells)?;
        let places = (top..bottom).flat_map(|y| (left..right).map(move |x| (x as i32, y as i32)));
        for (number, (x, y)) in cells.kinds.iter_mut().zip(places) {
            if let Some(tile) = tiles.get_tile(x, y) {
                *number = self.number(&tile, tint)?;
            }
        }
        layer.origin += times(self.cell, Vec2::new(left as f64, top as f64));
        layer.cells = cells.into();
        Ok(())
    }

    /// The number of a cell's kind. A tile of another size stands on the bottom left corner of its cell.
    fn number(&mut self, tile: &LayerTileData, tint: Color) -> Result<u32> {
        let flips = Flips { diagonal: tile.flip_d, across: tile.flip_h, down: tile.flip_v };
        let key = (tile.tileset_index(), tile.id(), flips, tint.to_rgba());
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let set = &self.map.tilesets()[tile.tileset_index()];
        let mut kind = kinds::tile(&mut self.pictures, (set, tile.id()), flips, tint)?;
        let size =
            if set.tile_render_size == TileRenderSize::Grid { self.cell } else { kind.area.size() };
        let min = Vec2::new(0.0, self.cell.y - size.y) + (set.offset_x, set.offset_y).into();
        kind.area = Rect { min, max: min + size };
        self.kinds.push(kind);
        self.numbers.insert(key, self.kinds.len() as u32);
        Ok(self.kinds.len() as u32)
    }

    fn add_object(
        &mut self,
        object: &tiled::Object,
        origin: Vec2,
        tint: Color,
    ) -> Result<(usize, Vec2, Angle)> {
        let tile = object.get_tile().map(|tile| {
            let flips = Flips { diagonal: tile.flip_d, across: tile.flip_h, down: tile.flip_v };
            let set = tile.get_tileset();
            kinds::tile(&mut self.pictures, (set, tile.id()), flips, tint).map(|kind| (kind, set))
        });
        self.kinds.push(kinds::object(object, tile.transpose()?));
        let (pivot, angle) = kinds::pose(object);
        Ok((self.kinds.len() - 1, origin + pivot, angle))
    }
}
