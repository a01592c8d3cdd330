use carom_base::{Angle, Rect, Vec2};
use carom_canvas::Color;

use crate::Ease;

/// A value that can be taken part of the way to another.
pub trait Mix: Copy {
    /// This at a share of 0, and `to` at 1. A share may lie beyond them.
    #[must_use]
    fn mix(self, to: Self, share: f64) -> Self;
}

impl Mix for f64 {
    fn mix(self, to: Self, share: f64) -> Self {
        self * (1.0 - share) + to * share
    }
}

impl Mix for Vec2 {
    fn mix(self, to: Self, share: f64) -> Self {
        Self::new(self.x.mix(to.x, share), self.y.mix(to.y, share))
    }
}

impl Mix for Angle {
    fn mix(self, to: Self, share: f64) -> Self {
        Self::degrees(self.to_degrees().mix(to.to_degrees(), share))
    }
}

impl Mix for Rect {
    fn mix(self, to: Self, share: f64) -> Self {
        Self { min: self.min.mix(to.min, share), max: self.max.mix(to.max, share) }
    }
}

/// Colours count by their alpha, as in CSS, so that fading to transparent doesn't pass through grey.
impl Mix for Color {
    fn mix(self, to: Self, share: f64) -> Self {
        let (from, to) = (self.to_rgba().map(f64::from), to.to_rgba().map(f64::from));
        let alpha = from[3].mix(to[3], share);
        let channel =
            |n: usize| ((from[n] * from[3]).mix(to[n] * to[3], share) / alpha).round() as u8;
        Self::rgba(channel(0), channel(1), channel(2), alpha.round() as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Repeat {
    Never,
    Loop,
    BackAndForth,
}

/// A value that changes over time. It needs no updating: ask for it [`at`](Self::at) `step.time`, or at
/// `canvas.time()` for motion that is smooth between steps.
///
/// ```
/// # use carom_kit::{Curve, Ease, Tween};
/// let radius = Tween::new(10.0, 30.0, 2.0).ease(Ease::In(Curve::Quad)).starting(5.0);
/// assert_eq!(radius.at(6.0), 15.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tween<T> {
    from: T,
    to: T,
    seconds: f64,
    start: f64,
    ease: Ease,
    repeat: Repeat,
}

impl<T: Mix> Tween<T> {
    /// From one value to another at a steady speed, starting at time zero.
    pub const fn new(from: T, to: T, seconds: f64) -> Self {
        Self { from, to, seconds, start: 0.0, ease: Ease::Linear, repeat: Repeat::Never }
    }

    /// With this easing.
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Starting at this time. Until then it has its first value.
    pub const fn starting(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// It starts over whenever it ends.
    pub const fn looped(self) -> Self {
        Self { repeat: Repeat::Loop, ..self }
    }

    /// It goes there and back for ever.
    pub const fn back_and_forth(self) -> Self {
        Self { repeat: Repeat::BackAndForth, ..self }
    }

    /// Heads for a new value, from the one that it has at `time`.
    pub fn retarget(&mut self, to: T, time: f64) {
        *self = Self { from: self.at(time), to, start: time, ..*self };
    }

    /// Its value at a time.
    pub fn at(&self, time: f64) -> T {
        let laps = ((time - self.start) / self.seconds).max(0.0);
        let share = match self.repeat {
            Repeat::Never => f64::from(self.is_done(time)).max(laps),
            Repeat::Loop => laps.fract(),
            Repeat::BackAndForth => 1.0 - (1.0 - laps % 2.0).abs(),
        };
        self.from.mix(self.to, self.ease.apply(share))
    }

    /// Whether it has its last value for good.
    pub fn is_done(&self, time: f64) -> bool {
        self.repeat == Repeat::Never && time >= self.start + self.seconds
    }
}
