//! 20,000 lines, 5 to 15 px long and 1.5 wide, each in its own colour. Carom's time holds the display list too.

use carom::{Angle, LineCap, Vec2};
use carom_raster::Raster;
use vello_cpu::kurbo::{BezPath, Cap, Stroke};

use crate::marks::{self, Mark, SIZE};
use crate::race::{print_rows, race};
use crate::vello::{Vello, color, difference};

const WIDTH: f64 = 1.5;

pub fn race_vello() {
    let ends = |Mark { at, turn, scale, color }| {
        (at, at + Vec2::polar(10.0 * scale, Angle::radians(turn)), color)
    };
    let lines: Vec<_> = marks::scattered(20_000).into_iter().map(ends).collect();
    for (workload, our_cap, their_cap) in
        [("strokes", LineCap::Butt, Cap::Butt), ("strokes, round", LineCap::Round, Cap::Round)]
    {
        let (mut raster, mut vello, mut path) =
            (Raster::default(), Vello::new(SIZE), BezPath::new());
        let mut ours = || {
            marks::paint(&mut raster, |canvas| {
                canvas.set_line_cap(our_cap);
                for &(from, to, ink) in &lines {
                    canvas.line(from, to).stroke(ink).line_width(WIDTH);
                }
            });
        };
        let mut theirs = || {
            vello.context.reset();
            vello.context.set_stroke(Stroke::new(WIDTH).with_caps(their_cap));
            for &(from, to, ink) in &lines {
                path.truncate(0);
                path.move_to((from.x, from.y));
                path.line_to((to.x, to.y));
                vello.context.set_paint(color(ink.to_rgba()));
                vello.context.stroke_path(&path);
            }
            vello.render([0, 0, 0, 255]);
        };
        let times = race(60, [&mut ours, &mut theirs]);
        let result = difference(raster.picture(), vello.pixmap.data_as_u8_slice());
        print_rows(workload, times, [("Carom", String::new()), ("vello_cpu", result)]);
    }
}
