use std::fmt;
use std::str::FromStr;

use carom_base::{Error, Result, malformed};

macro_rules! blends {
    ($($variant:ident $name:literal)*) => {
        /// How what is drawn combines with what is there: the HTML canvas's
        /// `globalCompositeOperation`, whose names it parses from and displays as.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Blend {
            #[default]
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        const NAMES: &[(Blend, &str)] = &[$((Blend::$variant, $name)),*];
    };
}

blends! {
    SourceOver "source-over"
    SourceIn "source-in"
    SourceOut "source-out"
    SourceAtop "source-atop"
    DestinationOver "destination-over"
    DestinationIn "destination-in"
    DestinationOut "destination-out"
    DestinationAtop "destination-atop"
    Lighter "lighter"
    Copy "copy"
    Xor "xor"
    Clear "clear"
    Multiply "multiply"
    Screen "screen"
    Overlay "overlay"
    Darken "darken"
    Lighten "lighten"
    ColorDodge "color-dodge"
    ColorBurn "color-burn"
    HardLight "hard-light"
    SoftLight "soft-light"
    Difference "difference"
    Exclusion "exclusion"
    Hue "hue"
    Saturation "saturation"
    Color "color"
    Luminosity "luminosity"
}

impl Blend {
    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|(blend, _)| *blend)
    }

    /// Its name on the HTML canvas.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }
}

impl fmt::Display for Blend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Blend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(_, name)| *name == text).map(|(blend, _)| *blend);
        found.ok_or_else(|| malformed(format!("{text:?} is not a compositing or blend mode")))
    }
}
