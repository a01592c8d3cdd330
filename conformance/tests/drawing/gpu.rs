//! The GPU presenter beside the standard and the raster back end. With no GPU, it runs on Mesa's software Vulkan.

use carom_base::{Angle, Random, Vec2};
use carom_canvas::{Blend, Canvas, Color, Frame, Image};
use carom_gpu::{Gpu, Renderer, Route, Target};
use carom_raster::Raster;

use crate::back_ends::{fault, frame};
use crate::compare::{Tolerance, assert_none, mismatch};
use crate::random::{drawing, seeds};
use crate::wild::spoil;

/// The two share their geometry, so they are far closer than either is to a browser. They differ most at the
/// edge of an added path, where `vello_cpu` holds the sum to white before it applies the coverage.
const CLOSE: Tolerance = Tolerance { mean: 0.6, patch: 32.0 };

struct Bench {
    gpu: Gpu,
    raster: Raster,
    renderer: Renderer,
    target: Target,
    /// The frames that the processor didn't paint whole.
    instanced: usize,
}

impl Bench {
    fn new() -> Self {
        let gpu = Gpu::open().expect("these tests need Vulkan; `cargo xtask test` installs Mesa's");
        let raster = Raster::default();
        let (renderer, target) = (Renderer::new(&gpu, raster.typesetter()), Target::new(&gpu));
        Self { gpu, raster, renderer, target, instanced: 0 }
    }

    fn draw(&mut self, frame: Frame, draw: impl FnOnce(&mut Canvas)) -> Image {
        self.raster.update(frame, draw);
        let route = self.renderer.draw(&mut self.raster, &mut self.target).unwrap();
        self.instanced += usize::from(route == Route::Instances);
        self.target.read(&self.gpu).unwrap()
    }

    fn compare(
        &mut self,
        name: &str,
        frame: Frame,
        draw: impl FnOnce(&mut Canvas),
    ) -> Option<String> {
        let drawn = self.draw(frame, draw);
        mismatch(&format!("gpu-{name}"), &drawn, &self.raster.finish().to_image().unwrap(), CLOSE)
    }
}

#[test]
fn it_draws_the_pictures() {
    let mut bench = Bench::new();
    assert_none(pictures::all().into_iter().filter_map(|(name, draw)| {
        let mut expected = Vec::new();
        let image = bench.draw(frame(1), |canvas| expected = draw(canvas));
        fault(&format!("gpu-{name}"), &image, &expected)
            .or_else(|| bench.compare(name, frame(2), |canvas| _ = draw(canvas)))
    }));
    assert!(bench.instanced > 3 * pictures::all().len() / 2, "{}", bench.instanced);
}

#[test]
fn random_drawings_match_the_processor_s() {
    let mut bench = Bench::new();
    assert_none(seeds(200).filter_map(|seed| {
        let case = drawing(seed);
        bench.compare(&seed.to_string(), conformance::frame(&case), |canvas| {
            conformance::play(&case, canvas).unwrap();
        })
    }));
    assert!(bench.instanced > seeds(200).count() / 5, "{}", bench.instanced);
}

#[test]
fn wild_numbers_do_it_no_harm() {
    let mut bench = Bench::new();
    for seed in seeds(200) {
        let mut case = drawing(seed);
        spoil(&mut case["calls"], &mut Random::new(seed));
        bench.draw(conformance::frame(&case), |canvas| conformance::play(&case, canvas).unwrap());
    }
    assert!(bench.instanced > seeds(200).count() / 5, "{}", bench.instanced);
}

#[test]
fn instances_and_layers_keep_one_order_as_frames_and_images_come_and_go() {
    let (mut bench, mut random) = (Bench::new(), Random::new(1));
    let mut images: Vec<Image> = Vec::new();
    assert_none((0..40).filter_map(|n| {
        let (side, bits) = (1 + random.bits() as u32 % 40, random.bits().to_le_bytes());
        images.push(Image::from_rgba(side, 2, bits.repeat(side as usize)).unwrap());
        let size = random.point_in((100, 100, 100, 100)).round();
        bench.compare(
            &format!("mixed-{n}"),
            Frame { size, scale: 1.0, ..Frame::default() },
            |canvas| {
                for _ in 0..60 {
                    let (at, color) =
                        (random.point_in((0, 0, 200, 200)), Color::hex(random.bits() as u32 >> 8));
                    canvas.save();
                    canvas.translate(at);
                    canvas.set_alpha(random.range(0.3..1.0));
                    match random.bits() % 6 {
                        0 => canvas.set_blend(Blend::Lighter),
                        1 => canvas.rotate(Angle::degrees(random.range(0.0..360.0))),
                        2 => canvas.set_shadow_offset((3, 3)),
                        3 => {
                            for corner in [(-20.3, -9.6), (4.5, -30.0)] {
                                canvas.begin_path();
                                canvas.rect((corner.0, corner.1, 40.0, 45.0));
                                canvas.clip();
                            }
                        }
                        _ => {}
                    }
                    canvas.set_shadow_color(Color::BLACK);
                    match random.bits() % 5 {
                        0 => _ = canvas.circle(Vec2::ZERO, random.range(0.2..30.0)).fill(color),
                        1 => {
                            _ = canvas.image(
                                &images[random.bits() as usize % images.len()],
                                (0, 0, 50, 30),
                            );
                        }
                        2 => _ = canvas.arrow(Vec2::ZERO, (60, 20)).stroke(color).line_width(6.0),
                        3 => {
                            _ = canvas
                                .rectangle((0.0, 0.0, random.range(0.2..60.0), 20.5))
                                .fill(color);
                        }
                        _ => _ = canvas.text("Carom", Vec2::ZERO).fill(color),
                    }
                    canvas.restore();
                }
            },
        )
    }));
    assert_eq!(bench.instanced, 40);
}

#[test]
fn a_layer_of_lines_leaves_nothing_behind_when_the_frame_grows() {
    let mut bench = Bench::new();
    assert_none([100, 130].into_iter().filter_map(|width| {
        let frame = Frame { size: (width, 100).into(), scale: 1.0, ..Frame::default() };
        bench.compare(&format!("lines-{width}"), frame, |canvas| {
            (0..200).for_each(|y| _ = canvas.line((90, y / 2), (200, y / 2)));
        })
    }));
}

#[test]
fn a_lost_device_is_an_error_and_another_can_be_opened() {
    let red = |canvas: &mut Canvas| _ = canvas.circle((50, 50), 9.0).fill(Color::RED);
    let mut bench = Bench::new();
    bench.draw(frame(1), red);
    bench.gpu.lose();
    let error = bench.renderer.draw(&mut bench.raster, &mut bench.target).unwrap_err();
    assert_eq!(error.to_string(), "the GPU failed: it was lost");
    assert_eq!(Bench::new().draw(frame(1), red).pixel(50, 50), Some(Color::RED));
}
