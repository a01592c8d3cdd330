use std::fs::{self, File};
use std::path::Path;

use carom_canvas::Image;

/// How two pictures may differ, in levels out of 255 of their premultiplied channels.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// On average.
    pub mean: f64,
    /// On average over any square of 4 × 4 pixels. Renderers smooth edges differently, so single pixels
    /// say little.
    pub patch: f64,
}

/// The usual one. A patch may differ by as much as a sharp edge that is one pixel out.
pub const TOLERANCE: Tolerance = Tolerance { mean: 2.0, patch: 64.0 };

/// Says how the pictures differ, if that is too much, and saves both for a person to look at.
pub fn mismatch(name: &str, ours: &Image, theirs: &Image, within: Tolerance) -> Option<String> {
    let differences: Vec<[f64; 4]> = premultiplied(ours)
        .zip(premultiplied(theirs))
        .map(|(a, b)| [0, 1, 2, 3].map(|channel| a[channel] - b[channel]))
        .collect();
    let (width, height) = (ours.width() as usize, ours.height() as usize);
    let total: f64 = differences.as_flattened().iter().map(|level| level.abs()).sum();
    let mean = total / (4 * width * height) as f64;
    let corners = (0..height - 3).flat_map(|y| (0..width - 3).map(move |x| y * width + x));
    let patch = |corner: usize, channel: usize| {
        (0..16).map(|n| differences[corner + n / 4 * width + n % 4][channel]).sum::<f64>() / 16.0
    };
    let patches =
        corners.flat_map(|corner| [0, 1, 2, 3].map(|channel| patch(corner, channel).abs()));
    let patch = patches.fold(0.0, f64::max);
    (mean > within.mean || patch > within.patch).then(|| {
        let saved = save(name, &[ours, theirs]);
        format!("{name} differs by {mean:.2} on average and {patch:.1} in a patch: {saved}")
    })
}

fn premultiplied(image: &Image) -> impl Iterator<Item = [f64; 4]> {
    image.rgba().as_chunks().0.iter().map(|pixel: &[u8; 4]| {
        let [red, green, blue, alpha] = pixel.map(f64::from);
        [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
    })
}

/// Writes the images one above another, and gives the file's path.
pub fn save(name: &str, images: &[&Image]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mismatches");
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join(format!("{name}.png"));
    let height = images.iter().map(|image| image.height()).sum();
    let mut encoder = png::Encoder::new(File::create(&path).unwrap(), images[0].width(), height);
    encoder.set_color(png::ColorType::Rgba);
    let bytes = images.iter().map(|image| image.rgba()).collect::<Vec<_>>().concat();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    path.display().to_string()
}

#[track_caller]
pub fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
