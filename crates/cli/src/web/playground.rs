//! The playground's page, and all that it loads. `web/src/playground` is its script.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use carom_export::in_script;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use miette::{IntoDiagnostic, Result};
use serde_json::json;

use super::site::make_folder;
use super::{player, write};
use crate::demos::{self, GROUPS, Group};
use crate::schema;

/// What it plays and exports with. A page on disk can load only scripts, so each is wrapped in one.
const PARTS: [&str; 16] = [
    "smooth-scene.wasm.xz",
    "rigid-scene.wasm.xz",
    "math.wasm.xz",
    "exporter.wasm.xz",
    "scene.wasm.cm",
    "smooth-scene.wasm.cm",
    "mixed-page.js",
    "xz-page.js",
    "inter.woff2",
    "inter-common.woff2",
    "scene.notice",
    "smooth-scene.notice",
    "rigid-scene.notice",
    "math.notice",
    "inter.notice",
    "katex.notice",
];
/// Its own script, and those that another page needs to embed one of its scenes.
const SCRIPTS: [&str; 2] = ["playground.js", "carom-scene.js"];
/// The scripts that such a page loads when a scene needs them, each with its global and its module.
const MODULES: [(&str, &str, &str); 2] = [
    ("rigid-player.js", "caromRigidPlayer", "rigid-scene"),
    ("math-typesetter.js", "caromMathTypesetter", "math"),
];

pub fn export(folder: &Path) -> Result<()> {
    let file = |name: &str| player::file(name).into_diagnostic();
    let encoded = |name: &str| file(name).map(|bytes| BASE64_STANDARD.encode(bytes));
    make_folder(&folder.join("parts"))?;
    for name in PARTS {
        let script = format!("caromParts[{name:?}]={:?}", encoded(name)?);
        write(&folder.join(format!("parts/{name}.js")), script.as_bytes())?;
    }
    for name in SCRIPTS {
        write(&folder.join(name), &file(name)?)?;
    }
    for (name, global, module) in MODULES {
        let notices = file(&format!("{module}.notice"))?;
        let (wasm, notices) =
            (encoded(&format!("{module}.wasm.xz"))?, String::from_utf8_lossy(&notices));
        write(
            &folder.join(name),
            format!("globalThis.{global}={wasm:?}\n/*! {notices}*/\n").as_bytes(),
        )?;
    }

    let scenes = demos::all().filter(|demo| demo.game.is_none());
    let demos: BTreeMap<_, _> = scenes.map(|demo| (demo.name, demo.source)).collect();
    let page = format!(
        include_str!("playground.html"),
        menu = GROUPS.iter().map(menu_of).collect::<String>(),
        demos = in_script(&json!(demos)),
        schema = in_script(&schema::json()?),
    );
    write(&folder.join("playground.css"), include_bytes!("playground.css"))?;
    write(&folder.join("playground.html"), page.as_bytes())
}

/// What follows the `#` in an address that opens this scene. `web/src/playground/link.ts` reads it.
pub fn link(scene: &str) -> String {
    let (work, mut packed) = (json!({ "scene": scene }).to_string(), Vec::new());
    let mut encoder = ZlibEncoder::new(work.as_bytes(), Compression::best());
    encoder.read_to_end(&mut packed).expect("memory can be read");
    format!("1.{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// A group's scenes, for the menu.
fn menu_of(group: &Group) -> String {
    let scenes = group.demos.iter().filter(|demo| demo.game.is_none());
    let options: String = scenes.map(|demo| format!("<option>{}</option>", demo.name)).collect();
    format!(r#"<optgroup label="{}">{options}</optgroup>"#, group.title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_has_a_groups_scenes_and_not_its_rust_games() {
        let options = "<option>ship</option><option>kick</option><option>bricks</option>";
        assert_eq!(menu_of(&GROUPS[2]), format!(r#"<optgroup label="Games">{options}</optgroup>"#));
    }
}
