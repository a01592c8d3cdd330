use carom_base::{Rect, Vec2};
use carom_canvas::{Canvas, Frame, Widget};
use carom_game::{AnyLoop, Settings};
use carom_raster::Raster;

use crate::focus::Focus;

/// The colour of the bars beside a fitted game.
const BARS: u32 = 0x111111;

/// Where a frame lies in its window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The pixel at the canvas's top left corner.
    pub origin: Vec2,
    /// The pixels to one of the canvas's units.
    pub scale: f64,
    /// The pixels to one of the desktop's units.
    pub density: f64,
}

impl Default for Layout {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, scale: 1.0, density: 1.0 }
    }
}

/// The pictures that a window shows: the game's, and the tools' over it. Each is painted only when it changes.
pub(crate) struct Screen {
    pub layout: Layout,
    /// The window's pixels.
    pub size: Vec2,
    pub game: Raster,
    pub focus: Focus,
    /// Whether the game's list is left for the GPU to draw.
    pub is_for_gpu: bool,
    panel: Option<Raster>,
}

impl Screen {
    pub fn new() -> Self {
        let game = Raster::default().on_every_core();
        let (layout, focus) = Default::default();
        Self { layout, size: Vec2::splat(1.0), game, focus, is_for_gpu: false, panel: None }
    }

    /// The window's size in the desktop's units, as far as a game may take it.
    pub fn room(&self) -> Vec2 {
        let [least, most] =
            [Settings::SIDES.start(), Settings::SIDES.end()].map(|side| Vec2::splat(*side));
        (self.size / self.layout.density).max(least).min(most)
    }

    /// A point of the game's canvas, in the desktop's units.
    pub fn in_room(&self, at: Vec2) -> Vec2 {
        (at * self.layout.scale + self.layout.origin) / self.layout.density
    }

    /// The same for an area.
    pub fn area_in_room(&self, area: Rect) -> Rect {
        Rect { min: self.in_room(area.min), max: self.in_room(area.max) }
    }

    /// Paints the game at the window's own resolution, and says whether that changed anything.
    pub fn paint(&mut self, game: &AnyLoop, overlay: bool) -> bool {
        let frame = game.frame_within(self.size);
        // On a kept frame, the overlay would stay.
        let frame = Frame { overlay: overlay && frame.kept.is_none(), ..frame };
        self.layout.scale = frame.scale;
        let changed = self.game.update(frame, |canvas| {
            game.draw(canvas);
            self.focus.follow(Widget::all(canvas));
        });
        if !self.is_for_gpu {
            self.game.finish();
        }
        changed
    }

    /// The same for the tools, if any are shown.
    pub fn paint_panel(&mut self, draw: Option<impl FnOnce(&mut Canvas)>) -> bool {
        let Some(draw) = draw else { return self.panel.take().is_some() };
        let frame = Frame { size: self.room(), scale: self.layout.density, ..Frame::default() };
        self.panel.get_or_insert_default().update(frame, draw)
    }

    /// Fills a buffer of `0RGB` pixels, of the size that was painted for.
    pub fn show(&mut self, buffer: &mut [u32]) {
        let width = self.size.x as usize;
        self.layout.origin = self.origin();
        self.game.finish().show(buffer, width, BARS);
        self.panel.iter_mut().for_each(|panel| panel.finish().show_over(buffer, width));
    }

    /// The same for the GPU to show.
    #[cfg(feature = "gpu")]
    pub fn shown(&mut self) -> carom_gpu::Shown<'_> {
        self.layout.origin = self.origin();
        let [size, origin] = [self.size, self.layout.origin].map(|it| [it.x as u32, it.y as u32]);
        carom_gpu::Shown {
            size,
            game: &mut self.game,
            origin,
            bars: BARS,
            panel: self.panel.as_mut(),
        }
    }

    /// Where the game's picture starts, when it is in the middle.
    fn origin(&self) -> Vec2 {
        let spare = (self.size - Vec2::from(self.game.picture().size())) / 2.0;
        Vec2::new(spare.x.floor(), spare.y.floor())
    }
}

#[cfg(test)]
mod tests {
    use carom_game::{Body, GameLoop, World};

    use super::*;

    #[test]
    fn a_still_game_is_painted_only_when_its_window_changes() {
        let mut world = World::new(800.0, 600.0);
        world.add(Body::circle(50.0)).unwrap();
        let (mut game, mut screen) = (GameLoop::new(Box::new(world) as _).unwrap(), Screen::new());
        let frames =
            [(800, 600), (800, 600), (800, 1), (1, 600), (800, 600)].map(|(width, height)| {
                let mut buffer = vec![0; width as usize * height as usize];
                game.advance(0.01).unwrap();
                screen.size = (width, height).into();
                let painted = screen.paint(&game, false);
                screen.show(&mut buffer);
                (painted, buffer)
            });
        assert_eq!(frames.each_ref().map(|frame| frame.0), [true, false, true, true, true]);
        assert_eq!([frames[4].1[0], frames[4].1[300 * 800 + 400]], [0xffffff, 0x3b82f6]);
        assert!(frames[4] == frames[0]);
    }
}
