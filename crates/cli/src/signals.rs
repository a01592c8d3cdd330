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
    use std::ffi::c_int;
    use std::{io, mem, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    pub fn handle() -> io::Result<()> {
        // `nohup` starts a command with SIGHUP ignored, so that it outlives its terminal.
        let wanted = [SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = Signals::new(wanted)?;
        // Once SIGXFSZ is caught, a write past `ulimit -f` fails as one to a full disk does.
        thread::spawn(move || {
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                super::abandon(128 + signal);
            }
        });
        Ok(())
    }

    #[expect(unsafe_code, reason = "no safe call reads a signal's action")]
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    }
}
