//! Keeps the builder's folders out of what is shipped, where each panic's location would name one. `xtask` has this module too.

use std::env;
use std::path::{Path, PathBuf};

/// An argument for cargo. `checkout` is where Carom's own crates are.
pub fn argument(target: &str, checkout: Option<&Path>) -> String {
    let home = env::home_dir();
    let cargo = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo = cargo.or_else(|| Some(home.as_ref()?.join(".cargo")));
    // Each of these is named after its registry's host.
    let registries = cargo.iter().flat_map(|cargo| cargo.join("registry/src").read_dir());
    let mut registries: Vec<_> = registries.flatten().flatten().map(|it| it.path()).collect();
    registries.sort();
    // The last that matches is used.
    let folders = [(home.as_deref(), "~"), (cargo.as_deref(), "cargo"), (checkout, "carom")];
    let folders = folders.into_iter().chain(registries.iter().map(|it| (Some(&**it), "crates")));
    let flag = |(from, to): (Option<&Path>, _)| {
        let from = from?.to_str()?.replace('\\', r"\\").replace('"', r#"\""#);
        Some(format!(r#""--remap-path-prefix={from}={to}","#))
    };
    let flags: String = folders.filter_map(flag).collect();
    format!("--config=target.{target}.rustflags=[{flags}]")
}
