mod recordings;

use std::collections::VecDeque;

use carom_base::{Result, Vec2, gates, within};
use carom_canvas::{Canvas, Frame};
use carom_input::{Event, Header, Queue, Recording, RecordingWriter};
use carom_sound::Cue;

use crate::clock::{Clock, FpsMeter};
use crate::replay::Replay;
use crate::{AnyLoop, Change, Game, Resize, Saved, Settings, Step};

/// The most real time, in seconds, that one frame makes up after a stall.
const CATCH_UP: f64 = 0.25;
/// The seconds between the hashes in a recording.
const HASH_EVERY: f64 = 0.5;

/// What decides a run, apart from the game.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// The seed. Otherwise it is the recording's, or else the game's, or else 0.
    pub seed: Option<u64>,
    /// Input to play before the host's own.
    pub input: Option<Recording>,
    /// What earlier plays saved. Otherwise it is what the recording's play read, or else nothing.
    pub saved: Option<Saved>,
}

impl Start {
    /// With this seed, unless it, its recording or the game decides.
    #[must_use]
    pub fn or_seed(&self, game: &impl Game, seed: u64) -> Self {
        let undecided = self.input.is_none() && game.settings().seed.is_none();
        Self { seed: self.seed.or(undecided.then_some(seed)), ..self.clone() }
    }
}

/// Steps a game at its fixed rate, so that each frame's time falls inside the latest step. It has no
/// clock: a host tells it how much time has passed, and what the player did.
pub struct GameLoop<G> {
    game: G,
    settings: Settings,
    seed: u64,
    /// What was saved as it started.
    saved: Option<Saved>,
    pub(crate) step: Step,
    queue: Queue,
    /// The size that the input so far leads to. A fitted game is drawn at it even before its next
    /// step, which a paused one never takes.
    pub(crate) size: Vec2,
    clock: Clock,
    /// The real time of the present frame.
    time: f64,
    meter: FpsMeter,
    replay: Replay,
    writer: Option<RecordingWriter>,
    warnings: Vec<String>,
    /// Input from an earlier play, each with the steps after which it is sent.
    pub(crate) scheduled: VecDeque<(u64, Event)>,
    /// Its seconds to one of the host's: under 1 in slow motion. The steps are the same.
    pub speed: f64,
}

/// Its start, and what a host may read.
impl<G: Game> GameLoop<G> {
    /// The game at time zero.
    pub fn new(game: G) -> Result<Self> {
        Self::start(game, &Start::default())
    }

    /// The game at time zero, with a seed or a recording.
    pub fn start(game: G, start: &Start) -> Result<Self> {
        Self::start_boxed(game, start).map(|boxed| *boxed)
    }

    /// The same in a box, for a loop that will be moved about. Each move of a bare one adds code to a web page.
    pub fn start_boxed(game: G, start: &Start) -> Result<Box<Self>> {
        let settings = game.settings();
        settings.check_for_host()?;
        let recording = start.input.clone().unwrap_or_default();
        let seed = start.seed.or(recording.seed()).or(settings.seed).unwrap_or(0);
        let (mut step, clock) = (Step::new(settings.size, seed), Clock::new(settings.rate));
        let saved = settings.saves().map(|_| {
            gates::SAVES.assert_open();
            start.saved.clone().unwrap_or_else(|| Header::of(&recording).saved.clone().into())
        });
        step.saves.values.clone_from(&saved);
        let room = Header::of(&recording).size;
        step.size = room.and_then(|room| settings.size_within(room)).unwrap_or(step.size);
        let cut = "the recording's last line was cut off, so it plays up to the line before";
        let empty = (start.input == Some(Recording::default())).then_some("the recording is empty");
        let warnings = recording.is_cut_short().then_some(cut).or(empty).map(String::from);
        let warnings = warnings.into_iter().collect();
        let mut this = Box::new(Self {
            game,
            settings,
            seed,
            saved,
            size: step.size,
            step,
            queue: Queue::default(),
            clock,
            time: 0.0,
            meter: FpsMeter::default(),
            replay: Replay::new(recording),
            writer: None,
            warnings,
            scheduled: VecDeque::new(),
            speed: 1.0,
        });
        this.follow_replay().map(|()| this)
    }

    /// A new game, at the start of this same run.
    pub(crate) fn again(&self, game: G) -> Result<Box<Self>> {
        let input = Some(self.replay.recording.clone());
        let start = Start { seed: Some(self.seed), input, saved: self.saved.clone() };
        let mut again = Self::start_boxed(game, &start)?;
        again.warnings.clear();
        Ok(again)
    }

    /// A copy at the end of the latest step, if the game gives one. Kept frames can't be copied.
    pub(crate) fn checkpoint(&self) -> Option<Box<AnyLoop>> {
        let game = (!self.settings.keeps_frame).then(|| self.game.checkpoint())??;
        let mut step = Step { cues: Vec::new(), toggles_full_screen: false, ..self.step.clone() };
        step.saves.changes.clear();
        Some(Box::new(GameLoop {
            game,
            settings: self.settings.clone(),
            seed: self.seed,
            saved: self.saved.clone(),
            step,
            queue: self.queue.clone(),
            size: self.size,
            clock: self.clock,
            time: self.clock.now(),
            meter: self.meter,
            replay: self.replay.clone(),
            writer: None,
            warnings: Vec::new(),
            scheduled: VecDeque::new(),
            speed: self.speed,
        }))
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to change.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// What the game asked for.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What the game was told at the latest step.
    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// The real time of the present frame.
    pub(crate) fn frame_time(&self) -> f64 {
        self.time
    }

    /// Whether a widget has been worked by the host and is yet to hear of it, so that it shows an old value.
    pub fn is_widget_behind(&self) -> bool {
        self.queue.has_widget_press()
    }

    /// Whether it has been sent anything that no step has seen yet.
    pub fn has_waiting_input(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether the game has quit.
    pub fn is_over(&self) -> bool {
        self.step.over
    }

    /// The sounds started and stopped since this was last called.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.step.cues.drain(..)
    }

    /// What it has saved or erased since this was last called.
    pub fn take_saves(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.step.saves.changes)
    }

