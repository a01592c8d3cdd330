//! Installs what the tests need beyond Rust.

use std::process::Command;

use crate::{Result, run, succeeds};

/// Debian's names for the video encoder, a virtual display, a way to drive it, the libraries that a
/// window loads, and what sound and gamepads are built with.
const PACKAGES: [&str; 10] = [
    "ffmpeg",
    "xvfb",
    "xdotool",
    "libxkbcommon-x11-0",
    "libxcursor1",
    "libxi6",
    "libx11-xcb1",
    "libasound2-dev",
    "libudev-dev",
    "pkg-config",
];

pub fn install() -> Result {
    if !succeeds(Command::new("apt-get").arg("--version")) {
        eprintln!("There is no apt here, so install these or their equals: {}", PACKAGES.join(" "));
        return Ok(());
    }
    let missing: Vec<&str> = PACKAGES.into_iter().filter(|name| !is_installed(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    run(apt().arg("update"))?;
    run(apt().args(["install", "--yes", "--no-install-recommends"]).args(missing))
}

fn is_installed(package: &str) -> bool {
    let query = Command::new("dpkg-query").args(["-W", "-f=${db:Status-Status}", package]).output();
    query.is_ok_and(|output| output.stdout.starts_with(b"installed"))
}

fn apt() -> Command {
    let root = Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n");
    let mut command = Command::new(if root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
    command
}
