//! The workloads that time a whole frame. Carom's time holds the step, the display list and the
//! pixels. The peers are handed a finished list of sprites, and timed on the pixels alone.

use std::hint::black_box;
use std::rc::Rc;

use carom_canvas::Recorder;
use carom_canvas::list::Sprite;
use carom_game::GameLoop;
use carom_raster::{Picture, Raster};
use carom_scene::Scene;
use carom_text::Typesetter;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{BezPath, Circle, Rect, Shape};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use crate::race::{print_rows, race};

pub fn frames(workload: &str, scene: Scene) {
    let mut game = GameLoop::new(scene).expect("the settings are valid");
    let (background, size) = (game.settings().background.to_rgba(), game.frame(1.0).pixels());
    let mut recorder = Recorder::new(Rc::new(Typesetter::default()));
    let sprites = recorder.record(game.frame(1.0), |canvas| game.draw(canvas)).sprites.clone();

    let (mut raster, mut vello, mut skia) = (Raster::default(), Vello::new(size), Skia::new(size));
    vello.draw(&sprites, background);
    skia.draw(&sprites, background);
    let first = raster.paint(game.frame(1.0), |canvas| game.draw(canvas));
    let results = [
        ("Carom", String::new()),
        ("vello_cpu", difference(first, vello.pixmap.data_as_u8_slice())),
        ("tiny-skia", difference(first, skia.pixmap.data())),
    ];
    let mut ours = || {
        // A little short of a step, so that frames fall between steps as they do in a window.
        game.advance(0.0166).expect("the scene plays");
        black_box(raster.paint(game.frame(1.0), |canvas| game.draw(canvas)));
    };
    let mut theirs = (|| vello.draw(&sprites, background), || skia.draw(&sprites, background));
    print_rows(workload, race(60, [&mut ours, &mut theirs.0, &mut theirs.1]), results);
}

pub fn difference(ours: &Picture, theirs: &[u8]) -> String {
    let ours = ours.rows().flatten().flatten();
    let sum: f64 = ours.zip(theirs).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    format!("colours differ by {:.2}/255", sum / (theirs.len() * 3 / 4) as f64)
}

pub fn color([red, green, blue, alpha]: [u8; 4]) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, alpha)
}

pub struct Vello {
    pub context: RenderContext,
    resources: Resources,
    pub pixmap: Pixmap,
    path: BezPath,
}

impl Vello {
    pub fn new([width, height]: [u16; 2]) -> Self {
        let (context, pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
        Self { context, resources: Resources::new(), pixmap, path: BezPath::new() }
    }

    fn draw(&mut self, sprites: &[Sprite], background: [u8; 4]) {
        self.context.reset();
        for sprite in sprites {
            let ([x, y], [dx, dy]) =
                (sprite.center.map(f64::from), sprite.half_size.map(f64::from));
            self.context.set_paint(color(sprite.color.to_rgba()));
            if sprite.round {
                self.path.truncate(0);
                self.path.extend(Circle::new((x, y), dx).path_elements(0.1));
                self.context.fill_path(&self.path);
            } else {
                self.context.fill_rect(&Rect::new(x - dx, y - dy, x + dx, y + dy));
            }
        }
        self.render(background);
    }

    pub fn render(&mut self, background: [u8; 4]) {
        self.context.flush();
        // The default render mode is `OptimizeSpeed`.
        let target_init = TargetInit::Clear(color(background));
        let settings = RasterizerSettings { target_init, ..Default::default() };
        self.context.render_with(&mut self.pixmap, &mut self.resources, settings);
    }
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
