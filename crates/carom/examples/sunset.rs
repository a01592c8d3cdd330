//! Gradients, a clip, a shadow, dashes and text.

use carom::prelude::*;

struct Sunset;

impl Game for Sunset {
    fn settings(&self) -> Settings {
        Settings::new(640.0, 240.0).with_title("Sunset")
    }

    fn draw(&self, canvas: &mut Canvas) {
        let sky = Gradient::linear((0, 0), (0, 160)).stop(0.0, Color::NAVY).stop(1.0, Color::PINK);
        canvas.rectangle((0, 0, 640, 160)).fill(&sky);
        canvas.rectangle((0, 160, 640, 80)).fill(Color::hex(0x172554));

        canvas.save();
        canvas.rect((0, 0, 640, 160));
        canvas.clip();
        canvas.set_shadow_color(Color::ORANGE);
        canvas.set_shadow_blur(50.0);
        canvas.circle((470, 145), 60.0).fill(Color::GOLD);
        canvas.restore();

        canvas.set_line_dash(&[26.0, 9.0, 6.0, 9.0]);
        canvas.set_line_cap(LineCap::Round);
        for row in (1..6).map(f64::from) {
            let (y, half) = (160.0 + 13.0 * row, 70.0 - 10.0 * row);
            canvas.set_line_dash_offset(17.0 * row + 20.0 * canvas.time());
            canvas.line((470.0 - half, y), (470.0 + half, y)).stroke(Color::GOLD).line_width(3.0);
        }

        let words = canvas.text("Tramonto · غروب · 日落 🌅", (28, 30));
        words.size(30.0).font(&Font::default().bold()).fill(Color::WHITE);
    }
}

fn main() -> carom::Result {
    match std::env::args().nth(1) {
        Some(file) => Film::new().save(Sunset, file),
        None => carom::run(|| Ok(Sunset)),
    }
}
