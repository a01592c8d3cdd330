use carom_canvas::Color;

/// How a body's path is shown: `Trail::new(5.0).fade(false).runs(3)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Trail {
    pub(super) seconds: f64,
    pub(super) fades: bool,
    pub(super) runs: u32,
    pub(super) color: Option<Color>,
}

impl Trail {
    /// The last `seconds` of it, in the body's colour, fading towards its end.
    pub const fn new(seconds: f64) -> Self {
        Self { seconds: seconds.max(0.0), fades: true, runs: 0, color: None }
    }

    /// Whether it fades. One that doesn't is evenly strong, and stays when its body is removed.
    pub const fn fade(self, fade: bool) -> Self {
        Self { fades: fade, ..self }
    }

    /// The further runs that it [stays for](crate::Trails::keep_earlier), fainter in each, as it was when its
    /// body last moved. It starts at 0.
    pub const fn runs(self, runs: u32) -> Self {
        Self { runs, ..self }
    }

    /// In this colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
}
