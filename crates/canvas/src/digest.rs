use carom_base::digest;
use kurbo::{Affine, PathEl};

use crate::Color;
use crate::list::{Brush, Command, DisplayList, Effects};
use crate::path::points;

impl DisplayList {
    /// A digest of what is drawn, and where. Numbers are rounded to `f32` first, since the last bits
    /// of a curve may differ between platforms.
    pub fn digest(&self) -> u64 {
        let commands = self.commands.iter().map(|command| match command {
            Command::Clear(clear) => color(*clear),
            Command::Fade(to, share) => digest([color(*to), number(*share)]),
            Command::Sprites(run) => run.end as u64,
            Command::Paint(_, paint, transform) => {
                digest([matrix(*transform), brush(&paint.brush), number(paint.alpha)])
            }
            Command::Image(draw, transform) => {
                digest([matrix(*transform), number(draw.source.x0), number(draw.source.y0)])
            }
            Command::Clip(outline, _) => path(outline),
            Command::Unclip => 0,
            Command::Effects(Effects { blend, shadow }) => {
                digest([*blend as u64, color(shadow.unwrap_or_default().color)])
            }
        });
        let sprites = self.sprites.iter().map(|sprite| {
            let numbers = sprite.center.into_iter().chain(sprite.half_size);
            digest(numbers.map(|n| number(n.into()))) ^ color(sprite.color)
        });
        let text = self.text.bytes().map(u64::from);
        digest(commands.chain(sprites).chain([path(&self.elements)]).chain(text))
    }
}

fn number(number: f64) -> u64 {
    (number as f32 + 0.0).to_bits().into()
}

fn color(color: Color) -> u64 {
    u32::from_le_bytes(color.to_rgba()).into()
}

fn matrix(transform: Affine) -> u64 {
    digest(transform.as_coeffs().map(number))
}

fn path(elements: &[PathEl]) -> u64 {
    let points = elements.iter().flat_map(|&element| points(element));
    digest(points.flat_map(|at| [at.x, at.y]).map(number))
}

fn brush(brush: &Brush) -> u64 {
    match brush {
        Brush::Color(plain) => color(*plain),
        Brush::Gradient(ramp) => digest(ramp.stops.iter().map(|(_, stop)| color(*stop))),
        Brush::Pattern(tiling) => matrix(tiling.transform),
    }
}
