//! Our blend modes as `vello_cpu`'s.

use carom_canvas::Blend;
use vello_cpu::peniko::{BlendMode, Compose, Mix};

/// Whether it changes the picture where the mark is transparent, and so beyond the mark too.
pub(crate) fn is_unbounded(blend: Blend) -> bool {
    use Blend::*;
    matches!(blend, SourceIn | SourceOut | DestinationIn | DestinationAtop | Copy)
}

pub(crate) fn mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::SourceIn => Compose::SrcIn.into(),
        Blend::SourceOut => Compose::SrcOut.into(),
        Blend::SourceAtop => Compose::SrcAtop.into(),
        Blend::DestinationOver => Compose::DestOver.into(),
        Blend::DestinationIn => Compose::DestIn.into(),
        Blend::DestinationOut => Compose::DestOut.into(),
        Blend::DestinationAtop => Compose::DestAtop.into(),
        Blend::Lighter => Compose::Plus.into(),
        Blend::Copy => Compose::Copy.into(),
        Blend::Xor => Compose::Xor.into(),
        Blend::Clear => Compose::Clear.into(),
        Blend::Multiply => Mix::Multiply.into(),
        Blend::Screen => Mix::Screen.into(),
        Blend::Overlay => Mix::Overlay.into(),
        Blend::Darken => Mix::Darken.into(),
        Blend::Lighten => Mix::Lighten.into(),
        Blend::ColorDodge => Mix::ColorDodge.into(),
        Blend::ColorBurn => Mix::ColorBurn.into(),
        Blend::HardLight => Mix::HardLight.into(),
        Blend::SoftLight => Mix::SoftLight.into(),
        Blend::Difference => Mix::Difference.into(),
        Blend::Exclusion => Mix::Exclusion.into(),
        Blend::Hue => Mix::Hue.into(),
        Blend::Saturation => Mix::Saturation.into(),
        Blend::Color => Mix::Color.into(),
        Blend::Luminosity => Mix::Luminosity.into(),
        _ => BlendMode::default(),
    }
}
