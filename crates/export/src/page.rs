//! One file that plays from disk. `web/src/page.ts` reads what it carries.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::{Color, Game, Result, Settings};
use carom_scene::{Options, Scene};
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::{Value, json};

/// ASCII, the signs that a player prints by itself, and those that lessons use most.
const COMMON_CHARACTERS: &str = include_str!("common-characters.txt");
/// A game asks for a formula's outlines as the file with this before its TeX.
pub const MATH: &str = "carom:math:";

/// Gives a file of the web player by its name, or a formula's outlines by [`MATH`] and its TeX.
pub type Parts = fn(&str) -> Result<Vec<u8>>;

/// All that a page carries.
pub struct Page {
    /// What it is called until its game has started.
    pub title: String,
    /// What shows around the game, and through it.
    pub surround: Color,
    /// The game, or a scene's player.
    pub wasm: Wasm,
    /// Whose notices cover that: a player's, or those of the whole `library`.
    pub notices: &'static str,
    /// The typesetter as xz, if a formula changes as it plays.
    pub math: Option<Vec<u8>>,
    /// Whether its player knows of themes.
    pub has_themes: bool,
    /// The default font, if it can show text.
    pub font: Option<Inter>,
    /// By the names that the game opens them by.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The files that are text.
    pub texts: BTreeMap<String, String>,
}

/// A packed module. Each form is smaller and slower than the last, and a page brings the decoder of any but gzip.
pub enum Wasm {
    /// As a browser can unpack.
    Gzip(Vec<u8>),
    /// As xz.
    Xz(Vec<u8>),
    /// By context mixing, in `xtask/pack`.
    Mixed(Vec<u8>),
}

impl Wasm {
    /// One of those that come with the command.
    fn player(name: &str, parts: Parts) -> Result<Self> {
        match name {
            // It is three times the size of any other, and context mixing would take a second to undo.
            "rigid-scene" => parts("rigid-scene.wasm.xz").map(Self::Xz),
            _ => parts(&format!("{name}.wasm.cm")).map(Self::Mixed),
        }
    }
}

/// How much of the default font a page carries.
#[derive(Clone, Copy)]
pub enum Inter {
    /// The glyphs for `COMMON_CHARACTERS`, which are a third of its size.
    Common,
    /// Every glyph.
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

    fn woff2(self, parts: Parts) -> Result<Vec<u8>> {
        parts(match self {
            Self::Common => "inter-common.woff2",
            Self::Whole => "inter.woff2",
        })
    }
}

impl Page {
    /// The colour of the bars beside a fitted game, as in a window.
    const BARS: Color = Color::hex(0x111111);

    /// The page of a game that reads no files and shows no text.
    pub fn new(title: String, wasm: Wasm) -> Self {
        let (files, texts) = Default::default();
        Self {
            title,
            surround: Self::BARS,
            wasm,
            notices: "library",
            math: None,
            has_themes: false,
            font: None,
            files,
            texts,
        }
    }

    /// The same for a game that has these settings, and a player of this name.
    pub fn of_game(settings: Settings, player: &str, parts: Parts) -> Result<Self> {
        let is_clear = settings.background.to_rgba()[3] == 0;
        let surround = if is_clear { Color::TRANSPARENT } else { Self::BARS };
        // The demos that are written in Rust are built with the light player.
        let notices = ["smooth-scene", "rigid-scene"]
            .into_iter()
            .find(|&name| name == player)
            .unwrap_or("scene");
        Ok(Self { surround, notices, ..Self::new(settings.title, Wasm::player(player, parts)?) })
    }

    /// The page of a scene that was read from this text, with these options.
    pub fn of_scene(scene: &Scene, text: &str, options: &Options, parts: Parts) -> Result<Self> {
        let prefix = scene.feature().map(|feature| format!("{feature}-")).unwrap_or_default();
        let page = Self::of_game(scene.settings(), &format!("{prefix}scene"), parts)?;
        let mut files = BTreeMap::new();
        for name in scene.files() {
            let bytes =
                carom_base::read_file(&options.folder.join(name), 256, |bytes| Ok(bytes.to_vec()));
            files.insert(name.trim_start_matches("./").to_owned(), bytes?);
        }
        let set = options.overrides.iter().map(|(key, value)| format!("{key}={value}\0"));
        let mut texts = BTreeMap::from([
            ("carom:scene".into(), text.to_owned()),
            ("carom:set".into(), set.collect()),
        ]);
        let font = scene.has_text().then(|| Inter::covering(texts.values()));
        for name in scene.formulas().iter().map(|tex| format!("{MATH}{tex}")) {
            let outlines = String::from_utf8_lossy(&parts(&name)?).into_owned();
            texts.insert(name, outlines);
        }
        Ok(Self {
            surround: if scene.is_themed() { scene.settings().background } else { page.surround },
            math: scene.has_live_math().then(|| parts("math.wasm.xz")).transpose()?,
            has_themes: scene.feature().is_some(),
            font,
            files,
            texts,
            ..page
        })
    }

    /// The file.
    pub fn html(&self, parts: Parts) -> Result<String> {
        let files = self.files.iter().map(|(name, bytes)| (name, packed(bytes)));
        let font = self.font.map(|font| font.woff2(parts)).transpose()?;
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
        Ok(format!(
            include_str!("page.html"),
            title = html_escape::encode_text(&self.title),
            surround = u32::from_be_bytes(self.surround.to_rgba()),
            ink = u32::from_be_bytes(self.surround.contrast().to_rgba()),
            notices = String::from_utf8_lossy(&self.notices(parts)?),
            payload = in_script(&payload),
            script = String::from_utf8_lossy(&parts(script)?),
        ))
    }

    /// The licences of all that it carries, which `web/notices.js` has made fit for a comment.
    fn notices(&self, parts: Parts) -> Result<Vec<u8>> {
        let outlines = self.texts.keys().any(|name| name.starts_with(MATH)).then_some("katex");
        let math = self.math.as_ref().map(|_| "math").or(outlines);
        let names = [Some(self.notices), self.font.map(|_| "inter"), math].into_iter().flatten();
        Ok(names
            .map(|name| parts(&format!("{name}.notice")))
            .collect::<Result<Vec<_>>>()?
            .join(&b'\n'))
    }
}

/// JSON that nothing in it can end a script element from.
pub fn in_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn packed(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(gzipped(bytes))
}

/// A gzip file of these bytes.
pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut file).expect("memory can be read");
    file
}
