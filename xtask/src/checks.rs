//! Outside checks of the built command: Python scripts in the folder that `CAROM_CHECKS` names.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::{Result, run, succeeds};

/// Each script, and its groups that cover what is built.
const SCRIPTS: [(&str, &[&str]); 5] = [
    ("physics.py", &["motion", "impacts", "contacts", "forces", "controls", "rigid"]),
    ("output.py", &[]),
    ("corners.py", &[]),
    ("mechanics.py", &["joints", "curves", "fields", "rigid"]),
    ("lessons.py", &[]),
];
/// Where Python packages go that the scripts need and the machine lacks.
const PACKAGES: &str = "target/python";
/// Where the canvas cases are drawn to.
const DRAWN: &str = "target/canvas-cases";

pub fn run_if_present() -> Result {
    let Some(folder) = env::var_os("CAROM_CHECKS") else {
        eprintln!("CAROM_CHECKS isn't set, so no outside checks were run.");
        return Ok(());
    };
    if !succeeds(python().args(["-c", "import PIL"])) {
        run(python().args(["-m", "pip", "install", "--quiet", "--target", PACKAGES, "pillow"]))?;
    }
    SCRIPTS.into_iter().try_for_each(|(script, groups)| {
        run(python().arg(Path::new(&folder).join(script)).arg("target/release/carom").args(groups))
    })?;
    let (cases, drawn) = (Path::new(&folder).join("../canvas/cases.json"), Path::new(DRAWN));
    // What an earlier run left would hide a case that isn't drawn now.
    _ = fs::remove_dir_all(drawn);
    // The tests have built it.
    run(Command::new("target/release/draw-calls").args([&cases, drawn]))?;
    run(python().arg(Path::new(&folder).join("canvas.py")).args([&cases, drawn]))
}

fn python() -> Command {
    let mut command = Command::new("python3");
    command.arg("-B").env("PYTHONPATH", PACKAGES);
    command
}
