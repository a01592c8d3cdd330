//! 10,000 images of 32 × 32, turned and scaled. Carom's time holds the display list too.

use std::hint::black_box;
use std::sync::Arc;

use carom::{Angle, Color, Image, Random, Vec2};
use carom_canvas::Frame;
use carom_raster::Raster;
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, PixelMetadata, Pixmap};

use crate::drawing::{Vello, difference};
use crate::race::{print_rows, race};

const SIZE: [u16; 2] = [1280, 720];

/// A ball with a soft edge.
fn pixels() -> Vec<u8> {
    let pixel = |n: u32| {
        let (x, y) = (n % 32, n / 32);
        let inside = 16.0 - (Vec2::from((x, y)) - Vec2::splat(15.5)).length();
        [8 * x as u8, 8 * y as u8, 200, (inside * 128.0) as u8]
    };
    (0..32 * 32).flat_map(pixel).collect()
}

pub fn race_vello() {
    let mut random = Random::new(1);
    let mut place =
        |_| (random.point_in((0, 0, 1280, 720)), random.range(0.0..6.3), random.range(0.5..1.5));
    let places: Vec<_> = (0..10_000).map(&mut place).collect();
    let image = Image::from_rgba(32, 32, pixels()).expect("its size is right");
    let frame =
        Frame { size: SIZE.into(), scale: 1.0, background: Color::BLACK, ..Frame::default() };
    let ours = |raster: &mut Raster| {
        black_box(raster.paint(frame, |canvas| {
            for &(at, turn, scale) in &places {
                canvas.set_transform([scale, 0.0, 0.0, scale, at.x, at.y]);
                canvas.rotate(Angle::radians(turn));
                canvas.image_at(&image, (-16, -16));
            }
        }));
    };

    let straight = PixelMetadata::new(ImageAlphaType::Alpha, true);
    let image = ImageSource::Pixmap(Arc::new(Pixmap::from_parts(pixels(), 32, 32, straight)));
    let sampler = ImageSampler { quality: ImageQuality::Medium, ..ImageSampler::default() };
    let theirs = |vello: &mut Vello| {
        vello.context.reset();
        vello.context.set_paint(vello_cpu::Image { image: image.clone(), sampler });
        for &(at, turn, scale) in &places {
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
