use std::ops::RangeInclusive;

use carom_base::{Result, Vec2, gates, within};
use carom_canvas::{Color, Frame};

use crate::saves;

/// What a game does in a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resize {
    /// It keeps its size, and is scaled to fit between bars.
    #[default]
    Fit,
    /// It takes the window's size.
    Fill,
}

/// How a game wants to be shown and stepped: `Settings::new(800.0, 600.0).with_title("Pong")`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The window's title.
    pub title: String,
    /// The canvas's size: 640 × 480 by default.
    pub size: Vec2,
    /// A second size, for a phone held upright. Under [`Resize::Fit`], a window or a page gives the game whichever of
    /// the two fills more of it.
    pub tall: Option<Vec2>,
    /// The colour under each frame: white by default.
    pub background: Color,
    /// What happens in a window of another size.
    pub resize: Resize,
    /// The steps in a second: 60 by default.
    pub rate: f64,
    /// The seed of [`Step::random`](crate::Step::random). With none, a window picks a new one for each
    /// play, and anything else takes 0.
    pub seed: Option<u64>,
    /// Whether each frame is drawn over the one before, for painting and for trails. The game is then
    /// drawn once at the start and once after each step, so that its picture is the same at any
    /// frame rate.
    pub keeps_frame: bool,
    /// Whether a page on a touch screen shows a stick and buttons for the keys that the game asks about, as by default.
    pub touch_keys: bool,
    /// Whether it is fitted at a whole number of pixels to a unit, where there is room for one, and its images
    /// start unsmoothed.
    pub pixel_art: bool,
    /// The size that its window opens at, and that its canvas takes in a page that gives it none. Otherwise that is
    /// the game's own.
    pub window: Option<Vec2>,
    /// Whether its window opens on the whole screen. A page can't, until the player asks.
    pub full_screen: bool,
    saves: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(640.0, 480.0)
    }
}

impl Settings {
    /// The widths and heights that a game may have.
    pub const SIDES: RangeInclusive<f64> = 1.0..=Frame::LARGEST as f64;
    /// The rates that a game may have.
    pub const RATES: RangeInclusive<f64> = 1.0..=10_000.0;

    /// The defaults, at this size.
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            title: "Carom".to_owned(),
            size: Vec2::new(width, height),
            tall: None,
            background: Color::WHITE,
            resize: Resize::default(),
            rate: 60.0,
            seed: None,
            keeps_frame: false,
            touch_keys: true,
            pixel_art: false,
            window: None,
            full_screen: false,
            saves: None,
        }
    }

    /// With this title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// With this [second size](Self::tall).
    #[must_use]
    pub fn with_tall(self, width: f64, height: f64) -> Self {
        Self { tall: Some(Vec2::new(width, height)), ..self }
    }

    /// With this background.
    #[must_use]
    pub fn with_background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// With this way of resizing.
    #[must_use]
    pub fn with_resize(self, resize: Resize) -> Self {
        Self { resize, ..self }
    }

    /// With this many steps a second.
    #[must_use]
    pub fn with_rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    /// With this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// With each frame [drawn over the one before](Self::keeps_frame).
    #[must_use]
    pub fn with_kept_frame(self) -> Self {
        Self { keeps_frame: true, ..self }
    }

    /// With no [keys on a touch screen](Self::touch_keys), for a game that a finger can play by itself.
    #[must_use]
    pub fn without_touch_keys(self) -> Self {
        Self { touch_keys: false, ..self }
    }

    /// As [pixel art](Self::pixel_art).
    #[must_use]
    pub fn with_pixel_art(self) -> Self {
        Self { pixel_art: true, ..self }
    }

    /// In a [window](Self::window) of this size.
    #[must_use]
    pub fn with_window(self, width: f64, height: f64) -> Self {
        Self { window: Some(Vec2::new(width, height)), ..self }
    }

    /// On the [whole screen](Self::full_screen).
    #[must_use]
    pub fn with_full_screen(self) -> Self {
        Self { full_screen: true, ..self }
    }

    /// With [saves](crate::Step::save), which are kept under this name. It is made of letters, digits, `-` and `_`.
    #[must_use]
    pub fn with_saves(self, name: impl Into<String>) -> Self {
        gates::SAVES.open();
        Self { saves: Some(name.into()), ..self }
    }

    /// The name of its saves, if it has any.
    pub fn saves(&self) -> Option<&str> {
        self.saves.as_deref()
    }

    /// The size that it takes in this room, unless it has only one.
    pub(crate) fn size_within(&self, room: Vec2) -> Option<Vec2> {
        if self.resize == Resize::Fill {
            return Some(room);
        }
        let scale = |size: Vec2| (room.x / size.x).min(room.y / size.y);
        let (tall, filled) = (self.tall?, |size: Vec2| scale(size) * scale(size) * size.x * size.y);
        // Each size chooses itself, even if the other fits inside it, so a recorded choice stands.
        let is_tall = room == tall || (room != self.size && filled(tall) > filled(self.size));
        Some(if is_tall { tall } else { self.size })
    }

    /// Refuses values out of range.
    #[doc(hidden)]
    pub fn check_for_host(&self) -> Result {
        for size in [self.size].into_iter().chain(self.tall) {
            within("the game's width", size.x, Self::SIDES)?;
            within("the game's height", size.y, Self::SIDES)?;
        }
        if let Some(size) = self.window {
            within("the window's width", size.x, Self::SIDES)?;
            within("the window's height", size.y, Self::SIDES)?;
        }
        self.saves().map_or(Ok(()), saves::check_name)?;
        within("the game's rate", self.rate, Self::RATES)
    }
}
