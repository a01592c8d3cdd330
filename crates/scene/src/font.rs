//! A text's `font`, `weight`, `italic` and `language`.

use carom::Font;

use crate::art::AssetCache;
use crate::diagnostic::Result;
use crate::parser::{Choice, Flag, Source, ValueParser, Whole, Words, constant, is_word};
use crate::schema::Schema;
use crate::table::{Node, Table};

/// A `font` that ends in one of these is a file. The last two are refused, with advice.
const ENDINGS: [&str; 6] = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];

pub(crate) fn read(table: &mut Table, assets: &AssetCache) -> Result<Font> {
    let mut font = table.get("font", Typeface(assets))?.unwrap_or_default();
    if let Some(weight) = table.get("weight", Weight)? {
        font = font.weight(weight as u16);
    }
    if let Some(language) = table.get("language", Words)? {
        font = font.language(&language);
    }
    Ok(if table.get("italic", Flag)? == Some(true) { font.italic() } else { font })
}

/// A file, or a CSS list of the system's fonts.
struct Typeface<'a>(&'a AssetCache);

impl ValueParser for Typeface<'_> {
    type Value = Font;

    fn read_plain(&self, node: &Node) -> Result<Source<Font>> {
        let name = Words::of(node)?;
        if !ENDINGS.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending)) {
            return constant(Font::named(name));
        }
        let refused = |cause| node.key.error("can't be used", format!("{cause}"));
        constant(self.0.font(name).map_err(refused)?)
    }
}

const NAMED: Choice<u64> = Choice(&[("normal", 400), ("bold", 700)]);
const NUMBERED: Whole = Whole(1..=1000);

/// A number, `"normal"` or `"bold"`.
struct Weight;

impl ValueParser for Weight {
    type Value = u64;

    fn schema(&self) -> Schema {
        Schema::Either(vec![NAMED.schema(), NUMBERED.schema()])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<u64>> {
        if is_word(node) { NAMED.read_plain(node) } else { NUMBERED.read_plain(node) }
    }
}
