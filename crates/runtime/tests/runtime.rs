//! The tools' behaviour, which every host shares.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use carom_base::{Rect, Result, Vec2};
use carom_canvas::Canvas;
use carom_game::{AnyLoop, Change, Game, GameLoop, Resize, Settings, Start, Step};
use carom_input::{Drag, Event, Input, Key, LineSink, Mouse, Recording, line_sink};
use carom_runtime::{Clip, Outcome, Runtime, Shell, Tool};
use carom_sound::{Sound, Wave};

const FRAME: f64 = 1.0 / 60.0;
const WIDGET: Rect = Rect::new(0.0, 0.0, 100.0, 50.0);
const ON_WIDGET: Vec2 = Vec2::new(50.0, 25.0);
const ELSEWHERE: Vec2 = Vec2::new(300.0, 300.0);

#[derive(Clone, Default)]
struct File(Rc<RefCell<Vec<u8>>>);

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
struct Bench {
    records: bool,
    files: Vec<File>,
    /// Every change to the saves, in order.
    writes: Vec<Change>,
}

impl Shell for Bench {
    fn seed(&mut self) -> u64 {
        7
    }

    fn recording(&mut self) -> Result<Option<LineSink>> {
        self.files.extend(self.records.then(File::default));
        Ok(self.files.last().map(|file| line_sink(file.clone())))
    }

    fn overrides(&self) -> &[(String, String)] {
        &[]
    }

    fn load(&mut self, _: &str) -> Result<Vec<(String, String)>> {
        Ok(Vec::from_iter(
            self.writes.last().and_then(|(key, it)| Some((key.clone(), it.clone()?))),
        ))
    }

    fn save(&mut self, _: &str, changes: &[Change]) -> Result {
        self.writes.extend_from_slice(changes);
        Ok(())
    }

    fn keep(&mut self, _: &AnyLoop) {}

    fn has_widget_at(&self, at: Vec2) -> bool {
        WIDGET.contains(at)
    }
}

/// Does something with each step and its one drag, and adds up what that gives.
struct Probe(fn(&mut Step, &mut Drag) -> u64, Drag, u64);

impl Game for Probe {
    fn settings(&self) -> Settings {
        Settings::default().with_resize(Resize::Fill)
    }

