use carom_base::{Angle, Vec2};

/// A stretch of motion under constant acceleration, which gives any moment in closed form.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Trajectory {
    /// When the other fields hold, on the world's short clock.
    pub start: f64,
    pub position: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub angle: Angle,
    pub spin: Angle,
    /// How much the spin grows each second.
    pub spin_up: Angle,
}

impl Trajectory {
    #[inline]
    pub fn position_at(&self, time: f64) -> Vec2 {
        let t = time - self.start;
        self.position + (self.velocity + self.acceleration * (0.5 * t)) * t
    }

    #[inline]
    pub fn velocity_at(&self, time: f64) -> Vec2 {
        self.velocity + self.acceleration * (time - self.start)
    }

    #[inline]
    pub fn angle_at(&self, time: f64) -> Angle {
        let t = time - self.start;
        self.angle + (self.spin + self.spin_up * (0.5 * t)) * t
    }

    #[inline]
    pub fn spin_at(&self, time: f64) -> Angle {
        self.spin + self.spin_up * (time - self.start)
    }

    /// The same motion, described from `time` on.
    #[inline]
    pub fn at(&self, time: f64) -> Self {
        Self {
            start: time,
            position: self.position_at(time),
            velocity: self.velocity_at(time),
            angle: self.angle_at(time),
            spin: self.spin_at(time),
            ..*self
        }
    }

    /// Standing still where this trajectory starts.
    pub fn halted(&self) -> Self {
        Self { start: self.start, position: self.position, angle: self.angle, ..Self::default() }
    }
}

/// When a gap that closes at `speed`, gaining `acceleration`, first shuts, and how fast it closes then.
#[inline]
pub(crate) fn closing_time(gap: f64, speed: f64, acceleration: f64) -> Option<(f64, f64)> {
    // The final speed comes from v² = u² + 2as and not from the time, so energy doesn't drift.
    let squared = speed * speed + 2.0 * acceleration * gap;
    if squared < 0.0 || (speed <= 0.0 && acceleration <= 0.0) {
        return None;
    }
    let last = squared.sqrt();
    // Each form of the root avoids cancellation for its sign of `speed`.
    let time = if speed > 0.0 { 2.0 * gap / (speed + last) } else { (last - speed) / acceleration };
    Some((time, last))
}

/// A series of rebounds shorter than this, in seconds, is over before anyone could see it.
const LAST_REBOUNDS: f64 = 1.0 / 120.0;
/// A hop lower than this, in pixels, is no hop. Without it, an elastic ball laid on the floor would
/// bounce without end on its rounding error.
const LOWEST_HOP: f64 = 1e-7;

/// Whether a contact that parts at `rebound`, against an acceleration `pressing` it shut, now lasts.
///
/// The rebounds still to come take 2v / (a(1 − e)) in all, so an elastic one never ends this way.
#[inline]
pub(crate) fn settles(rebound: f64, pressing: f64, bounce: f64) -> bool {
    pressing > 0.0
        && (2.0 * rebound < pressing * (1.0 - bounce) * LAST_REBOUNDS
            || rebound * rebound <= 2.0 * pressing * LOWEST_HOP)
}
