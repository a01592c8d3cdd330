use carom_base::{Result, Vec2, gates, warn};
use carom_game::{AnyLoop, Change, Game, GameLoop, Start, Timeline};
use carom_input::{Event, Interest, LineSink, Mouse, WIDGET_POINTER};
use carom_sound::SharedMixer;

use crate::held::Held;
use crate::{Clip, Tool, Tools};

/// Makes the game: to start, to start over, and to rewind one that gives no checkpoints.
pub type Make<'a> = Box<dyn FnMut() -> Result<Box<dyn Game>> + 'a>;

/// What a runtime needs of its platform.
pub trait Shell {
    /// A new seed, for a game that has none.
    fn seed(&mut self) -> u64;

    /// Where the play that is starting is to be recorded, if anywhere.
    fn recording(&mut self) -> Result<Option<LineSink>>;

    /// The values of a scene that were replaced, which its recordings hold.
    fn overrides(&self) -> &[(String, String)];

    /// What earlier plays have saved under this name.
    fn load(&mut self, name: &str) -> Result<Vec<(String, String)>>;

    /// Changes some of that, all at once.
    fn save(&mut self, name: &str, changes: &[Change]) -> Result;

    /// Paints a frame that the game keeps, as in [`GameLoop::seek_keeping`].
    fn keep(&mut self, game: &AnyLoop);

    /// Whether the latest frame has a slider or a button here.
    fn has_widget_at(&self, at: Vec2) -> bool;
}

/// What came of an event or a tool, and what it leaves for the shell to do.
// Shared with the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing wanted it, so the platform may have it.
    Unused,
    /// The game or a tool took it.
    Used,
    /// The frame is to be saved.
    Picture,
    /// The [clip](Runtime::clip) is to be saved.
    Gif,
}

/// A game that is being played.
///
/// While it is paused or rests, the game hears nothing. When it next moves, or starts over, it is told what
/// the player then holds.
pub struct Runtime<'a, S> {
    /// Its platform.
    pub shell: S,
    make: Make<'a>,
    start: Start,
    timeline: Timeline,
    tools: Tools,
    mixer: SharedMixer,
    /// What the player holds, and what the game has been told that they do.
    held: Held,
    told: Held,
    /// What the game before had asked about, which stands in until this one takes a step.
    earlier_interest: Interest,
    /// The room for the game, in the platform's units.
    room: Vec2,
    is_resting: bool,
    /// Whether it has started over since the latest frame.
    is_fresh: bool,
    /// The pointer that is working a widget of the paused game.
    working: Option<u32>,
    /// Whether that has done something which the game needs a step to hear of.
    owes_step: bool,
    /// Whether the latest save failed, and the player has been told.
    is_unsaved: bool,
    full_screen_toggles: u32,
}

/// Its start, and what a shell may read.
impl<'a, S: Shell> Runtime<'a, S> {
    /// Makes the game, and starts it.
    pub fn new(mut shell: S, mut make: Make<'a>, start: Start) -> Result<Self> {
        Ok(Self {
            timeline: begin(&mut shell, &mut make, &start)?,
            shell,
            make,
            start,
            tools: Tools::default(),
            mixer: SharedMixer::default(),
            held: Held::default(),
            told: Held::default(),
            earlier_interest: Interest::default(),
            room: Vec2::ZERO,
            is_resting: false,
            is_fresh: false,
            working: None,
            owes_step: false,
            is_unsaved: false,
            full_screen_toggles: 0,
        })
    }

    /// Makes the game again, in a new recording. It stays paused, unless it had quit.
    pub fn restart(&mut self) -> Result {
        self.write_saves();
        self.end_recording()?;
        let timeline = begin(&mut self.shell, &mut self.make, &self.start)?;
        self.earlier_interest = self.interest().clone();
        self.tools.paused &= !self.timeline.shown().is_over();
        (self.timeline, self.told, self.is_fresh) = (timeline, Held::default(), true);
        self.mixer.lock().clear();
        self.timeline.fit(self.room)
    }

    /// Adds the present state to the recording, if one is being made.
    pub fn end_recording(&mut self) -> Result {
        self.timeline.present.record_hash()
    }

    /// Writes what the game has saved. A play that began with a recording writes nothing, since what it read is that
    /// recording's. A failure stops nothing.
    pub fn write_saves(&mut self) {
        let game = &mut self.timeline.present;
        let changes = game.take_saves();
        let Some(name) = game.settings().saves() else { return };
        gates::SAVES.assert_open();
        if !changes.is_empty() && self.start.input.is_none() {
            let failure = self.shell.save(name, &changes).err();
            let was_told = std::mem::replace(&mut self.is_unsaved, failure.is_some());
            failure.filter(|_| !was_told).into_iter().for_each(warn);
        }
    }

