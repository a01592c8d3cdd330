use std::str::FromStr;

use carom_base::{Angle, Error, Result, Vec2, malformed, math};

use crate::state::share;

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

    /// A hue in degrees, with a saturation and a lightness from 0 to 1, as in CSS's `hsl()`.
    pub fn hsl(hue: f64, saturation: f64, lightness: f64) -> Self {
        let [saturation, lightness] = [saturation, lightness].map(share);
        let (sector, reach) = (finite(hue) / 30.0, saturation * lightness.min(1.0 - lightness));
        Self::of_shares([0.0, 8.0, 4.0].map(|start: f64| {
            let k = start + sector - 12.0 * ((start + sector) / 12.0).floor();
            lightness - reach * (k - 3.0).min(9.0 - k).clamp(-1.0, 1.0)
        }))
    }

    /// A lightness from 0 to 1, a chroma from 0 to about 0.4 and a hue in degrees, as in CSS's `oklch()`. Hues of one
    /// lightness look equally bright. What a screen can't show is clipped.
    pub fn oklch(lightness: f64, chroma: f64, hue: f64) -> Self {
        // Ottosson's Oklab: to the cube roots of the cones' responses, and from those to linear sRGB.
        const CONES: [[f64; 2]; 3] = [
            [0.396_337_777_4, 0.215_803_757_3],
            [-0.105_561_345_8, -0.063_854_172_8],
            [-0.089_484_177_5, -1.291_485_548],
        ];
        const LINEAR: [[f64; 3]; 3] = [
            [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
            [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
            [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701],
        ];
        let ab = Vec2::polar(share(chroma), Angle::degrees(finite(hue)));
        let cones = CONES.map(|row| share(lightness) + ab.dot(row.into())).map(|it| it * it * it);
        Self::of_shares(LINEAR.map(|[l, m, s]| match l * cones[0] + m * cones[1] + s * cones[2] {
            dark @ ..=0.003_130_8 => 12.92 * dark,
            light => 1.055 * math::pow(light, 1.0 / 2.4) - 0.055,
        }))
    }

    fn of_shares(channels: [f64; 3]) -> Self {
        let [red, green, blue] = channels.map(|channel| (channel * 255.0 + 0.5) as u8);
        Self::rgb(red, green, blue)
    }

    /// Any CSS colour, in any letter case: `"tomato"`, `"#f69"`, `"hsl(200 80% 50% / 0.5)"`.
    pub fn css(text: &str) -> Result<Self> {
        let parsed = ::color::parse_color(text.trim())
            .map_err(|cause| malformed(format!("{text:?} is not a CSS colour: {cause}")))?;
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

fn finite(hue: f64) -> f64 {
    if hue.is_finite() { hue } else { 0.0 }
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
    fn hsl_and_oklch_are_those_of_css() {
        let mut random = carom_base::Random::new(1);
        for _ in 0..2000 {
            let [a, b, hue] = [0.0..1.0, 0.0..1.0, -720.0..720.0].map(|range| random.range(range));
            for (ours, css) in [
                (Color::hsl(hue, a, b), format!("hsl({hue} {}% {}%)", a * 100.0, b * 100.0)),
                (Color::oklch(a, b * 0.4, hue), format!("oklch({a} {} {hue})", b * 0.4)),
            ] {
                let mut pairs = ours.0.into_iter().zip(Color::css(&css).unwrap().0);
                assert!(pairs.all(|(a, b)| a.abs_diff(b) <= 1), "{css} is {ours:?}");
            }
        }
        assert_eq!(Color::hsl(f64::NAN, 2.0, 0.5), Color::RED);
        assert_eq!(Color::oklch(1.0, 0.0, f64::INFINITY), Color::WHITE);
    }

    #[test]
    fn a_wrong_colour_is_named() {
        assert!(Color::css("redd").unwrap_err().to_string().contains("\"redd\""));
    }
}
