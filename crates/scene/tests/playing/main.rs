//! Scenes as a player meets them.

mod controls;
mod features;
mod fuzz;
mod joints;
mod looks;
mod mechanics;
mod quantities;
mod warnings;

use carom::physics::BodyRef;
use carom::prelude::*;
use carom_scene::{Options, Scene};

type Play = Headless<Scene>;

fn play(text: &str) -> Play {
    Headless::new(Scene::read(text, &Options::default()).unwrap()).unwrap()
}

#[track_caller]
fn refuses(text: &str, words: &[&str]) {
    let diagnostic = Scene::read(text, &Options::default()).unwrap_err().to_string();
    assert!(words.iter().all(|word| diagnostic.contains(word)), "{diagnostic}");
}

/// A text with quantities in it, as it shows after so many seconds.
fn shown(scene: &str, text: &str, seconds: f64) -> String {
    let mut play = play(&format!("{scene}\n[[text]]\ntext = '{text}'"));
    play.advance(seconds).unwrap().texts().remove(0)
}

/// The body at this place in the file.
fn body(play: &Play, index: usize) -> BodyRef<'_, carom::Look> {
    play.game().world().body(play.game().bodies().nth(index).unwrap().1)
}

fn press(at: (i32, i32)) -> Event {
    Event::PointerDown { id: 0, at: at.into(), button: Mouse::Left }
}

fn lift(at: (i32, i32)) -> Event {
    Event::PointerUp { id: 0, at: at.into(), button: Mouse::Left }
}

#[track_caller]
fn near(found: Vec2, wanted: impl Into<Vec2>, tolerance: f64) {
    let wanted = wanted.into();
    assert!((found - wanted).length() <= tolerance, "{found} is not {wanted}");
}
