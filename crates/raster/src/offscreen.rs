use std::cell::OnceCell;
use std::fmt;

use carom_base::{Result, Vec2};
use carom_canvas::{Canvas, Color, Frame, Image, check_size};

use crate::Raster;

/// A canvas off the screen, which keeps what is drawn on it and whose pixels can be read and written.
/// It has a pixel to each unit, and starts transparent.
///
/// ```
/// # use carom_canvas::Color;
/// # use carom_raster::Offscreen;
/// let mut paper = Offscreen::new(64, 64)?;
/// paper.draw(|canvas| _ = canvas.circle((32, 32), 20.0).fill(Color::RED));
/// paper.set_pixel(0, 0, Color::BLUE);
/// assert_eq!(paper.pixel(32, 32), Some(Color::RED));
/// assert_eq!(paper.image().pixel(0, 0), Some(Color::BLUE));
/// # Ok::<(), carom_base::Error>(())
/// ```
pub struct Offscreen {
    raster: Box<Raster>,
    /// What it shows, once that has been asked for and until it changes.
    image: OnceCell<Image>,
}

impl Offscreen {
    /// One with this many pixels, up to the limits of an [`Image`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_size(width, height)?;
        let mut raster = Box::<Raster>::default();
        let size = Vec2::from((width, height));
        raster.paint(Frame { size, scale: 1.0, kept: Some(0), ..Frame::default() }, |_| {});
        Ok(Self { raster, image: OnceCell::new() })
    }

    /// The width and height.
    pub fn size(&self) -> Vec2 {
        self.raster.picture.size().into()
    }

    /// Draws over what is there. The styles and the transform start afresh each time, and `canvas.time()` is 0.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.draw_at(0.0, draw);
    }

    /// The same at a moment of the game, which a world needs: `paper.draw_at(world.time(), |canvas| world.draw(canvas))`.
    pub fn draw_at(&mut self, time: f64, draw: impl FnOnce(&mut Canvas)) {
        let before = self.raster.frame;
        self.image.take();
        self.raster.paint(Frame { kept: before.kept.map(|n| n + 1), time, ..before }, draw);
    }

    /// All its pixels, to read or to draw on another canvas.
    pub fn image(&self) -> &Image {
        let copy =
            || self.raster.picture.to_image().expect("its size was checked when it was made");
        self.image.get_or_init(copy)
    }

    /// The colour of a pixel, or `None` outside. As in a browser, the colour of a translucent pixel is
    /// kept only as finely as it shows.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let (picture, x, y) = (&self.raster.picture, x as usize, y as usize);
        (x < picture.width() && y < picture.height()).then(|| picture.pixel(x, y))
    }

    /// Replaces a pixel, if there is one there.
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        self.image.take();
        self.raster.picture.set_pixel(x as usize, y as usize, color);
    }

    /// Replaces pixels with an image's, alpha and all. Its top left pixel goes to (x, y).
    pub fn put_image(&mut self, image: &Image, x: i32, y: i32) {
        let rows = image.rgba().as_chunks().0.chunks(image.width() as usize);
        for (y, row) in (i64::from(y)..).zip(rows) {
            for (x, &[red, green, blue, alpha]) in (i64::from(x)..).zip(row) {
                if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
                    self.set_pixel(x, y, Color::rgba(red, green, blue, alpha));
                }
            }
        }
    }
}

impl Clone for Offscreen {
    fn clone(&self) -> Self {
        let (picture, frame) = (self.raster.picture.clone(), self.raster.frame);
        let raster = Raster { picture, frame, ..Raster::default() };
        Self { raster: Box::new(raster), image: self.image.clone() }
    }
}

impl fmt::Debug for Offscreen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Offscreen({} × {})", self.size().x, self.size().y)
    }
}
