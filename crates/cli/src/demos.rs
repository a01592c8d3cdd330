//! The scenes built into the command.

use std::io::{self, Write};

use miette::{IntoDiagnostic, Result, miette};

/// What plays when the command is given no arguments.
pub const FIRST: &str = "arena";

macro_rules! demos {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../demos/", $name, ".toml")))),*]
    };
}

const DEMOS: &[(&str, &str)] =
    demos!("shapes", "arena", "accelerate", "gravity", "orbit", "swarm", "gas", "cradle", "galton");

pub fn source(name: &str) -> Option<&'static str> {
    DEMOS.iter().find(|(known, _)| *known == name).map(|(_, source)| *source)
}

pub fn names() -> Vec<&'static str> {
    DEMOS.iter().map(|(name, _)| *name).collect()
}

/// Prints one demo's file, or the names of them all.
pub fn show(name: Option<&str>) -> Result<()> {
    let text = match name {
        None => names().join("\n") + "\n",
        Some(name) => {
            let help = format!("the demos are {}", names().join(", "));
            source(name)
                .ok_or_else(|| miette!(help = help, "there is no demo `{name}`"))?
                .to_owned()
        }
    };
    io::stdout().write_all(text.as_bytes()).into_diagnostic()
}
