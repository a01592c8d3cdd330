//! Times a frame of full trails. Carom's time holds the step, the display list and the pixels. `vello_cpu` is
//! handed the finished list, whose lines are already thinned, and strokes them itself.

use std::hint::black_box;

use carom_canvas::list::{Brush, Command, DisplayList, Figure};
use carom_game::GameLoop;
use carom_raster::Raster;
use carom_scene::Scene;
use vello_cpu::kurbo::{BezPath, Cap, Join, Stroke};

use crate::race::{print_rows, race};
use crate::vello::{Vello, color};

/// The seconds after which the trails are full.
const FULL: f64 = 10.0;

pub fn frames(workload: &str, scene: Scene) {
    let mut game = GameLoop::new(scene).expect("the settings are valid");
    game.seek(FULL).expect("the scene plays");
    let (mut raster, frame) = (Raster::default(), game.frame(1.0));
    let list = raster.record(frame, |canvas| game.draw(canvas)).clone();
    let mut vello = Vello::new(frame.pixels());
    let mut ours = || {
        game.advance(0.0166).expect("the scene plays");
        black_box(raster.paint(game.frame(1.0), |canvas| game.draw(canvas)));
    };
    let mut theirs = || stroke(&mut vello, &list, frame.background.to_rgba());
    let results =
        [("Carom", format!("{} points", list.elements.len())), ("vello_cpu", String::new())];
    print_rows(workload, race(60, [&mut ours, &mut theirs]), results);
}

fn stroke(vello: &mut Vello, list: &DisplayList, background: [u8; 4]) {
    let (context, mut path) = (&mut vello.context, BezPath::new());
    context.reset();
    for command in &list.commands {
        if let Command::Paint(Figure::Path(elements, _), paint, _) = command
            && let (Brush::Color(ink), Some(style)) = (&paint.brush, &paint.stroke)
        {
            path.truncate(0);
            path.extend(list.elements[elements.clone()].iter().copied());
            context.set_paint(color(ink.to_rgba()).multiply_alpha(paint.alpha as f32));
            context
                .set_stroke(Stroke::new(style.width).with_caps(Cap::Butt).with_join(Join::Miter));
            context.stroke_path(&path);
        }
    }
    vello.render(background);
}
