use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Weak};

use carom_base::{Result, gates, read_file};

/// The largest font file, in megabytes.
const LARGEST_FILE: u64 = 256;

/// A typeface with a weight and a slant, but no size. It is cheap to clone.
///
/// The default is Carom's own, Inter, which is the same on every machine. A character that a font
/// lacks comes from Inter, or else from the system's fonts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Font(pub(crate) Face);

/// A font as a back end gets it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// Where it comes from.
    pub family: Family,
    /// From 1 to 1000.
    pub weight: u16,
    /// Whether it slants.
    pub italic: bool,
    /// Whether each digit is centred in the width of a zero.
    pub tabular: bool,
    /// A BCP 47 tag.
    pub language: Option<Arc<str>>,
}

/// Where a font comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Carom's own.
    Embedded,
    /// The system's, by a CSS list of names.
    Named(Arc<str>),
    /// A file.
    File(FontFile),
}

/// The bytes of a font. It equals only its own clones, so that comparing is quick.
#[derive(Clone)]
pub struct FontFile {
    bytes: Arc<Vec<u8>>,
    /// Counts its clones, and not whatever else has the bytes.
    users: Arc<()>,
}

/// A font file as a back end keeps it, which can tell when it is no longer needed.
pub struct KeptFont {
    /// While these are held, no other font has their address.
    pub bytes: Arc<Vec<u8>>,
    users: Weak<()>,
}

impl FontFile {
    /// One with a copy of these bytes, which aren't checked.
    pub fn new(bytes: &[u8]) -> Self {
        gates::FONT_FILES.open();
        Self { bytes: Arc::new(bytes.to_vec()), users: Arc::new(()) }
    }

    /// Its bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its bytes, for a back end to keep.
    pub fn keep(&self) -> KeptFont {
        KeptFont { bytes: self.bytes.clone(), users: Arc::downgrade(&self.users) }
    }
}

impl KeptFont {
    /// Whether it came from this file.
    pub fn is(&self, file: &FontFile) -> bool {
        Arc::ptr_eq(&self.bytes, &file.bytes)
    }

    /// Whether the file and all its clones are gone, so that nothing can be drawn with it again.
    pub fn is_dropped(&self) -> bool {
        self.users.strong_count() == 0
    }
}

impl Font {
    /// One of the system's fonts, named as in CSS: `"Georgia, serif"`. If it has none of them, a
    /// warning says so and the default is used.
    pub fn named(families: &str) -> Self {
        Self(Face { family: Family::Named(families.into()), ..Face::default() })
    }

    /// Reads a TrueType or OpenType file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), LARGEST_FILE, Self::from_bytes)
    }

    /// Takes a TrueType or OpenType file, such as `include_bytes!` gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // In a web page, the browser checks it.
        #[cfg(not(target_family = "wasm"))]
        check(bytes)?;
        let family = Family::File(FontFile::new(bytes));
        Ok(Self(Face { family, ..Face::default() }))
    }

    /// With the nearest weight that it has to this one: 400 is normal and 700 bold. Above 600, a font
    /// with nothing near is thickened.
    pub fn weight(self, weight: u16) -> Self {
        Self(Face { weight: weight.clamp(1, 1000), ..self.0 })
    }

    /// With a weight of 700.
    pub fn bold(self) -> Self {
        self.weight(700)
    }

    /// In italics, or slanted if it has none.
    pub fn italic(self) -> Self {
        Self(Face { italic: true, ..self.0 })
    }

    /// With each of the digits 0 to 9 as wide as a zero, so that a number holds still as it changes. A line that
    /// runs from right to left is left as it is.
    pub fn tabular(self) -> Self {
        Self(Face { tabular: true, ..self.0 })
    }

    /// For text in this language, such as `"zh-Hant"` or `"ja"`. That picks the forms of the letters
    /// that languages share.
    pub fn language(self, tag: &str) -> Self {
        Self(Face { language: Some(tag.into()), ..self.0 })
    }
}

#[cfg(not(target_family = "wasm"))]
fn check(bytes: &[u8]) -> Result {
    use carom_base::malformed;
    use skrifa::raw::TableProvider;
    use skrifa::{FontRef, MetadataProvider};

    let Ok(font) = FontRef::from_index(bytes, 0) else {
        return Err(malformed("it isn't a TrueType or OpenType font; convert it to one"));
    };
    let mut tables = font.table_directory().table_records().iter();
    let whole = tables.all(|table| table.length() == 0 || font.table_data(table.tag()).is_some());
    if !(whole && font.head().is_ok() && font.hmtx().is_ok() && font.charmap().has_map()) {
        return Err(malformed("the font is damaged or cut short"));
    }
    Ok(())
}

impl Default for Face {
    fn default() -> Self {
        Self {
            family: Family::Embedded,
            weight: 400,
            italic: false,
            tabular: false,
            language: None,
        }
    }
}

impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
    }
}

impl Eq for FontFile {}

impl Hash for FontFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.bytes).hash(hasher);
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FontFile({} bytes)", self.bytes.len())
    }
}
