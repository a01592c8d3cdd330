//! Scenes as a player meets them.

mod controls;
mod features;
mod formulas;
mod fuzz;
mod joints;
mod looks;
mod mechanics;
mod meters;
mod quantities;
mod rules;
mod showing;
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

/// Some formulas' values after so many seconds, none of which may be approximate.
#[track_caller]
fn values<const N: usize>(scene: &str, formulas: [&str; N], seconds: f64) -> [f64; N] {
    let mut scene = Scene::read(scene, &Options::default()).unwrap();
    let formulas = formulas.map(|text| scene.formula("", text).unwrap());
    let mut play = Headless::new(scene).unwrap();
    while play.game().world().time() + 1e-12 < seconds && play.game().stopped().is_none() {
        assert_eq!(play.step().unwrap().game().approximation(), None);
    }
    formulas.map(|formula| play.game().value(&formula, seconds).unwrap().unwrap_or(f64::NAN))
}

/// A formula's value now.
fn value(play: &Play, formula: &str) -> f64 {
    let mut scene = play.game().clone();
    let formula = scene.formula("", formula).unwrap();
    scene.value(&formula, scene.world().time()).unwrap().unwrap_or(f64::NAN)
}

#[track_caller]
fn close<const N: usize>(found: [f64; N], wanted: [f64; N], tolerance: f64) {
    let is_close =
        |(found, wanted): (&f64, f64)| (found - wanted).abs() <= tolerance * wanted.abs().max(1.0);
    assert!(found.iter().zip(wanted).all(is_close), "{found:?} is not {wanted:?}");
}

/// It plays, and within so many seconds stops with an error that has these words.
#[track_caller]
fn fails(text: &str, seconds: f64, words: &[&str]) {
    let error = play(text).advance(seconds).map(drop).unwrap_err().to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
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
