//! Sound through a virtual device, whose output is compared with the mixer's.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use carom_sound::{Cue, Mixer, Sound};

use super::Installed;
use super::services::{Running, Xvfb, eventually};
use crate::{Result, run, tools};

const SCENE: &str = "size = [100, 100]\n[[rule]]\nevery = 0.5\nsound = 'chirp.wav'\n";
/// It starts loud, and differs between its sides.
const CHIRP: &str = "aevalsrc=0.5*cos(2*PI*(300+900*t)*t)|0.25*cos(2*PI*220*t):s=48000:d=0.25";
/// The most that a level may be off: three steps of 16 bits.
const TOLERANCE: f32 = 1e-4;

pub fn check(scratch: &Path) -> Result {
    let (carom, screen) = (Installed::linux(scratch)?, Xvfb::start()?);
    let _window = play(&carom, &|command| screen.show(command))?;
    // The server comes after the game has started, and then goes away and comes back.
    carom.plays_on(1.0)?;
    (0..2).try_for_each(|_| Server::start(&carom.folder)?.hears_the_mixer())
}

/// Opens a scene that plays a sound over and over, to the server in its folder.
pub fn play(carom: &Installed, show: &dyn Fn(&mut Command)) -> Result<Running> {
    tools::install_packages(&["ffmpeg"])?;
    fs::write(carom.folder.join("chirp.toml"), SCENE)?;
    run(Command::new("ffmpeg")
        .args(["-v", "error", "-f", "lavfi", "-i", CHIRP])
        .arg(carom.folder.join("chirp.wav")))?;
    carom.play("chirp.toml", &|command| show(command.env("PULSE_SERVER", address(&carom.folder))))
}

fn address(folder: &Path) -> String {
    format!("unix:{}/sound", folder.display())
}

/// PulseAudio with one device, which is recorded.
pub struct Server<'a> {
    _recorder: Running,
    _server: Running,
    folder: &'a Path,
}

impl<'a> Server<'a> {
    pub fn start(folder: &'a Path) -> Result<Self> {
        tools::install_packages(&["pulseaudio", "pulseaudio-utils"])?;
        _ = fs::remove_file(folder.join("sound"));
        let mut server = Command::new("pulseaudio");
        server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=error"]);
        server.arg("--load=module-null-sink sink_name=virtual format=float32le rate=48000");
        server.arg(format!(
            "--load=module-native-protocol-unix auth-anonymous=1 socket={}/sound",
            folder.display()
        ));
        let server = Running::start(server.env("HOME", folder).env("XDG_RUNTIME_DIR", folder))?;
        eventually("PulseAudio is ready", || folder.join("sound").exists())?;
        let mut recorder = Command::new("parec");
        recorder.args(
            "--device=virtual.monitor --format=float32le --rate=48000 --latency-msec=30".split(' '),
        );
        recorder
            .env("HOME", folder)
            .env("PULSE_SERVER", address(folder))
            .stdout(File::create(folder.join("heard"))?);
        Ok(Self { _recorder: Running::start(&mut recorder)?, _server: server, folder })
    }

    /// Waits for the whole sound to come out as the mixer plays it, with silence on both sides.
    pub fn hears_the_mixer(&self) -> Result {
        let mut mixer = Mixer::new(48_000);
        let mut wanted = vec![0.0; 2000];
        mixer.cue(Cue::Play(Sound::open(self.folder.join("chirp.wav"))?));
        wanted.extend((0..13_000).flat_map(|_| mixer.frame()));
        eventually("the device plays what the mixer does", || {
            let bytes = fs::read(self.folder.join("heard")).unwrap_or_default();
            let heard: Vec<f32> =
                bytes.as_chunks().0.iter().map(|&level| f32::from_le_bytes(level)).collect();
            let is_same = |part: &[f32]| {
                part[2000] != 0.0
                    && part.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < TOLERANCE)
            };
            heard.windows(wanted.len()).step_by(2).any(is_same)
        })
    }
}
