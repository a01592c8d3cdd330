//! 10,000 images of 32 × 32, turned and scaled. Carom's time holds the display list too.

use std::sync::Arc;

use carom_raster::Raster;
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, PixelMetadata, Pixmap};

use crate::marks::{self, Mark, SIZE};
use crate::race::{print_rows, race};
use crate::vello::{Vello, difference};

pub fn race_vello() {
    let (places, ball) = (marks::scattered(10_000), marks::ball());
    let ours = |raster: &mut Raster| marks::paint(raster, |it| marks::images(it, &places, &ball));

    let straight = PixelMetadata::new(ImageAlphaType::Alpha, true);
    let image =
        ImageSource::Pixmap(Arc::new(Pixmap::from_parts(marks::ball_pixels(), 32, 32, straight)));
    let sampler = ImageSampler { quality: ImageQuality::Medium, ..ImageSampler::default() };
    let theirs = |vello: &mut Vello| {
        vello.context.reset();
        vello.context.set_paint(vello_cpu::Image { image: image.clone(), sampler });
        for &Mark { at, turn, scale, .. } in &places {
            let centered = Affine::translate((-16.0, -16.0)).then_rotate(turn).then_scale(scale);
            vello.context.set_transform(centered.then_translate((at.x, at.y).into()));
            vello.context.fill_rect(&Rect::new(0.0, 0.0, 32.0, 32.0));
        }
        vello.render([0, 0, 0, 255]);
    };

    let (mut raster, mut vello) = (Raster::default(), Vello::new(SIZE));
    let times = race(30, [&mut || ours(&mut raster), &mut || theirs(&mut vello)]);
    let result = difference(raster.picture(), vello.pixmap.data_as_u8_slice());
    print_rows("images", times, [("Carom", String::new()), ("vello_cpu", result)]);
}
