//! A command that is told to stop removes its unfinished files first. Its status is then the one that a
//! shell gives to a program which the signal killed: 128 plus the signal's number.

use carom_headless::abandon;
use miette::{IntoDiagnostic, Result};

pub fn handle() -> Result<()> {
    #[cfg(unix)]
    unix::handle().into_diagnostic()?;
    ctrlc::set_handler(|| abandon(130)).into_diagnostic()
}

#[cfg(unix)]
mod unix {
    use std::{fs, io, thread};

    use signal_hook::consts::{SIGHUP, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    pub fn handle() -> io::Result<()> {
        // A signal that the command was started to ignore, as `nohup` does SIGHUP, stays so for it and for ffmpeg.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        let wanted = [SIGTERM, SIGHUP, SIGXFSZ]
            .into_iter()
            .filter(|signal| ignored >> (signal - 1) & 1 == 0);
        let mut signals = Signals::new(wanted)?;
        // Once SIGXFSZ is caught, a write past `ulimit -f` fails as one to a full disk does.
        thread::spawn(move || {
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                super::abandon(128 + signal);
            }
        });
        Ok(())
    }

    /// A bit for each. Only Linux gives this to safe code.
    fn ignored_signals() -> Option<u128> {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    }
}
