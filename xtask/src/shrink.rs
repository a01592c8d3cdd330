//! Makes the players' wasm as small as it can be sent. Binaryen takes 4% off a module, and as xz it is
//! a fifth smaller than as gzip.

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

use crate::{Result, run};

const PLAYER: &str = "crates/cli/player";
const WASM_OPT: &str = "node_modules/binaryen/bin/wasm-opt";
/// Functions of like names have like code, which compresses better side by side.
const PASSES: &str =
    "-Oz -Oz --reorder-functions-by-name --strip-debug --strip-producers --strip-target-features";

/// Gives the command a module and its xz, unless those are up to date. `folder` has one for each profile.
pub fn module(folder: &str, profile: &str, name: &str) -> Result {
    let built = format!("{folder}/{profile}/{name}.wasm");
    let (small, packed) = (format!("{PLAYER}/{name}.wasm"), format!("{PLAYER}/{name}.wasm.xz"));
    let changed = |path: &str| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed(&packed) > changed(&built) {
        return Ok(());
    }
    let unwritten = |cause: io::Error| format!("can't write {packed}: {cause}");
    fs::create_dir_all(PLAYER).map_err(unwritten)?;
    // The other profile is for speed.
    if profile == "web" {
        let mut node = Command::new("node");
        run(node.arg(WASM_OPT).args(PASSES.split(' ')).args([&built, "-o", &small]))?;
    } else {
        fs::copy(&built, &small).map_err(unwritten)?;
    }
    fs::read(&small).and_then(|wasm| fs::write(&packed, xz(&wasm)?)).map_err(unwritten)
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
