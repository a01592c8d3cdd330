//! A fitted game with a second size.

use carom::Recording;
use carom_game::{Start, Timeline};

use crate::*;

const WIDE: Vec2 = Vec2::new(800.0, 450.0);
const TALL: Vec2 = Vec2::new(400.0, 700.0);
const PHONE: Vec2 = Vec2::new(1170.0, 2532.0);

/// Adds up the widths that its steps had, and draws that and the canvas's.
struct Widths {
    tall: Vec2,
    sum: f64,
}

const GAME: Widths = Widths { tall: TALL, sum: 0.0 };

impl Game for Widths {
    fn settings(&self) -> Settings {
        Settings::new(WIDE.x, WIDE.y).with_tall(self.tall.x, self.tall.y)
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        self.sum += step.size.x;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(format!("{} {}", canvas.size().x, self.sum), (0, 0));
    }
}

fn boxed() -> carom::Result<Box<dyn Game>> {
    Ok(Box::new(GAME))
}

#[test]
fn it_takes_whichever_size_fills_more_of_its_room() -> carom::Result {
    let mut play = Headless::new(GAME)?;
    // They fill the same share of a room whose shape is the geometric mean of theirs, which is 705.5 × 700.
    for (room, size) in [(PHONE, TALL), ((706, 700).into(), WIDE), ((705, 700).into(), TALL)] {
        assert_eq!(play.send(Event::Resize(room)).step()?.picture()?.size(), size);
    }
    assert_eq!(play.game().sum, 400.0 + 800.0 + 400.0);
    Ok(())
}

#[test]
fn each_size_can_be_asked_for_even_if_one_fits_in_the_other() -> carom::Result {
    let small = Vec2::new(200.0, 300.0);
    let mut play = Headless::new(Widths { tall: small, ..GAME })?;
    for size in [small, WIDE] {
        assert_eq!(play.send(Event::Resize(size)).step()?.picture()?.size(), size);
    }
    Ok(())
}

#[test]
fn a_replay_keeps_its_sizes_in_any_room() -> carom::Result {
    let file = tempfile::NamedTempFile::new()?;
    let mut play = Headless::new(GAME)?;
    play.record(file.path())?.send(Event::Resize(PHONE)).advance(0.5)?;
    play.send(Event::Resize(WIDE * 2.0)).advance(0.5)?.send(Event::Resize(PHONE)).advance(0.5)?;
    let recording = Recording::open(file.path())?;
    assert_eq!(Headless::replay(GAME, &recording)?.game().sum, 30.0 * (400.0 + 800.0 + 400.0));

    let start = Start { input: Some(recording), ..Start::default() };
    let mut timeline = Timeline::new(GameLoop::start(boxed()?, &start)?);
    timeline.fit(WIDE)?;
    assert_eq!(timeline.shown().frame_size(), TALL);
    timeline.present.seek(1.5)?;
    timeline.fit(WIDE)?;
    assert_eq!((timeline.shown().frame_size(), timeline.present.divergence()), (WIDE, None));
    Ok(())
}

#[test]
fn a_size_shows_before_a_step_takes_it_and_comes_back_in_a_rewind() -> carom::Result {
    let mut timeline = Timeline::new(GameLoop::new(boxed()?)?);
    let untold = timeline.shown().state_hash();
    timeline.fit(PHONE)?;
    assert_eq!(timeline.shown().frame_within(PHONE).pixels()[0], 1170);
    assert_eq!((timeline.shown().frame_size(), timeline.shown().state_hash()), (TALL, untold));
    timeline.advance(0.1, &mut |_| {})?;
    timeline.fit(WIDE)?;
    timeline.advance(0.1, &mut |_| {})?;
    for (step, size) in [(9, WIDE), (0, TALL), (3, TALL)] {
        timeline.go_to(step, &mut boxed, &mut |_| {})?;
        assert_eq!(timeline.shown().frame_size(), size, "{step}");
    }
    timeline.advance(0.1, &mut |_| {})?;
    assert_eq!(timeline.shown().step().size, WIDE);
    Ok(())
}
