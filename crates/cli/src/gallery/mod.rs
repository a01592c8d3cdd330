//! What `carom` opens with no arguments: every demo playing small, and any of them at full size.

mod shelf;
mod thumbnail;

use std::cell::Cell;
use std::rc::Rc;

use carom::prelude::*;
use carom::{Error, Window};
use carom_window::Display;

use self::shelf::Shelf;
use crate::demos::DEMOS;
use crate::load::Piece;

/// Where the player is. It outlasts the games that take turns in the window.
#[derive(Default)]
struct Visit {
    /// The demo that is marked, or being played.
    demo: Cell<usize>,
    playing: Cell<bool>,
}

pub fn open(mut display: Display) -> carom::Result {
    let visit = Rc::default();
    display.endless = true;
    display.play(&Window::new(), &mut || next(&visit))
}

fn next(visit: &Rc<Visit>) -> carom::Result<Box<dyn Game>> {
    if !visit.playing.get() {
        return Ok(Box::new(Shelf::new(Rc::clone(visit))?));
    }
    let game = Piece::of(&DEMOS[visit.demo.get()], &[]).game().map_err(Error::new)?;
    Ok(Box::new(Chosen { game, visit: Rc::clone(visit) }))
}

/// A demo at full size, which Escape leaves.
struct Chosen {
    game: Box<dyn Game>,
    visit: Rc<Visit>,
}

impl Game for Chosen {
    fn settings(&self) -> Settings {
        let name = DEMOS[self.visit.demo.get()].name;
        self.game.settings().with_title(format!("{name} (Esc goes back)"))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        if step.input.pressed(Key::Escape) || step.input.pressed(Pad::East) {
            self.visit.playing.set(false);
            step.quit();
        }
        self.game.update(step)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(Self { game: self.game.checkpoint()?, visit: Rc::clone(&self.visit) }))
    }
}
