use std::rc::Rc;

use carom::Error;
use carom::prelude::*;
use carom_canvas::Recorder;
use carom_canvas::list::DisplayList;
use carom_game::GameLoop;
use carom_raster::Painter;
use carom_text::Typesetter;

use crate::demos::Demo;
use crate::load::GameSource;

/// The keys that the stand-in player holds: every so many steps, from this one to that.
const KEY_PRESSES: [(Key, u64, u64, u64); 3] =
    [(Key::Up, 90, 10, 55), (Key::Right, 150, 60, 85), (Key::Space, 60, 50, 52)];

/// The work that a thumbnail may take in each frame, and that a letter takes, counted in a path's points.
const WORK_A_FRAME: usize = 3000;
const WORK_A_LETTER: usize = 25;
/// The most frames that a thumbnail's picture lasts.
const LONGEST_PERIOD: usize = 3;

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
}

/// Paints thumbnails, the costly ones by turns.
pub(super) struct ThumbnailPainter {
    recorder: Recorder,
    painter: Painter,
    /// Each thumbnail's latest picture.
    pictures: Vec<Option<Painted>>,
    frames: usize,
}

struct Painted {
    image: Image,
    density: f64,
    /// The frames from one painting to the next.
    period: usize,
}

impl ThumbnailPainter {
    pub fn new() -> Self {
        let typesetter = Rc::new(Typesetter::default());
        let (recorder, painter) = (Recorder::new(typesetter.clone()), Painter::new(typesetter));
        Self { recorder, painter, pictures: Vec::new(), frames: 0 }
    }

    /// Draws each as large as fits in its tile, with a pixel for each of the screen's. The marked one never waits
    /// for its turn.
    pub fn draw(&mut self, canvas: &mut Canvas, all: &[Thumbnail], tiles: &[Rect], marked: usize) {
        let Self { recorder, painter, pictures, frames } = self;
        let density = canvas.density();
        pictures.resize_with(all.len(), || None);
        *frames += 1;
        for (index, (Thumbnail(game), &tile)) in all.iter().zip(tiles).enumerate() {
            let waits = |old: &Painted| {
                index != marked && old.density == density && (*frames + index) % old.period > 0
            };
            if !pictures[index].as_ref().is_some_and(waits) {
                let frame = game.frame_within(tile.size() * density);
                let list = recorder.record(frame, |canvas| game.draw(canvas));
                let image = painter.picture(list, &list.commands, frame.pixels()).to_image();
                let period = period(list);
                pictures[index] = image.ok().map(|image| Painted { image, density, period });
            }
            canvas.rectangle(tile).fill(game.settings().background);
        }
        for (painted, tile) in pictures.iter().zip(tiles) {
            if let Some(Painted { image, .. }) = painted {
                // On whole pixels, it stays sharp.
                let (size, center) = (image.size(), tile.center() * density);
                let min =
                    Vec2::new((center.x - size.x / 2.0).round(), (center.y - size.y / 2.0).round());
                canvas.image(image, Rect { min: min / density, max: (min + size) / density });
            }
        }
    }
}

/// The frames that a picture of this list should last, by a rough count of the work in it.
fn period(list: &DisplayList) -> usize {
    let work = list.elements.len() + WORK_A_LETTER * list.text.len() + list.sprites.len() / 2;
    (1 + work / WORK_A_FRAME).min(LONGEST_PERIOD)
}
