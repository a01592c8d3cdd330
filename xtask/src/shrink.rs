//! Makes the players' wasm as small as it can be sent. Binaryen takes a tenth off a module that has
//! lost its panic messages. As xz it is a fifth smaller than as gzip, and `pack` takes off another fifth.

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

use crate::{Result, run};

const PLAYER: &str = "crates/cli/player";
const DECODER: &str = "release/unpack.wasm";
const WASM_OPT: &str = "node_modules/binaryen/bin/wasm-opt";
/// The lowest addresses are the far end of the stack.
const PASSES: &str =
    "--low-memory-unused --zero-filled-memory -Oz --flatten --rereloop -Oz -Oz --strip-debug";
/// These follow `web/order-functions.js`.
const LAST_PASSES: &str =
    "--reorder-functions-by-name --strip-debug --strip-producers --strip-target-features";

/// Gives the command a module and its xz, unless those are up to date. `folder` has one for each profile.
/// One of the profile `web` is also shrunk, and packed for a page.
pub fn module(folder: &str, profile: &str, name: &str) -> Result {
    let built = format!("{folder}/{profile}/{name}.wasm");
    let (small, packed) = (format!("{PLAYER}/{name}.wasm"), format!("{PLAYER}/{name}.wasm.xz"));
    let changed = |path: &str| fs::metadata(path).and_then(|file| file.modified()).ok();
    // The decoder is built anew whenever the format changes.
    if changed(&packed) > changed(&built).max(changed(&format!("{folder}/{DECODER}"))) {
        return Ok(());
    }
    let unwritten = |cause: io::Error| format!("can't write {packed}: {cause}");
    fs::create_dir_all(PLAYER).map_err(unwritten)?;
    // The other profile is for speed.
    if profile == "web" {
        optimize(&built, &small)?;
        let mixed = fs::read(&small).map(|wasm| pack::pack(&wasm));
        mixed.and_then(|mixed| fs::write(format!("{small}.cm"), mixed)).map_err(unwritten)?;
    } else {
        fs::copy(&built, &small).map_err(unwritten)?;
    }
    fs::read(&small).and_then(|wasm| fs::write(&packed, xz(&wasm)?)).map_err(unwritten)?;
    Ok(())
}

/// Gives `web/build.js` a shrunk module that goes in a script as it is.
pub fn inlined(folder: &str, profile: &str, name: &str) -> Result {
    optimize(
        &format!("{folder}/{profile}/{name}.wasm"),
        &format!("{folder}/release/{name}-small.wasm"),
    )
}

fn optimize(built: &str, small: &str) -> Result {
    let node = || Command::new("node");
    run(node().args(["web/strip-panics.js", built, small]))?;
    run(node().args(["web/strip-float-table.js", small]))?;
    let passes =
        |list: &str| run(node().arg(WASM_OPT).args(list.split(' ')).args([small, "-o", small]));
    passes(PASSES)?;
    run(node().args(["web/order-functions.js", small]))?;
    passes(LAST_PASSES)
}

fn xz(wasm: &[u8]) -> io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    options.check_type = CheckType::Crc32;
    // The page must allocate the dictionary, so it is no larger than the module.
    options.lzma_options.dict_size = wasm.len().next_power_of_two() as u32;
    // Wasm isn't aligned, so a byte's position says nothing of it.
    options.lzma_options.pb = 0;
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(wasm)?;
    writer.finish()
}
