//! One file that plays from disk. `web/src/page.ts` reads what it carries.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::{Color, Headless};
use flate2::Compression;
use flate2::read::GzEncoder;
use miette::{IntoDiagnostic, Result, bail};
use serde_json::{Value, json};

use super::player;
use crate::load::GameSource;

/// ASCII, the signs that a player prints by itself, and those that lessons use most.
const COMMON_CHARACTERS: &str = include_str!("common-characters.txt");
/// A game asks for a formula's outlines as the file with this before its TeX.
const MATH: &str = "carom:math:";
const INTER_CREDIT: &str =
    "It carries the font Inter, © The Inter Project Authors, under the SIL Open Font License 1.1.";
pub const KATEX_CREDIT: &str = "It carries KaTeX's fonts, or outlines from them, © Design Science, Inc. and Khan Academy, under the SIL Open Font License 1.1.";

pub struct Page {
    pub title: String,
    /// What shows around the game, and through it.
    pub surround: Color,
    pub wasm: Wasm,
    /// The typesetter as xz, if a formula changes as it plays.
    pub math: Option<Vec<u8>>,
    /// Whether its player knows of themes.
    pub has_themes: bool,
    pub font: Option<Inter>,
    /// By the names that the game opens them by.
    pub files: BTreeMap<String, Vec<u8>>,
    pub texts: BTreeMap<String, String>,
}

/// A packed module. Each form is smaller and slower than the last, and a page brings the decoder of any but gzip.
pub enum Wasm {
    Gzip(Vec<u8>),
    Xz(Vec<u8>),
    /// By context mixing, in `xtask/pack`.
    Mixed(Vec<u8>),
}

impl Wasm {
    /// One of those that come with the command.
    fn player(name: &str) -> Result<Self> {
        match name {
            // It is three times the size of any other, and context mixing would take a second to undo.
            "rigid-scene" => player::file("rigid-scene.wasm.xz").map(Self::Xz),
            _ => player::file(&format!("{name}.wasm.cm")).map(Self::Mixed),
        }
    }
}

/// How much of the default font a page carries.
#[derive(Clone, Copy)]
pub enum Inter {
    /// The glyphs for `COMMON_CHARACTERS`, which are a third of its size.
    Common,
    Whole,
}

impl Inter {
    /// Enough for any text in this TOML, where an escape may stand for any character.
    fn covering<'a>(mut sources: impl Iterator<Item = &'a String>) -> Self {
        let is_common = |letter: char| letter.is_ascii() || COMMON_CHARACTERS.contains(letter);
        let escapes =
            |source: &str| ["\\u", "\\U", "\\x"].iter().any(|start| source.contains(start));
        let is_plain = sources.all(|source| source.chars().all(is_common) && !escapes(source));
        if is_plain { Self::Common } else { Self::Whole }
    }

    fn woff2(self) -> Result<Vec<u8>> {
        player::file(match self {
            Self::Common => "inter-common.woff2",
            Self::Whole => "inter.woff2",
        })
    }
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
        let mut files = BTreeMap::new();
        if !source.is_scene() {
            if source.start.seed.is_some() {
                let help = "end the page's address with ?seed=N";
                bail!(
                    help = help,
                    "{} is a game written in Rust, so --seed can't go in its page",
                    source.name
                );
            }
            let (wasm, font) = (Wasm::player(&source.name)?, has_text.then_some(Inter::Whole));
            return Ok(Self {
                title,
                surround,
                wasm,
                math: None,
                has_themes: false,
                font,
                files,
                texts: BTreeMap::new(),
            });
        }
        let scene = source.scene()?;
        for name in scene.files() {
            let bytes = carom_base::read_file(&source.options.folder.join(name), 256, |bytes| {
                Ok(bytes.to_vec())
            });
            files.insert(name.trim_start_matches("./").to_owned(), bytes.into_diagnostic()?);
        }
        let set = source.options.overrides.iter().map(|(key, value)| format!("{key}={value}\0"));
        let mut texts = BTreeMap::from([
            ("carom:scene".into(), source.text.clone()),
            ("carom:set".into(), set.collect()),
        ]);
        let font = (has_text || scene.has_text()).then(|| Inter::covering(texts.values()));
        for tex in scene.formulas() {
            let outlines = carom_math::outlines(&tex).map_err(miette::Report::msg)?;
            texts.insert(format!("{MATH}{tex}"), outlines);
        }
        let math = scene.has_live_math().then(|| player::file("math.wasm.xz")).transpose()?;
        let prefix = scene.feature().map(|feature| format!("{feature}-")).unwrap_or_default();
        let wasm = Wasm::player(&format!("{prefix}scene"))?;
        Ok(Self {
            title,
            surround: if scene.is_themed() { settings.background } else { surround },
            wasm,
            math,
            has_themes: scene.feature().is_some(),
            font,
            files,
            texts,
        })
    }

    pub fn html(&self) -> Result<String> {
        let files = self.files.iter().map(|(name, bytes)| (name, packed(bytes)));
        let font = self.font.map(Inter::woff2).transpose()?;
        let (wasm, script) = match &self.wasm {
            Wasm::Gzip(wasm) => (wasm, "page.js"),
            Wasm::Xz(wasm) => (wasm, "xz-page.js"),
            Wasm::Mixed(wasm) if self.math.is_some() => (wasm, "xz-page.js"),
            Wasm::Mixed(wasm) => (wasm, "mixed-page.js"),
        };
        let payload = json!({
            "wasm": BASE64_STANDARD.encode(wasm),
            "math": self.math.as_ref().map(|math| BASE64_STANDARD.encode(math)),
            "themes": self.has_themes,
            "font": font.map(|font| BASE64_STANDARD.encode(font)),
            "files": files.collect::<BTreeMap<_, _>>(),
            "texts": self.texts,
            "paper": (self.surround == Self::BARS).then_some("white"),
        });
        let has_math = self.math.is_some() || self.texts.keys().any(|name| name.starts_with(MATH));
        let credits = [self.font.map(|_| INTER_CREDIT), has_math.then_some(KATEX_CREDIT)];
        let credits = credits.into_iter().flatten().map(|credit| format!("<!-- {credit} -->\n"));
        Ok(format!(
            include_str!("page.html"),
            title = html_escape::encode_text(&self.title),
            surround = u32::from_be_bytes(self.surround.to_rgba()),
            ink = u32::from_be_bytes(self.surround.contrast().to_rgba()),
            credit = credits.collect::<String>(),
            payload = in_script(&payload),
            script = player::script(script)?,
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
