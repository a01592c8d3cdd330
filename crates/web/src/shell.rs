use carom_base::page::offered_text;
use carom_base::{Error, Result, Vec2};
use carom_canvas::{Frame, Widget};
use carom_game::{AnyLoop, Change};
use carom_input::LineSink;
use carom_runtime::{Runtime, Shell};

use crate::imports;
use crate::message::Message;

/// A game that is being played in a page.
pub type PageRuntime = Runtime<'static, PageShell>;

/// Puts frames on whichever canvas the script has ready.
pub trait Presenter {
    /// With no `game`, the canvas has this kept frame already, and is only brought to its size.
    fn present(&mut self, frame: Frame, game: Option<&AnyLoop>);

    /// Those of the latest frame in the page.
    fn widgets(&self) -> &[Widget] {
        &[]
    }
}

/// A canvas: the page's, or a GIF's.
#[derive(Default)]
pub(crate) struct Surface {
    /// With none, nothing is painted.
    pub pixels: Vec2,
    /// In the page, the pixels to a CSS pixel.
    pub density: Option<f64>,
    /// The number of the kept frame that it shows.
    pub kept: Option<u64>,
}

impl Surface {
    pub fn paint(&mut self, presenter: &mut dyn Presenter, game: &AnyLoop, overlay: bool) {
        if self.pixels.x * self.pixels.y > 0.0 {
            let frame = game.frame_within(self.pixels);
            // On a kept frame, the overlay would stay.
            let overlay = overlay && frame.kept.is_none();
            let css_scale = self.density.map(|density| frame.scale / density);
            let is_shown = std::mem::replace(&mut self.kept, frame.kept) == frame.kept;
            let game = Some(game).filter(|_| !(is_shown && frame.follows_another()));
            presenter.present(Frame { overlay, css_scale, ..frame }, game);
        }
    }
}

/// What a page gives its runtime.
pub struct PageShell {
    pub(crate) presenter: Box<dyn Presenter>,
    pub(crate) surface: Surface,
    pub(crate) records: bool,
    pub(crate) overrides: Vec<(String, String)>,
}

impl Shell for PageShell {
    fn seed(&mut self) -> u64 {
        imports::fresh_seed() as u64
    }

    fn recording(&mut self) -> Result<Option<LineSink>> {
        Ok(self.records.then(|| {
            imports::begin_recording();
            Box::new(|lines: &str| {
                imports::record(lines.as_ptr(), lines.len());
                Ok(())
            }) as _
        }))
    }

    fn overrides(&self) -> &[(String, String)] {
        &self.overrides
    }

    fn load(&mut self, name: &str) -> Result<Vec<(String, String)>> {
        imports::load_saves(name.as_ptr(), name.len());
        Ok(offered_pairs())
    }

    fn save(&mut self, name: &str, changes: &[Change]) -> Result {
        let mut message = Message::default();
        message.words(name);
        for (key, value) in changes {
            message.words(key);
            message.numbers(&[value.is_some().into()]);
            message.words(value.as_deref().unwrap_or_default());
        }
        let refusal =
            || Error::new("the browser won't keep the game's saves; it is full, or forbids that");
        message.send(imports::write_saves).then_some(()).ok_or_else(refusal)
    }

    fn keep(&mut self, game: &AnyLoop) {
        self.surface.paint(&mut *self.presenter, game, false);
    }

    fn has_widget_at(&self, at: Vec2) -> bool {
        self.presenter.widgets().iter().any(|widget| widget.area.contains(at))
    }
}

fn offered_pairs() -> Vec<(String, String)> {
    let text = offered_text();
    let mut parts = text.split('\0').map(String::from);
    std::iter::from_fn(|| parts.next().zip(parts.next())).collect()
}
