//! Outside checks of the built command: Python scripts in the folder that `CAROM_CHECKS` names.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::{Result, run, succeeds};

/// Each script, and its groups that cover what is built.
const SCRIPTS: [(&str, &[&str]); 2] =
    [("physics.py", &["motion", "impacts", "contacts", "forces", "controls"]), ("output.py", &[])];
/// Where Python packages go that the scripts need and the machine lacks.
const PACKAGES: &str = "target/python";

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
    })
}

fn python() -> Command {
    let mut command = Command::new("python3");
    command.arg("-B").env("PYTHONPATH", PACKAGES);
    command
}
