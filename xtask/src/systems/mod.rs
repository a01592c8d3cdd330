//! The checks that unpack an archive and run it, each on a system of its own. All must agree with Linux on X11.

mod installed;
mod services;
mod sound;
mod wayland;
mod wine;

use std::path::Path;
use std::process::Command;

use self::installed::Installed;
use self::services::Xvfb;
pub use self::sound::check as sound;
pub use self::wayland::check as wayland;
pub use self::wine::check as wine;
use crate::{Result, dist, ensure, output, player, run, tools};

/// These are only type-checked.
const UNTRIED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub fn archive(scratch: &Path) -> Result {
    let (carom, screen) = (Installed::linux(scratch)?, Xvfb::start()?);
    carom.does_every_job()?;
    carom.replays_as(&carom, &|command| screen.show(command))?;
    let libraries = output(Command::new("ldd").arg(carom.program()))?;
    let is_basic = |line: &str| {
        ["linux-vdso", "ld-linux", "libc.", "libm.", "libgcc_s."]
            .iter()
            .any(|name| line.contains(name))
    };
    ensure(
        libraries.lines().all(is_basic),
        format_args!("it needs more than the C library:\n{libraries}"),
    )
}

pub fn arm(scratch: &Path) -> Result {
    tools::install_packages(&["qemu-user"])?;
    let mut carom = Installed::unpack(dist::ARM, scratch)?;
    carom.launcher =
        ["/usr/bin/qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"].map(Into::into).into();
    let (linux, screen) = (Installed::linux(scratch)?, Xvfb::start()?);
    carom.does_every_job()?;
    carom.agrees_with(&linux)?;
    linux.replays_as(&carom, &|command| screen.show(command))
}

pub fn type_check() -> Result {
    for target in UNTRIED {
        player::install_target(target)?;
        let mut check = player::with_toolchain("cargo");
        check.args(["check", "--locked", "--quiet", "--all-features"]);
        run(check.args(["--target-dir", "target/systems", "--target", target]))?;
    }
    Ok(())
}
