use std::ffi::OsString;
use std::path::PathBuf;

use carom_base::{Error, Result};
use carom_game::{Game, Start};
use carom_headless::refuse_to_replace;
use carom_input::Recording;

use crate::Display;

/// How to play in a window, for a program that doesn't want [`run`](crate::run) to read its command
/// line: `Window::new().record("play.jsonl").run(Pong::new)`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Window {
    pub(crate) start: Start,
    pub(crate) record: Option<PathBuf>,
    pub(crate) gpu: bool,
}

impl Window {
    /// A play that isn't recorded. Its seed is the game's own, or else a new one each time.
    pub fn new() -> Self {
        Self::default()
    }

    /// As `--record FILE`, `--input FILE` and `--seed N` on the command line say, and `--gpu` with the feature `gpu`.
    pub fn from_args() -> Result<Self> {
        Self::parse(std::env::args_os().skip(1))
    }

    fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Self> {
        let (mut window, mut inputs) = (Self::new(), Vec::new());
        while let Some(arg) = args.next() {
            let Some(arg) = arg.to_str() else { continue };
            let (flag, joined) = arg.split_once('=').map_or((arg, None), |(a, b)| (a, Some(b)));
            let needs = |what: &str| Error::new(format!("{flag} needs {what} after it"));
            let mut value = || joined.map(OsString::from).or_else(|| args.next());
            window = match flag {
                "--record" => window.record(value().ok_or_else(|| needs("a file"))?),
                "--input" => {
                    let path = PathBuf::from(value().ok_or_else(|| needs("a file"))?);
                    inputs.push(path.clone());
                    window.input(Recording::open(path)?)
                }
                "--seed" => {
                    let seed = value().and_then(|seed| seed.to_str()?.parse().ok());
                    window.seed(seed.ok_or_else(|| needs("a whole number"))?)
                }
                "--gpu" if cfg!(feature = "gpu") => window.gpu(true),
                _ => window,
            };
        }
        window.record.iter().try_for_each(|output| refuse_to_replace(&inputs, output))?;
        Ok(window)
    }

    /// With this seed for the game's random source.
    pub fn seed(mut self, seed: u64) -> Self {
        self.start.seed = Some(seed);
        self
    }

    /// Plays this recording first. The player takes over where it ends.
    pub fn input(mut self, recording: Recording) -> Self {
        self.start.input = Some(recording);
        self
    }

    /// Writes the play to this file. After a restart, it goes on in a new one with a number added.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.record = Some(path.into());
        self
    }

    /// Whether it draws on the GPU, in step with the display. Without the feature `gpu`, or a GPU that works, it says so
    /// in one line and draws on the processor.
    pub fn gpu(mut self, gpu: bool) -> Self {
        self.gpu = gpu;
        self
    }

    /// Plays a game until the window is closed. Call it once, from the main thread.
    pub fn run<G: Game + 'static>(&self, mut make: impl FnMut() -> Result<G> + 'static) -> Result {
        Display::connect()?.play(self, &mut || Ok(Box::new(make()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Window> {
        Window::parse(line.split(' ').map(OsString::from))
    }

    #[test]
    fn only_its_own_flags_are_read() {
        let window = parse("--level 3 --seed=7 map.txt --record a=b.jsonl").unwrap();
        assert_eq!((window.start.seed, window.record), (Some(7), Some("a=b.jsonl".into())));
        assert_eq!((window.gpu, parse("--gpu").unwrap().gpu), (false, cfg!(feature = "gpu")));
    }

    #[test]
    fn a_recording_is_not_replaced_while_it_is_played() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let args = ["--record".as_ref(), file.path(), "--input".as_ref(), file.path()];
        let refusal = Window::parse(args.into_iter().map(OsString::from)).unwrap_err();
        assert!(refusal.to_string().contains("would replace the input"), "{refusal}");
    }

    #[test]
    fn a_wrong_flag_is_named() {
        let refusal = |line| parse(line).unwrap_err().to_string();
        assert_eq!(refusal("--seed x"), "--seed needs a whole number after it");
        assert_eq!(refusal("--record"), "--record needs a file after it");
        assert!(refusal("--input missing.jsonl").starts_with("can't read missing.jsonl"));
    }
}
