use std::sync::Arc;

use carom_canvas::list::Effects;
use carom_canvas::{Blend, FillRule};
use kurbo::{Affine, PathEl, Rect};
use vello_cpu::color::AlphaColor;
use vello_cpu::peniko::{BlendMode, Compose, Mix};
use vello_cpu::{PixmapMut, TargetInit};

use crate::Picture;
use crate::encoder::{Marks, VelloEncoder};
use crate::images::Images;
use crate::layer::Layer;

/// The most bytes of layers that may wait to be painted.
const MOST_WAITING: usize = 64 << 20;

/// The general path: marks get their clip, shadow and blend, and wait in `vello_cpu` until they are
/// flushed onto the picture.
#[derive(Default)]
pub(crate) struct Compositor {
    pub effects: Effects,
    encoder: VelloEncoder,
    /// Where layers are drawn.
    aside: VelloEncoder,
    pub images: Images,
    clips: Vec<(Arc<Vec<PathEl>>, FillRule)>,
    /// How many of those the encoder has been given.
    applied: usize,
    waiting: bool,
    /// `vello_cpu` blends only with what it drew itself, so for that it is first given the picture.
    backdrop: bool,
    layer_bytes: usize,
}

impl Compositor {
    /// Starts a frame of this size.
    pub fn begin(&mut self, size: [u16; 2]) {
        self.images.begin_frame();
        self.encoder.begin(size, Affine::IDENTITY);
        self.clips.clear();
        (self.effects, self.applied) = Default::default();
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub fn holds_backdrop(&self) -> bool {
        self.backdrop
    }

    pub fn is_clipped(&self) -> bool {
        !self.clips.is_empty()
    }

    /// Where a mark must reach for it or its shadow to show.
    pub fn reach(&self) -> Rect {
        self.effects.reach(self.encoder.view())
    }

    pub fn clip(&mut self, path: &Arc<Vec<PathEl>>, rule: FillRule) {
        self.clips.push((Arc::clone(path), rule));
    }

    pub fn unclip(&mut self) {
        self.clips.pop();
        if self.applied > self.clips.len() {
            self.encoder.unclip();
            self.applied -= 1;
        }
    }

    /// Draws the marks as one thing.
    pub fn draw(&mut self, marks: Marks<'_>, picture: &mut Picture) {
        let Effects { blend, shadow } = self.effects;
        if blend != Blend::SourceOver && !self.backdrop {
            self.take_backdrop(picture);
        }
        self.prepare(mode(blend));
        let (view, unbounded) = (self.encoder.view(), is_unbounded(blend));
        if let Some(shadow) = shadow {
            let layer = Layer::shadow(marks, shadow, view, &mut self.aside, &mut self.images);
            self.lay(layer, unbounded);
        }
        if unbounded {
            let layer = Layer::plain(marks, view, &mut self.aside, &mut self.images);
            self.lay(layer, unbounded);
        } else {
            self.encoder.draw(marks, &mut self.images);
        }
        if self.layer_bytes > MOST_WAITING {
            self.flush(picture);
        }
    }

    /// Draws another picture at this scale, within the clip.
    pub fn cover(&mut self, with: &Picture, scale: f64) {
        self.prepare(BlendMode::default());
        self.lay(Some(Layer { pixmap: with.to_pixmap(), place: Affine::scale(scale) }), false);
    }

    /// Paints whatever is waiting onto the picture.
    pub fn flush(&mut self, picture: &mut Picture) {
        if std::mem::take(&mut self.waiting) {
            let (stride, height) = (picture.stride() as u16, picture.height() as u16);
            let target = PixmapMut::new(stride, height, picture.pixels.as_flattened_mut())
                .expect("a picture holds stride × height pixels");
            let replaced = TargetInit::Clear(AlphaColor::TRANSPARENT);
            self.encoder.render(target, if self.backdrop { replaced } else { TargetInit::SrcOver });
            (self.applied, self.backdrop, self.layer_bytes) = Default::default();
        }
    }

    fn take_backdrop(&mut self, picture: &mut Picture) {
        self.flush(picture);
        self.encoder.fill_with_pixmap(self.encoder.view(), picture.to_pixmap(), Affine::IDENTITY);
        self.backdrop = true;
    }

    fn prepare(&mut self, mode: BlendMode) {
        for (path, rule) in &self.clips[self.applied..] {
            self.encoder.clip(path, *rule);
        }
        self.encoder.set_blend(mode);
        (self.applied, self.waiting) = (self.clips.len(), true);
    }

    /// A layer's edge is transparent, and so is all beyond it.
    fn lay(&mut self, layer: Option<Layer>, everywhere: bool) {
        if let Some(Layer { pixmap, place }) = layer.or_else(|| everywhere.then(Layer::empty)) {
            let own = Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into());
            let area =
                if everywhere { self.encoder.view() } else { place.transform_rect_bbox(own) };
            self.layer_bytes += pixmap.data_as_u8_slice().len();
            self.encoder.fill_with_pixmap(area, pixmap, place);
        }
    }
}

/// Whether it changes the picture where the mark is transparent, and so beyond the mark too.
fn is_unbounded(blend: Blend) -> bool {
    use Blend::*;
    matches!(blend, SourceIn | SourceOut | DestinationIn | DestinationAtop | Copy)
}

fn mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::SourceIn => Compose::SrcIn.into(),
        Blend::SourceOut => Compose::SrcOut.into(),
        Blend::SourceAtop => Compose::SrcAtop.into(),
        Blend::DestinationOver => Compose::DestOver.into(),
        Blend::DestinationIn => Compose::DestIn.into(),
        Blend::DestinationOut => Compose::DestOut.into(),
        Blend::DestinationAtop => Compose::DestAtop.into(),
        Blend::Lighter => Compose::Plus.into(),
        Blend::Copy => Compose::Copy.into(),
        Blend::Xor => Compose::Xor.into(),
        Blend::Clear => Compose::Clear.into(),
        Blend::Multiply => Mix::Multiply.into(),
        Blend::Screen => Mix::Screen.into(),
        Blend::Overlay => Mix::Overlay.into(),
        Blend::Darken => Mix::Darken.into(),
        Blend::Lighten => Mix::Lighten.into(),
        Blend::ColorDodge => Mix::ColorDodge.into(),
        Blend::ColorBurn => Mix::ColorBurn.into(),
        Blend::HardLight => Mix::HardLight.into(),
        Blend::SoftLight => Mix::SoftLight.into(),
        Blend::Difference => Mix::Difference.into(),
        Blend::Exclusion => Mix::Exclusion.into(),
        Blend::Hue => Mix::Hue.into(),
        Blend::Saturation => Mix::Saturation.into(),
        Blend::Color => Mix::Color.into(),
        Blend::Luminosity => Mix::Luminosity.into(),
        _ => BlendMode::default(),
    }
}
