use std::io::{self, Write};
use std::rc::Rc;

use carom_base::{Error, Result, Vec2, warn};
use carom_canvas::{Frame, Recorder};
use carom_game::{Game, GameLoop, Resize, Start};
use carom_input::{Event, Interest};
use carom_sound::Mixer;

use crate::imports;
use crate::lettering::Fonts;
use crate::script::Script;

/// The frames of sound in a second. The script has the same number.
const SOUND_RATE: u32 = 48_000;

type Make = Box<dyn FnMut() -> Result<Box<dyn Game>>>;
type Loop = GameLoop<Box<dyn Game>>;

pub(crate) struct Host {
    make: Make,
    start: Start,
    record: bool,
    game: Option<Loop>,
    screen: Screen,
    mixer: Mixer,
    levels: Vec<[f32; 2]>,
}

struct Screen {
    recorder: Recorder,
    script: Script,
    /// The canvas's pixels. With none, nothing is painted.
    pixels: Vec2,
    /// The number of the kept frame that it shows.
    kept: Option<u64>,
}

impl Host {
    pub fn new(make: Make, start: Start, record: bool) -> Self {
        let fonts = Rc::new(Fonts::default());
        let (recorder, script) = (Recorder::new(fonts.clone()), Script::new(fonts));
        let screen = Screen { recorder, script, pixels: Vec2::ZERO, kept: None };
        let mixer = Mixer::new(SOUND_RATE);
        Self { make, start, record, game: None, screen, mixer, levels: Vec::new() }
    }

    pub fn start(&mut self, seed: u64, given: bool, record: bool) -> Result {
        let (game, mut start) = ((self.make)()?, self.start.clone());
        let settings = game.settings();
        if given || (start.seed.or(settings.seed).is_none() && start.input.is_none()) {
            start.seed = Some(seed);
        }
        let mut game = GameLoop::start(game, &start)?;
        let (title, size) = (&settings.title, settings.size);
        imports::settle(
            title.as_ptr(),
            title.len(),
            size.x,
            size.y,
            settings.resize == Resize::Fill,
        );
        if record || self.record {
            game.record(Tape, &[])?;
        }
        (self.game, self.mixer) = (Some(game), Mixer::new(SOUND_RATE));
        Ok(())
    }

    pub fn send(&mut self, event: Event) -> Result<bool> {
        let game = started(&mut self.game)?;
        let used = Interest::of(&game.step().input).in_event(&event);
        game.send(event).map(|()| used)
    }

    pub fn frame(&mut self, elapsed: f64, pixels: Vec2) -> Result {
        let (game, screen) = (started(&mut self.game)?, &mut self.screen);
        screen.pixels = pixels;
        game.advance_keeping(elapsed, |game| screen.paint(game))?;
        screen.paint(game);
        game.take_warnings().for_each(warn);
        game.take_cues().for_each(|cue| self.mixer.cue(cue));
        Ok(())
    }

    pub fn seek(&mut self, time: f64) -> Result {
        let game = started(&mut self.game)?;
        game.seek_keeping(time, |game| self.screen.paint(game))?;
        game.take_cues().for_each(drop);
        Ok(())
    }

    pub fn facts(&self) -> [f64; 4] {
        self.game.as_ref().map_or([0.0; 4], |game| {
            let drags = Interest::of(&game.step().input).in_drags();
            let [over, drags, sounds] =
                [game.is_over(), drags, !self.mixer.is_silent()].map(f64::from);
            [game.steps() as f64, over, drags, sounds]
        })
    }

    pub fn hash(&mut self) -> Result<u64> {
        let game = started(&mut self.game)?;
        game.record_hash().map(|()| game.state_hash())
    }

    pub fn sound(&mut self, frames: usize) -> &[[f32; 2]] {
        self.levels.clear();
        self.levels.resize_with(frames, || self.mixer.frame());
        &self.levels
    }
}

fn started(game: &mut Option<Loop>) -> Result<&mut Loop> {
    game.as_mut().ok_or_else(|| Error::new("the game hasn't started"))
}

impl Screen {
    fn paint(&mut self, game: &Loop) {
        if self.pixels.x * self.pixels.y > 0.0 {
            let frame: Frame = game.frame_within(self.pixels);
            let shown = std::mem::replace(&mut self.kept, frame.kept) == frame.kept;
            let list = self.recorder.record(frame, |canvas| {
                if !(shown && frame.follows_another()) {
                    game.draw(canvas);
                }
            });
            self.script.paint(frame, list);
        }
    }
}

struct Tape;

impl Write for Tape {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        imports::tape(lines.as_ptr(), lines.len());
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
