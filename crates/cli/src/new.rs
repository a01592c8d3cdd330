//! `carom new`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use carom_base::unwritten;
use miette::{IntoDiagnostic, Result, bail};

use crate::args::NewArgs;
use crate::{note, schema, web};

type Files = Vec<(String, String)>;

/// Where a JavaScript game keeps its copy of the npm package.
const LIBRARY: &str = "carom/";

pub fn new(NewArgs { folder, rust, js }: &NewArgs) -> Result<()> {
    let (mut files, next) = match (rust, js) {
        (true, _) => (rust_files(folder)?, "cargo run   # or: cargo test, or: carom web"),
        (_, true) => (script_files()?, "npm install && npm start   # or: npm test"),
        _ => (scene_files()?, "carom run scene.toml --watch"),
    };
    let exists = |name: &str| folder.join(name).symlink_metadata().is_ok();
    // A fresh repository may have one of its own.
    files.retain(|(name, _)| name != ".gitignore" || !exists(name));
    if let Some((name, _)) = files.iter().find(|(name, _)| exists(name)) {
        bail!(
            help = "name another folder",
            "{} exists already, so nothing was written",
            folder.join(name).display()
        );
    }
    let mut made = Vec::new();
    for (name, text) in &files {
        let path = folder.join(name);
        let opened = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path));
        made.extend(opened.is_ok().then(|| path.clone()));
        if let Err(cause) = opened.and_then(|mut file| file.write_all(text.as_bytes())) {
            made.iter().for_each(|path| _ = fs::remove_file(path));
            return Err(unwritten(&path, cause)).into_diagnostic();
        }
    }
    #[cfg(unix)]
    if *js {
        // `npm install` makes the same link, so without this one the test only has to wait for that.
        _ = fs::create_dir_all(folder.join("node_modules"));
        _ = std::os::unix::fs::symlink("../carom", folder.join("node_modules/carom"));
    }
    let mut names: Vec<_> = files
        .iter()
        .map(|(name, _)| if name.starts_with(LIBRARY) { LIBRARY } else { name })
        .collect();
    names.dedup();
    note(format_args!(
        "Wrote {} in {}. Next, in that folder:\n  {next}",
        names.join(", "),
        folder.display()
    ));
    Ok(())
}

fn owned(files: &[(&str, &str)]) -> Files {
    files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

fn scene_files() -> Result<Files> {
    Ok(owned(&[
        ("scene.toml", include_str!("../starters/scene.toml")),
        ("scene.schema.json", &schema::text()?),
    ]))
}

fn rust_files(folder: &Path) -> Result<Files> {
    // A string in JSON is one in TOML too.
    let source = if cfg!(packaged) {
        format!("version = \"{}\"", env!("CARGO_PKG_VERSION"))
    } else {
        let library = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("carom");
        format!("path = {}", serde_json::Value::from(library.to_string_lossy()))
    };
    let profile = include_str!("../starters/rust/profile.toml");
    let manifest = format!(
        "[package]\nname = \"{}\"\nedition = \"2024\"\n\n[dependencies]\ncarom = {{ {source} }}\n\n\
         {profile}\n[workspace]\n",
        package_name(&std::path::absolute(folder).into_diagnostic()?)
    );
    let main = include_str!("../examples/pong.rs");
    Ok(owned(&[("Cargo.toml", &manifest), ("src/main.rs", main), (".gitignore", "/target\n")]))
}

/// The folder's name, if cargo is sure to take that.
fn package_name(folder: &Path) -> String {
    let name =
        folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase().replace(' ', "-");
    let plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let taken = ["build", "deps", "examples", "incremental", "test"].contains(&&*name)
        || name.starts_with("carom");
    if plain && !taken { name } else { "game".into() }
}

fn script_files() -> Result<Files> {
    let mut files = owned(&[
        ("package.json", include_str!("../starters/js/package.json")),
        ("jsconfig.json", include_str!("../starters/js/jsconfig.json")),
        ("vite.config.js", include_str!("../starters/js/vite.config.js")),
        (".gitignore", "/dist\n/node_modules\n"),
        ("index.html", include_str!("../starters/js/index.html")),
        ("game.js", include_str!("../starters/js/game.js")),
        ("game.test.js", include_str!("../starters/js/game.test.js")),
    ]);
    let library: BTreeMap<String, String> =
        serde_json::from_slice(&web::player_file("library.json").into_diagnostic()?)
            .into_diagnostic()?;
    files.extend(library.into_iter().map(|(name, text)| (format!("{LIBRARY}{name}"), text)));
    Ok(files)
}
