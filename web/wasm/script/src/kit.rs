//! What needs no world, and must give the same bits as in Rust.

use carom_base::{Noise, math};
use carom_tiles::{Tile, TileMap, outlines};

use crate::{Answer, Numbers, offered_numbers_and_text, parts};

carom_base::numbered! {
    // Shared with the script.
    enum KitOperation { Noise, Exp, Outlines }
}

pub fn act(_: u32, operation: usize, [a, b, c, d, e, _]: Numbers) -> Answer {
    match KitOperation::numbered(operation)? {
        KitOperation::Noise => Ok(vec![Noise::new(a as u64).octaves(b as u32).at([c, d, e])]),
        KitOperation::Exp => Ok(vec![math::exp(a)]),
        KitOperation::Outlines => map_outlines(a, b),
    }
}

/// On offer are `count` numbers, and then the rows. Each tile is its character, whether it is one-way, how many corners
/// it has, and those. Each line is answered likewise, with no character.
fn map_outlines(size: f64, count: f64) -> Answer {
    let (numbers, rows) = offered_numbers_and_text(count);
    let (mut map, mut numbers) = (TileMap::new(&rows, size)?, &numbers[..]);
    while let [character, is_one_way, corners, rest @ ..] = numbers {
        let (corners, rest) = rest.split_at(2 * *corners as usize);
        let tile = Tile::polygon(corners.as_chunks::<2>().0.iter().copied());
        let character = char::from_u32(*character as u32).unwrap_or_default();
        (map, numbers) =
            (map.tile(character, if *is_one_way > 0.0 { tile.one_way() } else { tile }), rest);
    }
    let line = |(points, is_one_way): (Vec<_>, bool)| {
        [is_one_way.into(), points.len() as f64]
            .into_iter()
            .chain(points.into_iter().flat_map(parts))
    };
    Ok(outlines(&map).into_iter().flat_map(line).collect())
}
