//! In each lesson, at both of its sizes and as it plays, no words are cut off, tiny, or written over others.

use carom::{Event, Rect, Vec2};
use carom_canvas::Measure;
use carom_canvas::list::{Command, Figure};
use carom_game::GameLoop;
use carom_raster::Raster;
use carom_scene::Scene;
use carom_text::Typesetter;

use crate::demos::play;

const LESSONS: &str = "projectile target incline atwood carts pendulum spring resonance skate strings double kepler \
                       cyclotron rutherford piston explainer";

/// Each line of text with its size, and the box around its marks.
fn lines(
    game: &GameLoop<Scene>,
    raster: &mut Raster,
    fonts: &Typesetter,
) -> Vec<(String, f64, Rect)> {
    let list = raster.record(game.frame(1.0), |canvas| game.draw(canvas));
    let line = |command: &Command| {
        let Command::Paint(Figure::Text(text, size, style), paint, transform) = command else {
            return None;
        };
        let (text, [.., x, y]) = (&list.text[text.clone()], transform.as_coeffs());
        let Rect { min, max } = fonts.measure(text, style).ink;
        let [min, max] = [min, max].map(|corner| Vec2::new(x, y) + corner * *size);
        // One caption may fade in over another that is fading out.
        (paint.alpha == 1.0 && min != max).then(|| (text.to_owned(), *size, Rect { min, max }))
    };
    list.commands.iter().filter_map(line).collect()
}

#[test]
fn every_word_of_every_lesson_can_be_read() -> carom::Result {
    let (mut raster, fonts, mut faults) = (Raster::default(), Typesetter::default(), Vec::new());
    for (name, room) in
        LESSONS.split(' ').flat_map(|name| [(name, (1280, 720)), (name, (390, 844))])
    {
        let mut game = GameLoop::new(play(name).game().clone())?;
        game.send(Event::Resize(room.into()))?;
        for time in (1..60).map(|n| f64::from(n) * 0.317) {
            game.seek(time)?;
            let (lines, size) = (lines(&game, &mut raster, &fonts), game.frame(1.0).size);
            assert!(name == "explainer" || (size.x < size.y) == (room.0 < room.1), "{name}");
            let canvas = Rect { min: Vec2::ZERO, max: size };
            for (n, (text, size, area)) in lines.iter().enumerate() {
                let covered =
                    lines[..n].iter().find(|other| other.2.grown((-0.5, -0.5)).overlaps(*area));
                if covered.is_some()
                    || *size < 13.0
                    || !canvas.contains(area.min)
                    || !canvas.contains(area.max)
                {
                    faults.push(format!("{name} in {room:?} at {time:.2} s: {text:?} at size {size:.1}, over {covered:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
