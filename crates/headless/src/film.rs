use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use carom_base::{Error, Result, Vec2, unwritten, warn, within};
use carom_canvas::{Frame, check_size};
use carom_game::{Game, GameLoop, Start};
use carom_input::Recording;
use carom_raster::Raster;
use carom_sound::Cue;

use crate::gif::{self, Gif};
use crate::png::{Numbered, Pattern, Still};
use crate::raw::Raw;
use crate::soundtrack::Soundtrack;
use crate::svg::KeptFrames;
use crate::video::{Codec, Video};
use crate::workers::{self, PendingFrame};
use crate::{Sink, Staged};

/// How far a render has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The frames written so far.
    pub done: u64,
    /// The frames in all.
    pub frames: u64,
    /// The frames a second, which for a GIF may be fewer than were asked for.
    pub fps: f64,
}

/// Renders a game with no screen. Frame n shows the time `start` + n / `fps`.
///
/// ```no_run
/// # use carom_headless::Film;
/// # let world = carom_game::World::new(640.0, 480.0);
/// Film::new().seconds(3.0).fps(30.0).save(world, "ball.gif")?;
/// # Ok::<(), carom_base::Error>(())
/// ```
#[must_use]
pub struct Film<'a> {
    start: f64,
    seconds: f64,
    fps: f64,
    scale: f64,
    run: Start,
    progress: Box<dyn FnMut(Progress) + 'a>,
}

