/// The seconds over which the frame rate is measured.
const FPS_PERIOD: f64 = 0.25;
/// A time this close to a step's start, in steps, is at that start but for rounding.
const ROUNDING: f64 = 1e-7;

/// Counts steps in real time, and reads the game's own time off them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    rate: f64,
    /// The steps taken.
    pub steps: u64,
    /// The game's seconds to a real one.
    speed: f64,
    /// The real time and the game's, when it took that speed.
    since: (f64, f64),
}

impl Clock {
    pub fn new(rate: f64) -> Self {
        Self { rate, steps: 0, speed: 1.0, since: (0.0, 0.0) }
    }

    /// The real time at the end of the latest step.
    pub fn now(&self) -> f64 {
        self.steps as f64 / self.rate
    }

    /// Whether the steps taken reach this real time.
    pub fn has_reached(&self, time: f64) -> bool {
        self.steps as f64 >= time * self.rate - ROUNDING
    }

    /// The game's time at a real time within the latest step.
    pub fn game_time(&self, time: f64) -> f64 {
        self.since.1 + (time - self.since.0) * self.speed
    }

    /// Counts a step at this speed, and gives its start and its length in the game's time.
    pub fn tick(&mut self, speed: f64) -> (f64, f64) {
        let start = self.game_time(self.now());
        if speed != self.speed {
            (self.speed, self.since) = (speed, (self.now(), start));
        }
        self.steps += 1;
        (start, speed / self.rate)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FpsMeter {
    frames: f64,
    seconds: f64,
    pub fps: f64,
}

impl FpsMeter {
    pub fn count(&mut self, elapsed: f64) {
        self.frames += 1.0;
        self.seconds += elapsed.max(0.0);
        if self.seconds >= FPS_PERIOD {
            *self = Self { fps: self.frames / self.seconds, ..Self::default() };
        }
    }
}