    /// How often a game has asked to start or stop filling the screen.
    pub fn full_screen_toggles(&self) -> u32 {
        self.full_screen_toggles
    }

    /// The play, and its past.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The game at the moment that is shown, for what must change it to read it. Its run must stay as it is.
    pub fn shown_mut(&mut self) -> &mut AnyLoop {
        self.timeline.shown_mut()
    }

    /// What a shell paints with: itself, the play and the tools.
    pub fn parts(&mut self) -> (&mut S, &Timeline, &Tools) {
        (&mut self.shell, &self.timeline, &self.tools)
    }

    /// How the tools stand.
    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    /// What is sounding.
    pub fn mixer(&self) -> &SharedMixer {
        &self.mixer
    }

    /// What the game has asked its input about.
    pub fn interest(&self) -> &Interest {
        let game = &self.timeline.present;
        if game.steps() == 0 { &self.earlier_interest } else { Interest::of(&game.step().input) }
    }

    /// Whether a frame would do anything, even with no more input.
    pub fn needs_frames(&self) -> bool {
        let plays = !self.is_still() && !self.timeline.shown().is_over();
        plays || self.owes_step || self.tools.is_winding() || !self.mixer.lock().is_silent()
    }

    /// The seconds up to the moment that is shown.
    pub fn clip(&mut self) -> Result<Clip> {
        Clip::of(&self.timeline, &mut self.make)
    }

    fn is_still(&self) -> bool {
        self.tools.paused || self.is_resting
    }
}

/// Input.
impl<S: Shell> Runtime<'_, S> {
    /// Takes what the player did. The game gets the tools' keys too, and one that it has asked about is its alone.
    pub fn send(&mut self, event: Event) -> Result<Outcome> {
        let is_wanted = self.interest().in_event(&event);
        let tool = Tool::of(&event, self.held.has_modifier()).filter(|_| !is_wanted);
        self.tools.follow(&event, tool);
        let is_heard = !self.is_resting && (self.works_widget(&event) || !self.tools.paused);
        if is_heard {
            self.owes_step |= self.tools.paused;
            self.resume()?;
            self.tell(event.clone())?;
        }
        self.held.follow(&event);
        // A key may be held for the steps of a paused game, but a wheel can't.
        let is_kept = is_heard || !(self.is_resting || matches!(event, Event::Wheel(_)));
        let outcome = if is_wanted && is_kept { Outcome::Used } else { Outcome::Unused };
        tool.map_or(Ok(outcome), |tool| self.work(tool))
    }

    /// Gives the game an event from a program, whatever the tools are doing.
    pub fn feed(&mut self, event: Event) -> Result {
        self.resume()?;
        self.timeline.send(event)
    }

    /// Whether something has taken this touch, which otherwise scrolls a page. A browser can't wait for the
    /// answer, so the steps that hear of the touch are taken now.
    pub fn claims(&mut self, pointer: u32) -> Result<bool> {
        if self.is_still() {
            return Ok(self.working == Some(pointer));
        }
        // A second finger's press waits a step for the first's.
        for _ in 0..2 {
            let game = &self.timeline.present;
            if game.has_waiting_input() {
                self.seek((game.steps() as f64 + 1e-3) / game.settings().rate)?;
            }
        }
        Ok(Interest::follows(&self.timeline.present.step().input, pointer))
    }

    /// Says how much room the game has, in CSS pixels or the desktop's units.
    pub fn fit(&mut self, room: Vec2) -> Result {
        self.room = room;
        self.timeline.fit(room)
    }

    /// Says whether nobody is watching. It then stands still and takes no input, but for the tools' keys.
    pub fn rest(&mut self, is_resting: bool) {
        self.is_resting = is_resting;
    }

    /// Makes the moment that is shown the present, and tells the game what the player now holds.
    pub fn resume(&mut self) -> Result {
        let end = self.timeline.present.steps();
        self.timeline.resume(&mut |game| self.shell.keep(game))?;
        if self.timeline.present.steps() < end {
            self.told = Held::default();
        }
        self.held.since(&self.told).into_iter().try_for_each(|event| self.tell(event))
    }

    fn tell(&mut self, event: Event) -> Result {
        self.told.follow(&event);
        self.timeline.send(event)
    }

    /// Follows a pointer from its press on a widget of the paused game, and says whether this event is part of that.
    fn works_widget(&mut self, event: &Event) -> bool {
        match *event {
            Event::PointerDown { id, at, button: Mouse::Left } if self.tools.paused => {
                let works = id == WIDGET_POINTER || self.shell.has_widget_at(at);
                self.working = works.then_some(id).or(self.working);
                works
            }
            Event::PointerMove { id, .. } => self.working == Some(id),
            Event::PointerUp { id, .. } | Event::PointerLeave { id } => {
                self.working.take_if(|working| *working == id).is_some()
            }
            _ => false,
        }
    }
}

