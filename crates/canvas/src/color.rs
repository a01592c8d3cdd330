use std::str::FromStr;

use carom_base::{Error, Result};

/// An sRGB colour with alpha, 8 bits a channel, not premultiplied. The default is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Color([u8; 4]);

/// The common CSS colours. [`Color::css`] knows them all.
#[allow(missing_docs)]
impl Color {
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const GRAY: Self = Self::hex(0x808080);
    pub const SILVER: Self = Self::hex(0xc0c0c0);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const RED: Self = Self::hex(0xff0000);
    pub const ORANGE: Self = Self::hex(0xffa500);
    pub const GOLD: Self = Self::hex(0xffd700);
    pub const YELLOW: Self = Self::hex(0xffff00);
    pub const LIME: Self = Self::hex(0x00ff00);
    pub const GREEN: Self = Self::hex(0x008000);
    pub const TEAL: Self = Self::hex(0x008080);
    pub const CYAN: Self = Self::hex(0x00ffff);
    pub const BLUE: Self = Self::hex(0x0000ff);
    pub const NAVY: Self = Self::hex(0x000080);
    pub const PURPLE: Self = Self::hex(0x800080);
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    pub const PINK: Self = Self::hex(0xffc0cb);
    pub const BROWN: Self = Self::hex(0xa52a2a);
}

impl Color {
    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red, green, blue)
    }

    /// Any CSS colour, in any letter case: `"tomato"`, `"#f69"`, `"hsl(200 80% 50% / 0.5)"`.
    pub fn css(text: &str) -> Result<Self> {
        let parsed = ::color::parse_color(text.trim())
            .map_err(|cause| Error::new(format!("{text:?} is not a CSS colour: {cause}")))?;
        Ok(Self(parsed.to_alpha_color::<::color::Srgb>().to_rgba8().to_u8_array()))
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_rgba(self) -> [u8; 4] {
        self.0
    }

    /// The colour with its alpha multiplied by `alpha`, from 0 to 1.
    #[inline]
    pub fn faded(mut self, alpha: f64) -> Self {
        self.0[3] = (f64::from(self.0[3]) * alpha.clamp(0.0, 1.0) + 0.5) as u8;
        self
    }

    /// White if the colour is dark, and otherwise black: what text on it is best read in.
    pub fn contrast(self) -> Self {
        let [red, green, blue, alpha] = self.0.map(f64::from);
        let dark = alpha > 0.0 && 0.3 * red + 0.59 * green + 0.11 * blue < 140.0;
        if dark { Self::WHITE } else { Self::BLACK }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::css(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn css_forms_are_read_in_any_case() {
        for text in ["red", "ReD", " #F00 ", "#ff0000ff", "RGB(255, 0, 0)", "hsl(0 100% 50%)"] {
            assert_eq!(Color::css(text), Ok(Color::RED), "{text}");
        }
        assert_eq!(Color::css("rgb(0 0 255 / 20%)"), Ok(Color::rgba(0, 0, 255, 51)));
        assert_eq!(Color::css("Transparent"), Ok(Color::TRANSPARENT));
    }

    #[test]
    fn a_wrong_colour_is_named() {
        assert!(Color::css("redd").unwrap_err().to_string().contains("\"redd\""));
    }
}
