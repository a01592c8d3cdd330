//! The web player's scripts, wasm modules and fonts, which `cargo xtask player` builds.

use carom::{Error, Result};
use carom_export::MATH;

/// What a page asks for, as [`carom_export::Parts`].
pub fn part(name: &str) -> Result<Vec<u8>> {
    match name.strip_prefix(MATH) {
        Some(tex) => carom_math::outlines(tex).map(String::into_bytes).map_err(Error::new),
        None => file(name),
    }
}

#[cfg(packaged)]
pub fn file(name: &str) -> Result<Vec<u8>> {
    static PLAYER: include_dir::Dir = include_dir::include_dir!("$PLAYER");
    let found = PLAYER.get_file(name).map(|file| file.contents().to_vec());
    found.ok_or_else(|| Error::new(format_args!("the player has no {name}")))
}

/// Builds the player in the checkout that the command came from, if its sources are newer.
#[cfg(not(packaged))]
pub fn file(name: &str) -> Result<Vec<u8>> {
    use std::path::Path;
    use std::process::Command;
    use std::{fs, io};

    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (player, root) = (home.join("player"), home.join("../.."));
    if !root.join("xtask").is_dir() {
        return Err(Error::new(format_args!(
            "the web player is built from {}, which is gone; install the command again",
            home.display()
        )));
    }
    let built = fs::metadata(player.join("page.js")).and_then(|file| file.modified()).ok();
    if built
        < ["crates", "web"].into_iter().filter_map(|part| super::newest(&root.join(part))).max()
    {
        crate::note("Building the web player, which is then kept. It takes a few minutes.");
        let mut cargo = Command::new("cargo");
        let status =
            cargo.args(["xtask", "player"]).current_dir(&root).stdout(io::stderr()).status();
        let unstarted = |cause| Error::new(format_args!("cargo didn't start: {cause}"));
        if !status.map_err(unstarted)?.success() {
            return Err(Error::new("the web player couldn't be built, for the reason above"));
        }
    }
    fs::read(player.join(name))
        .map_err(|cause| Error::new(format_args!("the player has no {name}: {cause}")))
}
