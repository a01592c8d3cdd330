//! What a map is made of.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use carom_base::{Angle, Rect, Result, Vec2, out_of_range};

use crate::Tile;
use crate::tile::{over, times, within};

/// The most cells in all of a map's layers: 4,096 × 4,096, four times over.
const MOST_CELLS: u64 = 1 << 26;

pub(crate) type Properties = Arc<BTreeMap<String, String>>;

/// A tile as a map has it.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    /// It answers to either: a character, or an object's name and class.
    pub names: [String; 2],
    pub tile: Tile,
    /// Where it lies, from the top left corner of its cell or the pivot of its object.
    pub area: Rect,
    pub properties: Properties,
    pub is_shown: bool,
    /// Whether its figures stop bodies. Those of one of Tiled's objects may only mark a place.
    pub is_solid: bool,
    /// Whether it has been taken out of the map.
    pub is_gone: bool,
}

impl Kind {
    pub fn answers_to(&self, name: &str) -> bool {
        !name.is_empty() && self.names.iter().any(|own| own == name)
    }
}

/// One tile or object in its place.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub kind: &'a Kind,
    pub pivot: Vec2,
    pub angle: Angle,
}

impl Placed<'_> {
    /// The point at these shares of its width and height.
    pub fn point(&self, shares: Vec2) -> Vec2 {
        let offset = within(self.kind.area, shares);
        self.pivot + if self.angle == Angle::ZERO { offset } else { offset.rotated(self.angle) }
    }
}

/// Cells, row by row. Each holds the number of its kind from 1, or else 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    pub columns: usize,
    pub kinds: Vec<u32>,
}

impl Cells {
    /// Empty ones. `spent` counts those of the whole map.
    pub fn new(columns: u64, rows: u64, spent: &mut u64) -> Result<Self> {
        let count = count_cells(columns, rows, spent)?;
        Ok(Self { columns: columns as usize, kinds: vec![0; count as usize] })
    }

    pub fn rows(&self) -> usize {
        self.kinds.len().checked_div(self.columns).unwrap_or(0)
    }
}

/// The cells in so many columns and rows, unless they take the map's count past the limit.
pub(crate) fn count_cells(columns: u64, rows: u64, spent: &mut u64) -> Result<u64> {
    *spent = spent.saturating_add(columns.saturating_mul(rows));
    let refusal = || out_of_range(format!("a map's layers may have {MOST_CELLS} cells in all"));
    (*spent <= MOST_CELLS).then(|| columns * rows).ok_or_else(refusal)
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// Its own, and those of the groups that it is in.
    pub names: Vec<String>,
    /// The top left corner of its cells.
    pub origin: Vec2,
    pub cells: Arc<Cells>,
    /// Each with its kind's number from 0, its pivot and its angle.
    pub objects: Arc<[(usize, Vec2, Angle)]>,
    pub alpha: f64,
    /// How far it moves as the view does. It is 1 unless it is to seem far off or near.
    pub parallax: Vec2,
    pub is_shown: bool,
    /// Whether all in it that has no shape of its own is solid.
    pub is_solid: bool,
    pub is_one_way: bool,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            origin: Vec2::ZERO,
            cells: Arc::default(),
            objects: Arc::default(),
            alpha: 1.0,
            parallax: Vec2::splat(1.0),
            is_shown: true,
            is_solid: false,
            is_one_way: false,
        }
    }
}

impl Layer {
    /// The columns and rows whose cells, of this size, reach into an area.
    fn span(&self, cell: Vec2, area: Rect) -> [Range<usize>; 2] {
        let [first, last] = [area.min, area.max].map(|at| over(at - self.origin, cell).floor());
        let counts = [self.cells.columns, self.cells.rows()];
        [0, 1].map(|axis| first[axis] as usize..((last[axis] + 1.0) as usize).min(counts[axis]))
    }

    /// The tiles whose cells reach into an area, row by row.
    pub fn tiles<'a>(
        &'a self,
        kinds: &'a [Kind],
        cell: Vec2,
        area: Rect,
    ) -> impl Iterator<Item = Placed<'a>> {
        let [columns, rows] = self.span(cell, area);
        let places = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
        places.filter_map(move |(column, row)| {
            let number = self.cells.kinds[row * self.cells.columns + column].checked_sub(1)?;
            let pivot = self.origin + times(Vec2::new(column as f64, row as f64), cell);
            Some(Placed { kind: &kinds[number as usize], pivot, angle: Angle::ZERO })
        })
    }

    pub fn objects<'a>(&'a self, kinds: &'a [Kind]) -> impl Iterator<Item = Placed<'a>> {
        self.objects.iter().map(|&(kind, pivot, angle)| Placed { kind: &kinds[kind], pivot, angle })
    }

    /// Every tile, and then every object.
    pub fn all<'a>(&'a self, kinds: &'a [Kind], cell: Vec2) -> impl Iterator<Item = Placed<'a>> {
        let everywhere = Rect { min: Vec2::splat(f64::MIN), max: Vec2::splat(f64::MAX) };
        self.tiles(kinds, cell, everywhere).chain(self.objects(kinds))
    }
}