    fn update(&mut self, step: &mut Step) -> Result {
        self.2 += self.0(step, &mut self.1);
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn state_hash(&self) -> Option<u64> {
        Some(self.2)
    }
}

type Play = Runtime<'static, Bench>;

fn playing(records: bool, act: fn(&mut Step, &mut Drag) -> u64) -> Play {
    let make = Box::new(move || Ok(Box::new(Probe(act, Drag::default(), 0)) as _));
    let mut play =
        Runtime::new(Bench { records, ..Bench::default() }, make, Start::default()).unwrap();
    frames(&mut play, 30);
    play
}

fn frames(play: &mut Play, count: usize) {
    (0..count).for_each(|_| play.advance(FRAME).unwrap());
}

fn send<const N: usize>(play: &mut Play, events: [Event; N]) -> [Outcome; N] {
    events.map(|event| play.send(event).unwrap())
}

fn tap(play: &mut Play, key: Key) -> Outcome {
    send(play, [Event::KeyDown(key), Event::KeyUp(key)])[0]
}

fn down(id: u32, at: Vec2) -> Event {
    Event::PointerDown { id, at, button: Mouse::Left }
}

fn up(id: u32, at: Vec2) -> Event {
    Event::PointerUp { id, at, button: Mouse::Left }
}

fn steps(play: &Play) -> u64 {
    play.timeline().shown().steps()
}

fn sum(play: &Play) -> u64 {
    play.timeline().shown().game().state_hash().unwrap()
}

fn input(play: &Play) -> &Input {
    &play.timeline().shown().step().input
}

fn presses(step: &mut Step, _: &mut Drag) -> u64 {
    let input = &step.input;
    u64::from(input.click().is_some()) + u64::from(input.pressed(Key::A))
}

#[test]
fn what_is_pressed_in_a_pause_is_not_heard_afterwards() {
    let mut play = playing(false, presses);
    tap(&mut play, Key::F8);
    send(&mut play, [down(0, ELSEWHERE), up(0, ELSEWHERE), Event::Wheel(ELSEWHERE)]);
    tap(&mut play, Key::A);
    frames(&mut play, 5);
    assert_eq!(steps(&play), 30);
    tap(&mut play, Key::F8);
    frames(&mut play, 1);
    assert_eq!((steps(&play), sum(&play), input(&play).wheel()), (31, 0, Vec2::ZERO));
}

#[test]
fn what_is_let_go_in_a_pause_is_up_afterwards() {
    let mut play = playing(false, presses);
    send(&mut play, [Event::KeyDown(Key::A), down(3, ELSEWHERE)]);
    frames(&mut play, 1);
    play.set_paused(true).unwrap();
    send(&mut play, [Event::KeyUp(Key::A), up(3, ELSEWHERE), Event::PointerLeave { id: 3 }]);
    play.set_paused(false).unwrap();
    frames(&mut play, 2);
    assert!(!input(&play).held(Key::A) && input(&play).pointers().is_empty());
}

#[test]
fn what_is_held_outlasts_a_restart_a_rewind_and_a_pause_and_is_no_new_press() {
    let breaks: [&[Tool]; 3] = [&[Tool::Restart], &[Tool::Back, Tool::Back, Tool::Back], &[]];
    for tools in breaks {
        let mut play = playing(false, presses);
        play.set_paused(true).unwrap();
        send(&mut play, [Event::KeyDown(Key::A), down(0, ELSEWHERE)]);
        tools.iter().for_each(|&tool| _ = play.work(tool).unwrap());
        play.set_paused(false).unwrap();
        frames(&mut play, 3);
        assert!(input(&play).held(Key::A) && input(&play).held(Mouse::Left), "{tools:?}");
        assert_eq!((sum(&play), input(&play).pointer()), (0, Some(ELSEWHERE)), "{tools:?}");
    }
}

#[test]
fn a_new_game_hears_of_the_focus_and_the_room() {
    let mut play = playing(false, presses);
    send(&mut play, [Event::Blur]);
    play.fit(ELSEWHERE).unwrap();
    play.restart().unwrap();
    frames(&mut play, 2);
    assert!(!input(&play).is_focused());
    assert_eq!(play.timeline().shown().step().size, ELSEWHERE);
}

#[test]
fn each_play_has_a_recording_that_replays() {
    let act = |step: &mut Step, _: &mut Drag| u64::from(step.input.held(Key::A));
    let mut play = playing(true, act);
    send(&mut play, [Event::KeyDown(Key::A)]);
    frames(&mut play, 10);
    tap(&mut play, Key::F5);
    // The first frame after a restart takes no time.
    frames(&mut play, 1 + 20);
    play.end_recording().unwrap();
    let replayed = play.shell.files.iter().map(|file| {
        let input = Recording::from_bytes(&file.0.borrow()).unwrap();
        let (end, start) = (input.seconds(), Start { input: Some(input), ..Start::default() });
        let mut game = GameLoop::start(Probe(act, Drag::default(), 0), &start).unwrap();
        game.seek(end).unwrap();
        (game.game().2, game.divergence().is_none())
    });
    assert_eq!(Vec::from_iter(replayed), [(10, true), (20, true)]);
}

#[test]
fn a_key_is_a_tool_unless_the_game_has_asked_about_it_or_it_is_a_shortcut() {
    let mut play = playing(false, |step, _| step.input.pressed(Key::F3).into());
    let outcomes = [Key::F3, Key::F4, Key::F6, Key::B].map(|key| tap(&mut play, key));
    assert_eq!(outcomes, [Outcome::Used, Outcome::Gif, Outcome::Used, Outcome::Unused]);
    send(&mut play, [Event::KeyDown(Key::AltLeft)]);
    assert_eq!(tap(&mut play, Key::F4), Outcome::Unused);
    frames(&mut play, 40);
    assert_eq!((steps(&play), sum(&play)), (30 + 40 / 4, 1));
    play.restart().unwrap();
    send(&mut play, [Event::KeyUp(Key::AltLeft)]);
    assert_eq!(tap(&mut play, Key::F3), Outcome::Used, "it is the game's before its first step");
}

#[test]
fn a_held_key_winds_until_it_is_let_go() {
    let mut play = playing(false, presses);
    send(&mut play, [Event::KeyDown(Key::F7)]);
    frames(&mut play, 15);
    assert_eq!(steps(&play), 29);
    frames(&mut play, 13);
    assert!((18..=19).contains(&steps(&play)), "{}", steps(&play));
    send(&mut play, [Event::KeyUp(Key::F7)]);
    assert!(!play.needs_frames());
}

#[test]
fn a_widget_works_in_a_pause_by_a_step_for_each_move() {
    let mut play = playing(false, |step, drag| {
        drag.update(&mut step.input, |at| WIDGET.contains(at)).is_some().into()
    });
    play.set_paused(true).unwrap();
    for event in [down(0, ON_WIDGET), Event::PointerMove { id: 0, at: ELSEWHERE }, up(0, ELSEWHERE)]
    {
        send(&mut play, [event]);
        frames(&mut play, 10);
    }
    assert_eq!((steps(&play), sum(&play), play.is_paused()), (33, 3, true));
}

#[test]
fn a_touch_is_claimed_only_where_something_takes_it() {
    type Act = fn(&mut Step, &mut Drag) -> u64;
    let games: [(Act, [bool; 2]); 4] = [
        (presses, [false, false]),
        (
            |step, it| it.update(&mut step.input, |at| WIDGET.contains(at)).is_some().into(),
            [true, false],
        ),
        (|step, _| step.input.held(Mouse::Left).into(), [true, true]),
        (
            |step, _| step.input.click().and_then(|_| step.input.pointer()).is_some().into(),
            [true, true],
        ),
    ];
    for (act, expected) in games {
        let claims = [ON_WIDGET, ELSEWHERE].map(|at| {
            let mut play = playing(false, act);
            play.restart().unwrap();
            send(&mut play, [down(5, at)]);
            play.claims(5).unwrap()
        });
        assert_eq!(claims, expected);
    }
}

#[test]
fn a_clip_ends_at_the_moment_shown_and_lasts_five_seconds_at_most() {
    let mut play = playing(false, |_, _| 1);
    frames(&mut play, 570);
    for (shown, count) in [(600, 125), (421, 125), (60, 26), (0, 1)] {
        play.go_to(shown).unwrap();
        let Clip { mut game, start, frames } = play.clip().unwrap();
        assert!(game.steps() as f64 <= 60.0 * start);
        game.seek(start + f64::from(frames - 1) / Clip::FPS).unwrap();
        assert_eq!((frames, game.game().state_hash()), (count, Some(shown)));
    }
}

#[test]
fn a_pause_holds_a_looped_sound_and_lets_others_ring_out() {
    const BEEP: Sound = Sound::tone(Wave::Square, 440.0, 0.1);
    let mut play = playing(false, |step, _| {
        let sounds = [BEEP, BEEP.looped()].into_iter().filter(|_| step.input.pressed(Key::A));
        Vec::from_iter(sounds).iter().for_each(|sound| step.play(sound));
        0
    });
    let is_heard = |play: &mut Play| {
        frames(play, 1);
        (0..48_000).fold(false, |heard, _| heard | (play.mixer().lock().frame()[0] != 0.0))
    };
    tap(&mut play, Key::A);
    frames(&mut play, 1);
    play.set_paused(true).unwrap();
    assert_eq!(
        [is_heard(&mut play), is_heard(&mut play), play.needs_frames()],
        [true, false, false]
    );
    play.set_paused(false).unwrap();
    assert!(is_heard(&mut play));
}

/// Adds one to a saved count at every tenth step. The flag says if it can be copied.
#[derive(Clone)]
struct Tally(u64, bool);

impl Game for Tally {
    fn settings(&self) -> Settings {
        Settings::default().with_saves("tally")
    }

