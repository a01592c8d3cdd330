//! The loop, as hosts drive it.

use std::rc::Rc;

use carom_base::{Error, Result, Vec2};
use carom_canvas::list::TextStyle;
use carom_canvas::{Canvas, Extent, Measure, Recorder};
use carom_game::*;
use carom_input::Event;

struct NoText;

impl Measure for NoText {
    fn measure(&self, _: &str, _: &TextStyle) -> Extent {
        Extent::default()
    }

    fn wrap(&self, _: &str, _: &TextStyle, _: f64) -> Rc<[std::ops::Range<usize>]> {
        unreachable!()
    }
}

fn ball(width: f64, speed: f64) -> World {
    let mut world = World::new(width, 100.0);
    world.add(Body::circle(10.0).at((10, 50)).velocity((speed, 0))).unwrap();
    world
}

/// How far the ball is drawn from where it began.
fn drawn<G: Game>(game: &GameLoop<G>) -> f64 {
    let mut recorder = Recorder::new(Rc::new(NoText));
    f64::from(recorder.record(game.frame(1.0), |canvas| game.draw(canvas)).sprites[0].center[0])
        - 10.0
}

#[test]
fn speed_does_not_depend_on_the_refresh_rate() {
    let states = [30, 60, 144, 240].map(|hertz| {
        let mut game = GameLoop::new(ball(640.0, 100.0)).unwrap();
        (0..2 * hertz).for_each(|_| game.advance(1.0 / f64::from(hertz)).unwrap());
        assert!((drawn(&game) - 200.0).abs() < 1e-3);
        assert!((game.frame(1.0).fps - f64::from(hertz)).abs() < 1e-6);
        (game.steps(), game.game().bodies().next().unwrap().position())
    });
    assert_eq!(states, [(120, states[0].1); 4]);
}

#[test]
fn frames_between_steps_move_evenly() {
    let mut game = GameLoop::new(ball(640.0, 288.0)).unwrap();
    for frame in 1..=144 {
        game.advance(1.0 / 144.0).unwrap();
        assert!((drawn(&game) - 2.0 * f64::from(frame)).abs() < 1e-3);
    }
}

#[test]
fn a_frame_does_not_cut_the_corner_of_a_bounce() {
    let mut game = GameLoop::new(ball(70.0, 6000.0)).unwrap();
    game.seek(0.5 / 60.0).unwrap();
    assert!((drawn(&game) - 50.0).abs() < 1e-3);
}

#[test]
fn a_stall_is_not_caught_up() {
    let mut game = GameLoop::new(ball(640.0, 100.0)).unwrap();
    game.advance(30.0).unwrap();
    assert!((drawn(&game) - 25.0).abs() < 1e-3);
    game.advance(0.01).unwrap();
    assert!((drawn(&game) - 26.0).abs() < 1e-3);
}

/// Steps its world only in the first and third seconds, and fails in the fourth.
struct Fitful(World, Vec2);

impl Game for Fitful {
    fn settings(&self) -> Settings {
        Settings::default().with_resize(Resize::Fill)
    }

    fn update(&mut self, step: &mut Step) -> Result {
        self.1 = step.size;
        match step.time as u32 {
            0 | 2 => self.0.update(step),
            1 => Ok(()),
            _ => Err(Error::new("over")),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }
}

#[test]
fn a_world_that_sits_out_steps_is_still_and_then_smooth_again() {
    let mut game = GameLoop::new(Fitful(ball(640.0, 100.0), Vec2::ZERO)).unwrap();
    for frame in 0..=3 * 144 {
        let time = f64::from(frame) / 144.0;
        game.seek(time).unwrap();
        assert!((drawn(&game) - 100.0 * (time.min(1.0) + (time - 2.0).max(0.0))).abs() < 1e-3);
    }
    assert_eq!(game.seek(3.5), Err(Error::new("over")));
}

#[test]
fn only_a_game_that_fills_its_window_takes_its_size() {
    let size = Vec2::new(300.0, 200.0);
    let mut filling = GameLoop::new(Fitful(ball(640.0, 100.0), Vec2::ZERO)).unwrap();
    let mut fitted = GameLoop::new(ball(640.0, 100.0)).unwrap();
    filling.send(Event::Resize(size)).and(fitted.send(Event::Resize(size))).unwrap();
    filling.seek(0.1).and(fitted.seek(0.1)).unwrap();
    assert_eq!((filling.game().1, fitted.frame(1.0).size), (size, Vec2::new(640.0, 100.0)));
}

#[test]
fn wrong_settings_are_refused() {
    let refusal = GameLoop::new(World::new(1e6, 100.0)).err().unwrap();
    assert!(refusal.to_string().contains("width"));
}