    /// Whether it has asked to start or stop filling the screen since this was last called.
    pub fn take_full_screen_toggle(&mut self) -> bool {
        std::mem::take(&mut self.step.toggles_full_screen)
    }

    /// The present frame, at `scale` pixels to a unit.
    pub fn frame(&self, scale: f64) -> Frame {
        let kept = self.settings.keeps_frame.then_some(self.clock.steps);
        let time = self.clock.game_time(kept.map_or(self.time, |_| self.clock.now()));
        let (size, background) = (self.frame_size(), self.settings.background);
        Frame { size, scale, time, fps: self.meter.fps, background, kept, ..Frame::default() }
    }

    /// The present frame, as large as fits in so many pixels.
    pub fn frame_within(&self, pixels: Vec2) -> Frame {
        let size = self.frame_size();
        let scale = (pixels.x / size.x).min(pixels.y / size.y);
        // A page's pixels are a product, which may fall just short of a whole number.
        let whole = (scale + 1e-5).floor();
        let is_whole =
            self.settings.pixel_art && self.settings.resize == Resize::Fit && whole > 0.0;
        self.frame(if is_whole { whole } else { scale })
    }

    /// The size of the present frame, in the canvas's units.
    pub fn frame_size(&self) -> Vec2 {
        if self.settings.resize == Resize::Fill { self.step.size } else { self.size }
    }

    /// The size that suits this room, if it has another now and can be told so.
    pub(crate) fn better_size(&self, room: Vec2) -> Option<Vec2> {
        self.settings.size_within(room).filter(|&size| self.replay.is_over() && size != self.size)
    }

    /// Draws the present frame.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.set_image_smoothing(!self.settings.pixel_art);
        self.game.draw(canvas);
    }
}

/// Its steps.
impl<G: Game> GameLoop<G> {
    /// Gives the next step an event, unless a recording is still playing.
    pub fn send(&mut self, event: Event) -> Result {
        if self.replay.is_over() { self.enqueue(event) } else { Ok(()) }
    }

    fn enqueue(&mut self, event: Event) -> Result {
        let Event::Resize(room) = event else { return self.queue.push(event) };
        let Some(size) = self.settings.size_within(room) else { return Ok(()) };
        self.queue.push(Event::Resize(size)).map(|()| self.size = size)
    }

    /// Moves on to a frame that comes `elapsed` real seconds after the one before.
    pub fn advance(&mut self, elapsed: f64) -> Result {
        self.advance_keeping(elapsed, |_| {})
    }

    /// The same, with `paint` as in [`seek_keeping`](Self::seek_keeping).
    pub fn advance_keeping(&mut self, elapsed: f64, paint: impl FnMut(&Self)) -> Result {
        self.meter.count(elapsed);
        self.seek_keeping(self.time + elapsed.clamp(0.0, CATCH_UP) * self.speed, paint)
    }

    /// Moves on to the frame at `time`, however many steps that takes.
    pub fn seek(&mut self, time: f64) -> Result {
        self.seek_keeping(time, |_| {})
    }

    /// The same. If the game keeps its frames, `paint` must paint each one that is passed on the way.
    pub fn seek_keeping(&mut self, time: f64, mut paint: impl FnMut(&Self)) -> Result {
        loop {
            if self.settings.keeps_frame && self.needs_step(time) {
                paint(self);
            }
            if !self.step_towards(time)? {
                return Ok(());
            }
        }
    }

    /// Whether the frame at `time` needs another step.
    pub fn needs_step(&self, time: f64) -> bool {
        !self.clock.has_reached(time) && !self.is_over()
    }

    /// Takes the next step if the frame at `time` needs it, and says whether it did.
    pub fn step_towards(&mut self, time: f64) -> Result<bool> {
        let needed = self.needs_step(time);
        if needed {
            self.take_step()?;
        }
        self.time = if self.is_over() { self.clock.now() } else { self.time.max(time) };
        Ok(needed)
    }

    fn take_step(&mut self) -> Result {
        while let Some((_, event)) =
            self.scheduled.pop_front_if(|(after, _)| *after <= self.clock.steps)
        {
            self.send(event)?;
        }
        let Self { step, clock, .. } = self;
        self.queue.feed(&mut step.input);
        for event in step.input.events() {
            if let Event::Resize(size) = event {
                step.size = *size;
            }
        }
        // The events are written first, so that a recording holds what led to a crash.
        if let Some(writer) = &mut self.writer {
            writer.events(clock.now(), step.input.events())?;
        }
        (step.time, step.dt) = clock.tick(if step.paused { 0.0 } else { step.time_scale });
        self.game.update(step)?;
        within("the time scale", step.time_scale, 0.0..=1000.0)?;
        if clock.steps.is_multiple_of((self.settings.rate * HASH_EVERY).ceil() as u64) {
            self.record_hash()?;
        }
        self.follow_replay()
    }
}
