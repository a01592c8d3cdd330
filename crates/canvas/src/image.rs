use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use carom_base::{Error, Result, Vec2, gates, malformed, out_of_range};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};

use crate::{Color, Frame};

/// The most pixels in an image: 8,192 × 8,192.
const MOST_PIXELS: u64 = 1 << 26;

/// A picture to [draw](crate::Canvas::image). It is cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Image(Arc<RgbaImage>);

impl Image {
    /// Reads a PNG or JPEG file.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        const LARGEST_MEGABYTES: u64 = 256;
        carom_base::read_file(path.as_ref(), LARGEST_MEGABYTES, Self::from_bytes)
    }

    /// Takes a picture that came with the page. The browser decodes it, which keeps the wasm small.
    #[cfg(target_family = "wasm")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let unread = |cause: std::io::Error| carom_base::unread(path.as_ref(), cause.into());
        let mut bytes = carom_base::page::file(path.as_ref(), true).map_err(unread)?;
        let [width, height] = [0, 1].map(|n| u32::from_le_bytes(bytes.as_chunks().0[n]));
        Self::from_rgba(width, height, bytes.split_off(8))
    }

    /// Decodes a PNG or JPEG file, such as `include_bytes!` gives. A photograph is turned the way
    /// that its camera noted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        if !matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg)) {
            return Err(malformed("it isn't a PNG or a JPEG file; convert it to one"));
        }
        if reader.format() == Some(ImageFormat::Jpeg) && is_cut_short(bytes) {
            return Err(malformed("the picture is damaged (the file is cut short)"));
        }
        let broken = |cause| malformed(format!("the picture is damaged ({cause})"));
        let mut decoder = reader.into_decoder().map_err(broken)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        let orientation = decoder.orientation().map_err(broken)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
        picture.apply_orientation(orientation);
        Ok(Self::of(picture.into_rgba8()))
    }

    /// An image from rows of red, green, blue and alpha bytes, top first and not premultiplied.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self> {
        check_size(width, height)?;
        let (given, wanted) = (bytes.len(), width as usize * height as usize * 4);
        let picture = RgbaImage::from_raw(width, height, bytes).filter(|_| given == wanted);
        let wrong =
            || Error::new(format!("{width} × {height} pixels take {wanted} bytes, not {given}"));
        picture.map(Self::of).ok_or_else(wrong)
    }

    fn of(picture: RgbaImage) -> Self {
        gates::IMAGES.open();
        Self(Arc::new(picture))
    }

    /// The pixels in a row.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The rows.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// The width and height.
    pub fn size(&self) -> Vec2 {
        self.0.dimensions().into()
    }

    /// The colour of a pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let [red, green, blue, alpha] = self.0.get_pixel_checked(x, y)?.0;
        Some(Color::rgba(red, green, blue, alpha))
    }

    /// Its bytes, as [`from_rgba`](Self::from_rgba) takes them.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// Cuts a sprite sheet into equal cells, and lists them row by row.
    pub fn cells(&self, columns: u32, rows: u32) -> Result<Vec<Self>> {
        let (width, height) = self.0.dimensions();
        if !(width.is_multiple_of(columns) && height.is_multiple_of(rows)) {
            return Err(Error::new(format!(
                "an image of {width} × {height} doesn't divide into {columns} × {rows} equal cells"
            )));
        }
        let (width, height) = (width / columns, height / rows);
        let cell = |n: u32| self.part([n % columns * width, n / columns * height, width, height]);
        Ok((0..columns * rows).map(cell).collect())
    }

    /// A copy with each channel multiplied by the colour's, so that white becomes that colour and black stays black.
    #[must_use]
    pub fn tinted(mut self, color: Color) -> Self {
        for pixel in Arc::make_mut(&mut self.0).pixels_mut() {
            for (channel, factor) in pixel.0.iter_mut().zip(color.to_rgba()) {
                *channel = ((u16::from(*channel) * u16::from(factor) + 127) / 255) as u8;
            }
        }
        self
    }

    pub(crate) fn part(&self, [left, top, width, height]: [u32; 4]) -> Self {
        Self(Arc::new(imageops::crop_imm(&*self.0, left, top, width, height).to_image()))
    }
}

/// Whether a JPEG lacks its end marker. Its decoder would make up the rest, where a browser's refuses.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the first scan are passed over, since a thumbnail among them has an end of its own.
    let mut rest = &jpeg[2..];
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

/// Refuses a size that no image may have.
pub fn check_size(width: u32, height: u32) -> Result {
    let pixels = u64::from(width) * u64::from(height);
    if (1..=MOST_PIXELS).contains(&pixels) && width.max(height) <= Frame::LARGEST.into() {
        return Ok(());
    }
    Err(out_of_range(format!(
        "the image is {width} × {height}; it may have from 1 to {} pixels a side, and {MOST_PIXELS} in all",
        Frame::LARGEST
    )))
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({} × {})", self.width(), self.height())
    }
}
