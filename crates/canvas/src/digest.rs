use carom_base::digest;

use crate::Color;
use crate::list::{Command, DisplayList, Ink};
use crate::svg_path::coordinates;

impl DisplayList {
    /// A digest of what is drawn, and where. Numbers are rounded to `f32` first, since the last bits
    /// of a curve may differ between platforms.
    pub fn digest(&self) -> u64 {
        let number = |number: f64| u64::from((number as f32 + 0.0).to_bits());
        let color = |color: Color| u64::from(u32::from_le_bytes(color.to_rgba()));
        let commands = self.commands.iter().map(|command| match command {
            Command::Clear(clear) => color(*clear),
            Command::Sprites(run) => run.end as u64,
            Command::Paint(_, Ink::Fill(ink) | Ink::Stroke(ink, _), transform) => {
                digest(transform.as_coeffs().map(number)) ^ color(*ink)
            }
            Command::Image(_, transform) => digest(transform.as_coeffs().map(number)),
        });
        let sprites = self.sprites.iter().map(|sprite| {
            let numbers = sprite.center.into_iter().chain(sprite.half_size);
            digest(numbers.map(|n| number(n.into()))) ^ color(sprite.color)
        });
        let points = self.elements.iter().flat_map(|&element| coordinates(element)).map(number);
        digest(commands.chain(sprites).chain(points).chain(self.text.bytes().map(u64::from)))
    }
}
