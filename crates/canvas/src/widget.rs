//! What a slider or a button tells its host, so that a keyboard or a screen reader can work it.

use carom_base::{Rect, Vec2, gates};

use crate::Canvas;
use crate::canvas::{ordered, vector};

/// The least size of text that is easy to read, in CSS pixels.
const LEGIBLE: f64 = 12.0;

/// A widget as it was drawn. A host works it by pressing on it as a pointer would, so the game's
/// state and its recordings hold nothing more.
#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    /// What it is called.
    pub label: String,
    /// Where it shows.
    pub area: Rect,
    /// Where to press for a slider's `min` and `max`. For a button they are one point.
    pub track: [Vec2; 2],
    /// What it shows, if it is a slider.
    pub slider: Option<SliderState>,
}

/// A slider's range and value.
#[derive(Clone, Debug, PartialEq)]
pub struct SliderState {
    /// The value at the start of its track.
    pub min: f64,
    /// The value at the end, which may be the lesser.
    pub max: f64,
    /// It moves in steps of this size from `min`.
    pub step: f64,
    /// Its value.
    pub value: f64,
    /// That as it is written, with its unit.
    pub text: String,
}

/// These aren't methods of the canvas, so that `carom` doesn't export them.
impl Widget {
    /// Adds it to the frame's widgets, unless it is out of sight. Its area moves with the transform
    /// in force. Its track doesn't, since a widget reads pointers under no transform.
    pub fn describe(self, canvas: &mut Canvas) {
        gates::WIDGETS.open();
        let to_canvas = kurbo::Affine::new(canvas.get_transform());
        let shown = to_canvas.transform_rect_bbox(ordered(self.area));
        let area = Rect { min: vector(shown.origin()), max: Vec2::new(shown.x1, shown.y1) };
        let is_seen = area.overlaps(Rect { min: Vec2::ZERO, max: canvas.size() });
        // An event that is much farther off is an error.
        let is_near = self.track.iter().all(|end| end.x.abs() + end.y.abs() < 1e8);
        if is_seen && is_near && shown.area() > 0.0 {
            canvas.widgets.push(Self { area, ..self });
        }
    }

    /// The size for text that is `usual`, unless a page has shrunk that too far to read. Then it grows, up to `most`.
    pub fn text_size(canvas: &Canvas, usual: f64, most: f64) -> f64 {
        let shrunk = canvas.frame.css_scale.filter(|&scale| scale < 1.0);
        shrunk.map_or(usual, |scale| (LEGIBLE.min(usual) / scale).min(most).max(usual))
    }

    /// Those of the frame so far, in the order that they were drawn.
    pub fn all(canvas: &Canvas) -> &[Self] {
        &canvas.widgets
    }

    /// The same, for a host to keep.
    pub fn take_all(canvas: &mut Canvas) -> Vec<Self> {
        std::mem::take(&mut canvas.widgets)
    }
}
