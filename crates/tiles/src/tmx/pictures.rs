//! The pictures of Tiled's tiles. Flips and tints are worked into their pixels once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use carom_base::{Result, Vec2, malformed};
use carom_canvas::{Color, Image};
use carom_game::Animation;
use tiled::{ImageRect, Tileset};

use crate::outline::greatest_common_divisor;

/// The most frames that an animation's uneven ones are cut into.
const MOST_FRAMES: u64 = 1000;

/// A tile is first flipped about its diagonal, and then across and down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

impl Flips {
    /// Where a point goes, in shares of the tile's width and height.
    pub fn apply(self, Vec2 { x, y }: Vec2) -> Vec2 {
        let (x, y) = if self.diagonal { (y, x) } else { (x, y) };
        Vec2::new(if self.across { 1.0 - x } else { x }, if self.down { 1.0 - y } else { y })
    }
}

#[derive(Default)]
pub(super) struct Pictures {
    sheets: BTreeMap<PathBuf, Image>,
    /// By their sheet, part, flips and tint, so that objects which show one tile share its pixels.
    parts: BTreeMap<(PathBuf, [u64; 4], Flips, [u8; 4]), Image>,
}

impl Pictures {
    pub fn sheet(&mut self, source: &tiled::Image) -> Result<Image> {
        if !self.sheets.contains_key(&source.source) {
            self.sheets.insert(source.source.clone(), Image::open(super::tidied(&source.source))?);
        }
        Ok(self.sheets[&source.source].clone())
    }

    /// A tile's frames, each repeated for as long as it lasts.
    pub fn animation(
        &mut self,
        set: &Tileset,
        id: u32,
        flips: Flips,
        tint: Color,
    ) -> Result<Animation> {
        let frames = set.get_tile(id).and_then(|tile| tile.animation.clone()).unwrap_or_default();
        let lengths = || frames.iter().map(|frame| u64::from(frame.duration));
        let divisor = lengths().fold(0, greatest_common_divisor);
        if divisor == 0 {
            return self.tile(set, id, flips, tint).map(Animation::from);
        }
        let (tick, mut images) = (divisor.max(lengths().sum::<u64>() / MOST_FRAMES), Vec::new());
        for (frame, length) in frames.iter().zip(lengths()) {
            let image = self.tile(set, frame.tile_id, flips, tint)?;
            images.extend(std::iter::repeat_n(image, length.div_ceil(tick) as usize));
        }
        Ok(Animation::new(images)?.fps(1000.0 / tick as f64))
    }

    fn tile(&mut self, set: &Tileset, id: u32, flips: Flips, tint: Color) -> Result<Image> {
        let missing = || malformed(format!("the tileset `{}` has no tile {id}", set.name));
        let own = set.get_tile(id).and_then(|tile| tile.image.clone().zip(tile.image_rect));
        let source = own.as_ref().map(|own| &own.0).or(set.image.as_ref()).ok_or_else(missing)?;
        let sheet = self.sheet(source)?;
        let part @ [left, top, width, height] = match own {
            Some((_, ImageRect { x, y, width, height })) => {
                // Tiled goes by the file, if the size that it noted is out of date.
                let is_whole = (x, y, width, height) == (0, 0, source.width, source.height);
                let part = [x, y, width, height].map(|side| u64::from(side as u32));
                if is_whole { whole(&sheet) } else { part }
            }
            None => {
                let [width, height, margin, gap, id] =
                    [set.tile_width, set.tile_height, set.margin, set.spacing, id].map(u64::from);
                let columns =
                    (u64::from(sheet.width()) + gap).saturating_sub(margin) / (width + gap);
                let (column, row) = (id % columns.max(1), id / columns.max(1));
                let top = margin.saturating_add(row.saturating_mul(height + gap)).min(1 << 40);
                [margin + column * (width + gap), top, width, height]
            }
        };
        if left + width > sheet.width().into() || top + height > sheet.height().into() {
            return Err(missing());
        }
        Ok(match self.parts.entry((source.source.clone(), part, flips, tint.to_rgba())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(cut(&sheet, source, part, flips, tint)?).clone(),
        })
    }
}

pub(super) fn whole(sheet: &Image) -> [u64; 4] {
    [0, 0, sheet.width().into(), sheet.height().into()]
}

/// The part of a sheet with this left, top, width and height.
pub(super) fn cut(
    sheet: &Image,
    source: &tiled::Image,
    part: [u64; 4],
    flips: Flips,
    tint: Color,
) -> Result<Image> {
    let [left, top, width, height] = part.map(|side| side as u32);
    let (width, height) = if flips.diagonal { (height, width) } else { (width, height) };
    let key = source.transparent_colour.map(|it| Color::rgb(it.red, it.green, it.blue));
    let pixel = |(x, y): (u32, u32)| {
        let x = if flips.across { width - 1 - x } else { x };
        let y = if flips.down { height - 1 - y } else { y };
        let (x, y) = if flips.diagonal { (y, x) } else { (x, y) };
        sheet.pixel(left + x, top + y).filter(|&it| Some(it) != key).unwrap_or_default().to_rgba()
    };
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    Ok(Image::from_rgba(width, height, places.flat_map(pixel).collect())?.tinted(tint))
}
