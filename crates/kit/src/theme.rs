use carom_base::Rect;
use carom_canvas::{Canvas, Color};

use crate::Mix;

/// The accent of a widget that has no theme.
pub(crate) const ACCENT: Color = Color::hex(0x3b82f6);
pub(crate) const CORNER: f64 = 8.0;

/// One set of colours for bodies, arrows, charts and text.
///
/// Each of the six hues has a contrast of at least 3 to 1 with the paper, and any two stay apart for a reader with
/// protanopia, deuteranopia or tritanopia.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Theme {
    /// The background.
    pub paper: Color,
    /// Text and outlines.
    pub ink: Color,
    /// Lesser text, and whatever is fixed.
    pub muted: Color,
    /// Grid lines and scenery.
    pub faint: Color,
    /// Sliders and buttons.
    pub accent: Color,
    pub blue: Color,
    pub orange: Color,
    pub green: Color,
    pub red: Color,
    pub purple: Color,
    pub cyan: Color,
}

impl Theme {
    /// For a light room, and for print.
    pub const LIGHT: Self = Self::from_hex(
        [0xfbfaf7, 0x1c2430, 0x5b6573, 0xdfe1e3],
        [0x3757b8, 0xc56b00, 0x008b6e, 0xb60b12, 0x532888, 0x0a97dc],
    );
    /// For a dark room, and for films.
    pub const DARK: Self = Self::from_hex(
        [0x111827, 0xeef2f7, 0x9aa6b8, 0x2c3648],
        [0x4e7aed, 0xffa423, 0x4cd7a9, 0xd65a3b, 0xc1a2ff, 0xb3fbf7],
    );

    const fn from_hex([paper, ink, muted, faint]: [u32; 4], hues: [u32; 6]) -> Self {
        Self {
            paper: Color::hex(paper),
            ink: Color::hex(ink),
            muted: Color::hex(muted),
            faint: Color::hex(faint),
            accent: Color::hex(hues[0]),
            blue: Color::hex(hues[0]),
            orange: Color::hex(hues[1]),
            green: Color::hex(hues[2]),
            red: Color::hex(hues[3]),
            purple: Color::hex(hues[4]),
            cyan: Color::hex(hues[5]),
        }
    }

    /// The theme that suits a background, [with that as its paper](Self::with_paper).
    pub fn on(background: Color) -> Self {
        let theme = if background.contrast() == Color::WHITE { Self::DARK } else { Self::LIGHT };
        theme.with_paper(background)
    }

    /// With this paper, unless it is transparent.
    #[must_use]
    pub fn with_paper(self, paper: Color) -> Self {
        Self { paper: if paper.to_rgba()[3] == 0 { self.paper } else { paper }, ..self }
    }

    /// The colour for the nth of several things. They repeat after six.
    pub fn hue(&self, n: usize) -> Color {
        [self.blue, self.orange, self.green, self.red, self.cyan, self.purple][n % 6]
    }

    /// Draws the card that a widget stands on.
    pub fn card(&self, canvas: &mut Canvas, area: Rect) {
        let lift = if self.paper.contrast() == Color::WHITE { 0.045 } else { 0.8 };
        let paper = self.paper.mix(Color::WHITE, lift).faded(0.94);
        canvas.rounded_rectangle(area, CORNER).fill(paper).stroke(self.faint).line_width(1.0);
    }
}

/// The card of a widget that has no theme. It gives black or white, whichever shows on it.
pub(crate) fn card(canvas: &mut Canvas, area: Rect) -> Color {
    let foreground = canvas.background().contrast();
    let paper =
        foreground.contrast().mix(canvas.background(), 0.5).mix(foreground, 0.04).faded(0.88);
    canvas
        .rounded_rectangle(area, CORNER)
        .fill(paper)
        .stroke(foreground.faded(0.14))
        .line_width(1.0);
    foreground
}
