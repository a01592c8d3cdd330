use std::f64::consts::PI;
use std::sync::Arc;

use carom_base::{Error, Result};
use carom_canvas::Image;

#[derive(Clone, Copy, Debug, PartialEq)]
enum FrameRate {
    /// Frames a second.
    Time(f64),
    /// The distance in which all the frames go by, or else the body's way round.
    Distance(Option<f64>),
}

/// Pictures that are shown in turn, by time or by distance rolled. It is cheap to clone, and one
/// [`Image`] converts into a still one.
///
/// ```
/// # use carom_game::Animation;
/// # let sheet = carom_canvas::Image::from_rgba(4, 2, vec![0; 32])?;
/// let walk = Animation::new(&sheet.cells(4, 2)?[..4])?.fps(8.0);
/// assert_eq!(walk.index(0.3), 2);
/// # Ok::<(), carom_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Animation {
    frames: Arc<[Image]>,
    frame_rate: FrameRate,
    start: f64,
    once: bool,
}

impl Animation {
    /// These frames, looping at 12 a second.
    pub fn new(frames: impl Into<Arc<[Image]>>) -> Result<Self> {
        let frames = Some(frames.into()).filter(|frames| !frames.is_empty());
        frames.map(Self::of).ok_or_else(|| Error::new("an animation needs at least one frame"))
    }

    fn of(frames: Arc<[Image]>) -> Self {
        Self { frames, frame_rate: FrameRate::Time(12.0), start: 0.0, once: false }
    }

    /// At so many frames a second.
    pub fn fps(self, fps: f64) -> Self {
        Self { frame_rate: FrameRate::Time(fps), ..self }
    }

    /// Once through for each `distance` travelled along x, and backwards on the way back.
    pub fn every(self, distance: f64) -> Self {
        Self { frame_rate: FrameRate::Distance(Some(distance)), ..self }
    }

    /// As [`every`](Self::every), with the distance in which its body would roll one turn: π times
    /// its width. Away from a body, that is the image's width.
    pub fn rolling(self) -> Self {
        Self { frame_rate: FrameRate::Distance(None), ..self }
    }

    /// With its first frame at this time or distance.
    pub fn starting(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// It stops on its last frame.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// The number of the frame to show at this time, or after this distance.
    pub fn index(&self, progress: f64) -> usize {
        self.index_for(progress, self.frames[0].size().x)
    }

    /// The frame to show at this time, or after this distance.
    pub fn frame(&self, progress: f64) -> &Image {
        &self.frames[self.index(progress)]
    }

    /// The frame for a body of this width that is at `x` at `time`.
    pub(crate) fn frame_of_body(&self, time: f64, x: f64, width: f64) -> &Image {
        &self.frames
            [self.index_for(if let FrameRate::Time(_) = self.frame_rate { time } else { x }, width)]
    }

    fn index_for(&self, progress: f64, width: f64) -> usize {
        let count = self.frames.len() as f64;
        let rate = match self.frame_rate {
            FrameRate::Time(fps) => fps,
            FrameRate::Distance(lap) => count / lap.unwrap_or(PI * width),
        };
        // The nudge keeps a frame that is due at this very moment from being lost to rounding.
        let frame = ((progress - self.start) * rate + 1e-9).floor();
        (if self.once {
            frame.min(count - 1.0)
        } else {
            (frame as i64).rem_euclid(count as i64) as f64
        }) as usize
    }
}

impl From<Image> for Animation {
    fn from(image: Image) -> Self {
        Self::of([image].into())
    }
}
