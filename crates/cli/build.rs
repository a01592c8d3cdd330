//! A packaged crate carries the web player and the manual, and `cargo xtask dist` names a copy of them in `CAROM_PLAYER`.
//! A checkout builds the player when it is first wanted.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-env-changed=CAROM_PLAYER");
    println!("cargo::rustc-check-cfg=cfg(packaged)");
    let home = env::var("CARGO_MANIFEST_DIR").expect("cargo names the crate's folder");
    // `cargo package` adds this file.
    let own = Path::new("Cargo.toml.orig").exists().then(|| format!("{home}/player"));
    if let Some(player) = env::var("CAROM_PLAYER").ok().or(own) {
        println!("cargo::rerun-if-changed={player}");
        println!("cargo::rustc-cfg=packaged");
        println!("cargo::rustc-env=PLAYER={player}");
        println!("cargo::rustc-env=MANUAL={player}/docs");
    } else {
        println!("cargo::rerun-if-changed=../../docs");
        println!("cargo::rustc-env=MANUAL={home}/../../docs");
    }
}
