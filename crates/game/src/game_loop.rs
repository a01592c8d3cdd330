use carom_base::{Result, Vec2};
use carom_canvas::{Canvas, Frame};

use crate::{Game, Resize, Settings, Step};

/// The most game time, in seconds, that one frame makes up after a stall.
const CATCH_UP: f64 = 0.25;
/// The seconds over which the frame rate is measured.
const FPS_PERIOD: f64 = 0.25;
/// A frame this close past a step's end, in steps, is at that end but for rounding.
const ROUNDING: f64 = 1e-7;

/// Steps a game at its fixed rate, so that each frame's time falls inside the latest step. It has no
/// clock: a host tells it how much time has passed.
pub struct GameLoop<G> {
    game: G,
    settings: Settings,
    size: Vec2,
    steps: u64,
    time: f64,
    meter: FpsMeter,
}

impl<G: Game> GameLoop<G> {
    /// The game at time zero.
    pub fn new(game: G) -> Result<Self> {
        let settings = game.settings();
        settings.check()?;
        let (size, meter) = (settings.size, FpsMeter::default());
        Ok(Self { game, settings, size, steps: 0, time: 0.0, meter })
    }

    /// Starts over with a fresh game, in the same window.
    pub fn restart(&mut self, game: G) -> Result {
        let size = self.size;
        *self = Self { meter: self.meter, ..Self::new(game)? };
        self.resize(size);
        Ok(())
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// What the game asked for.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Tells a game that fills its window how large that is now. An empty window changes nothing.
    pub fn resize(&mut self, size: Vec2) {
        if self.settings.resize == Resize::Fill && size.x > 0.0 && size.y > 0.0 {
            self.size = size;
        }
    }

    /// Moves on to a frame that comes `elapsed` real seconds after the one before.
    pub fn advance(&mut self, elapsed: f64) -> Result {
        self.meter.count(elapsed);
        self.seek(self.time + elapsed.clamp(0.0, CATCH_UP))
    }

    /// Moves on to the frame at `time`, however many steps that takes.
    pub fn seek(&mut self, time: f64) -> Result {
        while self.step_towards(time)? {}
        Ok(())
    }

    /// Takes the next step if the frame at `time` needs it, and says whether it did.
    pub fn step_towards(&mut self, time: f64) -> Result<bool> {
        let rate = self.settings.rate;
        self.time = self.time.max(time);
        let needed = (self.steps as f64) < self.time * rate - ROUNDING;
        if needed {
            let mut step = Step { time: self.steps as f64 / rate, dt: 1.0 / rate, size: self.size };
            self.steps += 1;
            self.game.update(&mut step)?;
        }
        Ok(needed)
    }

    /// The present frame, at `scale` pixels to a unit.
    pub fn frame(&self, scale: f64) -> Frame {
        Frame { size: self.size, scale, time: self.time, fps: self.meter.fps }
    }

    /// Draws the present frame.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(self.settings.background);
        self.game.draw(canvas);
    }
}

#[derive(Clone, Copy, Default)]
struct FpsMeter {
    frames: f64,
    seconds: f64,
    fps: f64,
}

impl FpsMeter {
    fn count(&mut self, elapsed: f64) {
        self.frames += 1.0;
        self.seconds += elapsed.max(0.0);
        if self.seconds >= FPS_PERIOD {
            *self = Self { fps: self.frames / self.seconds, ..Self::default() };
        }
    }
}
