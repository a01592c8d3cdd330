//! `carom new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use carom_base::unwritten;
use miette::{IntoDiagnostic, Result, bail};

use crate::args::NewArgs;
use crate::{note, schema, web};

type Files = Vec<(&'static str, String)>;

pub fn new(NewArgs { folder, rust, js }: &NewArgs) -> Result<()> {
    let (files, next) = match (rust, js) {
        (true, _) => (rust_files(folder)?, "cargo run   # or: cargo test, or: carom web"),
        (_, true) => (script_files()?, "npm install && npm start   # or: npm test"),
        _ => (scene_files()?, "carom run scene.toml --watch"),
    };
    if let Some((name, _)) =
        files.iter().find(|(name, _)| folder.join(name).symlink_metadata().is_ok())
    {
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
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    note(format_args!(
        "Wrote {} in {}. Next, in that folder:\n  {next}",
        names.join(", "),
        folder.display()
    ));
    Ok(())
}

fn scene_files() -> Result<Files> {
    Ok(vec![
        ("scene.toml", include_str!("../starters/scene.toml").into()),
        ("scene.schema.json", schema::text()?),
    ])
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
    let main = include_str!("../examples/pong.rs").into();
    Ok(vec![("Cargo.toml", manifest), ("src/main.rs", main), (".gitignore", "/target\n".into())])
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
    Ok(vec![
        ("package.json", include_str!("../starters/js/package.json").into()),
        ("index.html", include_str!("../starters/js/index.html").into()),
        ("game.js", include_str!("../starters/js/game.js").into()),
        ("game.test.js", include_str!("../starters/js/game.test.js").into()),
        ("carom.js", web::script("library.js")?),
    ])
}
