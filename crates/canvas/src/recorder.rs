use std::rc::Rc;

use carom_base::Vec2;

use crate::list::DisplayList;
use crate::{Canvas, Color, Measure};

/// What a host says about the picture it wants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// The canvas's size, in its own units.
    pub size: Vec2,
    /// The pixels to one of those units.
    pub scale: f64,
    /// In a page, the CSS pixels to one of those units.
    pub css_scale: Option<f64>,
    /// The moment to show, in seconds.
    pub time: f64,
    /// The frames being shown each second.
    pub fps: f64,
    /// The colour under it.
    pub background: Color,
    /// Where each frame is drawn over the one before: its number, from 0.
    pub kept: Option<u64>,
    /// Whether the player has asked for the overlay.
    pub overlay: bool,
}

impl Frame {
    /// The most pixels along a side.
    pub const LARGEST: u16 = 16_384;

    /// The picture's width and height in pixels, held to the range from 1 to [`Self::LARGEST`].
    pub fn pixels(&self) -> [u16; 2] {
        let side = |length: f64| ((length * self.scale).round() as u16).clamp(1, Self::LARGEST);
        [side(self.size.x), side(self.size.y)]
    }

    /// Whether it starts from the picture before, and not from the background.
    pub fn follows_another(&self) -> bool {
        self.kept.is_some_and(|number| number > 0)
    }
}

/// A host's side of a [`Canvas`]. It reuses its memory from frame to frame.
pub struct Recorder {
    canvas: Canvas,
}

impl Recorder {
    /// A recorder that measures text as the back end will draw it.
    pub fn new(measure: Rc<dyn Measure>) -> Self {
        Self { canvas: Canvas::new(measure) }
    }

    /// What `draw` does to a fresh canvas.
    pub fn record(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> &DisplayList {
        self.canvas.begin(frame);
        draw(&mut self.canvas);
        &self.canvas.list
    }

    /// What it last recorded.
    pub fn list(&self) -> &DisplayList {
        &self.canvas.list
    }

    /// Exchanges what it last recorded for another list, whose memory it will use next.
    pub fn swap(&mut self, list: &mut DisplayList) {
        std::mem::swap(&mut self.canvas.list, list);
    }
}
