use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::path::Path;

use carom_base::{Error, Result, Vec2, unwritten, within};
use carom_canvas::list::{Command, Figure};
use carom_canvas::{Frame, Image};
use carom_game::{Game, GameLoop, Start};
use carom_input::{Event, Key, Mouse, Recording, line_sink};
use carom_raster::Raster;
use carom_sound::{Cue, Sound};

use crate::svg::KeptFrames;
use crate::{Film, Staged, png, svg};

/// Plays a game with no window, for its tests. Input waits for the steps that follow it.
///
/// ```
/// # use carom_headless::Headless;
/// # use carom_input::Key;
/// # let game = carom_game::World::new(640.0, 480.0);
/// let mut play = Headless::new(game)?;
/// play.click((320, 240)).hold(Key::Up).advance(0.5)?;
/// assert_eq!(play.picture()?.width(), 640);
/// # Ok::<(), carom_base::Error>(())
/// ```
pub struct Headless<G> {
    game: GameLoop<G>,
    /// The input to come. Each step takes the events up to the next `None`.
    pending: VecDeque<Option<Event>>,
    /// The seconds asked for so far.
    time: f64,
    cues: Vec<Cue>,
    raster: Raster,
    kept: KeptFrames,
}

/// Starting, and moving on.
impl<G: Game> Headless<G> {
    /// The game at time zero, with its own seed or else 0.
    pub fn new(game: G) -> Result<Self> {
        Self::start(game, &Start::default())
    }

    /// The game at time zero, with this seed.
    pub fn with_seed(game: G, seed: u64) -> Result<Self> {
        Self::start(game, &Start { seed: Some(seed), ..Start::default() })
    }

    /// The game at time zero, as if earlier plays had saved these keys and values. A test never touches the
    /// player's own saves.
    pub fn with_saves(
        game: G,
        saves: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Result<Self> {
        let saved = saves.into_iter().map(|(key, value)| (key.to_string(), value.to_string()));
        Self::start(game, &Start { saved: Some(Vec::from_iter(saved).into()), ..Start::default() })
    }

    /// The game after a whole recording, or an error that says when it began to go differently.
    pub fn replay(game: G, recording: &Recording) -> Result<Self> {
        let mut play =
            Self::start(game, &Start { input: Some(recording.clone()), ..Start::default() })?;
        play.advance(recording.seconds())?;
        play.game.divergence().cloned().map_or(Ok(play), Err)
    }

    fn start(game: G, start: &Start) -> Result<Self> {
        Ok(Self {
            game: GameLoop::start(game, start)?,
            pending: VecDeque::new(),
            time: 0.0,
            cues: Vec::new(),
            raster: Raster::default(),
            kept: KeptFrames::default(),
        })
    }

    /// Writes the play to a file from its first step on, as `--record` does.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<&mut Self> {
        let path = path.as_ref();
        if self.game.steps() > 0 {
            return Err(Error::new("a recording must start before the first step"));
        }
        let file = File::create(path).map_err(|cause| unwritten(path, cause))?;
        self.game.record(line_sink(file), &[]).map(|()| self)
    }

    /// Takes one step.
    pub fn step(&mut self) -> Result<&mut Self> {
        let rate = self.game.settings().rate;
        self.seek((self.game.steps() + 1) as f64 / rate)
    }

    /// Plays on for so many real seconds, up to a day.
    pub fn advance(&mut self, seconds: f64) -> Result<&mut Self> {
        within("the time to advance", seconds, Film::SECONDS)?;
        self.seek(self.time + seconds)
    }

    fn seek(&mut self, time: f64) -> Result<&mut Self> {
        self.time = time;
        while self.game.needs_step(time) {
            while let Some(Some(event)) = self.pending.pop_front() {
                self.game.send(event)?;
            }
            if self.game.settings().keeps_frame {
                self.kept.paint(&self.game, frame(&self.game), &mut self.raster);
            }
            self.game.step_towards(time)?;
        }
        self.cues.extend(self.game.take_cues());
        self.game.seek(time)?;
        self.game.record_hash().map(|()| self)
    }
}

