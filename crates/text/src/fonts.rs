//! Which fonts a text may use.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use carom_base::warn;
use carom_canvas::list::{Family, FontFile, KeptFont};
use fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, FontWeight, GenericFamily};
use parley::{FontContext, FontFamilyName};

/// The embedded font.
pub static INTER: &[u8] = include_bytes!("../font/Inter-Medium.otf");
/// Its licence.
pub const INTER_LICENCE: &str = include_str!("../font/OFL.txt");
/// What it is registered as, which no system font is called.
const EMBEDDED: &str = "carom:embedded";
/// Where to look for a character that its script's own font lacks, such as an arrow. The last is
/// for a machine with no fonts, where `parley` would otherwise drop the whole line.
pub(crate) const LAST_RESORTS: [FontFamilyName<'static>; 6] = [
    FontFamilyName::Generic(GenericFamily::SansSerif),
    FontFamilyName::Generic(GenericFamily::Math),
    FontFamilyName::named("Segoe UI Symbol"),
    FontFamilyName::named("Apple Symbols"),
    FontFamilyName::Generic(GenericFamily::Emoji),
    FontFamilyName::named(EMBEDDED),
];

pub(crate) struct Fonts {
    pub context: FontContext,
    /// Each is registered by its place here.
    files: Vec<KeptFont>,
}

impl Default for Fonts {
    /// The system's fonts take a while to list, so that waits until one is needed.
    fn default() -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let context = FontContext { collection, source_cache: Default::default() };
        let mut fonts = Self { context, files: Vec::new() };
        fonts.register_embedded();
        fonts
    }
}

impl Fonts {
    /// The families to try first, in order.
    pub fn stack(&mut self, family: &Family) -> Vec<FontFamilyName<'static>> {
        let mut stack = match family {
            Family::Embedded => Vec::new(),
            Family::Named(list) => self.named(list),
            Family::File(file) => vec![FontFamilyName::Named(self.register(file).into())],
        };
        stack.push(FontFamilyName::named(EMBEDDED));
        stack
    }

    /// Forgets the files if any has been dropped, and says whether it did. The rest come back as they are used.
    pub fn release_dropped(&mut self) -> bool {
        let any = self.files.iter().any(KeptFont::is_dropped);
        if any {
            // This leaves the list of the system's fonts.
            self.context.collection.clear();
            self.files.clear();
            self.register_embedded();
        }
        any
    }

    fn register_embedded(&mut self) {
        let (family_name, weight) = (Some(EMBEDDED), Some(FontWeight::NORMAL));
        let info = FontInfoOverride { family_name, weight, ..Default::default() };
        self.context.collection.register_fonts(Blob::new(Arc::new(INTER)), Some(info));
    }

    fn named(&mut self, list: &str) -> Vec<FontFamilyName<'static>> {
        let collection = &mut self.context.collection;
        collection.load_system_fonts();
        let names = FontFamilyName::parse_css_list(list).map_while(Result::ok);
        let installed = names.filter(|name| match name {
            FontFamilyName::Named(name) => collection.family_id(name).is_some(),
            FontFamilyName::Generic(kind) => collection.generic_families(*kind).next().is_some(),
        });
        let installed: Vec<_> = installed.map(FontFamilyName::into_owned).collect();
        if installed.is_empty() {
            warn_once(format!("the font {list:?} isn't installed, so Carom's own is used"));
        }
        installed
    }

    fn register(&mut self, file: &FontFile) -> String {
        let place = self.files.iter().position(|kept| kept.is(file));
        let name = format!("carom:{}", place.unwrap_or(self.files.len()));
        if place.is_none() {
            let info = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            let kept = file.keep();
            self.context.collection.register_fonts(Blob::new(kept.bytes.clone()), Some(info));
            self.files.push(kept);
        }
        name
    }
}

/// Once in all, since a film has a typesetter on each core.
pub(crate) fn warn_once(message: String) {
    static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if WARNED.lock().is_ok_and(|mut warned| warned.insert(message.clone())) {
        warn(message);
    }
}
