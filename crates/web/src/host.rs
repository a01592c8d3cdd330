use carom_base::page::{offered_text, pairs};
use carom_base::{Result, Vec2};
use carom_game::Start;
use carom_input::numbered_event;
use carom_runtime::{Clip, Make, Outcome, Runtime, Tool};

use crate::message::Message;
use crate::shell::{PageShell, Surface};
use crate::{PageRuntime, Presenter, imports};

carom_base::numbered! {
    /// What the script asks of a play. Each comes with up to five numbers, and is answered with one.
    // Shared with the script.
    pub(crate) enum Request {
        /// Starts it: whether it is recorded, whether it is given a seed, and that seed's high and low halves. A
        /// scene's replaced values are on offer.
        Start,
        /// The player's event, as `numbered_event` takes it. The answer is an `Outcome`.
        Send,
        /// A program's event, which no tool takes. The answer is whether Carom has its key or button.
        Feed,
        /// Whether the touch with this id is the game's.
        Claims,
        /// The canvas's width and height in CSS pixels, and its pixels to one of those.
        Fit,
        /// Whether nobody is watching.
        Rest,
        /// Whether to stand still.
        Pause,
        /// Works this `Tool`. The answer is an `Outcome`.
        Work,
        /// Shows the end of this step.
        GoTo,
        /// Moves on by so many seconds.
        Advance,
        /// Moves on to this time. An error is wanted if a replay goes differently, where the second number says so.
        Seek,
        Paint,
        /// Tells the digest of the state, which is also added to the recording.
        Hash,
        /// The address of so many more frames of sound, as left and right levels.
        Sound,
        /// Begins a GIF, and paints a frame of its size. The answer is how many frames it has.
        Clip,
        /// Paints its frame of this number. They come in order.
        ClipFrame,
    }
}

/// A game that the script is yet to start.
pub(crate) struct Plan {
    pub make: Make<'static>,
    pub start: Start,
    pub records: bool,
    pub presenter: Box<dyn Presenter>,
}

/// Answers the script's requests for one game.
pub(crate) struct Host {
    pub runtime: PageRuntime,
    clip: Option<(Clip, Surface)>,
    levels: Vec<[f32; 2]>,
}

impl Host {
    pub fn start(mut plan: Plan, [records, is_seeded, high, low, _]: [f64; 5]) -> Result<Self> {
        let seed = (is_seeded > 0.0).then_some((high as u64) << 32 | low as u64);
        plan.start.seed = seed.or(plan.start.seed);
        let mut overrides = pairs(&offered_text());
        overrides.retain(|(key, _)| key != "seed");
        let (presenter, records) = (plan.presenter, plan.records || records > 0.0);
        let shell = PageShell { presenter, surface: Surface::default(), records, overrides };
        let runtime = Runtime::new(shell, plan.make, plan.start)?;
        Ok(Self { runtime, clip: None, levels: Vec::new() })
    }

    pub fn answer(&mut self, request: Request, numbers @ [a, b, c, ..]: [f64; 5]) -> Result<f64> {
        let (runtime, number) = (&mut self.runtime, |outcome: Outcome| f64::from(outcome as u8));
        match request {
            Request::Start => {}
            Request::Send => {
                let event = numbered_event(numbers, offered_text());
                return event.map_or(Ok(Outcome::Unused), |event| runtime.send(event)).map(number);
            }
            Request::Feed => {
                let event = numbered_event(numbers, offered_text());
                return event.map_or(Ok(0.0), |event| runtime.feed(event).map(|()| 1.0));
            }
            Request::Claims => return runtime.claims(a as u32).map(f64::from),
            Request::Fit => {
                let (surface, room) = (&mut runtime.shell.surface, Vec2::new(a, b));
                (surface.pixels, surface.density) = (room * c, Some(c));
                runtime.fit(room)?;
            }
            Request::Rest => runtime.rest(a > 0.0),
            Request::Pause => runtime.set_paused(a > 0.0)?,
            Request::Work => return runtime.work(Tool::numbered(a as usize)?).map(number),
            Request::GoTo => runtime.go_to(a as u64)?,
            Request::Advance => runtime.advance(a)?,
            Request::Seek => {
                runtime.seek(a)?;
                runtime.write_saves();
                let game = runtime.shown_mut();
                game.take_cues().for_each(drop);
                game.divergence().filter(|_| b > 0.0).map_or(Ok(()), |it| Err(it.clone()))?;
            }
            Request::Paint => {
                let (shell, timeline, tools) = runtime.parts();
                shell.surface.paint(&mut *shell.presenter, timeline.shown(), tools.overlay);
            }
            Request::Hash => {
                runtime.end_recording()?;
                let mut message = Message::default();
                message.words(&format!("{:016x}", runtime.timeline().shown().state_hash()));
                message.send(imports::hash);
            }
            Request::Sound => {
                let mut mixer = runtime.mixer().lock();
                self.levels.clear();
                self.levels.resize_with(a as usize, || mixer.frame());
                return Ok(self.levels.as_ptr().addr() as f64);
            }
            Request::Clip => {
                let (clip, (shell, timeline, _)) = (runtime.clip()?, runtime.parts());
                let size = timeline.shown().frame_size();
                let surface = || Surface { pixels: size * Clip::scale(size), ..Surface::default() };
                surface().paint(&mut *shell.presenter, timeline.shown(), false);
                return Ok(self.clip.insert((clip, surface())).0.frames.into());
            }
            Request::ClipFrame => self.paint_clip(a)?,
        }
        Ok(0.0)
    }

    fn paint_clip(&mut self, frame: f64) -> Result {
        let Some((clip, surface)) = &mut self.clip else { return Ok(()) };
        let (presenter, time) =
            (&mut *self.runtime.shell.presenter, clip.start + frame / Clip::FPS);
        clip.game.seek_keeping(time, |game| surface.paint(presenter, game, false))?;
        surface.paint(presenter, &clip.game, false);
        self.clip.take_if(|(clip, _)| frame + 1.0 >= clip.frames.into());
        Ok(())
    }
}
