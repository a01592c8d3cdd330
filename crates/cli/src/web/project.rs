//! The Rust game in the current folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use carom_base::read_file;
use carom_export::{Inter, Page, Wasm, gzipped};
use miette::{IntoDiagnostic, Result, WrapErr, bail};
use serde_json::Value;

use super::remap;
use crate::args::WebArgs;

const TARGET: &str = "wasm32-unknown-unknown";
const CONFIG: &str = include_str!("cargo-config.toml");
/// Only a game that is built on a library from before the shared runtime exports this, and a page can't play it.
const EARLIER_EXPORT: &[u8] = b"carom_advance";

pub struct Project {
    pub folder: PathBuf,
    /// The arguments by which cargo picks the program.
    choice: Vec<String>,
}

impl Project {
    pub fn here(args: &WebArgs) -> Result<Self> {
        let here = std::env::current_dir().into_diagnostic()?;
        let Some(folder) = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file())
        else {
            let help = "run it in a Rust game's folder; for a scene, use `carom export`";
            bail!(help = help, "there is no Cargo.toml in {} or above it", here.display());
        };
        let asked =
            Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
        let libraries = asked.into_diagnostic().wrap_err("rustc didn't start")?.stdout;
        if !Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir() {
            bail!(
                help = format!("run: rustup target add {TARGET}"),
                "Rust can't build for the web here yet"
            );
        }
        let named = [("bin", &args.bin), ("example", &args.example)].into_iter();
        let choice = named.filter_map(|(kind, name)| Some(format!("--{kind}={}", name.as_ref()?)));
        Ok(Self { folder: folder.to_owned(), choice: choice.collect() })
    }

    pub fn page(&self) -> Result<Page> {
        let program = self.build()?;
        let title = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let wasm = fs::read(&program).into_diagnostic()?;
        if wasm.windows(EARLIER_EXPORT.len()).any(|bytes| bytes == EARLIER_EXPORT) {
            let help = "run: cargo update carom";
            bail!(help = help, "the game's copy of Carom is older than this command's page");
        }
        let page = Page::new(title, Wasm::Gzip(gzipped(&wasm)));
        Ok(Page { font: Some(Inter::Whole), files: self.assets()?, ..page })
    }

    /// The files that its page is made from: its Rust, its manifests and its assets.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let is_input = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default();
            ["rs", "toml", "lock"].iter().any(|code| ending == *code)
                || path.starts_with(self.folder.join("assets"))
        };
        super::sources(&self.folder).map(|entry| entry.into_path()).filter(is_input).collect()
    }

    fn build(&self) -> Result<PathBuf> {
        let mut cargo = Command::new("cargo");
        cargo.args([
            "build",
            "--profile=web",
            "--message-format=json-render-diagnostics",
            "--target",
            TARGET,
        ]);
        let settings = CONFIG.lines().filter(|line| !line.starts_with('#'));
        cargo.args(settings.map(|setting| format!("--config={setting}"))).args(&self.choice);
        cargo
            .arg(remap::argument(TARGET, Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)));
        let output = cargo
            .stderr(Stdio::inherit())
            .output()
            .into_diagnostic()
            .wrap_err("cargo didn't start")?;
        if !output.status.success() {
            bail!("the game didn't build; cargo says why in the terminal");
        }
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let programs =
            messages.flatten().filter_map(|said| Some(PathBuf::from(said["executable"].as_str()?)));
        match &programs.collect::<Vec<_>>()[..] {
            [program] => Ok(program.clone()),
            all => bail!(
                help = "name one with --bin or --example",
                "this builds {} programs",
                all.len()
            ),
        }
    }

    fn assets(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let read = |path: PathBuf| {
            let name = path.strip_prefix(&self.folder).unwrap_or(&path).iter();
            let name: Vec<_> = name.map(|part| part.to_string_lossy()).collect();
            Ok((
                name.join("/"),
                read_file(&path, 256, |bytes| Ok(bytes.to_vec())).into_diagnostic()?,
            ))
        };
        super::sources(&self.folder.join("assets")).map(|entry| read(entry.into_path())).collect()
    }
}
