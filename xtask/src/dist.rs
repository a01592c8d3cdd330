//! `cargo xtask dist`: archives of the command with the web player inside, for people who have no Rust or Node.

use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::{env, fs};

use crate::{Result, cargo, output, player, remap, run, tools};

pub const LINUX: &str = "x86_64-unknown-linux-gnu";
pub const ARM: &str = "aarch64-unknown-linux-gnu";
pub const WINDOWS: &str = "x86_64-pc-windows-gnu";
const FOLDER: &str = "target/dist";
/// The linker that builds for each of those from another system, and Debian's packages for it.
const LINKERS: [(&str, &str, &[&str]); 3] = [
    (LINUX, "x86_64-linux-gnu-gcc", &["gcc-x86-64-linux-gnu", "libc6-dev-amd64-cross"]),
    (ARM, "aarch64-linux-gnu-gcc", &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"]),
    (WINDOWS, "x86_64-w64-mingw32-gcc", &["gcc-mingw-w64-x86-64"]),
];
/// The notices of the start-up code that its linker puts in the Windows build.
const MINGW_NOTICES: &str = "/usr/share/doc/mingw-w64-common/copyright";

pub fn pack_all(targets: &[String]) -> Result {
    player::build()?;
    let named: Vec<_> = targets.iter().map(String::as_str).collect();
    for target in if named.is_empty() { &[LINUX, ARM, WINDOWS][..] } else { &named } {
        println!("Wrote {}", pack(target)?.display());
    }
    Ok(())
}

/// What a target's archive is called, and the one folder in it.
pub fn name(target: &str) -> String {
    format!("carom-{}-{target}", env!("CARGO_PKG_VERSION"))
}

/// Gives the archive's path. The player must be built already.
pub fn pack(target: &str) -> Result<PathBuf> {
    let (program, name) = (build(target)?, name(target));
    let folder = Path::new(FOLDER).join(&name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    fs::copy(&program, folder.join(program.file_name().unwrap_or_default()))?;
    for file in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(file, folder.join(file))?;
    }
    fs::write(folder.join("README.txt"), include_str!("archive-readme.txt"))?;
    fs::write(folder.join("THIRD-PARTY-NOTICES.txt"), notices(target)?)?;

    let (ending, packer, flags) =
        if target.contains("windows") { ("zip", "zip", "-qr9") } else { ("tar.gz", "tar", "-czf") };
    let archive = absolute(format!("{FOLDER}/{name}.{ending}"))?;
    // zip would add to it.
    _ = fs::remove_file(&archive);
    run(Command::new(packer).arg(flags).arg(&archive).arg(&name).current_dir(FOLDER))?;
    fs::remove_dir_all(folder)?;
    Ok(archive)
}

fn build(target: &str) -> Result<PathBuf> {
    player::install_target(target)?;
    let mut build = player::with_toolchain("cargo");
    build.args([
        "build",
        "--locked",
        "--release",
        "--package=carom-cli",
        "--config=profile.release.strip=true",
    ]);
    build.args(["--target", target, "--target-dir", &format!("{FOLDER}/build")]);
    build.arg(remap::argument(target, Some(&env::current_dir()?)));
    let host = output(Command::new("rustc").arg("--print=host-tuple"))?;
    if let Some((_, linker, packages)) =
        LINKERS.iter().find(|it| it.0 == target && it.0 != host.trim())
    {
        tools::install_packages(&[packages, &["zip"][..]].concat())?;
        build.arg(format!("--config=target.{target}.linker='{linker}'"));
    }
    run(build.env("CAROM_PLAYER", copy_player()?))?;
    let ending = if target.contains("windows") { ".exe" } else { "" };
    Ok(format!("{FOLDER}/build/{target}/release/carom{ending}").into())
}

/// Copies as much of the player as the published crate has. What is the same already is left, so that cargo has no work.
fn copy_player() -> Result<PathBuf> {
    let listed = output(&mut cargo("package --list --quiet --allow-dirty --package=carom-cli"))?;
    let folder = absolute(FOLDER)?;
    for file in listed.lines().filter(|file| file.starts_with("player")) {
        let (bytes, copy) = (fs::read(Path::new("crates/cli").join(file))?, folder.join(file));
        if !fs::read(&copy).is_ok_and(|old| old == bytes) {
            fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
            fs::write(copy, bytes)?;
        }
    }
    Ok(folder.join("player"))
}

fn notices(target: &str) -> Result<String> {
    let own = output(Command::new("node").args(["web/notices.js", target]))?;
    let mut notices = format!("# The command\n\n{own}\n# Its web player\n\n");
    notices += &fs::read_to_string("crates/cli/player/site.notice")?;
    if target == WINDOWS {
        let unread = |cause| {
            format!("can't read {MINGW_NOTICES}, which comes with Debian's mingw-w64: {cause}")
        };
        notices +=
            &format!("\n# MinGW-w64\n\n{}", fs::read_to_string(MINGW_NOTICES).map_err(unread)?);
    }
    Ok(notices)
}
