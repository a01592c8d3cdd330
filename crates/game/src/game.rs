use carom_base::{Result, Vec2};
use carom_canvas::Canvas;

use crate::Settings;

/// Something that plays: it is updated in fixed steps, and drawn whenever a host wants a frame.
pub trait Game {
    /// Its title, size and so on. A host asks once, after making the game.
    fn settings(&self) -> Settings {
        Settings::default()
    }

    /// Moves the game on by one step. An error ends it, and is what the host returns.
    fn update(&mut self, step: &mut Step) -> Result {
        let _ = step;
        Ok(())
    }

    /// Draws the game as it is at [`canvas.time()`](Canvas::time), on the background.
    fn draw(&self, canvas: &mut Canvas);
}

/// What a game is told at each step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// When the step starts, in seconds since the game began: step n starts at n / rate.
    pub time: f64,
    /// Its length in seconds, which is always 1 / rate.
    pub dt: f64,
    /// The canvas's size. It changes only under [`Resize::Fill`](crate::Resize::Fill).
    pub size: Vec2,
}
