use std::any::Any;

use carom_base::Result;
use carom_canvas::Canvas;

use crate::{Settings, Step};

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

    /// A digest of its state, by which a replay is compared with its recording. With `None`, what
    /// it draws stands in, so a change to its looks counts as a different run.
    fn state_hash(&self) -> Option<u64> {
        None
    }

    /// A copy of the game, as in `Some(Box::new(self.clone()))`, which makes rewinding quick. With
    /// `None`, a rewind makes the game again and replays its input from the start.
    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        None
    }

    /// The game as its own type, for a host that made it and has more to ask of it.
    #[doc(hidden)]
    fn as_any_for_host(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

impl<G: Game + ?Sized> Game for Box<G> {
    fn settings(&self) -> Settings {
        (**self).settings()
    }

    fn update(&mut self, step: &mut Step) -> Result {
        (**self).update(step)
    }

    fn draw(&self, canvas: &mut Canvas) {
        (**self).draw(canvas);
    }

    fn state_hash(&self) -> Option<u64> {
        (**self).state_hash()
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        (**self).checkpoint()
    }

    fn as_any_for_host(&mut self) -> Option<&mut dyn Any> {
        (**self).as_any_for_host()
    }
}
