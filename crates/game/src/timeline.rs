//! Rewinding. A run repeats exactly, so any moment is a checkpoint and the input that followed it.
#![allow(clippy::vec_box, reason = "loops pass in and out of the checkpoints in their boxes")]

use std::ops::RangeInclusive;

use carom_base::{Result, Vec2};
use carom_input::Event;

use crate::{Game, GameLoop, Settings};

/// The most checkpoints that are kept, and the seconds between new ones.
const CHECKPOINTS: usize = 16;
const EVERY: f64 = 0.5;
/// The most events that are kept: about an hour of a moving mouse. Past that, the older half goes.
const EVENTS: usize = 200_000;

/// The loop of any game.
pub type AnyLoop = GameLoop<Box<dyn Game>>;
/// Makes the game again, as it was at its start.
pub type Remake<'a> = &'a mut dyn FnMut() -> Result<Box<dyn Game>>;
/// Paints a frame that the game keeps, as in [`GameLoop::seek_keeping`].
pub type Keep<'a> = &'a mut dyn FnMut(&AnyLoop);

/// A play, and its past.
pub struct Timeline {
    /// The game at the latest moment that it has reached.
    pub present: Box<AnyLoop>,
    /// An earlier moment, while that is shown.
    past: Option<Box<AnyLoop>>,
    /// The input, each with the steps that had been taken when it came.
    events: Vec<(u64, Event)>,
    /// The input is whole from this step on.
    whole_from: u64,
    /// By time. Each is from just after a step, before any more input came.
    checkpoints: Vec<Box<AnyLoop>>,
    /// The size that it was shown at before its first step.
    first_size: Vec2,
}

impl Timeline {
    /// For a game at its start.
    pub fn new(present: impl Into<Box<AnyLoop>>) -> Self {
        let present = present.into();
        let (checkpoints, first_size) = (present.checkpoint().into_iter().collect(), present.size);
        Self { present, past: None, events: Vec::new(), whole_from: 0, checkpoints, first_size }
    }

    /// The game at the moment that is shown.
    pub fn shown(&self) -> &AnyLoop {
        self.past.as_ref().unwrap_or(&self.present)
    }

    /// The same, for what must change it to read it. Its run must stay as it is.
    pub fn shown_mut(&mut self) -> &mut AnyLoop {
        self.past.as_mut().unwrap_or(&mut self.present)
    }

    /// The steps that can be shown.
    pub fn span(&self) -> RangeInclusive<u64> {
        let first = self.checkpoints.first().unwrap_or(&self.present).steps();
        (if self.whole_from == 0 { 0 } else { first })..=self.present.steps()
    }

    /// Whether the moment that is shown is the present.
    pub fn is_at_present(&self) -> bool {
        self.past.is_none()
    }

    /// Gives a game that fills this room its size, and one with two sizes the one that is larger in it.
    pub fn fit(&mut self, room: Vec2) -> Result {
        let [least, most] =
            [Settings::SIDES.start(), Settings::SIDES.end()].map(|it| Vec2::splat(*it));
        let size =
            self.present.better_size(room.max(least).min(most)).filter(|_| room.x * room.y > 0.0);
        size.map_or(Ok(()), |size| self.send(Event::Resize(size)))
    }

    /// Gives the present an event.
    pub fn send(&mut self, event: Event) -> Result {
        self.present.send(event.clone())?;
        if self.present.steps() == 0 {
            self.first_size = self.present.size;
        }
        self.events.push((self.present.steps(), event));
        if self.events.len() > EVENTS {
            self.whole_from = self.events[EVENTS / 2].0 + 1;
            self.events.retain(|(step, _)| *step >= self.whole_from);
            self.checkpoints.retain(|checkpoint| checkpoint.steps() >= self.whole_from);
        }
        Ok(())
    }

    /// Makes the moment that is shown the present, and forgets what followed it. What has been recorded
    /// can't be taken back, so a play that is being recorded returns to its end.
    pub fn resume(&mut self, keep: Keep) -> Result {
        match self.past.take() {
            Some(past) if !self.present.is_recording() => self.branch(past),
            Some(mut past) if past.settings().keeps_frame => {
                past.seek_keeping(self.present.frame_time(), keep)
            }
            _ => Ok(()),
        }
    }

