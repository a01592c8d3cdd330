use carom::Error;
use carom::prelude::*;
use carom_game::GameLoop;
use carom_raster::Raster;

use crate::demos::Demo;
use crate::load::GameSource;

/// The keys that the stand-in player holds: every so many steps, from this one to that.
const KEY_PRESSES: [(Key, u64, u64, u64); 3] =
    [(Key::Up, 90, 10, 55), (Key::Right, 150, 60, 85), (Key::Space, 60, 50, 52)];

/// A demo that plays by itself, with no sound.
pub(super) struct Thumbnail(GameLoop<Box<dyn Game>>);

impl Thumbnail {
    pub fn new(demo: &Demo) -> carom::Result<Self> {
        GameLoop::new(GameSource::of(demo, demo.small).game().map_err(Error::new)?).map(Self)
    }

    /// A stand-in player waves the pointer and taps keys, so that demos which wait for one move.
    pub fn update(&mut self, step: &Step) -> carom::Result {
        let Self(game) = self;
        let wave = |degrees: f64| 0.5 + 0.36 * Angle::degrees(degrees * step.time).sin_cos().0;
        let size = game.settings().size;
        game.send(Event::PointerMove {
            id: 0,
            at: (wave(50.0) * size.x, wave(80.0) * size.y).into(),
        })?;
        for (key, every, down, up) in KEY_PRESSES {
            match game.steps() % every {
                now if now == down => game.send(Event::KeyDown(key))?,
                now if now == up => game.send(Event::KeyUp(key))?,
                _ => {}
            }
        }
        game.advance(step.dt)?;
        game.take_cues().for_each(drop);
        Ok(())
    }

    /// Draws it as large as fits in the tile, with a pixel for each of the screen's.
    pub fn draw(&self, canvas: &mut Canvas, tile: Rect, raster: &mut Raster) {
        let Self(game) = self;
        let frame = game.frame_within(tile.size() * canvas.density());
        canvas.rectangle(tile).fill(game.settings().background);
        if let Ok(image) = raster.paint(frame, |canvas| game.draw(canvas)).to_image() {
            let size = image.size() / canvas.density();
            canvas.image(&image, Rect::centered(tile.center(), size));
        }
    }
}
