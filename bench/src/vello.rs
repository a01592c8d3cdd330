//! `vello_cpu` as a peer, which reuses its buffers.

use carom_canvas::list::Sprite;
use carom_raster::Picture;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{BezPath, Circle, Rect, Shape};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit};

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
        let one_core = RenderSettings { num_threads: 0, ..RenderSettings::default() };
        let (context, pixmap) =
            (RenderContext::new_with(width, height, one_core), Pixmap::new(width, height));
        Self { context, resources: Resources::new(), pixmap, path: BezPath::new() }
    }

    pub fn draw(&mut self, sprites: &[Sprite], background: [u8; 4]) {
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
