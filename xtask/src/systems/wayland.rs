//! The window under sway, on a virtual screen of 800 × 600 at 144 Hz.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::Installed;
use super::services::{Running, eventually};
use crate::{Result, ensure, run, tools};

const CONFIG: &str = "\
output * mode --custom 800x600@144Hz
for_window [title=.*] floating enable
floating_maximum_size -1 x -1
xwayland disable
";
/// sway won't run as root.
const NOBODY: u32 = 65_534;

pub fn check(scratch: &Path) -> Result {
    tools::install_packages(&["sway", "wtype"])?;
    let (carom, home) = (Installed::linux(scratch)?, scratch.join("sway"));
    let _sway = start(&home)?;
    let show = |command: &mut Command| {
        command.env("XDG_RUNTIME_DIR", &home).env("WAYLAND_DISPLAY", "wayland-1");
    };
    carom.replays_as(&carom, &show)?;

    // libwayland logs each request.
    let log = File::create(home.join("requests"))?;
    let logged = |command: &mut Command| {
        command.stderr(log.try_clone().map_or(Stdio::null(), Stdio::from));
        show(command.env("WAYLAND_DEBUG", "1"));
    };
    let requests = |name: &str| {
        fs::read_to_string(home.join("requests")).unwrap_or_default().matches(name).count()
    };
    let mut window = carom.play("speed --set size=[1600,400]", &logged)?;
    ensure(
        requests("set_window_geometry(0, 0, 720, 180)") > 0,
        "a large scene's window doesn't fit the screen",
    )?;
    let mut keys = Command::new("wtype");
    show(keys.args(["-s", "500", "q", "-s", "300"]));
    run(&mut keys)?;
    carom.plays_on(0.5)?;
    let (frames, start) = (requests(".attach("), carom.seconds());
    carom.plays_on(4.0)?;
    let rate = (requests(".attach(") - frames) as f64 / (carom.seconds() - start);
    println!("On a screen of 144 Hz, it showed {rate:.0} frames a second.");
    ensure(rate > 90.0, "it doesn't follow the screen's rate")?;

    run(Command::new("swaymsg").args(["--quiet", "kill"]).env("SWAYSOCK", home.join("commands")))?;
    window.ends()?;
    ensure(carom.recording().contains(r#""q""#), "a key didn't arrive")?;
    carom.replays("speed", &carom)
}

fn start(home: &Path) -> Result<Running> {
    fs::create_dir(home)?;
    fs::write(home.join("config"), CONFIG)?;
    let mut sway = Command::new("sway");
    if home.metadata()?.uid() == 0 {
        chown(home, Some(NOBODY), Some(NOBODY))?;
        sway.uid(NOBODY).gid(NOBODY);
    }
    sway.arg("--config").arg(home.join("config")).stderr(File::create(home.join("log"))?);
    sway.env("XDG_RUNTIME_DIR", home).env("SWAYSOCK", home.join("commands"));
    let sway =
        Running::start(sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]))?;
    eventually("sway is ready", || {
        home.join("commands").exists() && home.join("wayland-1").exists()
    })?;
    Ok(sway)
}