/// Input.
impl<G: Game> Headless<G> {
    /// Sends any event. If its numbers are out of range, the next step fails.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.pending.push_back(Some(event));
        self
    }

    /// Moves the mouse.
    pub fn point(&mut self, at: impl Into<Vec2>) -> &mut Self {
        self.send(Event::PointerMove { id: 0, at: at.into() })
    }

    /// Presses and releases the left button there.
    pub fn click(&mut self, at: impl Into<Vec2>) -> &mut Self {
        let (id, at, button) = (0, at.into(), Mouse::Left);
        self.send(Event::PointerDown { id, at, button }).send(Event::PointerUp { id, at, button })
    }

    /// Presses the left button, moves and releases it, in three steps.
    pub fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> &mut Self {
        let (id, at, button) = (0, to.into(), Mouse::Left);
        self.send(Event::PointerDown { id, at: from.into(), button }).pending.push_back(None);
        self.point(at).pending.push_back(None);
        self.send(Event::PointerUp { id, at, button })
    }

    /// Presses and releases a key.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.hold(key).release(key)
    }

    /// Presses a key, and keeps it down.
    pub fn hold(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyDown(key))
    }

    /// Releases a key.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyUp(key))
    }

    /// Types text, with no key pressed.
    pub fn type_text(&mut self, text: impl Into<String>) -> &mut Self {
        self.send(Event::Text(text.into()))
    }
}

/// What came of it.
impl<G: Game> Headless<G> {
    /// The game.
    pub fn game(&self) -> &G {
        self.game.game()
    }

    /// The game, to set up a test. A recording doesn't hold such changes.
    pub fn game_mut(&mut self) -> &mut G {
        self.game.game_mut()
    }

    /// Whether the game has quit.
    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// The digest of its state that recordings hold.
    pub fn state_hash(&self) -> u64 {
        self.game.state_hash()
    }

    /// The keys and values that it has saved, with those that it started with. They can start the next play.
    pub fn saves(&self) -> Vec<(&str, &str)> {
        self.game.step().saves_for_host().iter().map(|(key, value)| (&**key, &**value)).collect()
    }

    /// Every sound that has been started or stopped, in order.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// How often this sound has been started.
    pub fn times_played(&self, sound: &Sound) -> usize {
        self.cues.iter().filter(|cue| matches!(cue, Cue::Play(played) if played == sound)).count()
    }

    /// Each line of text that the game now draws, in order.
    pub fn texts(&mut self) -> Vec<String> {
        let list = self.raster.record(frame(&self.game), |canvas| self.game.draw(canvas));
        let line = |command: &Command| match command {
            Command::Paint(Figure::Text(text, ..), ..) => Some(list.text[text.clone()].to_owned()),
            _ => None,
        };
        list.commands.iter().filter_map(line).collect()
    }

    /// What the game now shows, at one pixel to a unit.
    pub fn picture(&mut self) -> Result<Image> {
        self.raster.paint(frame(&self.game), |canvas| self.game.draw(canvas)).to_image()
    }

    /// What the game now shows, as an SVG document.
    pub fn svg(&mut self) -> Result<String> {
        self.kept.document(&self.game, frame(&self.game), &mut self.raster)
    }

    /// Writes what it shows to a file: SVG if the name ends in `.svg`, and otherwise PNG.
    pub fn save_picture(&mut self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let mut save = || {
            if svg::is_named(path) {
                return Ok(Staged::new(path)?.write(self.svg()?.as_bytes())?);
            }
            png::save(self.raster.paint(frame(&self.game), |canvas| self.game.draw(canvas)), path)
        };
        save().map_err(|cause| unwritten(path, cause))
    }
}

/// The present frame, as if there were one for each step.
fn frame<G: Game>(game: &GameLoop<G>) -> Frame {
    Frame { fps: game.settings().rate, ..game.frame(1.0) }
}
