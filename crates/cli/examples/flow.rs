//! A flow field: threads drift along noise, and leave their trails. A press starts another.

use carom::prelude::*;

const SIZE: Vec2 = Vec2::new(800.0, 600.0);

struct Flow {
    noise: Noise,
    /// Where each thread was before the latest step, and where it is.
    threads: Vec<[Vec2; 2]>,
}

impl Game for Flow {
    fn settings(&self) -> Settings {
        let settings = Settings::new(SIZE.x, SIZE.y).with_title("Flow").with_kept_frame();
        settings.with_background(Color::hex(0x0d1021))
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        if self.threads.is_empty() || step.input.click().is_some() {
            self.noise = Noise::new(step.random.bits()).octaves(2);
            self.threads = vec![[-SIZE; 2]; 600];
        }
        for [before, at] in &mut self.threads {
            if !Rect::centered(SIZE / 2.0, SIZE).contains(*at) || step.random.chance(0.004) {
                *at = step.random.point_in((0, 0, SIZE.x, SIZE.y));
            }
            let turn = self.noise.at([at.x / 300.0, at.y / 300.0, step.time / 40.0]);
            (*before, *at) =
                (*at, *at + Vec2::polar(120.0 * step.dt, Angle::degrees(400.0 * turn)));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.fade(canvas.background(), 0.01);
        for &[before, at] in &self.threads {
            let hue = 250.0 + (at - before).angle().to_degrees();
            canvas.line(before, at).stroke(Color::oklch(0.78, 0.13, hue)).line_width(1.2);
        }
    }
}

fn new() -> carom::Result<Flow> {
    Ok(Flow { noise: Noise::new(0), threads: Vec::new() })
}

fn main() -> carom::Result {
    carom::run(new)
}

#[test]
fn a_seed_gives_one_picture_whose_svg_has_a_line_for_each_thread_and_step() -> carom::Result {
    let play = |seed| Headless::with_seed(new()?, seed)?.advance(0.25)?.svg();
    let svg = play(1)?;
    assert!(svg == play(1)? && svg != play(2)?);
    assert_eq!((svg.matches("<path").count(), svg.contains("<image")), (600 * 15, false));
    Ok(())
}
