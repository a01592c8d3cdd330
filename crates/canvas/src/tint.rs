//! Tinted copies of images. They are made here, so every back end shows the same pixels.

use std::collections::BTreeMap;

use carom_base::gates;

use crate::{Color, Image};

/// The frames for which a copy is kept after it was last drawn: enough for a slow animation's lap.
const KEPT_FRAMES: u32 = 30;
/// Past this many copies, only those of the latest frame are kept.
const KEPT_COPIES: usize = 1024;

/// The address of an image's pixels, a part of it, and a colour.
type Key = (usize, [u32; 4], [u8; 4]);

struct Tinted {
    /// Holding it keeps any other image from getting its address.
    _original: Image,
    copy: Image,
    idle: u32,
}

#[derive(Default)]
pub(crate) struct TintCache(Option<BTreeMap<Key, Tinted>>);

impl TintCache {
    /// A part of an image, given by its left, top, width and height, with each pixel multiplied by a colour.
    pub fn get(&mut self, image: &Image, part: [u32; 4], color: Color) -> Image {
        gates::TINTS.assert_open();
        let key = (image.rgba().as_ptr().addr(), part, color.to_rgba());
        let make =
            || Tinted { _original: image.clone(), copy: image.part(part).tinted(color), idle: 0 };
        let tinted = self.0.get_or_insert_default().entry(key).or_insert_with(make);
        tinted.idle = 0;
        tinted.copy.clone()
    }

    pub fn begin_frame(&mut self) {
        let Some(copies) = &mut self.0 else { return };
        gates::TINTS.assert_open();
        let kept = if copies.len() > KEPT_COPIES { 1 } else { KEPT_FRAMES };
        copies.retain(|_, tinted| {
            tinted.idle += 1;
            tinted.idle <= kept
        });
    }
}