    fn update(&mut self, step: &mut Step) -> Result {
        self.0 = step.load("count")?.unwrap_or(0);
        if (step.time / FRAME).round() % 10.0 == 9.0 {
            self.0 += 1;
            step.toggle_full_screen();
        }
        step.save("count", self.0)
    }

    fn draw(&self, _: &mut Canvas) {}

    fn state_hash(&self) -> Option<u64> {
        Some(self.0)
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        self.1.then(|| Box::new(self.clone()) as _)
    }
}

#[test]
fn a_rewind_repeats_no_save_and_a_replay_reads_what_its_play_read() -> Result {
    let count = |value: u32| ("count".to_owned(), Some(value.to_string()));
    let seen = |runtime: &Runtime<Bench>| runtime.timeline().shown().game().state_hash();
    for copies in [false, true] {
        let make = || Box::new(move || Ok(Box::new(Tally(0, copies)) as Box<dyn Game>));
        let bench = Bench { records: true, writes: vec![count(40)], ..Bench::default() };
        let mut runtime = Runtime::new(bench, make(), Start::default())?;
        (0..55).try_for_each(|_| runtime.advance(FRAME))?;
        for (step, expected) in [(15, 41), (45, 44), (3, 40), (55, 45)] {
            runtime.go_to(step)?;
            runtime.advance(FRAME)?;
            assert_eq!(seen(&runtime), Some(expected));
        }
        runtime.clip()?.game.seek(0.9)?;
        assert_eq!(runtime.shell.writes, Vec::from_iter((40..=45).map(count)));
        assert_eq!(runtime.full_screen_toggles(), 5);
        runtime.restart()?;
        runtime.go_to(1)?;
        assert_eq!(seen(&runtime), Some(45));

        let input = Some(Recording::from_bytes(&runtime.shell.files[0].0.borrow())?);
        let bench = Bench { writes: vec![count(7)], ..Bench::default() };
        let mut replay = Runtime::new(bench, make(), Start { input, ..Start::default() })?;
        (0..75).try_for_each(|_| replay.advance(FRAME))?;
        assert_eq!((seen(&replay), replay.timeline().present.divergence()), (Some(47), None));
        assert_eq!(replay.shell.writes, [count(7)]);
    }
    Ok(())
}
