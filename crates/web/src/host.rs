use std::io::{self, Write};
use std::rc::Rc;

use carom_base::{Error, Result, Vec2, warn};
use carom_canvas::{Frame, Recorder, Widget};
use carom_game::{AnyLoop, Game, GameLoop, Resize, Start, Timeline};
use carom_input::{Event, Interest};
use carom_sound::Mixer;

use crate::encoder::ListEncoder;
use crate::fonts::Fonts;
use crate::imports;

/// The frames of sound in a second. The script has the same number.
const SOUND_RATE: u32 = 48_000;

type Make = Box<dyn FnMut() -> Result<Box<dyn Game>>>;

pub(crate) struct Host {
    make: Make,
    start: Start,
    record: bool,
    timeline: Option<Timeline>,
    screen: Screen,
    mixer: Mixer,
    levels: Vec<[f32; 2]>,
}

struct Screen {
    recorder: Recorder,
    encoder: ListEncoder,
    /// The canvas's pixels. With none, nothing is painted.
    pixels: Vec2,
    /// The pixels to a CSS pixel.
    density: f64,
    /// The number of the kept frame that it shows.
    kept: Option<u64>,
    overlay: bool,
}

impl Host {
    pub fn new(make: Make, start: Start, record: bool) -> Self {
        let fonts = Rc::new(Fonts::default());
        let (recorder, encoder) = (Recorder::new(fonts.clone()), ListEncoder::new(fonts));
        let screen = Screen {
            recorder,
            encoder,
            pixels: Vec2::ZERO,
            density: 1.0,
            kept: None,
            overlay: false,
        };
        let mixer = Mixer::new(SOUND_RATE);
        Self { make, start, record, timeline: None, screen, mixer, levels: Vec::new() }
    }

    pub fn start(&mut self, seed: u64, given: bool, record: bool) -> Result {
        let game = (self.make)()?;
        let (settings, mut start) = (game.settings(), self.start.or_seed(&game, seed));
        start.seed = given.then_some(seed).or(start.seed);
        let mut game = GameLoop::start(game, &start)?;
        let (title, size) = (&settings.title, settings.size);
        let fills = settings.resize == Resize::Fill;
        let tall = settings.tall.filter(|_| !fills).unwrap_or_default();
        imports::settle(title.as_ptr(), title.len(), size.x, size.y, fills, tall.x, tall.y);
        if record || self.record {
            game.record(PageWriter, &[])?;
        }
        (self.timeline, self.mixer) = (Some(Timeline::new(game)), Mixer::new(SOUND_RATE));
        Ok(())
    }

    pub fn send(&mut self, event: Event) -> Result<bool> {
        let timeline = started(&mut self.timeline)?;
        let used = Interest::of(&timeline.present.step().input).in_event(&event);
        timeline.send(event).map(|()| used)
    }

    /// With no time `elapsed`, a moment of the past that is shown stays so.
    pub fn advance(&mut self, elapsed: f64, speed: f64, pixels: Vec2, density: f64) -> Result {
        let (timeline, screen) = (started(&mut self.timeline)?, &mut self.screen);
        (screen.pixels, screen.density, timeline.present.speed) = (pixels, density, speed);
        timeline.fit(pixels)?;
        if elapsed > 0.0 {
            timeline.advance(elapsed, &mut |game| screen.paint(game))?;
        }
        timeline.present.take_warnings().for_each(warn);
        timeline.present.take_cues().for_each(|cue| self.mixer.cue(cue));
        Ok(())
    }

    pub fn shown(&mut self) -> Result<&mut AnyLoop> {
        started(&mut self.timeline).map(Timeline::shown_mut)
    }

    pub fn resume(&mut self) -> Result<&mut Timeline> {
        let timeline = started(&mut self.timeline)?;
        timeline.resume(&mut |game| self.screen.paint(game)).map(|()| timeline)
    }

    pub fn paint(&mut self, overlay: bool) -> Result {
        self.screen.overlay = overlay;
        started(&mut self.timeline).map(|timeline| self.screen.paint(timeline.shown()))
    }

    pub fn seek(&mut self, time: f64) -> Result {
        let game = &mut started(&mut self.timeline)?.present;
        game.seek_keeping(time, |game| self.screen.paint(game))?;
        game.take_cues().for_each(drop);
        Ok(())
    }

    pub fn go_to(&mut self, step: u64) -> Result {
        let timeline = started(&mut self.timeline)?;
        timeline.go_to(step, &mut self.make, &mut |game| self.screen.paint(game))
    }

    pub fn facts(&self) -> [f64; 10] {
        self.timeline.as_ref().map_or([0.0; 10], |timeline| {
            let (game, (first, last)) = (timeline.shown(), timeline.span().into_inner());
            let drags = Interest::of(&game.step().input).in_drags();
            let [over, drags, sounds] =
                [game.is_over(), drags, !self.mixer.is_silent()].map(f64::from);
            let [steps, first, last] = [game.steps(), first, last].map(|steps| steps as f64);
            let (size, behind) = (game.frame_size(), game.is_widget_behind().into());
            [steps, over, drags, sounds, first, last, game.settings().rate, size.x, size.y, behind]
        })
    }

    pub fn hash(&mut self) -> Result<u64> {
        let timeline = started(&mut self.timeline)?;
        timeline.present.record_hash().map(|()| timeline.shown().state_hash())
    }

    pub fn sound(&mut self, frames: usize) -> &[[f32; 2]] {
        self.levels.clear();
        self.levels.resize_with(frames, || self.mixer.frame());
        &self.levels
    }
}

fn started(timeline: &mut Option<Timeline>) -> Result<&mut Timeline> {
    timeline.as_mut().ok_or_else(|| Error::new("the game hasn't started"))
}

impl Screen {
    fn paint(&mut self, game: &AnyLoop) {
        if self.pixels.x * self.pixels.y > 0.0 {
            let frame = game.frame_within(self.pixels);
            // On a kept frame, the overlay would stay.
            let overlay = self.overlay && frame.kept.is_none();
            let frame = Frame { overlay, css_scale: Some(frame.scale / self.density), ..frame };
            let shown = std::mem::replace(&mut self.kept, frame.kept) == frame.kept;
            let list = self.recorder.record(frame, |canvas| {
                if !(shown && frame.follows_another()) {
                    game.draw(canvas);
                    self.encoder.describe(Widget::all(canvas));
                }
            });
            self.encoder.paint(frame, list);
        }
    }
}

struct PageWriter;

impl Write for PageWriter {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        imports::record(lines.as_ptr(), lines.len());
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
