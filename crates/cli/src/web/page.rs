//! One file that plays from disk. `web/src/page.ts` reads what it carries.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::{Color, Headless};
use carom_text::INTER;
use flate2::Compression;
use flate2::read::GzEncoder;
use miette::{IntoDiagnostic, Result, bail};
use serde_json::{Value, json};

use super::player;
use crate::load::GameSource;

pub struct Page {
    pub title: String,
    /// What shows around the game, and through it.
    pub surround: Color,
    /// As a gzip file.
    pub wasm: Vec<u8>,
    pub has_text: bool,
    /// By the names that the game opens them by.
    pub files: BTreeMap<String, Vec<u8>>,
    pub texts: BTreeMap<&'static str, String>,
}

impl Page {
    /// The colour of the bars beside a fitted game, as in a window.
    pub const BARS: Color = Color::hex(0x111111);

    pub fn of(source: &GameSource) -> Result<Self> {
        let mut game = Headless::new(source.game()?).into_diagnostic()?;
        let (settings, has_text) = (carom::Game::settings(game.game()), !game.texts().is_empty());
        let clear = settings.background.to_rgba()[3] == 0;
        let (title, surround) =
            (settings.title, if clear { Color::TRANSPARENT } else { Self::BARS });
        let mut page = Self {
            title,
            surround,
            wasm: Vec::new(),
            has_text,
            files: BTreeMap::new(),
            texts: BTreeMap::new(),
        };
        if !source.is_scene() {
            if source.start.seed.is_some() {
                let help = "end the page's address with ?seed=N";
                bail!(
                    help = help,
                    "{} is a game written in Rust, so --seed can't go in its page",
                    source.name
                );
            }
            return Ok(Self { wasm: player::file(&format!("{}.wasm.gz", source.name))?, ..page });
        }
        let scene = source.scene()?;
        for name in scene.files() {
            let bytes = carom_base::read_file(&source.options.folder.join(name), 256, |bytes| {
                Ok(bytes.to_vec())
            });
            page.files.insert(name.trim_start_matches("./").to_owned(), bytes.into_diagnostic()?);
        }
        let set = source.options.overrides.iter().map(|(key, value)| format!("{key}={value}\0"));
        page.texts = [("carom:scene", source.text.clone()), ("carom:set", set.collect())].into();
        let prefix = scene.feature().map(|feature| format!("{feature}-")).unwrap_or_default();
        Ok(Self { wasm: player::file(&format!("{prefix}scene.wasm.gz"))?, ..page })
    }

    pub fn html(&self) -> Result<String> {
        let files = self.files.iter().map(|(name, bytes)| (name, packed(bytes)));
        let payload = json!({
            "wasm": BASE64_STANDARD.encode(&self.wasm),
            "font": self.has_text.then(|| packed(INTER)),
            "files": files.collect::<BTreeMap<_, _>>(),
            "texts": self.texts,
            "paper": (self.surround == Self::BARS).then_some("white"),
        });
        let credit = "<!-- It carries the font Inter, © The Inter Project Authors, under the SIL Open Font License 1.1. -->\n";
        Ok(format!(
            include_str!("page.html"),
            title = html_escape::encode_text(&self.title),
            surround = u32::from_be_bytes(self.surround.to_rgba()),
            credit = if self.has_text { credit } else { "" },
            payload = in_script(&payload),
            script = player::script("page.js")?,
        ))
    }
}

/// JSON that nothing in it can end a script element from.
pub fn in_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn packed(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(gzipped(bytes))
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut file).expect("memory can be read");
    file
}