    /// [Resumes](Self::resume), and plays on.
    pub fn advance(&mut self, elapsed: f64, keep: Keep) -> Result {
        self.resume(keep)?;
        let before = self.present.steps();
        self.present.advance_keeping(elapsed, keep)?;
        if self.present.steps() > before {
            mark(&mut self.checkpoints, &self.present);
        }
        Ok(())
    }

    fn branch(&mut self, mut past: Box<AnyLoop>) -> Result {
        let (steps, size) = (past.steps(), self.present.size);
        (past.scheduled, past.speed) = (Default::default(), self.present.speed);
        past.step.is_replayed = false;
        self.events.retain(|(step, _)| *step < steps);
        self.checkpoints.retain(|checkpoint| checkpoint.steps() <= steps);
        self.present = past;
        // What the player held then, they don't hold now.
        [Event::Blur, Event::Focus, Event::Resize(size)]
            .into_iter()
            .try_for_each(|event| self.send(event))
    }

    /// Shows the end of this step, or else the earliest that can be. A step beyond the present is taken.
    pub fn go_to(&mut self, step: u64, remake: Remake, keep: Keep) -> Result {
        let step = step.max(*self.span().start());
        let time = step as f64 / self.present.settings().rate;
        if self.past.is_some() || step < self.present.steps() {
            let (end, nearest) =
                (step.min(self.present.steps()), self.before(step).map_or(0, AnyLoop::steps));
            let past = self.past.take().filter(|past| (nearest..=end).contains(&past.steps()));
            let mut past = past.map_or_else(|| self.fork(end, remake), Ok)?;
            while past.steps() < end && !past.is_over() {
                past.seek_keeping((past.steps() + 1) as f64 / past.settings().rate, &mut *keep)?;
                past.take_cues().for_each(drop);
                // Near the end, checkpoints serve the next steps back.
                if (end - past.steps()) as f64 / past.settings().rate < 4.0 * EVERY {
                    mark(&mut self.checkpoints, &past);
                }
            }
            past.take_warnings().for_each(drop);
            self.past = Some(past).filter(|_| end < self.present.steps());
        }
        if self.past.is_none() { self.present.seek_keeping(time, keep) } else { Ok(()) }
    }

    /// A copy of the play at this step or before it, which goes on as the play did.
    pub fn fork(&self, step: u64, remake: Remake) -> Result<Box<AnyLoop>> {
        let copy = self.before(step).and_then(AnyLoop::checkpoint);
        let mut fork = copy.map_or_else(|| self.present.again(remake()?), Ok)?;
        fork.step.is_replayed = true;
        if fork.steps() == 0 {
            fork.size = self.first_size;
        }
        let first = self.events.partition_point(|(step, _)| *step < fork.steps());
        fork.scheduled = self.events[first..].iter().cloned().collect();
        Ok(fork)
    }

    fn before(&self, step: u64) -> Option<&AnyLoop> {
        self.checkpoints.iter().rfind(|checkpoint| checkpoint.steps() <= step).map(|it| &**it)
    }
}

/// Adds a checkpoint of the game if none is near. They thin out with their distance from it.
fn mark(checkpoints: &mut Vec<Box<AnyLoop>>, game: &AnyLoop) {
    let (now, every) = (game.steps(), EVERY * game.settings().rate);
    let place = checkpoints.partition_point(|checkpoint| checkpoint.steps() <= now);
    if checkpoints[..place].last().is_some_and(|last| ((now - last.steps()) as f64) < every) {
        return;
    }
    let Some(checkpoint) = game.checkpoint() else { return };
    checkpoints.insert(place, checkpoint);
    if checkpoints.len() > CHECKPOINTS {
        let loss = |&n: &usize| {
            let [before, own, after] = [n - 1, n, n + 1].map(|n| checkpoints[n].steps());
            ((after - before) << 16) / (own.abs_diff(now) + 1)
        };
        let spare = (1..CHECKPOINTS).min_by_key(loss).unwrap_or(1);
        checkpoints.remove(spare);
    }
}

#[cfg(test)]
mod tests {
    use carom_canvas::Canvas;
    use carom_input::Key;

