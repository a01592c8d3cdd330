use carom_base::{Result, Vec2};
use carom_game::{AnyLoop, Timeline};

use crate::Make;

/// The frames in each second of a clip.
// Shared with the script.
const CLIP_FPS: f64 = 25.0;
const SECONDS: f64 = 5.0;
/// The most pixels along a side.
const SIDE: f64 = 800.0;

/// The seconds up to the moment that is shown, to be played again for a GIF. Its last frame is that moment.
pub struct Clip {
    /// A copy of the play, at the first frame or before it.
    pub game: Box<AnyLoop>,
    /// The time of the first frame.
    pub start: f64,
    /// How many frames it has.
    pub frames: u32,
}

impl Clip {
    /// The frames in each second.
    pub const FPS: f64 = CLIP_FPS;

    pub(crate) fn of(timeline: &Timeline, make: &mut Make) -> Result<Self> {
        let (rate, first) = (timeline.shown().settings().rate, *timeline.span().start());
        let end = timeline.shown().steps();
        let before = (end.saturating_sub(first) as f64 * Self::FPS / rate).floor();
        let before = before.min(SECONDS * Self::FPS - 1.0);
        let start = (end as f64 / rate - before / Self::FPS).max(0.0);
        let game = timeline.fork(((start * rate) as u64).max(first), make)?;
        Ok(Self { game, start, frames: before as u32 + 1 })
    }

    /// The pixels to a unit, for a frame of this size.
    pub fn scale(size: Vec2) -> f64 {
        (SIDE / size.x.max(size.y)).min(1.0)
    }
}
