/// The seconds by which a sum of steps may fall short of a whole time through rounding.
const ROUNDING: f64 = 1e-9;

/// Counts the game's time, and rings: `if self.spawn.tick(step.dt) { … }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    seconds: f64,
    elapsed: f64,
    repeats: bool,
    done: bool,
    rings: u64,
}

impl Timer {
    /// It rings once, after so many seconds.
    pub const fn after(seconds: f64) -> Self {
        Self { seconds: seconds.max(ROUNDING), elapsed: 0.0, repeats: false, done: false, rings: 0 }
    }

    /// It rings every so many seconds, and never drifts.
    pub const fn every(seconds: f64) -> Self {
        Self { repeats: true, ..Self::after(seconds) }
    }

    /// Counts `dt` seconds, and says whether it rang in them.
    pub fn tick(&mut self, dt: f64) -> bool {
        self.elapsed += dt.max(0.0);
        let due = if dt > 0.0 { ((self.elapsed + ROUNDING) / self.seconds) as u64 } else { 0 };
        self.rings = if self.repeats { due } else { u64::from(due > 0 && !self.done) };
        if self.rings > 0 && self.repeats {
            self.elapsed -= due as f64 * self.seconds;
        } else if self.rings > 0 {
            self.done = true;
        }
        self.rings > 0
    }

    /// How often it rang in the latest tick: more than once if it repeats faster than steps come.
    pub fn rings(&self) -> u64 {
        self.rings
    }

    /// The share of its time that has gone, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.done { 1.0 } else { (self.elapsed / self.seconds).clamp(0.0, 1.0) }
    }

    /// The seconds until it rings.
    pub fn left(&self) -> f64 {
        self.seconds * (1.0 - self.progress())
    }

    /// Whether it has rung for the last time.
    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Counts from zero again.
    pub fn restart(&mut self) {
        *self = Self { repeats: self.repeats, ..Self::after(self.seconds) };
    }
}