impl Default for Film<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Film<'a> {
    /// The lengths that a film may have, and the times it may start at: up to a day.
    pub const SECONDS: RangeInclusive<f64> = 0.0..=86_400.0;
    /// The frame rates that it may have.
    pub const FPS: RangeInclusive<f64> = 0.01..=1000.0;

    /// The first 5 seconds, at 60 frames a second and the game's own size.
    pub fn new() -> Self {
        let (run, progress) = (Start::default(), Box::new(|_| {}));
        Self { start: 0.0, seconds: 5.0, fps: 60.0, scale: 1.0, run, progress }
    }

    /// The time of the first frame, and of a single picture.
    pub fn start(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// Its length. It holds round(`seconds` × `fps`) frames.
    pub fn seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Its frames a second. A GIF gets 50 at most, since browsers slow down a faster one.
    pub fn fps(self, fps: f64) -> Self {
        Self { fps, ..self }
    }

    /// The pixels to one of the game's units.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// The seed of the game's random source.
    pub fn seed(mut self, seed: u64) -> Self {
        self.run.seed = Some(seed);
        self
    }

    /// Plays the game with this input. If that goes differently, a warning on standard error says when.
    pub fn input(mut self, input: Recording) -> Self {
        self.run.input = Some(input);
        self
    }

    /// Calls `progress` before the first frame and after each one.
    pub fn on_progress(self, progress: impl FnMut(Progress) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Writes the kind of file that the name ends in: `.png` or `.svg` (one moment), `%04d.png`
    /// (numbered from 0), `.gif`, or `.mp4` and `.webm`, which have the game's sound and need
    /// the `ffmpeg` program. After an error, an earlier file of that name is as it was.
    pub fn save(self, game: impl Game, path: impl AsRef<Path>) -> Result {
        let game = GameLoop::start(game, &self.run)?;
        save_from(self, game, path.as_ref())
    }

    /// Writes the frames one after another with no header: rows from the top, and for each pixel a
    /// byte each of red, green, blue and alpha, not premultiplied.
    pub fn stream(self, game: impl Game, out: impl Write) -> Result {
        let game = GameLoop::start(game, &self.run)?;
        let pixels = self.check(&game)?;
        let named = |cause| Error::new(format!("can't write the frames: {cause}"));
        self.encode(game, pixels, Ok(Raw(out)), named)
    }

    fn frames(&self) -> u64 {
        (self.seconds * self.fps).round() as u64
    }

    /// Refuses what is out of range, and gives the size of a frame.
    fn check<G: Game>(&self, game: &GameLoop<G>) -> Result<[u16; 2]> {
        within("start", self.start, Self::SECONDS)?;
        within("seconds", self.seconds, Self::SECONDS)?;
        within("fps", self.fps, Self::FPS)?;
        let size = game.frame(1.0).size;
        let largest = f64::from(Frame::LARGEST) / size.x.max(size.y);
        within("at this size, scale", self.scale, 0.001..=largest)?;
        let pixels @ [width, height] = game.frame(self.scale).pixels();
        check_size(width.into(), height.into()).map(|()| pixels)
    }

    fn encode<G: Game>(
        mut self,
        mut game: GameLoop<G>,
        pixels: [u16; 2],
        sink: Result<impl Sink>,
        named: impl Fn(Error) -> Error,
    ) -> Result {
        let (&Self { start, seconds, fps, .. }, mut sink) = (&self, sink.map_err(&named)?);
        let frames = self.frames();
        if frames == 0 {
            let problem = format!("{seconds} seconds at {fps} fps holds no frame; ask for longer");
            return Err(Error::new(problem));
        }
        let mut progress = std::mem::replace(&mut self.progress, Box::new(|_| {}));
        let (mut raster, first) = (Raster::default(), game.frame(self.scale));
        let length = frames as f64 / fps;
        let mut sound = sink.sound_file().map(|file| Soundtrack::new(file, start, length));
        let has_sound = sound.is_some();
        let mut hear = |time, cue| {
            let heard = sound.as_mut().map_or(Ok(()), |sound| sound.cue(time, cue));
            heard.map_err(|cause| named(cause.into()))
        };
        let mut pending = (0..frames).map(|n| {
            let time = start + n as f64 / fps;
            let frame = self.reach(&mut game, time, first, &mut hear, |game, frame| {
                raster.paint_on(pixels, frame, |canvas| game.draw(canvas));
            })?;
            Ok(match frame.kept {
                None => {
                    PendingFrame::Listed(raster.record(frame, |canvas| game.draw(canvas)).clone())
                }
                Some(_) => PendingFrame::Painted(
                    raster.paint_on(pixels, frame, |canvas| game.draw(canvas)).clone(),
                ),
            })
        });
        let mut done = 0;
        progress(Progress { done, frames, fps });
        workers::encode_frames(&mut pending, pixels, &sink.encoder(), &mut |packet| {
            packet.and_then(|packet| sink.push(packet)).map_err(&named)?;
            done += 1;
            progress(Progress { done, frames, fps });
            Ok(())
        })?;
        if has_sound {
            // Sounds may start while the last frame is shown.
            self.reach(&mut game, start + length, first, &mut hear, |_, _| {})?;
        }
        sound.map_or(Ok(()), Soundtrack::finish).map_err(|cause| named(cause.into()))?;
        sink.finish().map_err(named)
    }

    /// Plays on to a time, and gives its frame. On the way, `hear` gets each cue with the time at which its step
    /// starts, and `keep` paints the frames that a game keeps.
    fn reach<G: Game>(
        &self,
        game: &mut GameLoop<G>,
        time: f64,
        first: Frame,
        hear: &mut dyn FnMut(f64, Cue) -> Result,
        mut keep: impl FnMut(&GameLoop<G>, Frame),
    ) -> Result<Frame> {
        // A game that its recording resizes is scaled to fit the film.
        let frame = |game: &GameLoop<G>| {
            let frame = Some(game.frame(self.scale)).filter(|frame| frame.size == first.size);
            let fitted = || game.frame_within(Vec2::from(first.pixels()));
            Frame { fps: self.fps, ..frame.unwrap_or_else(fitted) }
        };
        while game.needs_step(time) {
            if game.settings().keeps_frame {
                keep(game, frame(game));
            }
            let began = game.steps() as f64 / game.settings().rate;
            game.step_towards(time)?;
            game.take_cues().try_for_each(|cue| hear(began, cue))?;
        }
        game.seek(time)?;
        game.take_warnings().for_each(warn);
        Ok(frame(game))
    }
}

/// The files that saving the film under this name would replace.
pub fn replaced_by(film: &Film, path: &Path) -> Vec<PathBuf> {
    let is_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    match Pattern::of(path).filter(|_| is_png) {
        Some(pattern) => pattern.existing(film.frames()),
        None => path.exists().then(|| path.to_owned()).into_iter().collect(),
    }
}

/// [`Film::save`], for a game that is already under way. It isn't a method, so that `carom` doesn't export it.
pub fn save_from<G: Game>(mut film: Film, mut game: GameLoop<G>, path: &Path) -> Result {
    let pixels = film.check(&game)?;
    let clear = game.settings().background.to_rgba()[3] < 255;
    let named = |cause: Error| unwritten(path, cause);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match (ending.to_str(), Pattern::of(path)) {
        (Some("png"), Some(pattern)) => film.encode(game, pixels, Numbered::open(pattern), named),
        (Some("png"), None) => {
            film.seconds = 1.0 / film.fps;
            film.encode(game, pixels, Staged::new(path).map(Still).map_err(Error::from), named)
        }
        (Some("svg"), _) => {
            let file = Staged::new(path).map_err(|cause| unwritten(path, cause))?;
            let (mut raster, first) = (Raster::default(), game.frame(film.scale));
            let mut kept = KeptFrames::default();
            let frame =
                film.reach(&mut game, film.start, first, &mut |_, _| Ok(()), |game, frame| {
                    kept.paint(game, frame, &mut raster);
                })?;
            let document = kept.document(&game, frame, &mut raster);
            document.and_then(|document| Ok(file.write(document.as_bytes())?)).map_err(named)
        }
        (Some("gif"), _) => {
            film.fps = film.fps.min(gif::FASTEST);
            let gif = Gif::open(path, pixels, film.fps, clear);
            film.encode(game, pixels, gif, named)
        }
        (Some(ending @ ("mp4" | "webm")), _) => {
            // Players need even sides, so an odd one shows one more line of the scene.
            let pixels = pixels.map(|side| side.next_multiple_of(2));
            let codec = if ending == "mp4" { Codec::H264 } else { Codec::Vp9 };
            let video = Video::open(path, codec, pixels, film.fps, clear);
            film.encode(game, pixels, video, named)
        }
        _ => {
            Err(named(Error::new("its name must end in .png, .svg, %04d.png, .gif, .mp4 or .webm")))
        }
    }
}
