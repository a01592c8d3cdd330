use std::rc::Rc;

use carom_base::Vec2;
use kurbo::{PathEl, Point};

use crate::list::{Command, DisplayList, Effects};
use crate::state::State;
use crate::tint::TintCache;
use crate::{Color, FillRule, Frame, Measure, Path, Widget};

/// What a game draws on. x runs right and y runs down from the top left corner.
///
/// There are two ways to draw, which mix freely: the HTML canvas's calls, which use the current
/// styles, and one-call shapes such as [`circle`](Self::circle), which may name their own. As in a
/// browser, a call with an infinite or NaN argument does nothing. So does one that a browser would
/// throw an error for, such as an arc with a negative radius.
pub struct Canvas {
    pub(crate) list: DisplayList,
    pub(crate) state: State,
    /// The current path, in pixels.
    pub(crate) path: Vec<PathEl>,
    /// The clips in force, in pixels, oldest first.
    pub(crate) clips: Vec<(Path, FillRule)>,
    pub(crate) measure: Rc<dyn Measure>,
    /// Where a label is formatted.
    pub(crate) scratch: String,
    pub(crate) frame: Frame,
    pub(crate) widgets: Vec<Widget>,
    pub(crate) tints: TintCache,
    /// Each with the number of clips that it had.
    saved: Vec<(State, usize)>,
}

/// The frame.
impl Canvas {
    pub(crate) fn new(measure: Rc<dyn Measure>) -> Self {
        Self {
            list: DisplayList::default(),
            state: State::default(),
            path: Vec::new(),
            clips: Vec::new(),
            measure,
            scratch: String::new(),
            frame: Frame::default(),
            widgets: Vec::new(),
            tints: TintCache::default(),
            saved: Vec::new(),
        }
    }

    pub(crate) fn begin(&mut self, frame: Frame) {
        self.frame = frame;
        self.tints.begin_frame();
        self.reset();
        if frame.follows_another() {
            self.list.clear();
        }
    }

    /// The width and height.
    pub fn size(&self) -> Vec2 {
        self.frame.size
    }

    /// The moment that this frame shows, in seconds since the game began. It usually falls inside
    /// the latest step.
    #[inline]
    pub fn time(&self) -> f64 {
        self.frame.time
    }

    /// Calls `draw` as if the frame showed another moment, for action that keeps a clock of its own.
    pub fn at_time(&mut self, time: f64, draw: impl FnOnce(&mut Self)) {
        let own = std::mem::replace(&mut self.frame.time, time);
        draw(self);
        self.frame.time = own;
    }

    /// The frames shown each second: in a window, as measured over the last quarter of a second.
    pub fn fps(&self) -> f64 {
        self.frame.fps
    }

    /// Whether the player has turned the overlay on, so that a game may show its workings too.
    pub fn shows_overlay(&self) -> bool {
        self.frame.overlay
    }

    /// The picture's pixels to one of the canvas's units, before any transform.
    pub fn density(&self) -> f64 {
        self.frame.scale
    }

    /// The colour that it was last cleared to: at first, the game's background.
    pub fn background(&self) -> Color {
        self.frame.background
    }

    /// Sets every pixel to the colour, whatever the transform, clip and styles.
    pub fn clear(&mut self, color: Color) {
        self.frame.background = color;
        self.widgets.clear();
        self.list.clear();
        self.list.commands.push(Command::Clear(color));
        let clips = self.clips.iter().map(|(path, rule)| Command::Clip(path.0.clone(), *rule));
        self.list.commands.extend(clips);
        self.list.push_effects(self.effects());
    }

    /// Moves every pixel this share of the way to the colour, whatever the transform, clip and styles.
    /// Done again and again, it reaches the colour exactly, so a trail leaves no grey behind.
    pub fn fade(&mut self, color: Color, share: f64) {
        if is_length(share) {
            self.list.commands.push(Command::Fade(color, share.min(1.0)));
        }
    }

    /// Clears to the background, and forgets the path, the styles, the transform, the clip and all
    /// that was saved.
    pub fn reset(&mut self) {
        self.state = State::default();
        self.saved.clear();
        self.clips.clear();
        self.begin_path();
        self.reset_transform();
        self.clear(self.frame.background);
    }

    /// Remembers the styles, the transform and the clip.
    pub fn save(&mut self) {
        self.saved.push((self.state.clone(), self.clips.len()));
    }

    /// Goes back to the latest [`save`](Self::save) not yet restored, if there is one.
    pub fn restore(&mut self) {
        if let Some((state, clips)) = self.saved.pop() {
            self.state = state;
            self.list.commands.extend(self.clips.drain(clips..).map(|_| Command::Unclip));
            self.list.push_effects(self.effects());
        }
    }

    /// The blend mode, and the shadow in pixels if it shows.
    pub(crate) fn effects(&self) -> Effects {
        let mut shadow = self.state.shadow;
        shadow.offset *= self.frame.scale;
        shadow.blur *= self.frame.scale;
        let shows = shadow.color.to_rgba()[3] > 0
            && (shadow.blur > 0.0 || shadow.offset != Vec2::ZERO)
            && (shadow.offset * shadow.blur).is_finite();
        Effects { blend: self.state.blend, shadow: shows.then_some(shadow) }
    }
}

#[inline]
pub(crate) fn is_length(value: f64) -> bool {
    value > 0.0 && value.is_finite()
}

#[inline]
pub(crate) fn point(at: impl Into<Vec2>) -> Point {
    let at = at.into();
    Point::new(at.x, at.y)
}

#[inline]
pub(crate) fn vector(at: Point) -> Vec2 {
    Vec2::new(at.x, at.y)
}

/// The rectangle with its sides in order.
pub(crate) fn ordered(rect: carom_base::Rect) -> kurbo::Rect {
    let ordered = kurbo::Rect::from_points(point(rect.min), point(rect.max));
    // `from_points` would drop a NaN.
    if rect.size().is_finite() { ordered } else { kurbo::Rect::ZERO }
}
