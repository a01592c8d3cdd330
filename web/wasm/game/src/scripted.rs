use std::rc::Rc;

use carom_base::page::{offered, offered_numbers_and_text};
use carom_base::{Error, Result, Vec2, digest};
use carom_canvas::{Canvas, Frame, Recorder};
use carom_game::{AnyFont, AnyLoop, Game, Resize, Settings, Step};
use carom_web::Presenter;

use crate::step;

// SAFETY: these take and give only numbers.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    /// Makes the game, and offers its settings. The answer is its id, or 0 if that threw.
    safe fn make() -> u32;
    /// Says whether that went well.
    safe fn update(id: u32, is_replayed: bool) -> bool;
    /// Gives the canvas so many pixels, and so many to a unit, and clears it unless its picture is kept.
    safe fn resize(width: f64, height: f64, scale: f64, is_kept: bool);
    safe fn draw(id: u32, time: f64, width: f64, height: f64, fps: f64, overlay: bool);
    /// Offers a text that stands for its state, at the end of a step on a canvas of this size.
    safe fn describe(id: u32, time: f64, width: f64, height: f64);
    safe fn forget(id: u32);
}

/// A game whose steps the script takes, and which it draws by itself.
pub struct Scripted {
    id: u32,
    settings: Settings,
    /// The end of its latest step, and the canvas's size in that.
    latest: (f64, Vec2),
}

impl Scripted {
    pub fn make() -> Result<Box<dyn Game>> {
        let (id, (numbers, saves)) = (make(), offered_numbers_and_text(9.0));
        let (
            1..,
            &[width, height, rate, seed, fills, touch_keys, pixel_art, keeps_frame, has_saves],
        ) = (id, &numbers[..])
        else {
            return Err(Error::new("the game's maker threw"));
        };
        let mut settings = Settings::new(width, height).with_title("").with_rate(rate);
        settings.seed = (!seed.is_nan()).then_some(seed as u64);
        settings.resize = if fills > 0.0 { Resize::Fill } else { Resize::Fit };
        [settings.touch_keys, settings.pixel_art, settings.keeps_frame] =
            [touch_keys, pixel_art, keeps_frame].map(|flag| flag > 0.0);
        if has_saves > 0.0 {
            settings = settings.with_saves(saves);
        }
        Ok(Box::new(Self { id, latest: (0.0, settings.size), settings }))
    }
}

impl Game for Scripted {
    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn update(&mut self, step: &mut Step) -> Result {
        self.latest = (step.time + step.dt, step.size);
        let is_replayed = step.is_replayed_for_host();
        let went_well = step::lend(step, || update(self.id, is_replayed));
        went_well.then_some(()).ok_or_else(|| Error::new("`update` threw"))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let size = canvas.size();
        draw(self.id, canvas.time(), size.x, size.y, canvas.fps(), canvas.shows_overlay());
    }

    fn state_hash(&self) -> Option<u64> {
        describe(self.id, self.latest.0, self.latest.1.x, self.latest.1.y);
        Some(digest(offered().into_iter().map(u64::from)))
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        forget(self.id);
    }
}

/// Its canvas only carries a frame's time and size to the game.
pub struct ScriptPresenter(Recorder);

impl Default for ScriptPresenter {
    fn default() -> Self {
        Self(Recorder::new(Rc::new(AnyFont)))
    }
}

impl Presenter for ScriptPresenter {
    fn present(&mut self, frame: Frame, game: Option<&AnyLoop>) {
        let [width, height] = frame.pixels().map(f64::from);
        resize(width, height, frame.scale, frame.follows_another());
        self.0.record(frame, |canvas| game.iter().for_each(|game| game.draw(canvas)));
    }
}