/// Time, and the tools.
impl<S: Shell> Runtime<'_, S> {
    /// Moves on to a frame that comes so many seconds after the one before.
    pub fn advance(&mut self, elapsed: f64) -> Result {
        if let Some(by) = self.tools.wind(elapsed) {
            self.wind(by)?;
        } else if elapsed > 0.0 && std::mem::take(&mut self.owes_step) && self.tools.paused {
            self.wind(1)?;
        }
        // A new game has its first frame at time zero, however long it took to make.
        if elapsed > 0.0 && !std::mem::take(&mut self.is_fresh) && !self.is_still() {
            self.resume()?;
            self.timeline.present.speed = self.tools.speed();
            let played = self.timeline.advance(elapsed, &mut |game| self.shell.keep(game));
            played.inspect_err(|_| self.write_saves())?;
        }
        self.write_saves();
        let (is_still, game) = (self.is_still(), &mut self.timeline.present);
        self.full_screen_toggles += u32::from(game.take_full_screen_toggle());
        game.take_warnings().for_each(warn);
        let mut mixer = self.mixer.lock();
        mixer.hold_loops(is_still || game.is_over());
        for cue in game.take_cues() {
            gates::CUES.assert_open();
            mixer.cue(cue);
        }
        Ok(())
    }

    /// Moves the present on to the frame at `time`, however many steps that takes.
    pub fn seek(&mut self, time: f64) -> Result {
        self.timeline.present.seek_keeping(time, |game| self.shell.keep(game))
    }

    /// Does what a tool's key does.
    pub fn work(&mut self, tool: Tool) -> Result<Outcome> {
        match tool {
            Tool::Pause => self.set_paused(!self.is_paused())?,
            Tool::Back | Tool::Forward => self.wind(tool.way())?,
            Tool::Slow => self.tools.slow_down(),
            Tool::Restart => self.restart()?,
            Tool::Overlay => self.tools.overlay ^= true,
            Tool::Picture => return Ok(Outcome::Picture),
            Tool::Gif => return Ok(Outcome::Gif),
            Tool::Help => self.tools.help ^= true,
        }
        Ok(Outcome::Used)
    }

    /// Whether it has been paused, or has quit.
    pub fn is_paused(&self) -> bool {
        self.tools.paused || self.timeline.shown().is_over()
    }

    /// Pauses, or plays on from the moment that is shown. A game that has quit can only start over.
    pub fn set_paused(&mut self, paused: bool) -> Result {
        self.tools.paused = paused;
        match paused {
            true => Ok(()),
            false if self.timeline.shown().is_over() => self.restart(),
            false => self.resume(),
        }
    }

    /// Pauses, and shows the end of this step. One beyond the present is taken.
    pub fn go_to(&mut self, step: u64) -> Result {
        self.tools.paused = true;
        if step > self.timeline.present.steps() && self.timeline.is_at_present() {
            self.resume()?;
        }
        self.timeline.go_to(step, &mut self.make, &mut |game| self.shell.keep(game))
    }

    fn wind(&mut self, by: i64) -> Result {
        self.go_to(self.timeline.shown().steps().saturating_add_signed(by))
    }
}

fn begin(shell: &mut impl Shell, make: &mut Make, start: &Start) -> Result<Timeline> {
    let game = make()?;
    let (mut start, settings) = (start.or_seed(&game, shell.seed()), game.settings());
    if let Some(name) = settings.saves().filter(|_| start.input.is_none()) {
        gates::SAVES.assert_open();
        settings.check_for_host()?;
        start.saved = Some(shell.load(name)?.into());
    }
    let mut game = GameLoop::start_boxed(game, &start)?;
    if let Some(out) = shell.recording()? {
        game.record(out, shell.overrides())?;
    }
    Ok(Timeline::new(game))
}
