//! The Windows build under Wine, on a desktop of Wine's own, so that it is Wine that draws and drags the window's frame.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::services::Xvfb;
use super::{Installed, sound};
use crate::{Result, dist, ensure, run, tools};

/// Rust's standard library gets its random numbers from a library that Windows 10 has and Wine 8.0 lacks.
const RANDOM_LIBRARY: &str = "\
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count) & 1; }
";
const DESKTOP: [&str; 2] = [
    r"HKCU\Software\Wine\Explorer /v Desktop /d Default",
    r"HKCU\Software\Wine\Explorer\Desktops /v Default /d 1280x960",
];

pub fn check(scratch: &Path) -> Result {
    tools::install_packages(&["wine", "wine64", "unzip"])?;
    let (linux, screen, prefix) =
        (Installed::linux(scratch)?, Xvfb::start()?, scratch.join("wine"));
    let mut carom = Installed::unpack(dist::WINDOWS, scratch)?;
    carom.launcher = vec!["/usr/bin/wine".into()];
    carom.variables.extend([
        ("WINEPREFIX", prefix.clone().into()),
        ("WINEDEBUG", "-all".into()),
        // It would offer to download .NET and a browser.
        ("WINEDLLOVERRIDES", "mscoree,mshtml=".into()),
        ("DISPLAY", screen.display.clone().into()),
    ]);
    let tool = |program: &str| {
        let mut command = Command::new(program);
        command.envs(carom.variables.iter().filter(|(name, _)| *name != "PATH").cloned());
        command
    };
    let checked = prepare(&prefix, tool).and_then(|()| use_it(&carom, &linux, &screen));
    _ = tool("wineserver").arg("--kill").status();
    checked
}

fn prepare(prefix: &Path, tool: impl Fn(&str) -> Command) -> Result {
    DESKTOP
        .iter()
        .try_for_each(|entry| run(tool("wine").args(["reg", "add"]).args(entry.split(' '))))?;
    let (source, library) =
        (prefix.join("random.c"), prefix.join("drive_c/windows/system32/bcryptprimitives.dll"));
    if !library.exists() {
        fs::write(&source, RANDOM_LIBRARY)?;
        run(tool("x86_64-w64-mingw32-gcc")
            .args(["-shared", "-o"])
            .args([library, source])
            .arg("-ladvapi32"))?;
    }
    run(tool("wineserver").arg("--wait"))?;
    // Or it would start afresh for each command, which takes seconds.
    run(tool("wineserver").arg("--persistent"))?;
    run(&mut tool("wineboot"))
}

fn use_it(carom: &Installed, linux: &Installed, screen: &Xvfb) -> Result {
    carom.does_every_job()?;
    carom.agrees_with(linux)?;
    carom.replays_as(linux, &|_| {})?;

    let mut window = carom.play("ship", &|_| {})?;
    screen.xdotool("mousemove 300 300 click 1 keydown Up sleep 0.3 keyup Up")?;
    screen.xdotool(
        "mousemove 300 12 mousedown 1 sleep 0.3 mousemove 350 60 sleep 0.3 mousemove 400 112",
    )?;
    carom.plays_on(2.0).map_err(|_| "the game stops while its window is dragged")?;
    screen.xdotool("mouseup 1 sleep 0.3 mousemove 400 400 click 1 sleep 0.3 key alt+F4")?;
    window.ends()?;
    let recording = carom.recording();
    let clicks: Vec<_> =
        recording.lines().filter_map(|line| line.split_once("pointerdown")).collect();
    let is_dragged = matches!(clicks[..], [(_, before), (_, after)] if before == after);
    ensure(
        is_dragged && recording.contains("ArrowUp"),
        "a key, a click or the drag didn't arrive",
    )?;
    linux.replays("ship", carom)?;

    let server = sound::Server::start(&carom.folder)?;
    let _window = sound::play(carom, &|_| {})?;
    server.hears_the_mixer()
}
