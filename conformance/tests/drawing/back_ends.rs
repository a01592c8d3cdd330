//! The set of pictures on the raster and SVG back ends.

use carom_canvas::{Frame, Image};
use carom_raster::Raster;
use pictures::{Expect, Picture, SIDE, all};

use crate::browser;
use crate::compare::{TOLERANCE, assert_none, mismatch, save};

pub fn frame(scale: u32) -> Frame {
    Frame { size: (SIDE, SIDE).into(), scale: scale.into(), ..Frame::default() }
}

fn raster(draw: Picture, scale: u32) -> (Image, Vec<Expect>) {
    let mut expected = Vec::new();
    let image = Raster::default().paint(frame(scale), |canvas| expected = draw(canvas)).to_image();
    (image.unwrap(), expected)
}

pub fn fault(name: &str, image: &Image, expected: &[Expect]) -> Option<String> {
    let fault = pictures::fault(image, expected)?;
    Some(format!("{name}: {fault}: {}", save(name, &[image])))
}

fn in_chromium(scale: u32) -> Vec<Image> {
    let job = |(_, draw): (_, Picture)| {
        let svg = carom_svg::document(frame(scale), |canvas| _ = draw(canvas));
        browser::showing(svg.unwrap(), [SIDE * scale; 2])
    };
    browser::draw(&all().into_iter().map(job).collect::<Vec<_>>())
}

#[test]
fn raster_draws_the_pictures() {
    assert_none(all().into_iter().filter_map(|(name, draw)| {
        let (image, expected) = raster(draw, 1);
        fault(name, &image, &expected)
    }));
}

#[test]
fn svg_draws_the_pictures() {
    let shown = all().into_iter().zip(in_chromium(1));
    assert_none(shown.filter_map(|((name, draw), image)| fault(name, &image, &raster(draw, 1).1)));
}

#[test]
fn both_agree_on_a_dense_screen() {
    let shown = all().into_iter().zip(in_chromium(2));
    assert_none(
        shown.filter_map(|((name, draw), svg)| mismatch(name, &raster(draw, 2).0, &svg, TOLERANCE)),
    );
}
