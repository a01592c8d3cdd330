use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};

use carom_base::{Error, Result};
use carom_raster::Picture;

use crate::soundtrack::Soundtrack;
use crate::{Encoder, Sink, Staged};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Codec {
    H264,
    Vp9,
}

impl Codec {
    /// Its options to `ffmpeg`: for the picture, for the sound that goes with it, and for the file.
    fn options(self) -> [&'static str; 3] {
        match self {
            Self::H264 => {
                ["-c:v libx264 -crf 18", "-c:a aac -b:a 192k", "-movflags +faststart -f mp4"]
            }
            Self::Vp9 => [
                "-c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 4 -row-mt 1",
                "-c:a libopus -b:a 128k",
                "-f webm",
            ],
        }
    }
}

/// A video, encoded by the `ffmpeg` program as the frames arrive. Whether it has sound isn't known until the
/// end, so a second run of the program adds that.
pub(crate) struct Video {
    codec: Codec,
    ffmpeg: Ffmpeg,
    staged: Staged,
    /// Whether the video keeps an alpha channel. If not, frames are laid on white.
    alpha: bool,
}

impl Video {
    pub fn open(
        path: &Path,
        codec: Codec,
        [width, height]: [u16; 2],
        fps: f64,
        clear: bool,
    ) -> Result<Self> {
        let staged = Staged::new(path)?;
        let alpha = clear && codec == Codec::Vp9;
        let format = if alpha { "yuva420p" } else { "yuv420p" };
        let [encoding, _, container] = codec.options();
        // Players guess the colours from the size unless the file names them. Newer ffmpegs take those names from the frames alone.
        let options = format!(
            "-f rawvideo -pix_fmt rgba -s {width}x{height} \
             -framerate {fps} -i - -vf scale=out_color_matrix=bt709,format={format},\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 {encoding} {container}"
        );
        let ffmpeg = Ffmpeg::start(None, &options, &staged.path())?;
        Ok(Self { codec, ffmpeg, staged, alpha })
    }

    /// Replaces the staged video with one that has this sound too. The samples are piped, so that `ffmpeg`
    /// doesn't go on for long if this program is stopped.
    fn add_sound(&self, samples: File) -> Result {
        let (output, [_, encoding, container]) = (self.staged.path(), self.codec.options());
        let picture = output.with_file_name("picture");
        fs::rename(&output, &picture)?;
        let options = format!("{} -i - -c:v copy {encoding} {container}", Soundtrack::format());
        let mut ffmpeg = Ffmpeg::start(Some(&picture), &options, &output)?;
        let mut samples = BufReader::new(samples);
        while let bytes @ [_, ..] = samples.fill_buf()? {
            let length = bytes.len();
            ffmpeg.write(bytes)?;
            samples.consume(length);
        }
        ffmpeg.wait()
    }
}

impl Sink for Video {
    type Packet = Vec<[u8; 4]>;

    fn encoder(&self) -> Encoder<Self::Packet> {
        if self.alpha {
            return Box::new(|picture, _| Ok(picture.straight()));
        }
        Box::new(|picture, _| {
            let mut pixels = Vec::with_capacity(picture.width() * picture.height());
            for row in picture.rows() {
                let laid = row.iter().map(|&pixel| Picture::on_white(pixel));
                pixels.extend(laid.map(|[red, green, blue]| [red, green, blue, 255]));
            }
            Ok(pixels)
        })
    }

    fn push(&mut self, pixels: Self::Packet) -> Result {
        self.ffmpeg.write(pixels.as_flattened())
    }

    fn finish(mut self) -> Result {
        self.ffmpeg.wait()?;
        if let Some(samples) = self.sound_file().filter(|file| file.exists()) {
            self.add_sound(File::open(samples)?)?;
        }
        Ok(self.staged.publish()?)
    }

    fn sound_file(&self) -> Option<PathBuf> {
        Some(self.staged.path().with_file_name("sound"))
    }
}

/// The running program. It is stopped if it is dropped unfinished.
struct Ffmpeg {
    child: Child,
    /// Collects its messages. They can't go to a file, since a full disk would lose those that say so.
    log: Option<JoinHandle<Vec<u8>>>,
}

impl Ffmpeg {
    fn start(input: Option<&Path>, options: &str, output: &Path) -> Result<Self> {
        let (mut messages, stderr) = io::pipe()?;
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "level+error", "-xerror"]);
        if let Some(input) = input {
            command.arg("-i").arg(input);
        }
        command.args(options.split_whitespace()).arg(output);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(stderr);
        let child = command.spawn().map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::new(
                "video needs the ffmpeg program, which isn't on the PATH; install it (`apt install \
                 ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`), or render a .gif",
            ),
            _ => Error::new(format!("ffmpeg didn't start: {cause}")),
        })?;
        let log = thread::spawn(move || {
            let mut log = Vec::new();
            _ = messages.read_to_end(&mut log);
            log
        });
        Ok(Self { child, log: Some(log) })
    }

    fn write(&mut self, bytes: &[u8]) -> Result {
        match self.child.stdin.as_mut().map(|input| input.write_all(bytes)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(Error::new("ffmpeg stopped before the last frame"))),
        }
    }

    /// ffmpeg can end with status 0 after failing to write the file's end, so a logged error fails too.
    fn wait(&mut self) -> Result {
        let status = self.child.wait()?;
        let log = self.log.take().and_then(|log| log.join().ok()).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        if status.success() && !log.contains("[error]") {
            return Ok(());
        }
        let mut lines: Vec<_> = log.lines().map(|line| line.replace("[error] ", "")).collect();
        lines.dedup();
        Err(Error::new(format!("ffmpeg failed ({status}): {}", lines.join("\n"))))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
