//! The HTML canvas's calls that put a path or a rectangle to use.

use std::sync::Arc;

use carom_base::{Rect, gates};
use kurbo::Affine;

use crate::canvas::ordered;
use crate::list::{Command, Effects, PaintStyle};
use crate::path::rect_outline;
use crate::transform::is_upright;
use crate::{Blend, Canvas, Color, Path};

/// Filling, stroking and clipping. None of these changes the current path.
impl Canvas {
    /// Fills the current path.
    pub fn fill(&mut self) {
        let Self { list, state, path, .. } = self;
        list.push_path(path.iter().copied(), state.rule, state.fill_paint(), Affine::IDENTITY);
    }

    /// Draws a line along the current path. The transform now in force shapes the pen.
    pub fn stroke(&mut self) {
        let Self { list, state, path, .. } = self;
        let back = state.transform.inverse();
        let path = path.iter().map(|&element| back * element);
        list.push_path(path, state.rule, state.stroke_paint(), state.transform);
    }

    /// Keeps what is drawn inside the current path too, until the next [`restore`](Self::restore).
    pub fn clip(&mut self) {
        self.add_clip(Path(Arc::new(self.path.clone())));
    }

    /// Fills a kept path.
    pub fn fill_path(&mut self, path: &Path) {
        self.path(path);
    }

    /// Draws a line along a kept path.
    pub fn stroke_path(&mut self, path: &Path) {
        let Self { list, state, .. } = self;
        list.push_path(path.0.iter().copied(), state.rule, state.stroke_paint(), state.transform);
    }

    /// As [`clip`](Self::clip), to a kept path.
    pub fn clip_path(&mut self, path: &Path) {
        self.add_clip(path.transformed(self.state.transform.as_coeffs()));
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>) {
        self.rectangle(rect);
    }

    /// Outlines a rectangle.
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>) {
        let Self { list, state, .. } = self;
        list.push_path(
            rect_outline(rect.into()),
            state.rule,
            state.stroke_paint(),
            state.transform,
        );
    }

    /// Makes a rectangle transparent, background and all. The transform and the clip apply.
    pub fn clear_rect(&mut self, rect: impl Into<Rect>) {
        gates::EFFECTS.open();
        let rect = rect.into();
        if self.is_covered_by(rect) {
            return self.clear(Color::TRANSPARENT);
        }
        let (Self { list, state, .. }, paint) = (&mut *self, PaintStyle::of(Color::BLACK.into()));
        list.push_effects(Effects { blend: Blend::DestinationOut, shadow: None });
        list.push_path(rect_outline(rect), state.rule, paint, state.transform);
        self.list.push_effects(self.effects());
    }

    /// Whether drawing this rectangle would reach every pixel.
    pub(crate) fn is_covered_by(&self, rect: Rect) -> bool {
        let whole = self.frame.size * self.frame.scale;
        let reach = self.state.transform.transform_rect_bbox(ordered(rect)).inflate(1e-6, 1e-6);
        let covers = reach.contains_rect(kurbo::Rect::new(0.0, 0.0, whole.x, whole.y));
        covers && self.clips.is_empty() && is_upright(self.state.transform)
    }

    fn add_clip(&mut self, path: Path) {
        gates::CLIPS.open();
        self.list.commands.push(Command::Clip(Arc::clone(&path.0), self.state.rule));
        self.clips.push((path, self.state.rule));
    }
}