    use super::*;
    use crate::Step;

    /// Its state depends on all its input, and on its random source. The flag says if it can be copied.
    #[derive(Clone)]
    struct Sum(u64, bool);

    impl Game for Sum {
        fn update(&mut self, step: &mut Step) -> Result {
            let input = step.input.events().len() as u64 + 2 * u64::from(step.input.held(Key::A));
            self.0 = carom_base::digest([self.0, input, step.random.bits()]);
            Ok(())
        }

        fn draw(&self, _: &mut Canvas) {}

        fn state_hash(&self) -> Option<u64> {
            Some(self.0)
        }

        fn checkpoint(&self) -> Option<Box<dyn Game>> {
            self.1.then(|| Box::new(self.clone()) as _)
        }
    }

    /// A play of so many steps with `moves` of the mouse before each, and the hash after each.
    fn play(copies: bool, steps: u64, moves: usize, record: bool) -> (Timeline, Vec<u64>) {
        let mut timeline = Timeline::new(GameLoop::new(Box::new(Sum(0, copies)) as _).unwrap());
        if record {
            timeline.present.record(Box::new(|_| Ok(())), &[]).unwrap();
        }
        let mut hashes = vec![timeline.shown().state_hash()];
        for n in 0..steps {
            let key = if n % 14 < 7 { Event::KeyDown(Key::A) } else { Event::KeyUp(Key::A) };
            let moves = vec![Event::PointerMove { id: 0, at: Vec2::ZERO }; moves];
            moves
                .into_iter()
                .chain((n % 7 == 0).then_some(key))
                .for_each(|event| timeline.send(event).unwrap());
            timeline.advance(1.0 / 60.0, &mut |_| {}).unwrap();
            hashes.push(timeline.shown().state_hash());
        }
        (timeline, hashes)
    }

    fn visit(timeline: &mut Timeline, step: u64, copies: bool) -> u64 {
        let mut remake = || Ok(Box::new(Sum(0, copies)) as _);
        timeline.go_to(step, &mut remake, &mut |_| {}).unwrap();
        timeline.shown().state_hash()
    }

    #[test]
    fn every_moment_comes_back_with_checkpoints_or_without() {
        for copies in [true, false] {
            let (mut timeline, hashes) = play(copies, 3000, 0, false);
            for step in [2999, 2998, 1400, 1401, 0, 7, 2100, 2099, 3000, 29, 30, 31, 3000] {
                assert_eq!(visit(&mut timeline, step, copies), hashes[step as usize], "{step}");
                assert!(timeline.checkpoints.len() <= CHECKPOINTS);
            }
            visit(&mut timeline, 3001, copies);
            assert_eq!(timeline.span(), 0..=3001);
        }
    }

    #[test]
    fn playing_on_from_the_past_replaces_what_followed_unless_that_is_recorded() {
        let (mut timeline, hashes) = play(true, 300, 0, false);
        visit(&mut timeline, 100, true);
        timeline.advance(0.1, &mut |_| {}).unwrap();
        let branched = timeline.shown().state_hash();
        assert_eq!((timeline.span(), branched == hashes[106]), (0..=106, false));
        assert!(!timeline.present.step().input.held(Key::A));
        assert_eq!([50, 105].map(|step| visit(&mut timeline, step, true))[0], hashes[50]);
        assert_eq!(
            timeline
                .fork(0, &mut || unreachable!())
                .map(|mut fork| (fork.seek(106.0 / 60.0), fork.state_hash())),
            Ok((Ok(()), branched))
        );

        let (mut recorded, _) = play(true, 300, 0, true);
        visit(&mut recorded, 100, true);
        recorded.advance(0.1, &mut |_| {}).unwrap();
        assert_eq!(recorded.span(), 0..=306);
    }

    #[test]
    fn a_long_play_forgets_its_oldest_input() {
        let (mut timeline, hashes) = play(true, 600, 500, false);
        let first = *timeline.span().start();
        assert!(timeline.events.len() <= EVENTS && (200..500).contains(&first), "{first}");
        assert_eq!(visit(&mut timeline, 0, true), hashes[first as usize]);
        assert_eq!(play(false, 600, 500, false).0.span(), 600..=600);
    }
}
