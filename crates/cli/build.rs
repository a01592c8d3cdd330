//! A packaged crate carries the web player and the manual. A checkout builds the player when it is first wanted.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(packaged)");
    // `cargo package` adds this file.
    if std::path::Path::new("Cargo.toml.orig").exists() {
        println!("cargo::rustc-cfg=packaged");
        println!("cargo::rustc-env=MANUAL=player/docs");
    } else {
        println!("cargo::rerun-if-changed=../../docs");
        println!("cargo::rustc-env=MANUAL=../../docs");
    }
}
