//! Installs what the tests need beyond Rust.

use std::process::Command;

use crate::{Result, player, run, succeeds};

/// Debian's names for a virtual display, a way to drive it, and the libraries that a window loads.
pub const X11: &[&str] =
    &["xvfb", "xdotool", "libxkbcommon-x11-0", "libxcursor1", "libxi6", "libx11-xcb1"];
/// And for the rest.
const PACKAGES: &[&str] = &[
    "ffmpeg",
    // What the features `sound` and `gamepad` are built with.
    "libasound2-dev",
    "libudev-dev",
    "pkg-config",
    // A GPU in software.
    "libvulkan1",
    "mesa-vulkan-drivers",
    // The other browsers.
    "firefox-esr",
    "webkit2gtk-driver",
    "xauth",
    // A canvas and a shaper to compare with, and fonts for other scripts.
    "chromium",
    "libharfbuzz-bin",
    "fontconfig",
    "fonts-dejavu-core",
    "fonts-noto-core",
    "fonts-noto-color-emoji",
    "fonts-wqy-microhei",
];

pub fn install() -> Result {
    install_packages(&[X11, PACKAGES].concat())?;
    player::install_node_packages()?;
    player::install_toolchain()
}

/// Installs those of these that are missing, and Node.js.
pub fn install_packages(packages: &[&str]) -> Result {
    if !succeeds(Command::new("apt-get").arg("--version")) {
        eprintln!("There is no apt here, so install these or their equals: {}", packages.join(" "));
        return Ok(());
    }
    let mut missing: Vec<_> = packages.iter().copied().filter(|name| !is_installed(name)).collect();
    // Node.js often comes from elsewhere.
    missing.extend((!succeeds(Command::new("npm").arg("--version"))).then_some("npm"));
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
