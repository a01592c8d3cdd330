//! The web player's scripts, wasm modules and fonts, which `cargo xtask player` builds.

use miette::Result;

#[cfg(packaged)]
pub fn file(name: &str) -> Result<Vec<u8>> {
    macro_rules! carried {
        ($($name:literal),*) => { [$(($name, &include_bytes!(concat!("../../player/", $name))[..])),*] };
    }
    let files = carried!(
        "library.json",
        "page.js",
        "mixed-page.js",
        "xz-page.js",
        "playground.js",
        "scene.wasm.cm",
        "smooth-scene.wasm.cm",
        "rigid-scene.wasm.xz",
        "math.wasm.xz",
        "chase.wasm.cm",
        "breakout.wasm.cm",
        "inter.woff2",
        "inter-common.woff2"
    );
    let found = files.into_iter().find(|(known, _)| *known == name);
    found
        .map(|(_, bytes)| bytes.to_vec())
        .ok_or_else(|| miette::miette!("the player has no {name}"))
}

/// Builds the player in the checkout that the command came from, if its sources are newer.
#[cfg(not(packaged))]
pub fn file(name: &str) -> Result<Vec<u8>> {
    use std::path::Path;
    use std::process::Command;
    use std::{fs, io};

    use miette::{IntoDiagnostic, WrapErr, bail};

    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (player, root) = (home.join("player"), home.join("../.."));
    if !root.join("xtask").is_dir() {
        let help = "install the command again";
        bail!(help = help, "the web player is built from {}, which is gone", home.display());
    }
    let built = fs::metadata(player.join("page.js")).and_then(|file| file.modified()).ok();
    if built
        < ["crates", "web"].into_iter().filter_map(|part| super::newest(&root.join(part))).max()
    {
        crate::note("Building the web player, which is then kept. It takes a few minutes.");
        let mut cargo = Command::new("cargo");
        let status =
            cargo.args(["xtask", "player"]).current_dir(&root).stdout(io::stderr()).status();
        if !status.into_diagnostic().wrap_err("cargo didn't start")?.success() {
            bail!("the web player couldn't be built, for the reason above");
        }
    }
    fs::read(player.join(name))
        .into_diagnostic()
        .wrap_err_with(|| format!("the player has no {name}"))
}

pub fn script(name: &str) -> Result<String> {
    Ok(String::from_utf8_lossy(&file(name)?).into_owned())
}
