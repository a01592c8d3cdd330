//! Builds the web player: its wasm modules, then its scripts, then the npm package's types.

use std::env;
use std::path::{Path, absolute};
use std::process::Command;

use crate::{Result, ensure, remap, run, shrink, succeeds};

const TARGET: &str = "wasm32-unknown-unknown";
/// Where a second toolchain goes, if the first can't be given the target.
const SPARE: &str = "target/wasm-toolchain";
const SPARE_VERSION: &str = "1.96.0";
/// The modules are built as `carom web` builds a game, so that its test shares their work.
const FOLDER: &str = "target/wasm";
const CONFIG: &str = "crates/cli/src/web/cargo-config.toml";

pub fn build() -> Result {
    check_node()?;
    ensure(
        add_target(TARGET),
        format_args!(
            "Rust can't build for the web here, and rustup couldn't help; install its target {TARGET}"
        ),
    )?;
    if !Path::new("node_modules/comlink").is_dir() {
        install_node_packages()?;
    }
    // Built together, they would share their features.
    for (package, profile) in [
        ("carom-wasm", "web"),
        ("smooth", "web"),
        ("math", "web"),
        ("game", "web"),
        ("maps", "web"),
        ("script", "release"),
        ("rigid", "release"),
    ] {
        run(cargo("build").args(["--profile", profile, "--package", package]))?;
    }
    run(cargo("build").args(["--release", "--package", "unpack"]))?;
    let modules = format!("{FOLDER}/{TARGET}");
    shrink::inlined(&modules, "release", "unpack")?;
    shrink::inlined(&modules, "web", "game")?;
    shrink::inlined(&modules, "web", "maps")?;
    for name in ["scene", "smooth-scene", "chase", "breakout", "cavern", "math"] {
        shrink::module(&modules, "web", name)?;
    }
    for name in ["rigid-scene", "exporter"] {
        shrink::module(&modules, "release", name)?;
    }
    run(Command::new("node").arg("web/build.js").arg(modules))?;
    run(&mut npm("run --silent types"))
}

/// The release profile's macros and build scripts are those that [`build`] needs.
pub fn lint() -> Result {
    let groups: [&[&str]; 4] = [
        &["carom-wasm", "script", "carom-physics", "carom-web", "carom-base", "carom-canvas"],
        &["unpack"],
        &["rigid"],
        &["smooth", "math", "game", "maps"],
    ];
    groups.into_iter().try_for_each(|packages| {
        run(cargo("clippy").args(packages.iter().map(|name| format!("--package={name}"))).args([
            "--release",
            "--",
            "-D",
            "warnings",
        ]))
    })
}

pub fn install_toolchain() -> Result {
    install_target(TARGET)
}

/// Gets a target from rustup, or else in a toolchain from conda-forge.
pub fn install_target(target: &str) -> Result {
    if add_target(target) {
        return Ok(());
    }
    eprintln!("rustup can't add {target}, so a toolchain that has it comes from conda-forge.");
    let spare = absolute(SPARE)?;
    let mut micromamba = Command::new("micromamba");
    run(micromamba
        .arg(if spare.join("bin").is_dir() { "install" } else { "create" })
        .args(["--yes", "--quiet", "--channel=conda-forge", "--prefix"])
        .arg(spare)
        .args(
            ["rust".into(), format!("rust-std-{target}")]
                .map(|name| format!("{name}={SPARE_VERSION}")),
        ))
}

pub fn install_node_packages() -> Result {
    check_node()?;
    run(&mut npm("ci --ignore-scripts --no-audit --no-fund --loglevel=error"))
}

fn check_node() -> Result {
    // Vite needs this.
    let is_recent =
        succeeds(Command::new("node").args(["--eval", "assert(process.features.require_module)"]));
    ensure(
        is_recent && succeeds(&mut npm("--version")),
        "the web player's scripts are built with Node.js and npm; install a recent one (20.19, 22.12 or later) from nodejs.org",
    )
}

/// Whether Rust has this target, once rustup has been asked for it.
fn add_target(target: &str) -> bool {
    has_target(target)
        || (succeeds(Command::new("rustup").args(["target", "add", target])) && has_target(target))
}

/// npm, with a toolchain on its path that can build for the web.
pub fn npm(args: &str) -> Command {
    let mut command = with_toolchain(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(args.split(' '));
    command
}

fn has_target(target: &str) -> bool {
    let asked =
        with_toolchain("rustc").args(["--print", "target-libdir", "--target", target]).output();
    asked.is_ok_and(|said| Path::new(String::from_utf8_lossy(&said.stdout).trim()).is_dir())
}

fn cargo(task: &str) -> Command {
    let mut command = with_toolchain("cargo");
    command.args([task, "--locked", "--manifest-path", "web/wasm/Cargo.toml"]);
    command.args(["--target", TARGET, "--target-dir", FOLDER, "--config", CONFIG]);
    command.arg(remap::argument(TARGET, Path::new(env!("CARGO_MANIFEST_DIR")).parent()));
    command
}

/// A program, with the spare toolchain first on its path if there is one.
pub fn with_toolchain(program: &str) -> Command {
    let mut command = Command::new(program);
    if let Ok(spare) = Path::new(SPARE).join("bin").canonicalize() {
        let path = env::var_os("PATH").unwrap_or_default();
        command.env(
            "PATH",
            env::join_paths([spare].into_iter().chain(env::split_paths(&path))).unwrap_or(path),
        );
    }
    command
}
