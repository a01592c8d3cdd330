//! A body's `path`, `image`, `frames` and `frame_rate`.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use carom::{Angle, Animation, Color, Font, Image, Math, Mix, Path, Sound, Vec2};

use crate::diagnostic::Result;
use crate::parser::{Choice, Number, Source, ValueParser, Words, constant, is_word};
use crate::schema::Schema;
use crate::table::Node;

/// The name of the picture that is built in.
const BALL: &str = "carom:ball";

/// SVG path data.
pub(crate) struct Outline;

impl ValueParser for Outline {
    type Value = Path;

    fn read_plain(&self, node: &Node) -> Result<Source<Path>> {
        let refused = |cause| node.key.error("can't be drawn", format!("{cause}"));
        constant(Path::from_svg(Words::of(node)?).map_err(refused)?)
    }
}

/// A scene's pictures, fonts, sounds and typeset formulas, each read once.
pub(crate) struct AssetCache {
    folder: PathBuf,
    /// The files that have been asked for, whether or not they could be read.
    pub tried: RefCell<Vec<PathBuf>>,
    /// By name and number of frames.
    strips: RefCell<Vec<(String, u32, Animation)>>,
    fonts: RefCell<Vec<(String, Font)>>,
    sounds: RefCell<Vec<(String, Sound)>>,
    /// By their TeX.
    formulas: RefCell<Vec<(String, Math)>>,
    /// Whether a formula has to be typeset afresh as the scene plays.
    pub has_live_math: Cell<bool>,
}

impl AssetCache {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            tried: RefCell::default(),
            strips: RefCell::default(),
            fonts: RefCell::default(),
            sounds: RefCell::default(),
            formulas: RefCell::default(),
            has_live_math: false.into(),
        }
    }

    /// The names of the files that have been read.
    pub fn files(&self) -> Vec<String> {
        let (strips, fonts) = (self.strips.borrow(), self.fonts.borrow());
        let names = strips.iter().map(|strip| &strip.0).chain(fonts.iter().map(|font| &font.0));
        let sounds = self.sounds.borrow();
        names
            .chain(sounds.iter().map(|sound| &sound.0))
            .filter(|name| *name != BALL)
            .cloned()
            .collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.tried.borrow_mut().push(self.folder.join(name));
        self.folder.join(name)
    }

    pub fn font(&self, name: &str) -> carom::Result<Font> {
        cached(&self.fonts, name, || Font::open(self.path(name)))
    }

    pub fn sound(&self, name: &str) -> carom::Result<Sound> {
        cached(&self.sounds, name, || Sound::open(self.path(name)))
    }

    pub fn math(&self, tex: &str) -> carom::Result<Math> {
        cached(&self.formulas, tex, || Math::new(tex))
    }

    /// The TeX of those that have been typeset.
    pub fn formulas(&self) -> Vec<String> {
        self.formulas.borrow().iter().map(|formula| formula.0.clone()).collect()
    }

    pub fn has_sounds(&self) -> bool {
        !self.sounds.borrow().is_empty()
    }

    fn strip(&self, name: &str, frames: u32) -> carom::Result<Animation> {
        let mut strips = self.strips.borrow_mut();
        if let Some((.., strip)) = strips.iter().find(|known| known.0 == name && known.1 == frames)
        {
            return Ok(strip.clone());
        }
        let image = if name == BALL { ball() } else { Image::open(self.path(name)) };
        let strip = Animation::new(image?.cells(frames, 1)?)?;
        strips.push((name.to_owned(), frames, strip.clone()));
        Ok(strip)
    }
}

fn cached<T: Clone>(
    all: &RefCell<Vec<(String, T)>>,
    name: &str,
    open: impl FnOnce() -> carom::Result<T>,
) -> carom::Result<T> {
    if let Some((_, known)) = all.borrow().iter().find(|known| known.0 == name) {
        return Ok(known.clone());
    }
    open().inspect(|opened| all.borrow_mut().push((name.to_owned(), opened.clone())))
}

/// The name of a picture that has so many frames.
pub(crate) struct Strip<'a>(pub &'a AssetCache, pub u32);

impl ValueParser for Strip<'_> {
    type Value = Animation;

    fn read_plain(&self, node: &Node) -> Result<Source<Animation>> {
        let refused = |cause| node.key.error("can't be shown", format!("{cause}"));
        constant(self.0.strip(Words::of(node)?, self.1).map_err(refused)?)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum FrameRate {
    Fps(f64),
    /// All the frames go by in this distance, or else in one turn.
    Roll(Option<f64>),
}

impl FrameRate {
    pub fn apply(self, animation: Animation) -> Animation {
        match self {
            Self::Fps(fps) => animation.fps(fps),
            Self::Roll(Some(distance)) => animation.every(distance),
            Self::Roll(None) => animation.rolling(),
        }
    }
}

const RATE: Number = Number::within(1e4);
const ROLL: Choice<FrameRate> = Choice(&[("roll", FrameRate::Roll(None))]);

/// A number, `"roll"` or `{ roll = DISTANCE }`.
pub(crate) struct FrameRateParser;

impl ValueParser for FrameRateParser {
    type Value = FrameRate;

    fn schema(&self) -> Schema {
        Schema::Either(vec![RATE.schema(), ROLL.schema(), Schema::Table])
    }

    fn read_plain(&self, node: &Node) -> Result<Source<FrameRate>> {
        if is_word(node) {
            return ROLL.read_plain(node);
        }
        if !node.has("roll") {
            let fps = RATE.read_plain(node)?;
            return Ok(Box::new(move |draw| FrameRate::Fps(fps(draw))));
        }
        let mut table = node.table("")?;
        table.has_units = true;
        let distance = table.required("roll", Number::LENGTH)?;
        table.finish()?;
        Ok(Box::new(move |draw| FrameRate::Roll(Some(distance(draw)))))
    }
}

/// Four frames of a ball with a swirl, which turns a third of the way round in them.
fn ball() -> carom::Result<Image> {
    const SIDE: u32 = 128;
    let pixel = |n: u32| {
        let (column, row) = (n % (4 * SIDE), n / (4 * SIDE));
        let at = Vec2::new((column % SIDE).into(), row.into()) - Vec2::splat(63.5);
        let turned =
            at.angle() + Angle::degrees(1.3 * at.length() - 30.0 * f64::from(column / SIDE));
        // Each edge is smoothed by its distance in pixels.
        let inside = |depth: f64| (depth + 0.5).clamp(0.0, 1.0);
        let stripe = inside((turned * 3.0).sin_cos().0 * at.length() / 3.0);
        let red = stripe.max(inside(at.length() - 58.0));
        let shade = 0.3 * (at + Vec2::splat(22.0)).length_squared() / 9000.0;
        let color = Color::WHITE.mix(Color::hex(0xef4444), red).mix(Color::hex(0x450a0a), shade);
        color.faded(inside(63.5 - at.length())).to_rgba()
    };
    Image::from_rgba(4 * SIDE, SIDE, (0..4 * SIDE * SIDE).flat_map(pixel).collect())
}
