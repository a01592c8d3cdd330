//! What `carom` opens with no arguments: every demo playing small, and any of them at full size.

mod grid;
mod layout;
mod thumbnail;

use std::cell::Cell;
use std::rc::Rc;

use carom::prelude::*;
use carom::{Error, Window};
use carom_window::Display;

use self::grid::DemoGrid;
use crate::demos::{self, Demo};
use crate::load::GameSource;

/// Where the player is. It outlasts the games that take turns in the window.
#[derive(Default)]
struct Selection {
    /// The demo that is marked, or being played.
    demo: Cell<usize>,
    playing: Cell<bool>,
}

impl Selection {
    fn demo(&self) -> &'static Demo {
        demos::all().nth(self.demo.get()).expect("only a demo's tile can be marked")
    }
}

pub fn open(mut display: Display) -> carom::Result {
    let selection = Rc::default();
    display.endless = true;
    display.play(&Window::new(), &mut || next(&selection))
}

fn next(selection: &Rc<Selection>) -> carom::Result<Box<dyn Game>> {
    if !selection.playing.get() {
        return Ok(Box::new(DemoGrid::new(Rc::clone(selection))?));
    }
    let game = GameSource::of(selection.demo(), &[]).game().map_err(Error::new)?;
    Ok(Box::new(Chosen { game, selection: Rc::clone(selection) }))
}

/// A demo at full size, which Escape leaves.
struct Chosen {
    game: Box<dyn Game>,
    selection: Rc<Selection>,
}

impl Game for Chosen {
    fn settings(&self) -> Settings {
        let name = self.selection.demo().name;
        self.game.settings().with_title(format!("{name} (Esc goes back)"))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        if step.input.pressed(Key::Escape) || step.input.pressed(Pad::East) {
            self.selection.playing.set(false);
            step.quit();
        }
        self.game.update(step)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(Self {
            game: self.game.checkpoint()?,
            selection: Rc::clone(&self.selection),
        }))
    }
}
