//! The workloads that time a whole frame. Carom's time holds the step, the display list and the
//! pixels. The peers are handed a finished list of sprites, and timed on the pixels alone.

use std::fs;
use std::hint::black_box;
use std::rc::Rc;

use carom_canvas::Recorder;
use carom_canvas::list::Sprite;
use carom_game::GameLoop;
use carom_raster::{Picture, Raster};
use carom_scene::Scene;
use carom_text::Typesetter;

use crate::python;
use crate::race::{print_rows, race};
use crate::vello::{Vello, difference};

pub fn frames(workload: &str, scene: Scene) {
    let mut game = GameLoop::new(scene).expect("the settings are valid");
    let (background, size) = (game.settings().background.to_rgba(), game.frame(1.0).pixels());
    let mut recorder = Recorder::new(Rc::new(Typesetter::default()));
    let sprites = recorder.record(game.frame(1.0), |canvas| game.draw(canvas)).sprites.clone();

    let (mut raster, mut vello, mut skia) = (Raster::default(), Vello::new(size), Skia::new(size));
    vello.draw(&sprites, background);
    skia.draw(&sprites, background);
    let first = raster.paint(game.frame(1.0), |canvas| game.draw(canvas));
    let (blend2d_time, blend2d_result) = blend2d(&sprites, background, first);
    let results = [
        ("Carom", String::new()),
        ("vello_cpu", difference(first, vello.pixmap.data_as_u8_slice())),
        ("tiny-skia", difference(first, skia.pixmap.data())),
        ("Blend2D", blend2d_result),
    ];
    let mut ours = || {
        // A little short of a step, so that frames fall between steps as they do in a window.
        game.advance(0.0166).expect("the scene plays");
        black_box(raster.paint(game.frame(1.0), |canvas| game.draw(canvas)));
    };
    let mut theirs = (|| vello.draw(&sprites, background), || skia.draw(&sprites, background));
    let [ours, vello, skia] = race(60, [&mut ours, &mut theirs.0, &mut theirs.1]);
    print_rows(workload, [ours, vello, skia, blend2d_time], results);
}

/// Its time, less that of Python's calls, and how its picture differs from ours.
fn blend2d(sprites: &[Sprite], background: [u8; 4], ours: &Picture) -> (f64, String) {
    let row = |&Sprite { center: [x, y], half_size: [dx, dy], color, round }| {
        format!("[{x}, {y}, {dx}, {dy}, {:?}, {round}]", color.to_rgba())
    };
    let rows = sprites.iter().map(row).collect::<Vec<_>>().join(",");
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    fs::write(&file, format!("[{:?}, {background:?}, [{rows}]]", ours.size()))
        .expect("it can be written to");
    let (full, empty) =
        python::figures(python::script("blend2d_sprites.py", "blend2d-py").arg(file.path()));
    let mut pixels = fs::read(&file).expect("it can be read");
    pixels.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
    (full - empty, format!("{}; {empty:.1} ms of calls taken off", difference(ours, &pixels)))
}

struct Skia {
    pixmap: tiny_skia::Pixmap,
}

impl Skia {
    fn new([width, height]: [u16; 2]) -> Self {
        Self {
            pixmap: tiny_skia::Pixmap::new(width.into(), height.into()).expect("it isn't empty"),
        }
    }

    fn draw(&mut self, sprites: &[Sprite], background: [u8; 4]) {
        use tiny_skia::{Color, FillRule, Paint, PathBuilder, Rect, Transform};
        let color = |[red, green, blue, alpha]: [u8; 4]| Color::from_rgba8(red, green, blue, alpha);
        let (mut paint, mut builder, same) =
            (Paint::default(), PathBuilder::new(), Transform::identity());
        self.pixmap.fill(color(background));
        for &Sprite { center: [x, y], half_size: [dx, dy], color: fill, round } in sprites {
            paint.set_color(color(fill.to_rgba()));
            if round {
                builder.push_circle(x, y, dx);
                let path = builder.finish().expect("a circle is a path");
                self.pixmap.fill_path(&path, &paint, FillRule::Winding, same, None);
                builder = path.clear();
            } else {
                let rect = Rect::from_ltrb(x - dx, y - dy, x + dx, y + dy).expect("it is finite");
                self.pixmap.fill_rect(rect, &paint, same, None);
            }
        }
    }
}
