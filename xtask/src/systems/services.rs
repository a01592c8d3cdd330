//! Programs that run beside a check.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Result, ensure, output, tools};

/// It is stopped when this is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.spawn().map_err(|cause| format!("{command:?} didn't start: {cause}"))?))
    }

    /// Waits for it to end by itself, and well.
    pub fn ends(&mut self) -> Result {
        eventually("the program ends", || !matches!(self.0.try_wait(), Ok(None)))?;
        ensure(self.0.wait()?.success(), "the program ended with an error")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) -> Result {
    let start = Instant::now();
    while !holds() {
        ensure(start.elapsed().as_secs() < 60, format_args!("it never happened that {what}"))?;
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

/// A virtual X11 screen.
pub struct Xvfb {
    _server: Running,
    pub display: String,
}

impl Xvfb {
    pub fn start() -> Result<Self> {
        tools::install_packages(tools::X11)?;
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1280x960x24 -nolisten tcp -noreset".split(' '));
        let mut server = Running::start(server.stdout(Stdio::piped()))?;
        let said = server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        Ok(Self { display: format!(":{}", said.ok_or("Xvfb didn't start")??), _server: server })
    }

    pub fn show(&self, command: &mut Command) {
        command.env("DISPLAY", &self.display);
    }

    /// Works the pointer and the keyboard.
    pub fn xdotool(&self, args: &str) -> Result<String> {
        output(Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &self.display))
    }
}
